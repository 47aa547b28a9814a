"""How a table became the board's points, so that a second table can be read in the same way."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from linclass_core.validation import Array, Refusal

from .value import Value

MAX_PROJECTED = 100
LOG, STANDARDISED = "log₁₀ ", ", standardised"
FISHER_AXES = ("Fisher direction 1", "Fisher direction 2")

Words = Annotated[str, Field(max_length=300)]


class SourceColumn(Value):
    """A column of a table. ``position`` finds it in a file that has no header."""

    name: Words
    position: int | None = Field(default=None, ge=0)
    # Of a column with two words, those that stand for 0 and for 1.
    levels: tuple[Words, Words] | None = None


class AxisSource(Value):
    """What an axis measures: its source columns, and the steps since.

    The steps are the logarithm of one column or the projection of several, and then
    (value − shift) / scale. Points that were drawn or generated have no columns.
    """

    columns: tuple[SourceColumn, ...] = Field(default=(), max_length=MAX_PROJECTED)
    log: bool = False
    # The projection is (columns − centre) · direction.
    centre: tuple[float, ...] = Field(default=(), max_length=MAX_PROJECTED)
    direction: tuple[float, ...] = Field(default=(), max_length=MAX_PROJECTED)
    shift: float = 0.0
    scale: float = Field(default=1.0, gt=0)
    # False for an older scene whose axis had steps that were not stored.
    is_known: bool = True

    @model_validator(mode="after")
    def _projects_every_column(self) -> Self:
        count = len(self.columns) if len(self.columns) > 1 else 0
        if not len(self.centre) == len(self.direction) == count:
            raise Refusal("a projection needs a centre and a direction for each of its columns")
        return self

    @property
    def is_standardised(self) -> bool:
        return (self.shift, self.scale) != (0, 1)

    @property
    def levels(self) -> tuple[str, str] | None:
        """The words for 0 and 1, if the axis is one column of two words."""
        return self.columns[0].levels if len(self.columns) == 1 else None

    @property
    def name(self) -> str:
        """The name that the columns and the steps give it, whatever the board calls it now."""
        first = self.columns[0]
        stem = f"{first.name} = {first.levels[1]}" if first.levels else first.name
        if self.direction:
            stem = f"Fisher's projection of {len(self.columns)} columns"
        return LOG * self.log + stem + STANDARDISED * self.is_standardised

    def coordinates(self, values: Array) -> Array:
        """The places on the axis, shape (N,), of rows with these values (N, columns)."""
        if self.direction:
            # Further digits would only make a link too long.
            projected = (values - self.centre) @ self.direction
            places = np.array([float(f"{each:.6g}") for each in projected])
        else:
            places = np.log10(values[:, 0]) if self.log else values[:, 0]
        return (places - self.shift) / self.scale

    def value_at(self, coordinate: float) -> float:
        """The value of the one column that gives this place on the axis."""
        value = coordinate * self.scale + self.shift
        value = 0.0 if abs(value) < 1e-12 * abs(self.shift) else float(f"{value:.12g}")
        return 10.0 ** min(value, 300) if self.log else value

    def standardised(self, mean: float, spread: float, name: str) -> Self:
        """An axis with no column is from now on that of a column with its present ``name``."""
        return self.but(
            columns=self.columns or (SourceColumn(name=name),),
            shift=self.shift + mean * self.scale,
            scale=self.scale * spread,
        )


class ClassSource(Value):
    """The column of a table that gave the classes."""

    column: SourceColumn
    # By label, the classes as the table names them. The board may since call them otherwise.
    names: tuple[Words, ...] = Field(default=(), max_length=10)
    # If the column holds numbers that were cut in two, the largest value of the first class.
    cut: float | None = None
    # Whether the user has chosen the positive class. Until then, each page has its own rule.
    positive_is_chosen: bool = False
