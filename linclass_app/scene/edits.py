"""The changes that the pointer and the table of points make. Each turns a scene into another."""

from abc import ABC, abstractmethod
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from linclass_core.validation import Array, Refusal

from .columns import MAX_POINTS
from .points import MAX_CLASSES, Name, Origin, Role, enough_names
from .scene import Scene
from .value import Coordinate, Position, Value
from .view import View

Label = Annotated[int, Field(ge=0, lt=MAX_CLASSES)]
Row = Annotated[int, Field(ge=0, lt=MAX_POINTS)]
Positions = Annotated[list[Position], Field(max_length=MAX_POINTS)]
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)
# Between the outliers of a new cluster, as a share of the view.
CLUSTER_SPACING = 0.015


class SceneEdit(Value, ABC):
    # Whether the browser can tell, without the engine, which point each row is afterwards.
    keeps_rows: ClassVar[bool] = True

    @abstractmethod
    def apply(self, scene: Scene) -> Scene: ...


class Add(SceneEdit):
    op: Literal["add"] = "add"
    at: Positions
    label: Label
    role: Role = Role.TRAINING

    def apply(self, scene: Scene) -> Scene:
        origin = Origin.PLACED if self.role == Role.OUTLIER else Origin.USER
        return scene.but(points=scene.points.plus(self.at, self.label, self.role, origin))


class _OnRows(SceneEdit):
    rows: list[Row] = Field(max_length=MAX_POINTS)

    def _replaced(self, column: Array, values: Any) -> Array:
        if max(self.rows, default=-1) >= len(column):
            raise Refusal("that point is no longer on the board")
        column = column.copy()
        column[self.rows] = values
        return column


class Move(_OnRows):
    op: Literal["move"] = "move"
    to: Positions

    def apply(self, scene: Scene) -> Scene:
        if len(self.to) != len(self.rows):
            raise Refusal("a move needs one place for each point")
        x, y = self._replaced(scene.points.X, np.reshape(self.to, (-1, 2))).T
        return scene.but(points=scene.points.edited(x=x, y=y))


class Erase(_OnRows):
    op: Literal["erase"] = "erase"

    def apply(self, scene: Scene) -> Scene:
        kept = self._replaced(np.ones(len(scene.points), dtype=bool), False)
        return scene.with_points_edited(scene.points.only(kept))


class Relabel(_OnRows):
    op: Literal["relabel"] = "relabel"
    label: Label

    def apply(self, scene: Scene) -> Scene:
        points = scene.points
        labels = self._replaced(points.labels, self.label)
        names = enough_names(points.class_names, self.label + 1)
        return scene.but(points=points.edited(labels=labels, class_names=names))


class Mark(_OnRows):
    op: Literal["mark"] = "mark"
    role: Role

    def apply(self, scene: Scene) -> Scene:
        roles = self._replaced(scene.points.roles, self.role)
        if (roles[scene.points.is_test] != Role.HELD_OUT).any():
            raise Refusal("that point is in your test set, and only Table changes its role")
        return scene.but(points=scene.points.edited(roles=roles))


class Clear(SceneEdit):
    op: Literal["clear"] = "clear"

    def apply(self, scene: Scene) -> Scene:
        return scene.with_points_edited(scene.points.only(np.empty(0, dtype=int)).but(recipe=None))


class AddClass(SceneEdit):
    op: Literal["class"] = "class"
    label: Label

    def apply(self, scene: Scene) -> Scene:
        names = enough_names(scene.points.class_names, self.label + 1)
        return scene.but(points=scene.points.but(class_names=names))


class Look(SceneEdit):
    """Move the view, or with none given, fit it to the points."""

    op: Literal["view"] = "view"
    view: View | None = None

    def apply(self, scene: Scene) -> Scene:
        return scene.but(view=self.view or scene.view.fitted_to(scene.points))


class AddOutliers(SceneEdit):
    """A cluster in a sunflower pattern, which packs any number of points evenly."""

    keeps_rows = False
    op: Literal["outliers"] = "outliers"
    x: Coordinate
    # With one feature it need not be given.
    y: Coordinate = 0.5
    label: Label

    def apply(self, scene: Scene) -> Scene:
        index = np.arange(scene.settings.outliers.cluster_size)
        directions = np.c_[np.cos(GOLDEN_ANGLE * index), np.sin(GOLDEN_ANGLE * index)]
        spans = np.ptp([scene.view.x, scene.view.y], axis=1)
        spacing = CLUSTER_SPACING * (spans.max() if scene.view.equal_scale else spans)
        X = (self.x, self.y) + spacing * np.sqrt(index)[:, None] * directions
        points = scene.points.plus(X, self.label, Role.OUTLIER, Origin.PLACED)
        return scene.but(points=points).with_settings(outliers_on=True)


class FlipOutliers(SceneEdit):
    """Each outlier goes to the next class that has points."""

    op: Literal["flip"] = "flip"

    def apply(self, scene: Scene) -> Scene:
        points = scene.points
        present = np.unique(points.labels)
        if len(present) < 2:
            present = np.union1d(present, [0, 1])
        following = np.roll(present, -1)[np.searchsorted(present, points.labels)]
        labels = np.where(points.roles == Role.OUTLIER, following, points.labels)
        return scene.but(points=points.but(labels=labels))


class EditTable(_OnRows):
    """``rows`` get new ``values``, or go if theirs is None. Further values are new points.

    If most of the typed places would be out of view, the view is fitted to the points.
    """

    keeps_rows = False
    op: Literal["table"] = "table"
    values: list[tuple[Coordinate, Coordinate, Label, Role] | None] = Field(max_length=MAX_POINTS)
    class_names: tuple[Name, ...]
    axis_names: tuple[Name, Name]

    def apply(self, scene: Scene) -> Scene:
        points, count = scene.points, len(self.rows)
        given = np.reshape([value or [np.nan] * 4 for value in self.values], (-1, 4))
        table = self._replaced(np.c_[points.X, points.labels, points.roles], given[:count])
        table = np.r_[table, given[count:]]
        is_kept = ~np.isnan(table[:, 0])
        x, y, labels, roles = table[is_kept].T
        # New rows start as the user's, and then take their values like any other.
        added = np.zeros((int(is_kept[len(points) :].sum()), 2))
        rows = points.only(is_kept[: len(points)]).plus(added, 0)
        names = {"class_names": self.class_names, "axis_names": self.axis_names}
        edited = rows.edited(x=x, y=y, labels=labels.astype(int), roles=roles.astype(int), **names)
        scene, typed = scene.with_points_edited(edited), given[~np.isnan(given[:, 0]), :2]
        is_new = ~np.isin(typed @ [1, 1j], points.X @ [1, 1j])
        are_hidden = 2 * scene.view.shows(typed[is_new]).sum() < is_new.sum()
        return scene.but(view=scene.view.fitted_to(scene.points)) if are_hidden else scene


PointEdit = (Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look) | (
    AddOutliers | FlipOutliers | EditTable
)
