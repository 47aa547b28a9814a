"""What a scene shows besides its points and boundaries.

The settings that controls and layers share are grouped by the page that owns them. No two groups
use the same name, so an edit gives the name alone. A switch that only one panel reads is not listed
here: it is kept under "panel.switch", as Context.switch declares it.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import Field

from .points import MAX_CLASSES
from .value import Position, Value

MOST_OUTLIERS, MOST_OUTLYING = 100, 100

# Marks a setting that changes a fit, or a number read from one. Any other changes only the look.
CHANGES_RESULTS = object()

SwitchName = Annotated[str, Field(pattern=r"^[\w-]+\.\w+$", max_length=80)]
SwitchValue = bool | int | float | Annotated[str, Field(max_length=80)] | None
PadCoordinate = Annotated[float, Field(ge=0, le=1)]
Stroke = Annotated[tuple[tuple[PadCoordinate, PadCoordinate], ...], Field(max_length=400)]


class Board(Value):
    """The settings that several pages share."""

    shading: bool = False
    mistakes: bool = True
    whole_numbers: bool = False
    side_by_side: bool = False
    true_boundary: bool = False
    # Whether the open panel and the board have changed places.
    panel_leads: bool = False
    # The share of new data that is kept from training.
    held_out_percent: float = Field(default=0, ge=0, le=100)
    # None leaves a probe at a place chosen from the view.
    probe: Annotated[Position | None, CHANGES_RESULTS] = None
    second_probe: Position | None = None


class Predicting(Value):
    # Two places on the line that the user expects. It can be moved while the fit is hidden.
    guess: tuple[Position, Position] | None = None
    fit_hidden: bool = False


class Geometry(Value):
    # Where the normal of a hand-placed line stands. None is the middle of the view.
    pivot: Position | None = None


class Multiclass(Value):
    strategy: Annotated[
        Literal["argmax", "rest", "rest-but-last", "all-duels", "vote"], CHANGES_RESULTS
    ] = "argmax"
    zero_lines: bool = False


class LeastSquares(Value):
    overshoot: bool = False


class Fisher(Value):
    # In degrees from the first axis. None follows Fisher's optimum.
    angle: Annotated[float | None, CHANGES_RESULTS] = Field(default=None, ge=-360, le=360)


class Perceptron(Value):
    fan: bool = False
    widest_margin: bool = False


class Generative(Value):
    ellipses: bool = True
    missing: Literal["none", "first", "second"] = "none"
    model_samples: bool = False


class Logistic(Value):
    sharpness: Annotated[float, CHANGES_RESULTS] = Field(default=1.0, ge=0.1, le=10)
    threshold: Annotated[float, CHANGES_RESULTS] = Field(default=0.5, ge=0.01, le=0.99)
    race: Annotated[bool, CHANGES_RESULTS] = False
    race_rate: Annotated[float, CHANGES_RESULTS] = Field(default=0.01, ge=0.0001, le=10)


class Decisions(Value):
    """How the score of a two-class fit becomes a decision."""

    # The positive class needs a score above this. None leaves it to the costs.
    cut: Annotated[float | None, CHANGES_RESULTS] = Field(default=None, ge=-1e100, le=1e100)
    false_positive_cost: Annotated[float, CHANGES_RESULTS] = Field(default=1.0, ge=0.001, le=1000)
    false_negative_cost: Annotated[float, CHANGES_RESULTS] = Field(default=1.0, ge=0.001, le=1000)
    class_weights: Annotated[Literal["none", "balanced", "costs"], CHANGES_RESULTS] = "none"
    # The reject band: the posterior that a decision needs, or for a fit that has no posteriors,
    # the distance from the cut that it needs, in standard deviations of the training scores.
    reject_below: Annotated[float, CHANGES_RESULTS] = Field(default=0.5, ge=0.5, le=0.999)
    reject_within: Annotated[float, CHANGES_RESULTS] = Field(default=0.0, ge=0, le=10)
    judged_on: Annotated[Literal["training", "held-out"], CHANGES_RESULTS] = "training"

    @property
    def costs(self) -> tuple[float, float]:
        """Of a mistake on a negative point, and on a positive one."""
        return self.false_positive_cost, self.false_negative_cost


class Bayesian(Value):
    drawn_lines: bool = True
    mode_contours: bool = False


class Outliers(Value):
    outliers_on: Annotated[bool, CHANGES_RESULTS] = True
    cluster_size: int = Field(default=1, ge=1, le=20)
    size_by: Literal["none", "loss", "influence"] = "none"
    focus: str = Field(default="", max_length=40)
    damage_map: bool = False
    damage_class: int = Field(default=1, ge=0, lt=MAX_CLASSES)


class Experiment(Value):
    """The knobs of the outliers' generator, and the study that sweeps one of them."""

    count: int = Field(default=10, ge=0, le=MOST_OUTLIERS)
    distance: float = Field(default=9.0, ge=0, le=MOST_OUTLYING)
    direction: float = Field(default=-6.0, ge=-180, le=180)
    kind: Literal["too-correct", "wrong-label", "label-flips"] = "too-correct"
    sample_size: int = Field(default=80, ge=10, le=1000)
    sample_seed: int = Field(default=18, ge=0, le=10**9)
    resampled: bool = False
    vary: Literal["count", "distance", "direction", "sample_size"] = "count"
    repeats: int = Field(default=30, ge=1, le=100)
    running: bool = True
    # How many samples were done when it was stopped. Those stay on show.
    stopped_after: int = Field(default=0, ge=0, le=100)


class Digits(Value):
    digit: int = Field(default=0, ge=0, le=1796)
    strokes: tuple[Stroke, ...] = Field(default=(), max_length=20)


class Settings(Value):
    panel: str = Field(default="", max_length=40)
    switches: dict[SwitchName, SwitchValue] = Field(default_factory=dict, max_length=100)
    board: Board = Board()
    predicting: Predicting = Predicting()
    geometry: Geometry = Geometry()
    multiclass: Multiclass = Multiclass()
    least_squares: LeastSquares = LeastSquares()
    fisher: Fisher = Fisher()
    perceptron: Perceptron = Perceptron()
    generative: Generative = Generative()
    logistic: Logistic = Logistic()
    decisions: Decisions = Decisions()
    bayesian: Bayesian = Bayesian()
    outliers: Outliers = Outliers()
    experiment: Experiment = Experiment()
    digits: Digits = Digits()

    def __hash__(self) -> int:
        return hash(tuple(part for _, part in self if isinstance(part, Value)))

    def value_of(self, name: str) -> Any:
        if "." in name:
            return self.switches.get(name)
        owner = getattr(self, OWNERS[name]) if name in OWNERS else self
        return getattr(owner, name)

    @property
    def chosen(self) -> dict[str, Any]:
        """The settings that differ from their defaults, in one flat table."""
        usual, names = type(self)(), ("panel", *OWNERS)
        changed = {n: self.value_of(n) for n in names if self.value_of(n) != usual.value_of(n)}
        return changed | {name: each for name, each in self.switches.items() if each is not None}

    @property
    def behind_the_results(self) -> list[Any]:
        """The values of those that are marked CHANGES_RESULTS."""
        groups = (group for _, group in self if isinstance(group, Value))
        return [
            getattr(group, name)
            for group in groups
            for name, field in type(group).model_fields.items()
            if CHANGES_RESULTS in field.metadata
        ]

    def with_values(self, **values: Any) -> Self:
        changes: dict[str, Any] = {}
        for name, value in values.items():
            if group := OWNERS.get(name):
                changes[group] = changes.get(group, getattr(self, group)).but(**{name: value})
            elif "." in name:
                changes["switches"] = changes.get("switches", self.switches) | {name: value}
            else:
                changes[name] = value
        return self.but(**changes)


OWNERS = {
    name: group
    for group, field in Settings.model_fields.items()
    if isinstance(field.default, Value)
    for name in type(field.default).model_fields
}
# The switches that scenes of versions 1 and 2, and courses, know by a name of their own.
SWITCH_NAMES = {
    "surface": "surface.height",
    "activation": "activation.function",
    "plane": "planes.plane",
    "assumption_holds": "learning-curves.gaussian",
    "reference": "probe.reference",
    "sweep": "sweep.by",
}
