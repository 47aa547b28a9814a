"""Base classes of the models that are fitted by maximum likelihood."""

from abc import abstractmethod
from typing import Any

import numpy as np

from .base import LinearClassifier, ProbabilisticClassifier
from .cross_entropy import Loss, Weighted
from .far_points import FarPoints
from .newton import Descent, newton
from .separability import is_weakly_separable
from .validation import Array, Refusal
from .whitening import Whitened

# A point with this margin adds less than rounding error to any of the losses.
SAFE_MARGIN = 40.0
# The error, the points (N, D) as they were fitted, and the factor by which each was moved closer.
Optimum = tuple[float, Array, Array | float]


class MaximumLikelihood(LinearClassifier, ProbabilisticClassifier):
    """``separated_`` is true when no finite optimum exists. The weights are then finite, with
    probabilities near their limit under Newton's method, and ``converged_`` is false.
    ``history_`` has, by iteration: step, weights as [w₀, w₁, ...], and loss.
    """

    alpha: float
    # Internal. With a limit on the work of the test for separation, ``separated_`` can be None.
    most_separation_work = np.inf
    most_steps = 100  # internal

    @abstractmethod
    def _loss(self, labels: Array) -> Loss: ...

    @abstractmethod
    def _newton(self, loss: Loss, space: Whitened, labels: Array) -> Descent: ...

    def standard_errors(self, X: Array, labels: Array) -> Array | None:
        """Of [w₀, w₁, ...] at an unpenalised optimum for two classes: the roots of diag(H⁻¹).

        None if the points do not determine every weight.
        """
        loss = self._loss(labels)
        r = loss.derivatives(loss.outputs(self._scores(X)[None]))[1].d[0]
        # A far point adds nothing to H, and would hide the spread of the others.
        counts = r > 0
        if not counts.any() or (space := Whitened(X[counts])).A.shape[1] < X.shape[1]:
            return None
        # H = UᵀU. Taken by QR on whitened points, it keeps its digits in any units.
        U = np.linalg.qr(np.sqrt(r[counts])[:, None] * space.Phi).R
        W, w0 = space.restore(np.linalg.inv(U).T)
        return np.hypot.reduce(np.column_stack([w0, W]), axis=0)

    def _weighted_loss(self, labels: Array, weights: Array | None) -> Loss:
        return self._loss(labels) if weights is None else Weighted(self._loss(labels), weights)

    def _maximise(self, X: Array, labels: Array, weights: Array | None) -> Optimum:
        """Fit without the far points, or with them moved closer, if the error is then the same."""
        far = FarPoints(X)
        near = ~far.rows
        classes_near = len(np.unique(labels[near])) if far.rows.any() else 0
        if classes_near == len(self.classes_):
            error = self._fit_points(
                X[near], labels[near], None if weights is None else weights[near]
            )
            if self._margins(X[far.rows], labels[far.rows]).min() > SAFE_MARGIN:
                return error, X, 1.0
        if classes_near > 1:
            # A misclassified far point only fixes the sign of a slope, at any large distance.
            error = self._fit_points(far.drawn_in, labels, weights)
            loss = self._weighted_loss(labels, weights)
            change = self._point_losses(loss, X) - self._point_losses(loss, far.drawn_in)
            if np.abs(change).sum() < 1e-4 * (error + loss.heaviest):
                return error, far.drawn_in, far.shrink
        return self._fit_points(X, labels, weights), X, 1.0

    def _fit_points(self, X: Array, labels: Array, weights: Array | None) -> float:
        """Fit by Newton's method, and return the error."""
        space = Whitened(X, self.alpha)
        loss = self._weighted_loss(labels, weights)
        run = self._newton(loss, space, labels)
        self._store(run, space)
        self._set_convergence(run, X, space, labels)
        return run.error

    def _point_losses(self, loss: Loss, X: Array) -> Array:
        A = np.atleast_2d(self._scores(X).T)
        return loss.terms(A, loss.outputs(A))

    def _margins(self, X: Array, labels: Array) -> Array:
        """The margins (N,): each point's score for its own class less the best other score."""
        scores = self._scores(X)
        if scores.ndim == 1:
            return np.where(labels == 1, scores, -scores)
        own = labels[:, None] == np.arange(scores.shape[1])
        return scores[own] - np.where(own, -np.inf, scores).max(axis=1)

    def _store(self, run: Descent, space: Whitened | None) -> None:
        """Store the weights and the history, converted from ``space`` to the user's units."""
        history = run.history.arrays()
        path = history["weights"]
        if space:
            W, w0 = space.restore(np.concatenate(path))
            path = np.column_stack([w0, W]).reshape(*path.shape[:2], -1)
        self._set_weights(path[-1, :, 1:], path[-1, :, 0])
        self.history_ = history | {"weights": path[:, 0] if path.shape[1] == 1 else path}
        self.n_iter_ = run.history.steps

    def _set_convergence(self, run: Descent, X: Array, space: Whitened, labels: Array) -> None:
        is_finite = self.alpha or run.is_finite
        self.separated_ = not is_finite and self._is_separated(X, space, labels, run)
        self.converged_ = run.converged and self.separated_ is False

    def _is_separated(self, X: Array, space: Whitened, labels: Array, run: Descent) -> bool | None:
        """Whether the error keeps falling as the weights grow without bound."""
        if self._margins(X, labels).min() > 1e-3:
            return True
        far = FarPoints(X)
        # On the scale of a far point, the others would all seem to lie on one plane.
        Phi = Whitened(far.drawn_in).Phi if far.rows.any() else space.Phi
        return is_weakly_separable(Phi, labels, self.most_separation_work)


class TwoClassLikelihood(MaximumLikelihood):
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _maximise(self, X: Array, labels: Array, weights: Array | None) -> Optimum:
        if len(self.classes_) > 2:
            name = type(self).__name__
            raise Refusal(
                f"Only binary classification is supported. {name} takes two classes, and y has "
                f"{len(self.classes_)}: use OneVsRest({name}()) or OneVsOne({name}())."
            )
        return super()._maximise(X, labels, weights)

    def _newton(self, loss: Loss, space: Whitened, labels: Array) -> Descent:
        start = np.zeros((1, space.Phi.shape[1]))
        return newton(loss, space.Phi, space.penalty, start, self.most_steps)
