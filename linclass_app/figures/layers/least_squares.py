"""Least squares' outputs, and where they leave [0, 1]."""

import numpy as np

from linclass_core import LeastSquares
from linclass_core.validation import Array

from ...fit import Fit
from ...palette import MUTED, faded
from ..context import Context, require
from ..geometry import hatching, split
from ..traces import Trace, joined, line


def least_squares_fit(context: Context) -> Fit:
    fit = context.lead
    require(
        isinstance(fit.estimator, LeastSquares) and fit.planes is not None,
        "This view is for plain least squares.",
    )
    return fit


def output_weights(fit: Fit) -> Array:
    """One row per class. Two outputs sum to 1, so their difference gives both."""
    weights = np.asarray(fit.weights)
    half = np.eye(weights.shape[1])[0] / 2
    return np.array([half - weights[0] / 2, half + weights[0] / 2]) if fit.is_binary else weights


def outputs(fit: Fit, X: Array) -> Array:
    weights = output_weights(fit)
    return weights[:, 1:] @ fit.features.of(X).T + weights[:, :1]


def overshoot(context: Context) -> list[Trace]:
    """The outputs sum to 1, so wherever one is above 1 another is below 0."""
    if not (context.settings.overshoot and isinstance(context.lead.estimator, LeastSquares)):
        return []
    inside, outside = context.window.polygon, []
    for weights in output_weights(least_squares_fit(context)).tolist():
        inside, negative, _ = split(inside, weights)
        outside += [negative] * bool(negative)
    strokes = joined(hatching(outside, context.window, 1))
    return [
        line(strokes, faded(MUTED, 0.4), 1, legend="an output is outside [0, 1]", hatch=1),
        line(inside + inside[:1], faded(MUTED, 0.7), 1),
    ]
