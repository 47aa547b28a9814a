"""Short decimals as whole numbers, on which floating-point sums and products are exact."""

from fractions import Fraction

import numpy as np

from .validation import Array
from .whitening import EPS

# Sums of many whole numbers of this size still fit in the 53 bits of a float.
LARGEST_WHOLE = 1e12
MOST_PLACES = 22


def whole_numbers(values: Array) -> tuple[Array, Fraction]:
    """Whole numbers n and a unit u with values = n·u, or the values and 1 if they are too long."""
    largest = np.abs(values).max(initial=0)
    for places in range(MOST_PLACES + 1):
        if largest * 10.0**places > LARGEST_WHOLE:
            break
        # A few values rule out most lengths, which spares a pass over them all.
        if _is_whole(values.flat[:8] * 10.0**places) and _is_whole(values * 10.0**places):
            return np.round(values * 10.0**places), Fraction(1, 10**places)
    return values, Fraction(1)


def _is_whole(values: Array) -> bool:
    return bool((np.abs(values - np.round(values)) <= 8 * EPS * np.abs(values)).all())


def times(whole: Array, unit: Fraction) -> Array:
    """n·u, rounded once: 3 tenths are 0.3, where 3 × 0.1 is not."""
    if max(unit.numerator, unit.denominator) > 2**53:
        return whole * float(unit)
    return whole * float(unit.numerator) / float(unit.denominator)


def rounding_error(W: Array, w0: Array, X: Array) -> Array:
    """A bound on the error in each point's scores WXᵀ + w₀, shape (N,)."""
    return 4 * EPS * (np.abs(X) @ np.abs(W).max(axis=0) + np.abs(w0).max())


def linear_scores(W: Array, w0: Array, X: Array) -> Array:
    """WXᵀ + w₀, shape (K, N). Scores that differ only by rounding are made equal."""
    scores = W @ X.T + w0[:, None]
    tie = scores.max(axis=0) if len(W) > 1 else 0.0
    return np.where(np.abs(scores - tie) <= rounding_error(W, w0, X), tie, scores)
