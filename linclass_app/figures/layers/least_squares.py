"""Least squares' outputs, and where they leave [0, 1]."""

import numpy as np

from linclass_core import LeastSquares

from ...analysis.least_squares import output_weights
from ...fitting.fit import Fit, in_the_plane
from ...palette import ACCENT, MUTED, faded
from ...scene import handles
from ..context import Context, require
from ..geometry import hatching, split
from ..traces import Trace, joined, line, markers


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
    for weights in in_the_plane(output_weights(least_squares_fit(context))).tolist():
        inside, negative, _ = split(inside, weights)
        if negative:
            outside.append(negative)
    strokes = joined(hatching(outside, context.window, 1))
    return [
        line(strokes, faded(MUTED, 0.4), 1, legend="an output is outside [0, 1]", hatch=1),
        line(inside + inside[:1], faded(MUTED, 0.7), 1),
    ]


def chosen_row(context: Context) -> int:
    """Of the training points, the one that is nearest to the probe."""
    offsets = (context.lead.sample.X - handles.probe(context.scene)) / context.visible.screen_unit
    return int(np.sum(offsets[:, : context.points.n_features] ** 2, axis=1).argmin())


def chosen_point(context: Context) -> list[Trace]:
    if context.settings.panel != "codings":
        return []
    place = context.lead.sample.X[chosen_row(context)]
    return [markers(place, faded(ACCENT, 0.15), 26, edge=ACCENT, edge_width=2.5, handle="probe")]
