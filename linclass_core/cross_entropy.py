"""Negative log-likelihoods as functions of the scores A = WΦᵀ, one row of A per weight vector.

Each loss stands beside its first and second derivatives. A Hessian is given per point as
diag(d) - uuᵀ - vvᵀ, so that it can be built in full or only applied to a vector.
"""

from typing import NamedTuple, Protocol

import numpy as np

from .activations import sigmoid, softmax, softplus
from .base import one_of_k
from .validation import Array


class Curvature(NamedTuple):
    d: Array
    u: Array | None = None
    v: Array | None = None


class Loss(Protocol):
    n_scores: int

    def value(self, A: Array) -> float: ...

    def derivatives(self, A: Array, rows: slice = ...) -> tuple[Array, Curvature]: ...


class SigmoidLoss:
    """E = -Σ ln σ(s a) with s = ±1. ∂E/∂a = y - t and ∂²E/∂a² = y(1 - y)."""

    n_scores = 1

    def __init__(self, labels: Array) -> None:
        self.opposite = 1.0 - 2.0 * labels

    def value(self, A: Array) -> float:
        return float(softplus(self.opposite * A).sum())

    def derivatives(self, A: Array, rows: slice = slice(None)) -> tuple[Array, Curvature]:
        opposite = self.opposite[rows]
        wrong = sigmoid(opposite * A)
        return opposite * wrong, Curvature(wrong * (1 - wrong))


class SoftmaxLoss:
    """E = -Σ t_k ln y_k. ∂E/∂a_k = y_k - t_k and ∂²E/∂a_k∂a_j = y_k(I_kj - y_j)."""

    def __init__(self, labels: Array) -> None:
        self.T = one_of_k(labels)
        self.n_scores = len(self.T)

    def value(self, A: Array) -> float:
        A = A - A.max(axis=0)
        return float(np.log(np.exp(A).sum(axis=0)).sum() - np.vdot(self.T, A))

    def derivatives(self, A: Array, rows: slice = slice(None)) -> tuple[Array, Curvature]:
        Y = softmax(A)
        return Y - self.T[:, rows], Curvature(Y, Y)


def with_label_noise(y: Array, epsilon: float, K: int) -> Array:
    """The chance of a label, when a share ε of labels is swapped for one of the other K - 1."""
    return epsilon / (K - 1) + (1 - epsilon * K / (K - 1)) * y


class NoisySigmoidLoss:
    """E = -Σ ln p with p = ε + (1 - 2ε) σ(s a). It is bounded, so it is not convex."""

    n_scores = 1

    def __init__(self, labels: Array, epsilon: float) -> None:
        self.sign, self.epsilon = 2.0 * labels - 1.0, epsilon

    def value(self, A: Array) -> float:
        return float(-np.log(with_label_noise(sigmoid(self.sign * A), self.epsilon, 2)).sum())

    def derivatives(self, A: Array, rows: slice = slice(None)) -> tuple[Array, Curvature]:
        y = sigmoid(self.sign[rows] * A)
        pull = (1 - 2 * self.epsilon) * y * (1 - y) / with_label_noise(y, self.epsilon, 2)
        return -self.sign[rows] * pull, Curvature(pull * (pull + 2 * y - 1))


class NoisySoftmaxLoss:
    """The same for K classes: ∂E/∂a = r(y - t), with r the part of p that is not noise."""

    def __init__(self, labels: Array, epsilon: float) -> None:
        self.T, self.epsilon = one_of_k(labels), epsilon
        self.n_scores = len(self.T)

    def _chance(self, Y: Array, T: Array) -> Array:
        return with_label_noise((Y * T).sum(axis=0), self.epsilon, self.n_scores)

    def value(self, A: Array) -> float:
        return float(-np.log(self._chance(softmax(A), self.T)).sum())

    def derivatives(self, A: Array, rows: slice = slice(None)) -> tuple[Array, Curvature]:
        Y, T = softmax(A), self.T[:, rows]
        r = 1 - self.epsilon / (self.n_scores - 1) / self._chance(Y, T)
        return r * (Y - T), Curvature(r * Y, np.sqrt(r) * Y, np.sqrt(r * (1 - r)) * (Y - T))


def cross_entropy(labels: Array, label_noise: float) -> Loss:
    """The loss that fits these labels."""
    if labels.max() == 1:
        return NoisySigmoidLoss(labels, label_noise) if label_noise else SigmoidLoss(labels)
    return NoisySoftmaxLoss(labels, label_noise) if label_noise else SoftmaxLoss(labels)
