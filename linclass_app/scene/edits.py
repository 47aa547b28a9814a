"""The changes that the board can ask for. Each turns a scene into another."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from linclass_core.validation import Array

from .handles import drag
from .points import MAX_CLASSES, MAX_POINTS, Role, enough_names
from .scene import Scene, View
from .value import Position, Value

Label = Annotated[int, Field(ge=0, lt=MAX_CLASSES)]
Positions = Annotated[list[Position], Field(max_length=MAX_POINTS)]


class Add(Value):
    op: Literal["add"] = "add"
    at: Positions
    label: Label
    role: Role = Role.TRAINING

    def apply(self, scene: Scene) -> Scene:
        return scene.but(points=scene.points.plus(self.at, self.label, self.role))


class _OnRows(Value):
    rows: list[Annotated[int, Field(ge=0, lt=MAX_POINTS)]] = Field(max_length=MAX_POINTS)

    def _replaced(self, column: Array, values: Any) -> Array:
        if max(self.rows, default=-1) >= len(column):
            raise ValueError("that point is no longer on the board")
        column = column.copy()
        column[self.rows] = values
        return column


class Move(_OnRows):
    op: Literal["move"] = "move"
    to: Positions

    def apply(self, scene: Scene) -> Scene:
        if len(self.to) != len(self.rows):
            raise ValueError("a move needs one place for each point")
        x, y = self._replaced(scene.points.X, np.reshape(self.to, (-1, 2))).T
        return scene.but(points=scene.points.but(x=x, y=y))


class Erase(_OnRows):
    op: Literal["erase"] = "erase"

    def apply(self, scene: Scene) -> Scene:
        kept = self._replaced(np.ones(len(scene.points), dtype=bool), False)
        return scene.but(points=scene.points.only(kept))


class Relabel(_OnRows):
    op: Literal["relabel"] = "relabel"
    label: Label

    def apply(self, scene: Scene) -> Scene:
        points = scene.points
        labels = self._replaced(points.labels, self.label)
        names = enough_names(points.class_names, self.label + 1)
        return scene.but(points=points.but(labels=labels, class_names=names))


class Mark(_OnRows):
    op: Literal["mark"] = "mark"
    role: Role

    def apply(self, scene: Scene) -> Scene:
        roles = self._replaced(scene.points.roles, self.role)
        return scene.but(points=scene.points.but(roles=roles))


class Clear(Value):
    op: Literal["clear"] = "clear"

    def apply(self, scene: Scene) -> Scene:
        return scene.but(points=scene.points.only(np.empty(0, dtype=int)))


class AddClass(Value):
    op: Literal["class"] = "class"
    label: Label

    def apply(self, scene: Scene) -> Scene:
        names = enough_names(scene.points.class_names, self.label + 1)
        return scene.but(points=scene.points.but(class_names=names))


class Look(Value):
    """Move the view, or with none given, fit it to the points."""

    op: Literal["view"] = "view"
    view: View | None = None

    def apply(self, scene: Scene) -> Scene:
        return scene.but(view=self.view or View.around(scene.points, scene.view.equal_scale))


class Set(Value):
    op: Literal["set"] = "set"
    values: dict[str, Any]

    def apply(self, scene: Scene) -> Scene:
        settings = scene.settings.model_validate(dict(scene.settings) | self.values)
        return scene.but(settings=settings)


class Drag(Value):
    op: Literal["drag"] = "drag"
    handle: str = Field(max_length=40)
    to: Position

    def apply(self, scene: Scene) -> Scene:
        return drag(scene, self.handle, self.to)


SceneEdit = Add | Move | Erase | Relabel | Mark | Clear | AddClass | Look | Set | Drag
