"""Exact plane geometry for linear models. A line [w₀, w₁, w₂] is where w₀ + w₁x + w₂y = 0."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from linclass_core.validation import Array

from ..scene import View

Polygon = list[tuple[float, float]]


class Window(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def showing(cls, view: View, aspect: float) -> "Window":
        """What a board of this width-to-height ratio displays."""
        (x, y), width, height = view.at(0.5, 0.5), view.x[1] - view.x[0], view.y[1] - view.y[0]
        if view.equal_scale:
            width, height = max(width, height * aspect), max(height, width / aspect)
        return cls(x - width / 2, x + width / 2, y - height / 2, y + height / 2)

    @property
    def size(self) -> Array:
        return np.array([self.right - self.left, self.top - self.bottom])

    @property
    def centre(self) -> Array:
        return np.array([self.left + self.right, self.bottom + self.top]) / 2

    @property
    def screen_unit(self) -> Array:
        """Steps along the two axes that look about equally long: roughly the board's height."""
        width, height = self.size
        return np.full(2, min(width, height)) if 0.4 < width / height < 2.5 else self.size

    @property
    def polygon(self) -> Polygon:
        left, right, bottom, top = self
        return [(left, bottom), (right, bottom), (right, top), (left, top)]

    def measured_in(self, unit: Sequence[float]) -> "Window":
        across, up = unit
        return Window(self.left / across, self.right / across, self.bottom / up, self.top / up)

    def grown(self, factor: float) -> "Window":
        (left, bottom), (right, top) = self.centre + np.outer([-0.5, 0.5], factor * self.size)
        return Window(float(left), float(right), float(bottom), float(top))

    def cells(self, count: int) -> tuple[Array, Array, Array]:
        """The centres of count × count cells: along x, along y, and all of them row by row."""
        fractions = (np.arange(count) + 0.5) / count
        xs, ys = self.left + fractions * self.size[0], self.bottom + fractions * self.size[1]
        return xs, ys, np.array([np.tile(xs, count), np.repeat(ys, count)]).T


def split(polygon: Polygon, w: Sequence[float]) -> tuple[Polygon, Polygon, Polygon]:
    """A convex polygon's part where w is positive, the rest, and the ends of the cut."""
    values = [w[0] + w[1] * x + w[2] * y for x, y in polygon]
    above: Polygon = []
    below: Polygon = []
    cut: Polygon = []
    for index, (point, value) in enumerate(zip(polygon, values, strict=True)):
        previous, before = polygon[index - 1], values[index - 1]
        if (before > 0) != (value > 0):
            share = before / (before - value)
            x, y = (a + share * (b - a) for a, b in zip(previous, point, strict=True))
            for part in (above, below, cut):
                part.append((x, y))
        (above if value > 0 else below).append(point)
    return above, below, cut


def chord(window: Window, w: Array) -> Polygon:
    """The two ends of a line within the window, or nothing."""
    return split(window.polygon, w.tolist())[2]


def argmax_regions(polygon: Polygon, planes: Array) -> list[Polygon]:
    """For each class, where its plane is the highest. One plane stands for two classes."""
    if len(planes) == 1:
        above, below, _ = split(polygon, planes[0].tolist())
        return [below, above]
    regions = []
    for k, lead in enumerate((planes[:, None] - planes).tolist()):
        region = polygon
        for j, w in enumerate(lead):
            # As in predict, a tie goes to the earlier class.
            if j < k:
                region = split(region, w)[0]
            elif j > k:
                region = split(region, [-value for value in w])[1]
        regions.append(region)
    return regions


def arrangement(polygon: Polygon, lines: Array) -> list[Polygon]:
    """The convex cells into which the lines cut a polygon."""
    cells = [polygon]
    for w in lines.tolist():
        cells = [part for cell in cells for part in split(cell, w)[:2] if len(part) > 2]
    return cells


def middles(cells: Iterable[Polygon]) -> Array:
    """A point inside each convex cell."""
    return np.array([[sum(axis) / len(cell) for axis in zip(*cell, strict=True)] for cell in cells])


def hatching(cells: Iterable[Polygon], window: Window, slope: int) -> list[Polygon]:
    """Parallel strokes that fill convex cells and line up from one cell to the next."""
    normal = np.array([-slope, 1]) / window.screen_unit * 45
    strokes = []
    for cell in cells:
        heights = (np.array(cell) - window.centre) @ normal
        for level in range(int(np.ceil(heights.min())), int(np.floor(heights.max())) + 1):
            strokes.append(split(cell, [-level - window.centre @ normal, *normal])[2])
    return strokes


def foot(point: Array, w: Array) -> Array:
    """The point of a line that is nearest to ``point``."""
    return point - (w[0] + w[1:] @ point) * w[1:] / (w[1:] @ w[1:])


def line_in(unit: Sequence[float], w: Array) -> Array:
    """The same line, for coordinates that are divided by ``unit``."""
    return w * [1, *unit]
