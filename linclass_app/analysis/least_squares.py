"""Least squares' outputs, one for each class."""

import numpy as np

from linclass_core.validation import Array

from ..fitting.fit import Fit


def output_weights(fit: Fit) -> Array:
    """One row per class. Two outputs sum to 1, so their difference gives both."""
    weights = np.asarray(fit.weights)
    half = np.eye(weights.shape[1])[0] / 2
    return np.array([half - weights[0] / 2, half + weights[0] / 2]) if fit.is_binary else weights


def outputs(fit: Fit, X: Array) -> Array:
    weights = output_weights(fit)
    return weights[:, 1:] @ fit.features.of(X).T + weights[:, :1]
