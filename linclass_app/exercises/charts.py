"""A class's numbers, lines and points as charts."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

import numpy as np
from pydantic import Field

from ..figures.blocks import ChartBlock, axis, chart
from ..figures.context import Context
from ..figures.geometry import Window, chord
from ..figures.layers.decision import named_boundaries
from ..figures.traces import CLEAR, Trace, class_markers, curve, fill, line, markers, text
from ..lessons.exercises import NumberQuestion
from ..palette import CLASS_COLOURS, CLASS_SYMBOLS, INK, MUTED, TRUTH, faded
from ..scene import MAX_CLASSES, Scene, handles
from ..scene.value import MAX_COORDINATE, Position, Value

COLUMNS = 60
# Lines reach this many times past the view, since a wide screen shows more than the view.
REACH = 6


class Placed(Value):
    """A point that a student added or moved."""

    at: Position
    label: int = Field(ge=0, lt=MAX_CLASSES)


def dot_plot(question: NumberQuestion, values: Sequence[float]) -> ChartBlock:
    """A dot for each value. Those far from the rest are counted at the edge, off the scale."""
    band = question.answer - question.tolerance, question.answer + question.tolerance
    given = np.clip(values, -MAX_COORDINATE, MAX_COORDINATE)
    sample = np.r_[given, question.answer]
    middle = np.median(sample)
    deviation = np.median(abs(sample - middle))
    lower, upper = min(middle - deviation, band[0]), max(middle + deviation, band[1])
    spread = max(4 * (upper - lower), abs(question.answer)) or 1
    is_below, is_above = given < lower - spread, given > upper + spread
    near = np.sort(given[~(is_below | is_above)])
    low, high = float(near.min(initial=band[0])), float(near.max(initial=band[1]))
    margin = 0.12 * ((high - low) or spread)
    low, high = low - margin, high + margin

    # A dot keeps its own value, and rises above those that it would cover.
    heights: Counter[int] = Counter()
    dots: dict[bool, list[tuple[float, int]]] = {True: [], False: []}
    for value in near.tolist():
        column = round((value - question.answer) / (high - low) * COLUMNS)
        heights[column] += 1
        dots[question.accepts(value)].append((value, heights[column]))
    top = 1.15 * max(6, *heights.values(), 0) + 1
    size = float(np.clip(300 / top, 6, 16))
    corners = [(band[0], 0), (band[1], 0), (band[1], top), (band[0], top)]
    traces = [
        fill([corners], faded(TRUTH, 0.16), legend="within the tolerance" * (band[0] < band[1])),
        curve(question.answer, [0, top], TRUTH, 2, legend="the answer"),
        markers(dots[True], TRUTH, size),
        markers(dots[False], MUTED, size),
    ]
    for count, x, words, side in (
        (is_below.sum(), low, "← {} far below", "right"),
        (is_above.sum(), high, "{} far above →", "left"),
    ):
        if count:
            traces.append(text([x, 0.95 * top], [words.format(count)], INK, f"middle {side}"))
    ticks = np.arange(0, top, max(1, round(top / 6)))
    axes = axis(question.unit, low, high), axis("students", 0, top, ticks=ticks)
    return cast(ChartBlock, chart(traces, *axes))


def lines_board(start: Scene, lines: Sequence[tuple[Position, Position]]) -> ChartBlock:
    """Every predicted line, paler the more there are, under the fit."""
    window = _window(start).grown(REACH)
    colour = faded(MUTED, float(np.clip(3 / np.sqrt(len(lines) or 1), 0.15, 0.9)))
    weights = (handles.guessed_weights(start.with_settings(guess=each)) for each in lines)
    # A trace each, so that lines that agree add up to a darker one.
    traces = [line(chord(window, w), colour, 1.5) for w in weights]
    key = line([], MUTED, 1.5, legend="a student's line")
    fits = [each | {"line": each["line"] | {"width": 5}} for each in _fits(start)]
    return _board(start, _window(start), [*traces, *_points(start), key, *fits])


def goal_board(start: Scene, reaching: list[Placed], missing: list[Placed]) -> ChartBlock:
    """The students' points, filled if they reached the goal, over the lesson as it starts."""
    traces = [*_points(start, size=6), *_fits(start)]
    for reached, placed in ((False, missing), (True, reaching)):
        for label in sorted({point.label for point in placed}):
            places = [point.at for point in placed if point.label == label]
            colour, symbol = CLASS_COLOURS[label], CLASS_SYMBOLS[label]
            inside, edge = (colour, INK) if reached else (CLEAR, colour)
            traces.append(markers(places, inside, 13, symbol, edge, 1.5))
        if placed:
            inside, words = (MUTED, "reached the goal") if reached else (CLEAR, "did not reach it")
            traces.append(markers([], inside, 13, "circle", INK, 1.5, legend=words))
    # The board grows to hold the points, though not so far that the lesson's own would vanish.
    view, limit = _window(start), _window(start).grown(REACH / 2)
    places = [point.at for point in (*missing, *reaching)]
    near = [(x, y) for x, y in places if _holds(limit, x, y)]
    xs, ys = zip(*near, (view.left, view.bottom), (view.right, view.top), strict=True)
    window = Window(min(xs), max(xs), min(ys), max(ys)).grown(1.06)
    if far := len(places) - len(near):
        traces.append(markers([], CLEAR, edge=CLEAR, legend=f"{far} too far away to show"))
    return _board(start, window, traces)


def _holds(window: Window, x: float, y: float) -> bool:
    return window.left <= x <= window.right and window.bottom <= y <= window.top


def _window(scene: Scene) -> Window:
    return Window(*scene.view.x, *scene.view.y)


def _points(scene: Scene, size: float = 8) -> list[Trace]:
    points = scene.training_points
    return class_markers(points.X, points.labels, size)


def _fits(scene: Scene) -> list[Trace]:
    """A curved boundary is traced on a grid, which must stay fine."""
    wide = Context(scene, _window(scene).grown(REACH))
    is_straight = all(fit.line is not None for fit in wide.fits)
    return named_boundaries(wide if is_straight else Context(scene, _window(scene).grown(2)))


def _board(scene: Scene, window: Window, traces: list[Trace]) -> ChartBlock:
    across, up = scene.points.axis_names
    axes = axis(across, window.left, window.right), axis(up, window.bottom, window.top)
    return cast(ChartBlock, chart(traces, *axes, equal=scene.view.equal_scale))
