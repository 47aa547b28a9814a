"""The geometry of a line placed by hand (PRML figure 4.1)."""

import numpy as np

from linclass_core.validation import Array

from ...palette import ACCENT, CLASS_COLOURS, INK, MUTED, faded
from ...scene import handles
from ..context import Context, own_line, require, require_two_features
from ..geometry import chord, foot, line_in
from ..markup import number
from ..traces import CLEAR, Trace, arrow, arrow_name, handle, line, markers, stretched, text

ORIGIN_COLOUR = "#08754f|#55d8a5"


def weights_under_study(context: Context) -> Array:
    """The placed line, which needs no points; or else the lead model's."""
    require_two_features(context)
    if any(not model.entry.is_fitted for model in context.scene.models):
        weights = context.scene.placed_weights
    else:
        weights = own_line(context.lead)
    require(weights[1:] @ weights[1:] > 0, "With w = 0 there is no line. Type a w₁ or a w₂.")
    return weights


def construction(context: Context) -> list[Trace]:
    unit = context.unit
    weights, window = line_in(unit, weights_under_study(context)), context.visible.measured_in(unit)
    ends = chord(context.window.measured_in(unit), weights)
    require(chord(window, weights), "The line is out of view. Press Centre the line.")
    normal, step = weights[1:] / np.hypot(*weights[1:]), window.screen_unit.min()
    along = np.array([-normal[1], normal[0]])

    def measure(place: Array, colour: str) -> list[Trace]:
        base = foot(place, weights)
        distance = (weights[0] + weights[1:] @ place) / np.hypot(*weights[1:])
        words = [number(abs(distance)) if abs(distance) > step / 100 else ""]
        return [
            line([place, base], colour, 2.5, (5, 4)),
            markers(base, colour, 7),
            text((place + base) / 2 + 0.04 * step * along, words, colour, size=15),
        ]

    traces = [*measure(np.zeros(2), ORIGIN_COLOUR), markers([0, 0], ORIGIN_COLOUR, 8)]
    traces += measure(handles.probe(context.scene) / unit, MUTED)
    middle = foot(window.centre, weights) - 0.36 * step * along
    labels = context.lead.classes if context.fits else (0, 1)
    for side, words, label in zip((-1, 1), ("y < 0", "y > 0"), labels, strict=False):
        place = middle + side * 0.08 * step * normal
        traces.append(text(place, [words], CLASS_COLOURS[label], size=18))
    if not context.scene.placed_weights.any():
        return stretched(traces, unit)

    pivot = handles.pivot(context.scene) / unit
    tip, name = pivot + weights[1:], "w"
    if (np.abs(tip - window.centre) > window.size / 2).any():  # it would pass for another line
        tip, name = pivot + 0.2 * step * normal, "w, shortened"
    corner = 0.025 * step * np.array([along, along + normal, normal])
    is_drawn = any(not fit.method.is_fitted for fit in context.fits)
    traces += [
        line(ends, CLEAR if is_drawn else ACCENT, 3, handle="line"),
        line(pivot + corner, faded(INK, 0.7), 1.2),
        *handle(pivot, "line"),
        *handle(tip, "normal", INK),
        *arrow(pivot, tip, INK, window),
        arrow_name(pivot, tip, name, window),
    ]
    return stretched(traces, unit)
