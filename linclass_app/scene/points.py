"""The labelled points of a scene."""

from collections.abc import Sequence, Sized
from enum import IntEnum
from functools import cached_property
from hashlib import sha1
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import (
    AfterValidator,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from linclass_core.validation import Array, Refusal

from .columns import AS_LIST, Coordinates, RowNumbers, codes_up_to
from .recipe import Recipe
from .source import AxisSource, ClassSource
from .value import Value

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


class Origin(IntEnum):
    """Where a point comes from, which says what the Outliers lab may do with it."""

    USER = 0
    # The user's training point, held out because the present resample did not draw it.
    LEFT_OUT = 1
    # A further copy of a point that the resample drew more than once.
    REPEAT = 2
    GENERATED = 3
    # An outlier from the outlier tool. The lab's knobs may replace it.
    PLACED = 4
    # The user's outlier, held out while a sample of the experiment is on the board.
    SET_ASIDE = 5
    # The user's training point, held out because a percentage picked it.
    PICKED = 6


COLUMNS = ("x", "y", "labels", "roles", "origins", "file_rows")
# These are left out of a file, and optional in it, when they hold only zeros.
OPTIONAL_COLUMNS = ("origins", "file_rows")
NO_SOURCES = (AxisSource(), AxisSource())

Labels = Annotated[Array, codes_up_to(MAX_CLASSES - 1), AS_LIST]
Roles = Annotated[Array, codes_up_to(max(Role)), AS_LIST]
Origins = Annotated[Array, codes_up_to(max(Origin)), AS_LIST]
_on_one_line = AfterValidator(lambda name: " ".join(name.replace("\0", " ").split()))
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), _on_one_line]


class Points(Value):
    """Labelled points, in columns. A label is a position in ``class_names``."""

    x: Coordinates
    y: Coordinates
    labels: Labels
    roles: Roles
    origins: Origins
    # Each point's row in the table that was imported, or 0.
    file_rows: RowNumbers
    class_names: Annotated[tuple[Name, ...], Field(min_length=2, max_length=MAX_CLASSES)]
    axis_names: tuple[Name, Name]
    recipe: Recipe | None = None
    # Of two classes the second has t = +1, unless this is set.
    first_is_positive: bool = False
    axis_sources: tuple[AxisSource, AxisSource] = NO_SOURCES
    class_source: ClassSource | None = None
    # Whether y only spreads the points out for the eye. No fit uses it then.
    has_one_feature: bool = False

    @model_validator(mode="before")
    @classmethod
    def _with_optional_columns(cls, fields: Any) -> Any:
        if not isinstance(fields, dict) or fields.keys() >= {*OPTIONAL_COLUMNS}:
            return fields
        count = len(fields["x"]) if isinstance(fields.get("x"), Sized) else 0
        return dict.fromkeys(OPTIONAL_COLUMNS, np.zeros(count, dtype=int)) | fields

    @model_serializer(mode="wrap")
    def _without_what_is_empty(self, serialize: SerializerFunctionWrapHandler) -> Any:
        """It would only make a link longer."""
        fields = serialize(self)
        for name in ("axis_sources", "class_source", "has_one_feature"):
            if getattr(self, name) == type(self).model_fields[name].default:
                fields.pop(name, None)
        for name in OPTIONAL_COLUMNS:
            if not getattr(self, name).any():
                fields.pop(name, None)
        return fields

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not len(self.x) == len(self.y) == len(self.labels) == len(self.roles):
            raise Refusal("x, y, labels and roles must have the same length")
        for name in OPTIONAL_COLUMNS:
            if len(getattr(self, name)) != len(self.x):
                raise Refusal(f"{name} must have the same length as x")
        if self.labels.max(initial=0) >= len(self.class_names):
            raise Refusal("a label has no name in class_names")
        if len(set(self.class_names)) < len(self.class_names):
            raise Refusal("two classes have the same name")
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
        zeros = np.zeros_like(codes)
        return cls(
            x=x,
            y=y,
            labels=codes,
            roles=zeros,
            origins=zeros,
            file_rows=zeros,
            class_names=names,
            axis_names=axis_names,
        )

    @cached_property
    def X(self) -> Array:
        return np.array([self.x, self.y]).T

    @property
    def n_features(self) -> int:
        return 1 if self.has_one_feature else 2

    @property
    def features(self) -> Array:
        """The columns of X that a fit may use."""
        return self.X[:, : self.n_features]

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
        names = self.class_names, self.axis_names
        sources = self.axis_sources, self.class_source, self.file_rows.tobytes()
        choices = self.first_is_positive, self.has_one_feature
        return self.digest, self.origins.tobytes(), names, sources, choices

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and self._identity == other._identity

    def only(self, rows: Array) -> Self:
        """Some rows of valid points are valid, so they are not checked again."""
        columns = {name: getattr(self, name)[rows] for name in COLUMNS}
        for column in columns.values():
            column.flags.writeable = False
        return self.model_construct(
            **{name: getattr(self, name) for name in type(self).model_fields} | columns
        )

    def placed_at(self, X: Array) -> Self:
        """The same points in other coordinates, which no recipe or generator describes."""
        origins = self.origins
        if self.is_generated_and_clean.any():
            by_hand = np.where(self.roles == Role.OUTLIER, Origin.PLACED, self.origins_as_own)
            origins = np.where(origins == Origin.GENERATED, by_hand, origins)
        return self.but(x=X[:, 0], y=X[:, 1], origins=origins, recipe=None)

    def edited(self, **columns: Any) -> Self:
        """The same rows with some values changed by hand.

        A point that gets another role becomes the user's, and so does a clean one of the lab's
        that is moved or relabelled.
        """
        new = self.but(**columns)
        differs = (new.X != self.X).any(axis=1) | (new.labels != self.labels)
        is_the_labs = self.is_generated_and_clean | (self.origins == Origin.REPEAT)
        origins = np.where(differs & is_the_labs, self.origins_as_own, self.origins)
        origins[new.roles != self.roles] = Origin.USER
        return new.but(origins=origins)._with_one_held_out_set()

    def _with_one_held_out_set(self) -> Self:
        """A row that is held out by hand makes a test set of those that a percentage picked."""
        if not (self.is_picked.any() and self.is_test.any()):
            return self
        return self.but(origins=np.where(self.is_picked, Origin.USER, self.origins))

    @property
    def is_test(self) -> Array:
        """Which rows are the user's test set."""
        return (self.roles == Role.HELD_OUT) & (self.origins == Origin.USER)

    @property
    def is_picked(self) -> Array:
        """Which rows a percentage holds out. The lab's own sample keeps its origin meanwhile."""
        by_a_share = (self.origins == Origin.PICKED) | (self.origins == Origin.GENERATED)
        return (self.roles == Role.HELD_OUT) & by_a_share

    @property
    def origins_as_own(self) -> Array:
        """The origin that each point gets when it becomes the user's."""
        return np.where(self.is_picked, Origin.PICKED, Origin.USER)

    @property
    def is_generated_and_clean(self) -> Array:
        return (self.origins == Origin.GENERATED) & (self.roles != Role.OUTLIER)

    @property
    def restored(self) -> Self:
        """The points that the lab holds out get back the roles that the user gave them."""
        cases = [self.origins == Origin.LEFT_OUT, self.origins == Origin.SET_ASIDE]
        return self.but(
            roles=np.select(cases, [Role.TRAINING, Role.OUTLIER], self.roles),
            origins=np.where(cases[0] | cases[1], Origin.USER, self.origins),
        )

    def plus(
        self,
        X: ArrayLike,
        labels: ArrayLike,
        role: Role = Role.TRAINING,
        origin: Origin = Origin.USER,
    ) -> Self:
        x, y = np.reshape(X, (-1, 2)).T
        codes = np.broadcast_to(np.asarray(labels, dtype=int), len(x))
        return self.but(
            x=np.r_[self.x, x],
            y=np.r_[self.y, y],
            labels=np.r_[self.labels, codes],
            roles=np.r_[self.roles, np.full(len(x), role)],
            origins=np.r_[self.origins, np.full(len(x), origin)],
            file_rows=np.r_[self.file_rows, np.zeros(len(x), int)],
            class_names=enough_names(self.class_names, codes.max(initial=0) + 1),
        )._with_one_held_out_set()

    @property
    def without_source(self) -> Self:
        """The points with no record of a table, for when none of its rows is left."""
        return self.but(
            axis_sources=NO_SOURCES, class_source=None, file_rows=np.zeros(len(self), int)
        )

    def with_positive(self, is_first: bool) -> Self:
        """The user's choice of the positive class."""
        source = self.class_source and self.class_source.but(positive_is_chosen=True)
        return self.but(first_is_positive=is_first, class_source=source)

    def with_usual_positive(self, is_the_rarer: bool) -> Self:
        """An imported table's positive class until the user chooses: the later, or the rarer."""
        if not self.class_source or self.class_source.positive_is_chosen:
            return self
        sizes = np.bincount(self.labels[~self.is_test])
        sizes = sizes[sizes > 0]
        first_is_rarer = len(sizes) == 2 and bool(sizes[0] < sizes[1])
        return self.but(first_is_positive=is_the_rarer and first_is_rarer)

    @property
    def without_additions(self) -> Self:
        """The user's points, with no repeats or generated ones. A generated sample stays whole."""
        if not self.origins.any():
            return self
        own = self.restored
        if self.is_generated_and_clean.any():
            return own
        return own.only(~np.isin(own.origins, (Origin.REPEAT, Origin.GENERATED)))

    def with_first_two_swapped(self) -> Self:
        """The first two classes trade their points, but not their names."""
        return self.but(labels=np.where(self.labels < 2, 1 - self.labels, self.labels))

    @property
    def outliers(self) -> Self:
        return self.only(self.roles == Role.OUTLIER)

    @cached_property
    def held_out(self) -> Self:
        return self.only(self.roles == Role.HELD_OUT)

    @property
    def held_out_share(self) -> float:
        return float(np.mean(self.roles == Role.HELD_OUT)) if len(self) else 0.0


def enough_names(names: Sequence[str], count: int) -> tuple[str, ...]:
    """``names``, with unused letters added until there are ``count``."""
    unused = [name for name in DEFAULT_NAMES if name not in names]
    return (*names, *unused[: max(0, count - len(names))])
