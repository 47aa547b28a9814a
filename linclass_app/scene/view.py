"""Which part of the plane the board shows."""

from typing import Self

import numpy as np
from pydantic import model_validator

from linclass_core.validation import Array, Refusal

from .points import Points, Role
from .value import MAX_COORDINATE, Position, Value

# With ranges further apart than this, one scale for both axes would flatten the points.
MOST_UNLIKE_RANGES = 6


class View(Value):
    """The part of the plane that must be visible. With equal scales the board shows more."""

    x: Position = (-5.0, 5.0)
    y: Position = (-5.0, 5.0)
    equal_scale: bool = True

    @model_validator(mode="after")
    def _has_extent(self) -> Self:
        for low, high in (self.x, self.y):
            if high - low <= max(1e-30, 1e-13 * max(abs(low), abs(high))):
                raise Refusal("each range of the view must run from low to high")
        return self

    @classmethod
    def around(cls, points: Points, equal_scale: bool | None = None) -> Self:
        if not len(points):
            return cls()
        low, high = points.X.min(axis=0), points.X.max(axis=0)
        # An axis of two words has all its points at the ends, where the legend would hide them.
        room = [0.85 if source.levels else 0.58 for source in points.axis_sources]
        middle, reach = (low + high) / 2, room * (high - low)
        least = np.maximum(1e-12 * np.abs(middle), 1e-29)
        reach = np.maximum(np.where(reach > least, reach, reach.max() or 1.0), least)
        if points.has_one_feature:
            equal_scale = False
        elif equal_scale is None:
            equal_scale = bool(reach.max() <= MOST_UNLIKE_RANGES * reach.min())
        x, y = np.clip(np.c_[middle - reach, middle + reach], -MAX_COORDINATE, MAX_COORDINATE)
        return cls(x=tuple(x), y=tuple(y), equal_scale=equal_scale)

    def fitted_to(self, points: Points) -> Self:
        """The view round these points, with equal or unlike scales as suits the clean ones.

        The scales stay as they are if a single point is the only reason to change them.
        """
        clean = points.only(points.roles != Role.OUTLIER)
        if len(clean) < 2:
            return self.around(points, self.equal_scale)
        extremes = np.r_[clean.X.argmin(axis=0), clean.X.argmax(axis=0)] if len(clean) > 3 else []
        subsets = [clean, *(clean.only(np.arange(len(clean)) != row) for row in extremes)]
        must_change = all(self.around(each).equal_scale != self.equal_scale for each in subsets)
        return self.around(points, self.equal_scale != must_change)

    def shows(self, X: Array) -> Array:
        """Which of the places X (N, 2) lie inside."""
        low, high = np.transpose([self.x, self.y])
        return ((low <= X) & (high >= X)).all(axis=1)

    def at(self, across: float, up: float) -> tuple[float, float]:
        """The place at these fractions of the view's width and height."""
        (left, right), (bottom, top) = self.x, self.y
        return left + across * (right - left), bottom + up * (top - bottom)
