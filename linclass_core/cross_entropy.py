"""Negative log-likelihoods as functions of the scores A = WΦᵀ, of shape (K, N) or (1, N).

A loss and its derivatives all start from the outputs Y, whose exponentials are the costly part.
Each point's Hessian is given as diag(d) - uuᵀ - vvᵀ, so that it can be built in full or only
applied to a vector. Y, the first derivatives, d, u and v all have the shape of A.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from .activations import sigmoid, softmax
from .base import one_of_k
from .validation import Array

ALL = slice(None)


class Curvature(NamedTuple):
    d: Array
    u: Array | None = None
    v: Array | None = None


class Loss(ABC):
    n_scores = 1
    # The largest weight of a point.
    heaviest = 1.0

    @abstractmethod
    def outputs(self, A: Array, rows: slice = ALL) -> Array: ...

    @abstractmethod
    def terms(self, A: Array, Y: Array) -> Array:
        """Each point's share of the loss, N values."""

    @abstractmethod
    def derivatives(self, Y: Array, rows: slice = ALL) -> tuple[Array, Curvature]: ...

    def value(self, A: Array, Y: Array) -> float:
        return float(self.terms(A, Y).sum())


class SigmoidLoss(Loss):
    """E = -Σ ln σ(s a) with s = ±1. ∂E/∂a = y - t and ∂²E/∂a² = y(1 - y)."""

    def __init__(self, labels: Array) -> None:
        self.opposite = 1.0 - 2.0 * labels

    def outputs(self, A: Array, rows: slice = ALL) -> Array:
        """The probability of the wrong class, which keeps its digits when it is tiny."""
        return sigmoid(self.opposite[rows] * A)

    def terms(self, A: Array, Y: Array) -> Array:
        # -ln σ(a) = max(-a, 0) - ln σ(|a|), which never takes the logarithm of zero.
        behind, smaller = self.opposite * A, 1 - Y
        np.minimum(Y, smaller, out=smaller)
        smaller *= -1
        np.maximum(behind, 0, out=behind)
        behind -= np.log1p(smaller, out=smaller)
        return behind

    def derivatives(self, Y: Array, rows: slice = ALL) -> tuple[Array, Curvature]:
        return self.opposite[rows] * Y, Curvature(Y * (1 - Y))


class SoftmaxLoss(Loss):
    """E = -Σ t_k ln y_k. ∂E/∂a_k = y_k - t_k and ∂²E/∂a_k∂a_j = y_k(I_kj - y_j)."""

    def __init__(self, labels: Array) -> None:
        self.T = one_of_k(labels)
        self.n_scores = len(self.T)

    def outputs(self, A: Array, rows: slice = ALL) -> Array:
        return softmax(A)

    def terms(self, A: Array, Y: Array) -> Array:
        # -ln y_k = (max a - a_k) - ln max y, which never takes the logarithm of zero.
        behind = A.max(axis=0) - (self.T * A).sum(axis=0)
        # Near a perfect fit 1 - max y is all rounding, but the wrong classes' sum keeps its digits.
        wrong = (Y - Y * self.T).sum(axis=0)
        rest = np.where(wrong < 0.5, wrong, 1 - Y.max(axis=0))
        return behind - np.log1p(-rest)

    def derivatives(self, Y: Array, rows: slice = ALL) -> tuple[Array, Curvature]:
        # This is y - t, with the right class's y - 1 taken from the same sum.
        T = self.T[:, rows]
        wrong = Y - Y * T
        return wrong - T * wrong.sum(axis=0), Curvature(Y, Y)


def with_label_noise(y: Array, epsilon: float, K: int) -> Array:
    """The chance of a label, when a share ε of labels is swapped for one of the other K - 1."""
    return epsilon / (K - 1) + (1 - epsilon * K / (K - 1)) * y


class NoisySigmoidLoss(Loss):
    """E = -Σ ln p with p = ε + (1 - 2ε) σ(s a). It is bounded, so it is not convex."""

    def __init__(self, labels: Array, epsilon: float) -> None:
        self.sign, self.epsilon = 2.0 * labels - 1.0, epsilon

    def outputs(self, A: Array, rows: slice = ALL) -> Array:
        return sigmoid(self.sign[rows] * A)

    def terms(self, A: Array, Y: Array) -> Array:
        return -np.log(with_label_noise(Y, self.epsilon, 2))

    def derivatives(self, Y: Array, rows: slice = ALL) -> tuple[Array, Curvature]:
        pull = (1 - 2 * self.epsilon) * Y * (1 - Y) / with_label_noise(Y, self.epsilon, 2)
        return -self.sign[rows] * pull, Curvature(pull * (pull + 2 * Y - 1))


class NoisySoftmaxLoss(Loss):
    """The same for K classes: ∂E/∂a = r(y - t), with r the part of p that is not noise."""

    def __init__(self, labels: Array, epsilon: float) -> None:
        self.T, self.epsilon = one_of_k(labels), epsilon
        self.n_scores = len(self.T)

    def _chance(self, Y: Array, T: Array) -> Array:
        return with_label_noise((Y * T).sum(axis=0), self.epsilon, self.n_scores)

    def outputs(self, A: Array, rows: slice = ALL) -> Array:
        return softmax(A)

    def terms(self, A: Array, Y: Array) -> Array:
        return -np.log(self._chance(Y, self.T))

    def derivatives(self, Y: Array, rows: slice = ALL) -> tuple[Array, Curvature]:
        T = self.T[:, rows]
        r = 1 - self.epsilon / (self.n_scores - 1) / self._chance(Y, T)
        return r * (Y - T), Curvature(r * Y, np.sqrt(r) * Y, np.sqrt(r * (1 - r)) * (Y - T))


class Weighted(Loss):
    """Another loss, with each point's term multiplied by its weight."""

    def __init__(self, loss: Loss, weights: Array) -> None:
        self.loss, self.weights = loss, weights
        self.n_scores, self.heaviest = loss.n_scores, weights.max()

    def outputs(self, A: Array, rows: slice = ALL) -> Array:
        return self.loss.outputs(A, rows)

    def terms(self, A: Array, Y: Array) -> Array:
        return self.weights * self.loss.terms(A, Y)

    def derivatives(self, Y: Array, rows: slice = ALL) -> tuple[Array, Curvature]:
        weights = self.weights[rows]
        residuals, (d, *factors) = self.loss.derivatives(Y, rows)
        u, v = (None if each is None else np.sqrt(weights) * each for each in factors)
        return weights * residuals, Curvature(weights * d, u, v)


def cross_entropy(labels: Array, label_noise: float) -> Loss:
    """The sigmoid loss for two classes, and the softmax loss for more."""
    if labels.max() == 1:
        return NoisySigmoidLoss(labels, label_noise) if label_noise else SigmoidLoss(labels)
    return NoisySoftmaxLoss(labels, label_noise) if label_noise else SoftmaxLoss(labels)
