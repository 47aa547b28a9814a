"""A scene as a course has it: what is left out comes from a built-in lesson, or is the usual."""

from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from ..datasets.old_origins import OWN_ROWS, with_inferred_origins
from ..datasets.old_sources import with_inferred_sources
from ..scene import Basis, Model, Points, Scene, Settings, View
from ..scene.points import DEFAULT_AXES, DEFAULT_NAMES
from ..scene.settings import OWNERS, SWITCH_NAMES
from ..scene.value import UnknownName, Value


class WrittenScene(Value):
    points: Points | None = None
    models: tuple[Model, ...] | None = None
    basis: Basis | None = None
    view: View | None = None
    # In one flat table.
    settings: dict[str, Any] = Field(default_factory=dict)
    shelved: tuple[Model, ...] | None = None
    lead_came_from: int | None = None
    chosen: tuple[str, ...] | None = None

    @model_validator(mode="before")
    @classmethod
    def _completed(cls, fields: Any) -> Any:
        """Points get the columns that they lack. Older courses have no origins or sources."""
        if not (isinstance(fields, dict) and isinstance(fields.get("settings", {}), dict)):
            return fields
        flat, points = _flat(fields.get("settings", {})), fields.get("points")
        if isinstance(points, dict):
            points = _with_usual_columns(points)
            points = points if "origins" in points else with_inferred_origins(points, flat)
            if "axis_sources" not in points:
                points = with_inferred_sources(points, flat.get("held_out_percent", 0))
        flat.pop(OWN_ROWS, None)
        return fields | {"points": points, "settings": flat}

    @field_validator("settings")
    @classmethod
    def _known(cls, flat: dict[str, Any]) -> dict[str, Any]:
        if unknown := {name for name in flat if "." not in name} - {"panel", *OWNERS}:
            raise UnknownName.among(["panel", *OWNERS, *SWITCH_NAMES], "setting", min(unknown))
        checked = Settings().with_values(**flat)
        return {name: checked.value_of(name) for name in flat}

    @classmethod
    def of(cls, scene: Scene) -> Self:
        usual = Scene.model_fields
        chosen = {name: part for name, part in scene if part != usual[name].default}
        return cls.model_validate(chosen | {"view": scene.view, "settings": scene.settings.chosen})

    def over(self, base: Scene) -> Scene:
        given = {name: part for name, part in self if part is not None}
        if self.points is not None:
            given.setdefault("view", View.around(self.points))
        return base.but(**given | {"settings": base.settings.with_values(**self.settings)})


def _with_usual_columns(points: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(labels := points.get("labels"), list):
        return points
    count = 1 + max([1, *(label for label in labels if isinstance(label, int))])
    usual = {"class_names": DEFAULT_NAMES[:count], "axis_names": DEFAULT_AXES}
    return {"roles": [0] * len(labels)} | usual | points


def _flat(settings: dict[str, Any]) -> dict[str, Any]:
    """A group, as scene files have them, stands for its settings."""
    flat: dict[str, Any] = {}
    for name, value in settings.items():
        is_group = name in ("switches", *OWNERS.values()) and isinstance(value, dict)
        flat |= value if is_group else {name: value}
    return {SWITCH_NAMES.get(name, name): value for name, value in flat.items()}
