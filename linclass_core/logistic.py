"""Logistic and softmax regression (PRML 4.3.2 to 4.3.4)."""

import numpy as np

from .activations import sigmoid, softplus
from .base import with_bias
from .cross_entropy import Loss, cross_entropy, with_label_noise
from .gradient_descent import gradient_descent, safe_rate
from .likelihood import MaximumLikelihood
from .newton import Descent, newton
from .robust_starts import robust_starts
from .validation import Array, Refusal, check_choice, check_count, check_number
from .whitening import Whitened

DEFAULT_MAX_ITER = {"irls": 100, "gd": 10_000, "sgd": 100}


class LogisticRegression(MaximumLikelihood):
    """Minimises the summed cross-entropy + alpha/2 ‖w‖²; softmax for more than two classes.

    ``solver`` is "irls", "gd" or "sgd". The last two use ``learning_rate`` on the features as
    given, and ``max_iter`` counts their passes over the data. ``label_noise`` is the share ε of
    labels taken to be wrong: with two classes p = ε + (1 - 2ε) σ(a). ``learning_rate_`` is the
    η of the first pass, given or chosen.
    """

    def __init__(
        self,
        *,
        alpha: float = 0.0,
        solver: str = "irls",
        label_noise: float = 0.0,
        learning_rate: float | None = None,
        max_iter: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.alpha = alpha
        self.solver = solver
        self.label_noise = label_noise
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.random_state = random_state

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        self._check_arguments()
        if self.solver == "irls":
            self._maximise(X, labels, weights)
            return
        loss, Phi = self._weighted_loss(labels, weights), with_bias(X)
        random = np.random.default_rng(self.random_state) if self.solver == "sgd" else None
        eta = self.learning_rate or safe_rate(loss, Phi, self.alpha, self.solver == "sgd")
        self.learning_rate_ = eta
        shrinks = self.learning_rate is None
        run = gradient_descent(loss, Phi, self.alpha, eta, self._most_steps, random, shrinks)
        self._store(run, None)
        self._set_convergence(run, X, Whitened(X), labels)

    @property
    def _most_steps(self) -> int:
        return self.max_iter or DEFAULT_MAX_ITER[self.solver]

    def _loss(self, labels: Array) -> Loss:
        return cross_entropy(labels, self.label_noise)

    def _newton(self, loss: Loss, space: Whitened, labels: Array) -> Descent:
        zero = np.zeros((loss.n_scores, space.Phi.shape[1]))
        starts = [zero, *robust_starts(loss, space.Phi, labels)] if self.label_noise else [zero]
        runs = [newton(loss, space.Phi, space.penalty, W, self._most_steps) for W in starts]
        lowest = min(run.error for run in runs)
        return next(run for run in runs if run.error <= lowest + 1e-6)

    def _is_separated(self, X: Array, space: Whitened, labels: Array, run: Descent) -> bool | None:
        # A bounded loss can treat a few labels as wrong and separate the rest.
        writes_off = bool(self.label_noise) and self.solver == "irls" and run.converged
        return writes_off or super()._is_separated(X, space, labels, run)

    def activation(self, scores: Array) -> Array:
        return with_label_noise(super().activation(scores), self.label_noise, len(self.classes_))

    def link(self, p: float) -> float:
        """The score at which the posterior is p, or NaN unless ε < p < 1 - ε."""
        epsilon = self.label_noise
        reached = epsilon < p < 1 - epsilon
        return super().link((p - epsilon) / (1 - 2 * epsilon)) if reached else np.nan

    @property
    def activation_formula(self) -> str:
        epsilon = self.label_noise
        return f"{epsilon:g} + {1 - 2 * epsilon:g} σ(a)" if epsilon else "σ(a)"

    @property
    def loss_name(self) -> str:
        return "noisy-label" if self.label_noise else "cross-entropy"

    @property
    def residual_family(self) -> str | None:
        return None if self.label_noise else "binomial"

    def margin_loss(self, margins: Array) -> Array:
        """-ln p(t | x) at the margin t·y(x)."""
        if self.label_noise:
            return -np.log(with_label_noise(sigmoid(margins), self.label_noise, 2))
        return softplus(-margins)

    def _check_arguments(self) -> None:
        check_number("alpha", self.alpha, zero_allowed=True)
        check_choice("solver", self.solver, DEFAULT_MAX_ITER)
        check_number("label_noise", self.label_noise, zero_allowed=True)
        if self.label_noise >= 0.5:
            raise Refusal(f"label_noise must be below 0.5, not {self.label_noise!r}.")
        if self.learning_rate is not None:
            check_number("learning_rate", self.learning_rate)
        if self.max_iter is not None:
            check_count("max_iter", self.max_iter)
