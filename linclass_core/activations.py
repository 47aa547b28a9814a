"""From scores to probabilities, without overflow."""

import numpy as np

from .validation import Array


def sigmoid(a: Array) -> Array:
    """σ(a) = 1 / (1 + exp(-a))."""
    # In one array, since at 100,000 points each new one costs as much as the exponential.
    y = np.asarray(np.negative(a, dtype=float))
    np.exp(np.minimum(y, 700, out=y), out=y)
    y += 1
    return np.reciprocal(y, out=y)[()]


def softplus(a: Array) -> Array:
    """ln(1 + exp(a)), which is -ln σ(-a)."""
    return np.maximum(a, 0) + np.log1p(np.exp(-np.abs(a)))


def softmax(A: Array) -> Array:
    """exp(a_k) / Σ_j exp(a_j), for scores A of shape (K, N)."""
    powers = np.exp(A - A.max(axis=0))
    return powers / powers.sum(axis=0)
