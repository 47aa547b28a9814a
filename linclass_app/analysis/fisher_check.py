"""Holds the user's weights against Fisher's direction."""

from collections.abc import Callable

import numpy as np
from numpy.linalg import pinv

from linclass_core.study import angle_between
from linclass_core.validation import Array

from .verdict import BIAS_LAST, Output, Slips, Verdict, multiple

# About 0.03°, which leaves room for a tiny ridge.
TOLERANCE = 5e-4


def check_direction(output: Output, best: Array) -> Verdict:
    """``best`` is the reference's [w₀, w₁, w₂]. Neither the length nor w₀ is judged."""
    w, direction = output.w[1:], best[1:]
    if multiple(w, direction, TOLERANCE):
        return Verdict("agrees", "The direction is Fisher's. Its length and w₀ are free.")
    if not w.any():
        return Verdict("differs", "w₁ and w₂ are both 0, which is no direction.")
    if multiple(-w, direction, TOLERANCE):
        words = "The direction is Fisher's, reversed. It must point to the positive class."
        return Verdict("differs", words)
    return Verdict("differs", f"The direction is {angle_between(w, direction):.3g}° from Fisher's.")


def _scatter(X: Array) -> Array:
    return len(X) * np.cov(X.T, bias=True)


def _within(plus: Array, minus: Array) -> Array:
    return _scatter(plus) + _scatter(minus)


def _gives(
    *matrices: Callable[[Array, Array], Array], entries: slice = slice(1, 3)
) -> Callable[[Output], bool]:
    """A test of whether w is the gap of the means times one of these matrices of the classes."""

    def gives(output: Output) -> bool:
        plus, minus = output.Phi[output.t > 0, 1:], output.Phi[output.t < 0, 1:]
        gap = plus.mean(axis=0) - minus.mean(axis=0)
        return any(multiple(output.w[entries], M(plus, minus) @ gap, 1e-5) for M in matrices)

    return gives


SLIPS: Slips = {
    "the gap between the means is not multiplied by the inverse of the scatter": _gives(
        lambda a, b: np.eye(2)
    ),
    "the scatter is used in place of its inverse": _gives(_within),
    "the inverse is taken entry by entry, and not as a matrix": _gives(
        lambda a, b: 1 / _within(a, b)
    ),
    "only the diagonal of the scatter is used": _gives(
        lambda a, b: np.diag(1 / np.diag(_within(a, b)))
    ),
    "the scatter is taken about the origin, and not about each class's mean": _gives(
        lambda a, b: pinv(a.T @ a + b.T @ b)
    ),
    "the two covariances are added. The scatter is a sum, so the larger class counts more": _gives(
        lambda a, b: pinv(np.cov(a.T) + np.cov(b.T)),
        lambda a, b: pinv(np.cov(a.T, bias=True) + np.cov(b.T, bias=True)),
    ),
    "the scatter is that of one class alone": _gives(
        lambda a, b: pinv(_scatter(a)), lambda a, b: pinv(_scatter(b))
    ),
    BIAS_LAST: _gives(lambda a, b: pinv(_within(a, b)), entries=slice(0, 2)),
}
