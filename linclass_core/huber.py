"""Least squares with Huber's loss, which grows only linearly for large residuals."""

from bisect import bisect_left
from typing import Any

import numpy as np

from .base import LinearClassifier
from .validation import Array, Refusal, check_number
from .whitening import Whitened

MOST_STEPS = 500
# Beyond delta the loss has no curvature. A trace of it keeps Newton's equations solvable.
TRACE = 1e-9


class HuberLeastSquares(LinearClassifier):
    """Minimises the summed Huber loss of r = wᵀx + w₀ - t, for two classes with targets t = ±1.

    The loss is ½ r² up to |r| = delta, and delta (|r| - ½ delta) beyond.
    """

    loss_name = "Huber"

    def __init__(self, *, delta: float = 0.5) -> None:
        self.delta = delta

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def margin_loss(self, margins: Array) -> Array:
        """The loss at the margins t·y(x), where |r| = |1 - t·y(x)|."""
        size = np.abs(1 - margins)
        inner = np.minimum(size, self.delta)
        return inner * (size - inner / 2)

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        check_number("delta", self.delta)
        if len(self.classes_) > 2:
            raise Refusal(
                "Only binary classification is supported. HuberLeastSquares takes two classes, "
                f"and y has {len(self.classes_)}. Wrap it in OneVsOne or OneVsRest."
            )
        space = Whitened(X)
        shares = np.full(len(X), 1 / len(X)) if weights is None else weights / weights.sum()
        v = _minimise(space.Phi, 2.0 * labels - 1, shares, self.delta)
        self._set_weights(*space.restore(v[None]))


def _minimise(Phi: Array, t: Array, shares: Array, delta: float) -> Array:
    """Newton's method from least squares. It is exact once the right points are within delta."""
    v = np.linalg.solve((Phi.T * shares) @ Phi, Phi.T @ (shares * t))
    for _ in range(MOST_STEPS):
        r = Phi @ v - t
        pulls = np.clip(r, -delta, delta)
        gradient = Phi.T @ (shares * pulls)
        if np.abs(gradient).max() <= 1e-13 * np.abs(pulls).max():
            break
        # Solved through a QR factor, since forming the Hessian would round the trace away.
        roots = np.sqrt(shares * np.where(np.abs(r) <= delta, 1.0, TRACE))
        inverse = np.linalg.pinv(np.linalg.qr(Phi * roots[:, None], mode="r"))
        step = -inverse @ (inverse.T @ gradient)
        step *= _best_length(r, Phi @ step, shares, delta)
        v = v + step
        if np.abs(step).max() <= 1e-15:
            break
    return v


def _best_length(r: Array, change: Array, shares: Array, delta: float) -> float:
    """The s ≥ 0 that minimises the loss of r + s·change, whose slope is linear between knots."""

    def slope(s: float) -> float:
        return float((shares * change) @ np.clip(r + s * change, -delta, delta))

    moving = change != 0
    knots = (np.array([[-delta], [delta]]) - r[moving]) / change[moving]
    knots = np.r_[0.0, np.sort(knots[knots > 0])]
    after = bisect_left(knots, 0.0, key=slope)
    if after in (0, len(knots)):
        return 0.0
    low, high = knots[after - 1 : after + 1]
    return float(low + (high - low) * slope(low) / (slope(low) - slope(high)))
