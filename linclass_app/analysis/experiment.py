"""The lab's study: linclass_core's trials for the scene's methods, along one knob."""

from typing import NamedTuple

import numpy as np

from linclass_core.base import Classifier
from linclass_core.outlier_samples import Sample
from linclass_core.study import Trial, sample_seeds, trials
from linclass_core.validation import Array

from ..datasets.lab import are_generated, as_data, knobs_on_the_board, own_points
from ..methods.problem import Problem
from ..scene import Model, Points, Scene
from .jobs import Steps

RANDOM_STATE = 0
MOST_POINTS = 1_000
VALUES: dict[str, tuple[float, ...]] = {
    "count": (0, 1, 2, 3, 5, 7, 10, 14, 20, 30),
    "distance": (0, 2, 4, 6, 9, 12, 16, 20),
    "direction": tuple(range(-180, 180, 30)),
    "sample_size": (20, 40, 80, 160, 320, 640),
}
# The band holds the middle four fifths of the samples.
QUANTILES = (0.1, 0.5, 0.9)


class Setup(NamedTuple):
    count: int  # type: ignore[assignment]
    distance: float
    direction: float
    sample_size: int


class Design(NamedTuple):
    """All that the results depend on. ``own`` is None for the lab's Gaussians."""

    models: tuple[Model, ...]
    vary: str
    setups: tuple[Setup, ...]
    kind: str
    repeats: int
    own: Points | None
    unit: tuple[float, float]

    @property
    def values(self) -> list[float]:
        return [setup._asdict()[self.vary] for setup in self.setups]

    def estimators(self) -> dict[str, Classifier]:
        half = max(setup.sample_size for setup in self.setups) // 2
        problem = Problem(np.array([half, half]), 2)
        return {
            model.entry.name: model.entry.build(model.options, problem) for model in self.models
        }


def knobs_of(scene: Scene) -> list[str]:
    """Those that do anything here."""
    knobs = scene.settings.experiment
    placed = ("distance", "direction") if knobs.kind != "label-flips" else ()
    return ["count", *placed, *(["sample_size"] if are_generated(knobs, scene.points) else [])]


def design_of(scene: Scene) -> Design:
    knobs, own = knobs_on_the_board(scene), own_points(scene)
    if own is not None and len(as_data(own)[1]) > MOST_POINTS:
        raise ValueError(f"the experiment refits many times, so it takes {MOST_POINTS:,} points")
    vary = knobs.vary if knobs.vary in knobs_of(scene) else "count"
    now = Setup(knobs.count, knobs.distance, knobs.direction, len(own or ()) or knobs.sample_size)
    setups = [now._replace(**{vary: value}) for value in VALUES[vary]]  # type: ignore[arg-type]
    if knobs.kind == "label-flips":
        setups = [setup for setup in setups if setup.count < setup.sample_size // 2]
    across, up = (1, 1) if own is None else scene.but(points=own).unit
    unit = float(across), float(up)
    return Design(scene.models, vary, tuple(setups), knobs.kind, knobs.repeats, own, unit)


class Results(NamedTuple):
    """``rows`` run through the methods, then the set-ups, then the samples with these ``seeds``."""

    design: Design
    seeds: list[int]
    rows: list[Trial]

    def measure(self, name: str) -> Array:
        """Shape (samples, set-ups, methods)."""
        values = np.array([getattr(row, name) for row in self.rows])
        return values.reshape(len(self.seeds), len(self.design.setups), -1)

    def quantiles(self, name: str) -> Array:
        """Shape (3, set-ups, methods); NaN for a method that never has a line."""
        values = self.measure(name)
        never = np.isnan(values).all(axis=0)
        return np.where(
            never, np.nan, np.nanquantile(np.where(never, 0, values), QUANTILES, axis=0)
        )

    def typical_seeds(self) -> list[int]:
        """For each set-up, the sample in which the leading method's rotation is the median."""
        order = np.argsort(self.measure("rotation")[:, :, 0], axis=0)
        return [self.seeds[n] for n in order[len(order) // 2]]


def run(design: Design) -> Steps:
    """Yields the results of the samples that are complete, or why a method cannot run."""
    models, data = design.estimators(), design.own and as_data(design.own)
    seeds, rows, done = sample_seeds(RANDOM_STATE, design.repeats), [], None
    total = design.repeats * len(design.setups) * len(models)
    for repeat, seed in enumerate(seeds):
        for size in dict.fromkeys(setup.sample_size for setup in design.setups):
            spoilings = [(*s[:3], design.kind) for s in design.setups if s.sample_size == size]
            try:
                for row in trials(
                    models, Sample(seed, size, data or None), repeat, spoilings, design.unit
                ):
                    rows.append(row)
                    yield len(rows) / total, done
            except ValueError as error:
                yield 1, str(error)
                return
        done = Results(design, seeds[: repeat + 1], rows[:])
    yield 1, done
