"""How a fit divides the window: exact polygons if it is linear, contours on a grid if not."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.validation import Array

from ..fitting.capabilities import Duelling
from ..fitting.fit import Fit
from ..fitting.lazy import lazy
from .geometry import Polygon, Window, argmax_regions, arrangement, chord, middles
from .grid import Contours, Grid, Spot, tight_spots
from .traces import joined, segments


class Partition:
    def __init__(self, fit: Fit, window: Window) -> None:
        self.fit, self.window = fit, window

    @lazy
    def spots(self) -> list[Spot]:
        return tight_spots(self.fit, self.window)

    @lazy
    def grid(self) -> Grid:
        if self.spots:
            return Grid.refined(self.window, self.spots)
        return Grid.even(self.window)

    def on_grid(self, function: Callable[[Array], Array], grid: Grid | None = None) -> Array:
        """A function with one row per class or member, as (rows of the function, y, x)."""
        places = (grid or self.grid).places
        # A large basis is several times quicker in pieces that fit the processor's cache.
        pieces = np.array_split(places.reshape(-1, 2), 1 + len(self.fit.features.names) // 6)
        return np.hstack([*map(function, pieces)]).reshape(-1, *places.shape[:2])

    @lazy
    def scores(self) -> Array:
        return self.on_grid(self.fit.scores)

    @lazy
    def even_scores(self) -> Array:
        """At evenly spaced places, as the pixels of an image are."""
        if not self.spots:
            return self.scores
        return self.on_grid(self.fit.scores, Grid.even(self.window))

    @lazy
    def score_contours(self) -> Contours:
        """Of the one score of two classes."""
        return self.grid.contours(self.scores[1])

    @lazy
    def regions(self) -> Sequence[Sequence[ArrayLike]]:
        """Each class's polygons."""
        if self.fit.planes is not None:
            return [[region] for region in argmax_regions(self.window.polygon, self.fit.planes)]
        if self.fit.duels is not None:
            return self._regions_by_vote(self.fit.duels)
        if not self._leads.any():  # as in predict, a tie goes to the first class
            return [[self.window.polygon], *[[]] * (len(self._leads) - 1)]
        if self.fit.is_binary:
            sides = (-np.inf, self.fit.cut), (self.fit.cut, np.inf)
            return [self.score_contours.between(*side) for side in sides]
        return [self.grid.where_positive(lead) for lead in self._leads]

    @lazy
    def boundary(self) -> Array:
        """The borders between the regions, as one path with gaps."""
        if self.fit.line is not None:
            return joined([chord(self.window, self.fit.line)])
        if self.fit.planes is not None or self.fit.duels is not None:
            return self._shared_edges()
        if self.fit.is_binary:
            return joined(self.score_contours.at(self.fit.cut))
        return joined(path for k in range(len(self._leads) - 1) for path in self._borders_of(k))

    @lazy
    def _leads(self) -> Array:
        """How far each class's score is ahead of the best other. Unlike a label, it is smooth."""
        scores = self.scores
        if self.fit.is_binary:
            return np.array([self.fit.cut - scores[1], scores[1] - self.fit.cut])
        second, first = np.sort(scores, axis=0)[-2:]
        return scores - np.where(scores == first, second, first)

    def _borders_of(self, k: int) -> list[Array]:
        """Class k's borders with later classes: drawn twice, a border would lose its dashes."""
        paths = self.grid.level(self._leads[k], 0)
        for path in paths:
            scores = self.fit.scores(path)
            scores[k] = -np.inf
            earlier = scores.argmax(axis=0) < k
            path[1:-1][earlier[:-2] & earlier[1:-1] & earlier[2:]] = np.nan
        return paths

    def _regions_by_vote(self, duels: Array) -> list[list[Polygon]]:
        """Votes are constant within a cell, and the scores that break a tie are linear there."""
        first, second = np.eye(len(self.fit.classes))[self.fit.using(Duelling).pairs_.T]
        confidence = (second - first).T @ duels
        cells = arrangement(self.window.polygon, duels)
        votes = self.fit.using(Duelling).votes(middles(cells) @ duels[:, 1:].T + duels[:, 0])
        regions: list[list[Polygon]] = [[] for _ in self.fit.classes]
        for cell, leading in zip(cells, votes == votes.max(axis=1, keepdims=True), strict=True):
            (tied,) = leading.nonzero()
            parts = argmax_regions(cell, confidence[tied]) if len(tied) > 1 else [cell]
            for k, part in zip(tied, parts, strict=True):
                regions[k].append(part)
        return regions

    def _shared_edges(self) -> Array:
        """The polygons' edges that have a later class on their outer side."""
        edges: list[tuple[list[float], list[float]]] = []
        owners = []
        for label, polygons in zip(self.fit.classes, self.regions, strict=True):
            for polygon in (np.asarray(corners).tolist() for corners in polygons):
                edges += zip(polygon, polygon[1:] + polygon[:1], strict=True)
                owners += [label] * len(polygon)
        starts, ends = np.array(edges).transpose(1, 0, 2)
        along = (ends - starts) / self.window.size
        length = np.linalg.norm(along, axis=1, keepdims=True)
        outward = along[:, ::-1] * [1, -1] / np.maximum(length, 1e-12) * self.window.size
        border = self.fit.predict((starts + ends) / 2 + 1e-7 * outward) > owners
        return segments(starts[border], ends[border])
