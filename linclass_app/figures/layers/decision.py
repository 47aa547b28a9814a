"""The layers of every page: regions, shading, boundaries, points and mistakes."""

from collections.abc import Callable

import numpy as np

from linclass_core.validation import Array

from ...fitting.capabilities import HasPosterior, Probabilistic
from ...fitting.fit import Fit
from ...palette import CLASS_COLOURS, INK, MUTED, faded, rgb
from ...scene import Role
from ..context import Context
from ..geometry import Window, chord
from ..grid import CELLS
from ..layout import of_the_finished_fit, with_the_points
from ..traces import Trace, joined, line, method_line, raster, region_fills, rings, text

# Past this many points, rings would bury the picture.
MOST_RINGED = 2_000
MOST_BOLD_RINGS = 40
CONTOUR_LEVELS = (0.1, 0.25, 0.75, 0.9)
STRETCH = 0.1
# The colours in a strip: four for each cell on the way from corner to corner.
STRIP = 8 * CELLS


@of_the_finished_fit
def regions(context: Context) -> list[Trace]:
    fit = context.lead
    opacity = 0.05 if _is_shaded(context) else 0.13
    return region_fills(fit.classes, context.partition(fit).regions, opacity)


def _is_shaded(context: Context) -> bool:
    return context.settings.board.shading and context.lead.is_probabilistic


@of_the_finished_fit
def shading(context: Context) -> list[Trace]:
    """The likeliest class's colour, stronger the surer the model is."""
    if not _is_shaded(context):
        return []
    fit = context.lead
    if fit.line is not None and not fit.can(HasPosterior):
        return [_straight_shading(fit, context.window)]
    scores = context.partition(fit).even_scores
    leads = scores[1:] / 2 if fit.is_binary else scores - scores.mean(axis=0)
    steepness = np.abs(np.gradient(leads, axis=(1, 2))).max(axis=(0, 1))
    rgba = _colours(fit, _softened(scores, steepness).reshape(len(scores), -1))
    return [raster(rgba.reshape(*steepness.shape, 4), context.window)]


def _straight_shading(fit: Fit, window: Window) -> Trace:
    """The colour depends on the one score alone, so a strip of colours stands for the image."""
    across, down = window.size / CELLS * [[1, 0], [0, -1]]
    corner = [window.left, window.top] + (across + down) / 2
    first, *beside = fit.scores(np.array([corner, corner + across, corner + down]))[1]
    plane = np.r_[first, np.subtract(beside, first)]
    first, *steps = _softened(plane, np.abs(plane[1:]).max() / 2)
    low, high = (first + (CELLS - 1) * end(steps, 0).sum() for end in (np.minimum, np.maximum))
    scores = np.array([np.zeros(STRIP), np.linspace(low, high, STRIP)])
    lookup = np.r_[first - low, steps] * (STRIP - 1) / (high - low or 1)
    strip = raster(_colours(fit, scores)[None], window)
    return strip | {"shape": (CELLS, CELLS), "lookup": lookup}


def _softened(scores: Array, steepness: Array) -> Array:
    """A cliff narrower than a cell is widened to one, or its edge would look like stairs."""
    return scores / np.maximum(1, steepness / 1.2)


def _colours(fit: Fit, scores: Array) -> Array:
    """RGBA (N, 4) for the scores (K, N)."""
    posteriors, K = np.ascontiguousarray(fit.posteriors_from(scores)), len(scores)
    likeliest = scores[1] > 0 if fit.is_binary else posteriors.argmax(axis=0)
    colours = np.array([(*rgb(CLASS_COLOURS[label]), 0) for label in fit.classes], np.uint8)
    rgba = colours.take(likeliest, axis=0)
    rgba[:, 3] = 66 * ((posteriors.max(axis=0) - 1 / K) / (1 - 1 / K)).clip(0)
    return rgba


@of_the_finished_fit
def contours(context: Context) -> list[Trace]:
    """Lines of equal posterior: for the second of two classes, or else for the likeliest."""
    if not _is_shaded(context):
        return []
    fit = context.lead
    places: list[Array] = []
    paths, words = [], []
    tracers = _tracers(context)
    for index, level in enumerate(CONTOUR_LEVELS if fit.is_binary else CONTOUR_LEVELS[2:]):
        height = fit.using(Probabilistic).link(level)
        for trace_level in tracers if np.isfinite(height) else ():
            found = trace_level(height)
            paths += found
            place = _label_place(np.vstack(found), context, index) if found else None
            if place is not None and _is_clear(place, places, context):
                places.append(place)
                words.append(f"{level:g}")
    return [line(joined(paths), faded(INK, 0.35), 1), text(places, words, MUTED, size=12)]


def _tracers(context: Context) -> list[Callable[[float], list[Array]]]:
    """For each field of log-odds, a function that gives its paths at a height."""
    fit, partition = context.lead, context.partition(context.lead)

    def straight(height: float) -> list[Array]:
        ends = chord(context.window, np.asarray(fit.line) - [height - fit.cut, 0, 0])
        # A label stands on one of the path's places, so it needs more than its ends.
        return [np.linspace(ends[0], ends[1], 40)] if ends else []

    if fit.line is not None and not fit.can(HasPosterior):
        return [straight]
    if fit.is_binary:
        return [partition.score_contours.at]
    scores = partition.scores
    others = [np.logaddexp.reduce(np.delete(scores, k, axis=0)) for k in range(len(scores))]
    return [partition.grid.contours(field).at for field in scores - others]


def _is_clear(place: Array, labels: list[Array], context: Context) -> bool:
    """Whether a label here would keep off the other labels and the boundary."""
    room = context.visible.screen_unit * [0.06, 0.03]
    corners = context.lead.predict(place + room / 5 * [[1, 1], [1, -1], [-1, 1], [-1, -1]])
    return len(set(corners)) == 1 and all((np.abs(place - other) > room).any() for other in labels)


def _label_place(path: Array, context: Context, index: int) -> Array | None:
    """Near the edge of the board, where points are few, and staggered from level to level."""
    offsets = (path - context.visible.centre) / context.visible.size
    inside = np.abs(offsets).max(axis=1) < 0.46 - 0.05 * (index % 2)
    # The remark on unlike scales stands at the bottom.
    towards = [0.3, -1 if context.scene.view.equal_scale else 1]
    return path[inside][(offsets[inside] @ towards).argmax()] if inside.any() else None


@of_the_finished_fit
def boundaries(context: Context) -> list[Trace]:
    return named_boundaries(
        context, len(context.scene.models) > 1 or context.settings.board.side_by_side
    )


def named_boundaries(context: Context, named: bool = True) -> list[Trace]:
    paths = [context.partition(fit).boundary for fit in context.fits]
    traces = []
    for index, (fit, path) in enumerate(zip(context.fits, paths, strict=True)):
        sharing = [k for k, other in enumerate(paths) if _coincide(path, other, context)]
        if len(sharing) > 1:
            path = _taking_turns(path, sharing.index(index), len(sharing), context)
        legend = fit.method.name if named else ""
        if fit.model in context.scene.racers:
            legend = "IRLS"
        traces.append(method_line(path, fit, legend=legend))
    return traces


def _taking_turns(path: Array, turn: int, count: int, context: Context) -> Array:
    """Lines that coincide are drawn in alternate stretches, so that each can be seen."""
    pieces = max(1, 300 // len(path))
    dense = np.linspace(path[:-1], path[1:], pieces, endpoint=False, axis=1).reshape(-1, 2)
    steps = np.nan_to_num(np.diff(dense, axis=0, prepend=dense[:1]) / context.visible.screen_unit)
    dense[np.hypot(*steps.T).cumsum() // STRETCH % count != turn] = np.nan
    return dense


def _coincide(path: Array, other: Array, context: Context) -> bool:
    if path.shape != other.shape or not path.size:
        return False
    return bool(np.nanmax(np.abs(path - other) / context.window.size) < 0.008)


@with_the_points
def points(context: Context) -> list[Trace]:
    """Where the browser draws the scene's points, which it already has."""
    return [{"mode": "points"}]


@of_the_finished_fit
def mistakes(context: Context) -> list[Trace]:
    if not context.settings.board.mistakes or len(context.points) > MOST_RINGED:
        return []
    wrong = context.predictions != context.points.labels
    if not context.settings.outliers.outliers_on:
        wrong &= context.points.roles != Role.OUTLIER
    several = len(context.scene.models) > 1
    legend = f"misclassified by {context.lead.method.name}" if several else "misclassified"
    # Many rings are drawn close and light, or they would run together.
    size, width, opacity = (17, 1.3, 0.75) if wrong.sum() <= MOST_BOLD_RINGS else (11, 0.7, 0.5)
    if len(context.points) > 500:
        size -= 3
    shown = legend if wrong.any() else ""
    return [rings(np.flatnonzero(wrong), faded(INK, opacity), size, width, legend=shown)]
