"""Places over the window at which to score a curved model, and the contours through them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from linclass_core.validation import Array

from ..fitting.features import Bumps
from ..fitting.fit import Fit
from .geometry import Window

CELLS = 96
# A spot whose standard deviation is below this share of the window could fall between cells.
TIGHT = 1 / CELLS
# Far below a pixel.
FINEST = 2e-6
MOST_EXTRA_LINES = 120


class Spot(NamedTuple):
    """A tight class or bump, in a plane in which the window is the unit square round 0."""

    centre: Array
    covariance: Array

    @property
    def thickness(self) -> float:
        return float(np.sqrt(max(0.0, np.linalg.eigvalsh(self.covariance)[0])))


class Grid:
    """``places`` has shape (rows, columns, 2)."""

    def __init__(self, places: Array, window: Window) -> None:
        self.places, self.window = places, window

    @classmethod
    def even(cls, window: Window, cells: int = CELLS) -> "Grid":
        return cls(window.cells(cells)[2].reshape(cells, cells, 2), window)

    @classmethod
    def refined(cls, window: Window, spots: list[Spot]) -> "Grid":
        """Turned to lie along the thinnest spot, and with more lines through every spot."""
        axes = np.linalg.eigh(min(spots, key=lambda spot: spot.thickness).covariance)[1].T
        axes[1] *= np.sign(np.linalg.det(axes))  # a mirrored grid would turn outlines inside out
        across, up = np.meshgrid(*(_lines_along(axis, spots) for axis in axes))
        places = across[..., None] * axes[0] + up[..., None] * axes[1]
        return cls(window.centre + places * window.size, window)

    def contours(self, values: Array) -> "Contours":
        return Contours(self, values)

    def level(self, values: Array, height: float) -> list[Array]:
        return self.contours(values).at(height)

    def where_positive(self, values: Array) -> list[Array]:
        return self.contours(values).between(0, np.inf)


def contour_generator(*grid: Array, **options: Any) -> Any:
    """contourpy's, which is loaded only now, since a straight boundary does without."""
    import contourpy

    return contourpy.contour_generator(*grid, **options)


class Contours:
    """Of values on a grid. Setting up costs more than tracing, so several levels share it."""

    def __init__(self, grid: Grid, values: Array) -> None:
        x, y = grid.places[..., 0], grid.places[..., 1]
        self._tracer: Any = contour_generator(
            x, y, values, line_type="Separate", fill_type="OuterOffset"
        )
        self._decimals = 5 - np.floor(np.log10(grid.window.size)).astype(int)

    def at(self, height: float) -> list[Array]:
        return [self._rounded(path) for path in self._tracer.lines(height)]

    def between(self, low: float, high: float) -> list[Array]:
        """The outlines of where low < value ≤ high."""
        filled = self._tracer.filled(low, high)
        outlines = zip(map(self._rounded, filled[0]), filled[1], strict=True)
        return [ring for points, ends in outlines for ring in np.split(points, ends[1:-1])]

    def _rounded(self, path: Array) -> Array:
        """Digits far below a pixel would only swell the picture that is sent."""
        return np.column_stack([path[:, axis].round(self._decimals[axis]) for axis in (0, 1)])


def tight_spots(fit: Fit, window: Window) -> list[Spot]:
    """Where a curved boundary can have detail finer than an even grid."""
    spots = [] if fit.planes is not None else _spots(fit, window)
    return [spot for spot in spots if spot.thickness < TIGHT and np.abs(spot.centre).max() < 2]


def _spots(fit: Fit, window: Window) -> Iterator[Spot]:
    Z = (fit.sample.X - window.centre) / window.size
    for label in fit.classes:
        members = Z[fit.sample.labels == label]
        yield Spot(members.mean(axis=0), np.cov(members.T, bias=True))
    if isinstance(fit.features, Bumps):
        covariance = np.diag((fit.features.widths / window.size) ** 2)
        for centre in fit.features.centres:
            yield Spot((centre - window.centre) / window.size, covariance)


def _lines_along(axis: Array, spots: list[Spot]) -> Array:
    reach = np.abs(axis).sum() / 2
    lines = [np.linspace(-reach, reach, round(2 * reach * CELLS))]
    steps = np.linspace(-1, 1, 2 * (MOST_EXTRA_LINES // len(spots) // 2) + 1)
    for spot in spots:
        spread = np.sqrt(max(FINEST**2, axis @ spot.covariance @ axis))
        if spread < TIGHT:
            # Close together at the spot, and parting until they meet the even lines.
            offsets = spread * np.sinh(steps * np.arcsinh(6 * TIGHT / spread))
            lines.append(spot.centre @ axis + offsets)
    return np.unique(np.concatenate(lines).clip(-reach, reach))
