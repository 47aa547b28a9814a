"""The lab's study: linclass_core's trials for the scene's methods, along one knob."""

from collections.abc import Iterator
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from linclass_core.base import Classifier
from linclass_core.outlier_samples import Sample
from linclass_core.study import Trial, sample_seeds, trials
from linclass_core.validation import Array, Refusal

from ..datasets.knobs import all_outliers_read
from ..datasets.lab import are_generated, as_data, own_points
from ..methods.catalogue import catalogue
from ..methods.method import Catalogue
from ..methods.problem import Problem
from ..scene import Model, Points, Scene
from ..usercode.guard import CodeError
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
# A rotation of fewer degrees than this is rounding error, and counts as none.
LEAST_ROTATION = 1e-6
MOST_CACHED_TRIALS = 100_000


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
    methods: Catalogue

    @property
    def values(self) -> list[float]:
        return [setup._asdict()[self.vary] for setup in self.setups]

    def estimators(self) -> dict[str, Classifier]:
        half = max(setup.sample_size for setup in self.setups) // 2
        problem = Problem(np.array([half, half]), 2)
        return {
            model.entry.name: model.entry.build(model.options, problem) for model in self.models
        }


def knobs_of(scene: Scene, kind: str) -> list[str]:
    """The knobs that have an effect in this scene, for outliers of this kind."""
    knobs = scene.settings.experiment
    placed = ("distance", "direction") if kind != "label-flips" else ()
    return ["count", *placed, *(["sample_size"] if are_generated(knobs, scene.points) else [])]


def design_of(scene: Scene) -> Design:
    knobs, own = all_outliers_read(scene).knobs, own_points(scene)
    if own is not None and len(as_data(own)[1]) > MOST_POINTS:
        raise Refusal(f"the experiment refits many times, so it takes {MOST_POINTS:,} points")
    vary = knobs.vary if knobs.vary in knobs_of(scene, knobs.kind) else "count"
    now = Setup(knobs.count, knobs.distance, knobs.direction, len(own or ()) or knobs.sample_size)
    setups = [now._replace(**{vary: value}) for value in VALUES[vary]]  # type: ignore[arg-type]
    if knobs.kind == "label-flips":
        setups = [setup for setup in setups if setup.count < setup.sample_size // 2]
    across, up = (1, 1) if own is None else scene.but(points=own).unit
    unit = float(across), float(up)
    repeats = knobs.repeats if knobs.running else min(knobs.repeats, knobs.stopped_after)
    return Design(scene.models, vary, tuple(setups), knobs.kind, repeats, own, unit, catalogue())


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

    def typical_seeds(self, name: str) -> Array:
        """Shape (set-ups, methods): the sample in which this measure is nearest its median."""
        gaps = np.abs(self.measure(name) - self.quantiles(name)[1])
        return np.array(self.seeds)[np.nan_to_num(gaps, nan=np.inf).argmin(axis=0)]


# The trials of each sample, by the design without its repeats and the sample's number.
_samples: LRUCache[tuple[Design, int], list[Trial]] = LRUCache(MOST_CACHED_TRIALS, getsizeof=len)
_samples_lock = Lock()


def _cached(design: Design, repeat: int) -> list[Trial] | None:
    with _samples_lock:
        return _samples.get((design._replace(repeats=0), repeat))


def samples_done(design: Design) -> int:
    """How many of the first samples need no more work."""
    return next((n for n in range(design.repeats) if not _cached(design, n)), design.repeats)


def _sample_trials(design: Design, repeat: int, seed: int) -> Iterator[Trial]:
    models, data = design.estimators(), None if design.own is None else as_data(design.own)
    rows = []
    for size in dict.fromkeys(setup.sample_size for setup in design.setups):
        spoilings = [(*s[:3], design.kind) for s in design.setups if s.sample_size == size]
        for row in trials(models, Sample(seed, size, data), repeat, spoilings, design.unit):
            rows.append(row._replace(rotation=0.0) if row.rotation < LEAST_ROTATION else row)
            yield rows[-1]
    with _samples_lock:
        _samples[design._replace(repeats=0), repeat] = rows


def run(design: Design) -> Steps:
    """Yields the results of the samples that are complete, or why a method cannot run."""
    seeds, done = sample_seeds(RANDOM_STATE, design.repeats), None
    rows: list[Trial] = []
    total = design.repeats * len(design.setups) * len(design.models)
    for repeat, seed in enumerate(seeds):
        if cached := _cached(design, repeat):
            rows += cached
        else:
            try:
                for row in _sample_trials(design, repeat, seed):
                    rows.append(row)
                    yield len(rows) / total, done
            except CodeError:
                raise
            except Refusal as error:
                yield 1, str(error)
                return
        done = Results(design, seeds[: repeat + 1], rows[:])
    yield 1, done
