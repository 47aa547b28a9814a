"""Least squares' outputs, and where they leave [0, 1]."""

from linclass_core import LeastSquares

from ...analysis.least_squares import output_weights
from ...fitting.fit import Fit
from ...palette import MUTED, faded
from ..context import Context, require
from ..geometry import hatching, split
from ..traces import Trace, joined, line


def least_squares_fit(context: Context) -> Fit:
    fit = context.lead
    require(
        fit.can(LeastSquares) and fit.planes is not None,
        "This view is for plain least squares.",
    )
    return fit


def overshoot(context: Context) -> list[Trace]:
    """The outputs sum to 1, so wherever one is above 1 another is below 0."""
    if not (context.settings.least_squares.overshoot and context.lead.can(LeastSquares)):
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
