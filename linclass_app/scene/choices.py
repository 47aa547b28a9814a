"""The edits that controls send. A control puts what the user chose in ``value``."""

from typing import Any, Literal

from pydantic import Field

from linclass_core.validation import Refusal

from ..methods.catalogue import PLACED
from . import cities, handles
from .edits import Label, SceneEdit
from .holding_out import with_test_set_merged
from .scene import MAX_CENTRES, Scene
from .value import Coordinate

FIRST_BUMPS = 4


class Set(SceneEdit):
    op: Literal["set"] = "set"
    name: str = Field(max_length=80)
    value: Any

    def apply(self, scene: Scene) -> Scene:
        if self.name == "held_out_percent":
            return scene.holding_out(self.value)
        is_cost = self.name in ("false_positive_cost", "false_negative_cost")
        if is_cost or self.name == "class_weights":  # they take over from a dragged cut
            scene = scene.with_settings(cut=None)
        if is_cost and scene.settings.decisions.class_weights == "balanced":
            scene = scene.with_settings(class_weights="costs")
        return scene.with_settings(**{self.name: self.value})


class MergeTestSet(SceneEdit):
    """The user's test rows become training points."""

    op: Literal["merge-test-set"] = "merge-test-set"

    def apply(self, scene: Scene) -> Scene:
        return scene.but(points=with_test_set_merged(scene.points)).holding_out(0)


class ChoosePositive(SceneEdit):
    op: Literal["positive"] = "positive"
    value: Label

    def apply(self, scene: Scene) -> Scene:
        if len(scene.classes) != 2 or self.value not in scene.classes:
            raise Refusal("the positive class must be one of two classes on the board")
        points = scene.points.with_positive(self.value == min(scene.classes))
        # Every score changes its sign.
        return scene.but(points=points).with_settings(cut=None)


class Lead(SceneEdit):
    op: Literal["method"] = "method"
    value: str

    def apply(self, scene: Scene) -> Scene:
        # Another method's scores are on another scale.
        return scene.with_lead(self.value).with_settings(cut=None)


class Rivals(SceneEdit):
    op: Literal["rivals"] = "rivals"
    value: list[str]

    def apply(self, scene: Scene) -> Scene:
        return scene.with_methods([scene.models[0].method, *self.value])


class SetOption(SceneEdit):
    op: Literal["option"] = "option"
    method: str
    name: str = Field(max_length=40)
    value: Any

    def apply(self, scene: Scene) -> Scene:
        return scene.with_options(self.method, **{self.name: self.value})


class SetBasis(SceneEdit):
    op: Literal["basis"] = "basis"
    name: Literal["kind", "terms", "degree", "width"]
    value: Any

    def apply(self, scene: Scene) -> Scene:
        scene = scene.but(basis=scene.basis.but(**{self.name: self.value}))
        lacks_bumps = scene.basis.kind == "gaussian" and not scene.basis.centres
        return scene.with_centres(FIRST_BUMPS) if lacks_bumps else scene


class CountBumps(SceneEdit):
    op: Literal["bumps"] = "bumps"
    value: int = Field(ge=1, le=MAX_CENTRES)

    def apply(self, scene: Scene) -> Scene:
        return scene.with_centres(self.value)


class Standardise(SceneEdit):
    keeps_rows = False
    op: Literal["standardise"] = "standardise"

    def apply(self, scene: Scene) -> Scene:
        return scene.standardised()


class CentreLine(SceneEdit):
    op: Literal["centre-line"] = "centre-line"

    def apply(self, scene: Scene) -> Scene:
        others = [model.method for model in scene.models if model.method != PLACED]
        return scene.with_methods([PLACED, *others]).with_line_centred()


class PlaceProbe(SceneEdit):
    """One coordinate of a probe, as it was typed."""

    op: Literal["probe"] = "probe"
    handle: Literal["probe", "second_probe"] = "probe"
    axis: Literal[0, 1]
    value: Coordinate

    def apply(self, scene: Scene) -> Scene:
        x, y = (handles.probe if self.handle == "probe" else handles.second_probe)(scene).tolist()
        return handles.drag(scene, self.handle, (x, self.value) if self.axis else (self.value, y))


class SetClimate(SceneEdit):
    keeps_rows = False
    op: Literal["climate"] = "climate"
    city: Literal[0, 1]
    name: Literal["mean", "spread"]
    value: Coordinate

    def apply(self, scene: Scene) -> Scene:
        climate = cities.climate(scene, self.city)._replace(**{self.name: self.value})
        return cities.with_climate(scene, self.city, *climate)


ControlEdit = (
    Set
    | MergeTestSet
    | ChoosePositive
    | Lead
    | Rivals
    | SetOption
    | SetBasis
    | CountBumps
    | Standardise
    | CentreLine
    | PlaceProbe
    | SetClimate
)
