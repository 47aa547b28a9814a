"""What a scene shows besides its points and boundaries. Each page uses a few of these."""

from typing import Annotated, Literal

from pydantic import Field

from .points import MAX_CLASSES
from .value import Position, Value

PadCoordinate = Annotated[float, Field(ge=0, le=1)]
Stroke = Annotated[tuple[tuple[PadCoordinate, PadCoordinate], ...], Field(max_length=400)]


class Settings(Value):
    panel: str = Field(default="", max_length=40)
    shading: bool = False
    mistakes: bool = True
    whole_numbers: bool = False
    # None leaves a probe, or the pivot of a hand-placed line, at a place chosen from the view.
    probe: Position | None = None
    second_probe: Position | None = None
    pivot: Position | None = None

    fan: bool = False
    widest_margin: bool = False

    sharpness: float = Field(default=1.0, ge=0.1, le=10)
    threshold: float = Field(default=0.5, ge=0.01, le=0.99)
    race: bool = False
    race_rate: float = Field(default=0.01, ge=0.0001, le=10)
    surface: Literal["posterior", "scores", "densities"] = "posterior"

    ellipses: bool = True
    missing: Literal["none", "first", "second"] = "none"
    assumption_holds: bool = True

    outliers_on: bool = True
    cluster_size: int = Field(default=1, ge=1, le=20)
    side_by_side: bool = False
    size_by: Literal["none", "loss", "influence"] = "none"
    focus: str = Field(default="", max_length=40)
    damage_map: bool = False
    damage_class: int = Field(default=1, ge=0, lt=MAX_CLASSES)
    sweep: Literal["distance", "number"] = "distance"

    activation: Literal["identity", "step", "sigmoid"] = "identity"
    strategy: Literal["argmax", "rest", "rest-but-last", "all-duels", "vote"] = "argmax"
    overshoot: bool = False
    plane: int | None = Field(default=None, ge=0, lt=MAX_CLASSES)
    # In degrees from the first axis. None follows Fisher's optimum.
    angle: float | None = Field(default=None, ge=-360, le=360)

    digit: int = Field(default=0, ge=0, le=1796)
    strokes: tuple[Stroke, ...] = Field(default=(), max_length=20)
