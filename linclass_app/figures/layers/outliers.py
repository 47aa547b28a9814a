"""The Outliers lab on the board: ghosts, angles, sized points and the damage map."""

import numpy as np

from linclass_core.validation import Array

from ...analysis import outliers
from ...fitting.capabilities import MinimisesLoss
from ...fitting.fit import Fit
from ...palette import ACCENT, MUTED, faded, rgb
from ...scene import Role
from ..callouts import callouts
from ..context import CannotShow, Context, require, straight_line
from ..geometry import Window, chord, foot, line_in
from ..grid import contour_generator
from ..layout import with_the_points
from ..traces import CLEAR, Trace, joined, line, markers, raster, stretched, text
from . import decision

MOST_REFITTED = 1_000
RANKED = 5
DAMAGE_LEVELS = (1, 2, 5, 10, 20, 40, 80)
# A map of hardly any damage stays pale.
LEAST_FULL_SCALE = 5


def focus(context: Context) -> Fit:
    """The method that sizes the points and draws the map."""
    chosen = (fit for fit in context.fits if fit.model.method == context.settings.outliers.focus)
    return next(chosen, context.lead)


def require_few_points(context: Context) -> None:
    require(
        len(context.sample) <= MOST_REFITTED,
        f"This view refits many times over, so it takes up to {MOST_REFITTED:,} points.",
    )


def _has_outliers(context: Context) -> bool:
    return bool((context.sample.roles == Role.OUTLIER).any())


def plain_regions(context: Context) -> list[Trace]:
    return [] if context.settings.outliers.damage_map else decision.regions(context)


def ghosts(context: Context) -> list[Trace]:
    if not _has_outliers(context):
        return []
    traces = [
        line(context.partition(clean).boundary, faded(clean.method.colour, 0.22), 7)
        for clean in filter(None, map(outliers.without_outliers, context.fits))
    ]
    return [*traces, line([], faded(MUTED, 0.35), 7, legend="pale: without the outliers")]


def angles(context: Context) -> list[Trace]:
    """Each line's rotation, beside an arc from its ghost."""
    traces, unit = [], context.unit
    window, crowd = context.visible.measured_in(unit), context.sample.X / unit
    for index, fit in enumerate(context.fits if _has_outliers(context) else []):
        if (clean := outliers.clean_fit(fit)) and chord(context.visible, straight_line(fit)):
            before, after = (line_in(unit, straight_line(each)) for each in (clean, fit))
            radius = (0.42 - 0.07 * index) * window.size.min()
            arc = _arc(before, after, radius, window, np.median(crowd, axis=0))
            words, colour = [f" {outliers.rotation(clean, fit, unit):.0f}° "], fit.method.colour
            place, side = _beside(arc, after, radius)
            label = text(place, words, colour, side, 19) | {"apart": True}
            traces += [line(arc, colour, 1.5), label]
    if traces and not context.scene.view.equal_scale:
        traces.append(line([], MUTED, 1.5, legend="angles in standardised coordinates"))
    return stretched(traces, unit)


def _beside(arc: Array, after: Array, radius: float) -> tuple[Array, str]:
    """Where an angle is written: outside a wide arc, or past the line that ends a narrow one."""
    middle, span = arc[len(arc) // 2], np.linalg.norm(arc[-1] - arc[0])
    if span > radius / 3:
        place, away = middle, middle - (arc[0] + arc[-1]) / 2
    else:
        # Two lines that hardly differ have no outer side, so the words go to the right.
        outwards = after[1:] @ (arc[-1] - arc[0]) if span > radius / 50 else after[1]
        place, away = arc[-1], np.copysign(1, outwards) * after[1:]
    return place, f"{'top' if away[1] > 0 else 'bottom'} {'right' if away[0] > 0 else 'left'}"


def _arc(before: Array, after: Array, radius: float, window: Window, crowd: Array) -> Array:
    """From one line to the other round their crossing; or, if that is out of view, one point."""
    start, end = complex(before[2], -before[1]), complex(after[2], -after[1])
    turn, vertex = np.angle(end / start), foot(window.centre, after)
    directions, reach = np.array([np.angle(end)]), radius * 1.4
    if abs(np.sin(turn)) > 0.02:
        crossing = np.linalg.solve([before[1:], after[1:]], [-before[0], -after[0]])
        if (np.abs(crossing - window.centre) < 0.45 * window.size).all():
            vertex, directions = crossing, np.angle(start) + turn * np.linspace(0, 1, 25)
            reach = radius
    offsets = np.column_stack([np.cos(directions), np.sin(directions)])
    # Of the two opposite arcs take the one further from the points, drawn in until it fits.
    for length in reach * 0.85 ** np.arange(12):
        arcs = (vertex + length * offsets, vertex - length * offsets)
        fitting = [arc for arc in arcs if (np.abs(arc - window.centre) < 0.45 * window.size).all()]
        if fitting:
            return max(fitting, key=lambda arc: np.linalg.norm(arc.mean(axis=0) - crowd))
    return vertex[None]


def point_losses(fit: Fit) -> Array:
    if not fit.can(MinimisesLoss) or not fit.is_binary:
        raise CannotShow(
            f"{fit.method.name} has no loss per point here. Size by influence instead."
        )
    return fit.using(MinimisesLoss).margin_loss(fit.margins(fit.sample))


def point_influences(context: Context) -> Array:
    straight_line(focus(context))
    require_few_points(context)
    return context.run_job(outliers.influences, focus(context), context.unit)


@with_the_points
def sized_points(context: Context) -> list[Trace]:
    size_by = context.settings.outliers.size_by
    if size_by == "none" or len(context.points) > decision.MOST_RINGED:
        return decision.points(context)
    values = point_losses(focus(context)) if size_by == "loss" else point_influences(context)
    values = np.nan_to_num(values, posinf=values[np.isfinite(values)].max(initial=1e-3))
    sizes = np.full(len(context.points), 5.0)
    # Area, not width, grows with the value.
    sizes[context.scene.training_rows] = np.sqrt(25 + 750 * values / max(values.max(), 1e-3))
    return [{"mode": "points", "sizes": sizes.round(1)}]


def most_influential(context: Context) -> Array:
    return np.argsort(-point_influences(context))[:RANKED]


def ranks(context: Context) -> list[Trace]:
    """Numbers on the points that the Influence panel lists."""
    if context.settings.panel != "influence":
        return []
    places = context.sample.X[most_influential(context)]
    numbers = [str(rank + 1) for rank in range(len(places))]
    return [
        markers(places, CLEAR, 17, edge=ACCENT, edge_width=2),
        *callouts(places, numbers, ACCENT, context.visible),
    ]


def size_legend(context: Context) -> list[Trace]:
    size_by = context.settings.outliers.size_by
    if size_by == "none" or len(context.points) > decision.MOST_RINGED:
        return []
    return [markers([], MUTED, legend=f"size: {size_by} under {focus(context).method.name}")]


def damage(context: Context) -> list[Trace]:
    if not context.settings.outliers.damage_map:
        return []
    require_few_points(context)
    fit = focus(context)
    has_line = fit.line is not None and fit.line[1:].any()
    require(has_line, "The damage map needs a straight boundary between two classes.")
    wanted, window = context.settings.outliers.damage_class, context.window.grown(1.1)
    label = int(wanted if wanted in fit.classes else fit.classes[0])
    turned = context.run_job(outliers.damage_map, fit, label, window, context.unit)

    rgba = np.empty((*turned.shape, 4))
    rgba[..., :3], rgba[..., 3] = rgb(ACCENT), 130 * turned / max(turned.max(), LEAST_FULL_SCALE)
    contours = contour_generator(*window.cells(len(turned))[:2], turned, line_type="Separate")
    levels = [
        (level, np.asarray(path)) for level in DAMAGE_LEVELS for path in contours.lines(level)
    ]
    labelled = [
        (level, path[len(path) // 2]) for level, path in levels if len(path) > len(turned) / 3
    ]
    further = "further turn" if _has_outliers(context) else "turn"
    legend = f"{further} of {fit.method.name} by one more {context.points.class_names[label]}"
    legend += "" if context.scene.view.equal_scale else ", standardised"
    return [
        raster(rgba, window),
        line(joined(path for _, path in levels), faded(ACCENT, 0.5), 1, legend=legend),
        text([place for _, place in labelled], [f"{level}°" for level, _ in labelled], ACCENT),
    ]
