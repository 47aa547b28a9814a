"""A record of an iterative fit that stays small however long the fit runs."""

from typing import Any

import numpy as np

from .validation import Array

ALWAYS_KEPT = 200
MOST_KEPT = 600


class History:
    """Keeps the first steps, evenly spaced later ones, and the last."""

    def __init__(self, *fields: str) -> None:
        self._fields = ("step", *fields)
        self._rows: list[tuple[Any, ...]] = []
        self._stride = 1
        self.steps = -1

    def add(self, *values: Any) -> None:
        """Record the next step; the first call is step 0. Arrays are not copied."""
        self.steps += 1
        self._last = (self.steps, *values)
        if self.steps % self._stride == 0:
            self._rows.append(self._last)
            if len(self._rows) == MOST_KEPT:
                self._stride *= 2
                later = self._rows[ALWAYS_KEPT:]
                self._rows[ALWAYS_KEPT:] = [row for row in later if row[0] % self._stride == 0]

    def arrays(self) -> dict[str, Array]:
        rows = self._rows if self._rows[-1] is self._last else [*self._rows, self._last]
        return dict(zip(self._fields, map(np.array, zip(*rows, strict=True)), strict=True))
