"""The labelled points of a scene."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property, partial
from hashlib import sha1
from typing import Annotated, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, model_validator

from linclass_core.validation import Array

from .recipe import Recipe
from .value import MAX_COORDINATE, Value

MAX_POINTS = 100_000
MAX_CLASSES = 10
MAX_NAME_LENGTH = 100
DEFAULT_NAMES = tuple("ABCDEFGHIJ")
DEFAULT_AXES = ("x₁", "x₂")
GOLDEN = (5**0.5 - 1) / 2


class Role(IntEnum):
    TRAINING = 0
    HELD_OUT = 1
    OUTLIER = 2


ROLE_NAMES = ("training", "held out", "outlier")


def _column(dtype: type, low: float, high: float, values: object) -> Array:
    given = np.asarray(values)
    whole = dtype is not float
    if given.ndim != 1 or (given.size and given.dtype.kind not in ("iu" if whole else "iuf")):
        raise ValueError(f"must be a list of {'whole numbers' if whole else 'numbers'}")
    if len(given) > MAX_POINTS:
        raise ValueError(f"a scene holds at most {MAX_POINTS:,} points")
    if not ((given >= low) & (given <= high)).all():
        raise ValueError(f"every value must be from {low:g} to {high:g}")
    column: Array = given.astype(dtype) + 0  # -0.0 becomes 0.0, as it does in the browser
    column.flags.writeable = False
    return column


_as_list = PlainSerializer(lambda column: column.tolist(), when_used="json")
Coordinates = Annotated[
    Array, PlainValidator(partial(_column, float, -MAX_COORDINATE, MAX_COORDINATE)), _as_list
]
Labels = Annotated[Array, PlainValidator(partial(_column, np.int8, 0, MAX_CLASSES - 1)), _as_list]
Roles = Annotated[Array, PlainValidator(partial(_column, np.int8, 0, max(Role))), _as_list]
_on_one_line = AfterValidator(lambda name: " ".join(name.replace("\0", " ").split()))
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), _on_one_line]


class Points(Value):
    """A label is a position in ``class_names``, and fixes the class's colour and shape."""

    x: Coordinates
    y: Coordinates
    labels: Labels
    roles: Roles
    class_names: Annotated[tuple[Name, ...], Field(min_length=2, max_length=MAX_CLASSES)]
    axis_names: tuple[Name, Name]
    recipe: Recipe | None = None
    # Of two classes the second has t = +1, unless this is set.
    first_is_positive: bool = False

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not len(self.x) == len(self.y) == len(self.labels) == len(self.roles):
            raise ValueError("x, y, labels and roles must have the same length")
        if self.labels.max(initial=0) >= len(self.class_names):
            raise ValueError("a label has no name in class_names")
        if len(set(self.class_names)) < len(self.class_names):
            raise ValueError("two classes have the same name")
        return self

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        labels: ArrayLike,
        class_names: Sequence[str] = (),
        axis_names: tuple[str, str] = DEFAULT_AXES,
    ) -> Self:
        x, y = np.reshape(X, (-1, 2)).T
        codes = np.asarray(labels, dtype=int)
        names = enough_names(class_names, codes.max(initial=1) + 1)
        roles = np.zeros_like(codes)
        return cls(x=x, y=y, labels=codes, roles=roles, class_names=names, axis_names=axis_names)

    @cached_property
    def X(self) -> Array:
        return np.array([self.x, self.y]).T

    @cached_property
    def targets(self) -> Array:
        """The labels for an estimator, which takes the larger of two for the positive class."""
        is_turned = self.first_is_positive and np.count_nonzero(np.bincount(self.labels)) == 2
        return -self.labels if is_turned else self.labels

    @cached_property
    def digest(self) -> bytes:
        content = b"".join(part.tobytes() for part in (self.x, self.y, self.labels, self.roles))
        return sha1(content, usedforsecurity=False).digest()

    def __len__(self) -> int:
        return len(self.x)

    @property
    def _identity(self) -> object:
        return self.digest, self.class_names, self.axis_names, self.first_is_positive

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and self._identity == other._identity

    def only(self, rows: Array) -> Self:
        return self.but(
            x=self.x[rows], y=self.y[rows], labels=self.labels[rows], roles=self.roles[rows]
        )

    def placed_at(self, X: Array) -> Self:
        """The same points in other coordinates, which their recipe no longer describes."""
        return self.but(x=X[:, 0], y=X[:, 1], recipe=None)

    def plus(self, X: ArrayLike, labels: ArrayLike, role: Role = Role.TRAINING) -> Self:
        x, y = np.reshape(X, (-1, 2)).T
        codes = np.broadcast_to(np.asarray(labels, dtype=int), len(x))
        return self.but(
            x=np.r_[self.x, x],
            y=np.r_[self.y, y],
            labels=np.r_[self.labels, codes],
            roles=np.r_[self.roles, np.full(len(x), role)],
            class_names=enough_names(self.class_names, codes.max(initial=0) + 1),
        )

    def with_first_two_swapped(self) -> Self:
        """The first two classes trade their points, but not their names."""
        return self.but(labels=np.where(self.labels < 2, 1 - self.labels, self.labels))

    @property
    def outliers(self) -> Self:
        return self.only(self.roles == Role.OUTLIER)

    @property
    def held_out(self) -> Self:
        return self.only(self.roles == Role.HELD_OUT)

    @property
    def held_out_share(self) -> float:
        return float(np.mean(self.roles == Role.HELD_OUT)) if len(self) else 0.0

    def holding_out(self, share: float) -> Self:
        """The same share of every class, spread evenly over the rows, is kept from training."""
        roles = np.where(self.roles == Role.HELD_OUT, Role.TRAINING, self.roles)
        for label in np.unique(self.labels):
            rows = np.flatnonzero((self.labels == label) & (roles == Role.TRAINING))
            scattered = rows[np.argsort(np.arange(len(rows)) * GOLDEN % 1)]
            roles[scattered[: min(round(share * len(rows)), len(rows) - 1)]] = Role.HELD_OUT
        return self.but(roles=roles)


def enough_names(names: Sequence[str], count: int) -> tuple[str, ...]:
    """``names``, with unused letters added until there are ``count``."""
    unused = [name for name in DEFAULT_NAMES if name not in names]
    return (*names, *unused[: max(0, count - len(names))])
