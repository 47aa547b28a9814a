"""The numbers of a line, its activation surface, and what a weight's size means."""

import numpy as np

from linclass_core.activations import sigmoid

from ...fitting.capabilities import GivesOnlyALine
from ...palette import MUTED
from ...scene import handles
from .. import markup
from ..blocks import Block, axis, axis_around, controls, html
from ..context import NO_WEIGHTS, Context, own_line, require
from ..layers.construction import ORIGIN_COLOUR, weights_under_study
from ..markup import coloured
from ..tables import Table
from .probe_fields import probe_fields
from .summary import error_table
from .surface import Ground

ACTIVATIONS = {
    "identity": lambda a: a,
    "step": lambda a: np.where(a > 0, 1.0, 0.0),
    "sigmoid": sigmoid,
}


def distances(context: Context) -> list[Block]:
    weights, probe = weights_under_study(context), handles.probe(context.scene)
    norm, y = np.hypot(*(weights[1:] * context.unit)), weights[0] + weights[1:] @ probe
    units = context.units_remark and f"{context.units_remark} So is the length of w."

    names = markup.feature_names(context.points)
    rows = [
        ["Length of <b>w</b>", "‖<b>w</b>‖", norm],
        [coloured("Origin to line", ORIGIN_COLOUR), "−w₀ / ‖<b>w</b>‖", -weights[0] / norm],
        [f"Score at the probe {markup.vector(probe)}", "<i>y</i>(<b>x</b>)", y],
        [coloured("Line to probe", MUTED), "<i>y</i>(<b>x</b>) / ‖<b>w</b>‖", y / norm],
    ]
    line = markup.equation(f"<i>y</i>(<b>x</b>) = {markup.linear_form(weights, names)}")
    numbers: list[str | Table] = [line, Table([], rows)]
    if any(fit.method.is_fitted for fit in context.fits):
        # Against a fitted line the errors matter most, so a presenter can do without these.
        numbers = ['<div class="lc-optional">', *numbers, "</div>"]
    return [
        html(
            *numbers,
            markup.note(f"Distances are signed: positive in the direction of w. {units}"),
            *(error_table(context) if context.fits else ()),
            values=[Table([], [["w₀, w₁, w₂", weights], ["probe", probe]])],
        ),
        probe_fields(context),
    ]


def activation(context: Context) -> list[Block]:
    require(context.lead.is_binary, "This view needs two classes.")
    require(not context.lead.can(GivesOnlyALine), NO_WEIGHTS)
    ground, names = Ground(context), {name: name.capitalize() for name in ACTIVATIONS}
    kind, buttons = context.switch("activation.function", "Activation", names)
    f, scores = ACTIVATIONS[kind], context.lead.scores(ground.places)[1]
    reach = np.abs(scores).max() or 1.0
    span = (-reach, reach) if kind == "identity" else (0, 1)
    traces = [
        ground.two_class_sheet(f(scores), span),
        ground.boundary(sum(span) / 2),
        *ground.points(f(context.lead.scores(context.sample.X)[1])),
    ]
    z = axis_around("y", scores) if kind == "identity" else axis("y", -0.02, 1.02)
    score = "the score" if context.lead.weights is None else "wᵀx + w₀"
    words = f"y = f({score}). The line on it is the boundary, the same for every f."
    return [controls(buttons), ground.block(traces, z), html(markup.note(words))]


def importance(context: Context) -> list[Block]:
    fitted = (fit for fit in context.fits if fit.method.is_fitted)
    fit = next(fitted, context.lead)
    spreads = fit.sample.features.std(axis=0)
    w = own_line(fit)[1 : 1 + len(spreads)]
    rows = zip(markup.feature_names(fit.sample), w, spreads, w * spreads, strict=True)
    return [
        html(
            f"<p>{markup.method_name(fit.method)}</p>",
            Table(["", "weight w", "spread σ", "w × σ"], rows),
            markup.note(
                "w is the change of score per unit of a feature, so it depends on the unit. "
                "w × σ is the change over the feature's usual spread, and does not."
            ),
        )
    ]
