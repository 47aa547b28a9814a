"""What every layer and panel is given: the scene, its fits, and the window to draw in."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

import numpy as np

from linclass_core.validation import Array

from ..analysis.jobs import Steps, find_job
from ..controls import Widget
from ..fitting.fit import Fit
from ..fitting.fits import Failure, fit_scene
from ..fitting.lazy import lazy
from ..methods.catalogue import catalogue
from ..scene import Points, Scene, Settings
from .blocks import switch
from .geometry import Window
from .partition import Partition

# Shapes reach this far past the visible window, which hides the grid's ragged edge.
OVERSCAN = 1.08
FAILED = "This view could not be worked out for these points. Undo, or change the method."
NEEDS_TWO_FEATURES = "This view needs two features, and these points have one."
NO_WEIGHTS = (
    "This method gives a straight line and no weights. To show yours, store them as coef_ and "
    "intercept_."
)


class NotReady(Exception):
    """A layer or panel is waiting for long work."""


class CannotShow(Exception):
    """A layer or panel does not apply to this scene. The message says what to do."""


@dataclass
class Context:
    """All that a layer or a panel draws from: a scene, its fits and the window on the plane."""

    scene: Scene
    visible: Window
    # The time for long work. During a gesture it is zero.
    seconds: float = 0.0
    unfinished: list[float] = field(default_factory=list)
    in_gesture: bool = False
    _partitions: dict[Fit, Partition] = field(default_factory=dict, init=False)

    @property
    def settings(self) -> Settings:
        return self.scene.settings

    @property
    def points(self) -> Points:
        return self.scene.points

    @lazy
    def window(self) -> Window:
        return self.visible.grown(OVERSCAN)

    @lazy
    def unit(self) -> tuple[float, float]:
        across, up = self.scene.unit.tolist()
        return across, up

    @property
    def units_remark(self) -> str:
        """For any view that measures an angle or a distance."""
        if self.scene.view.equal_scale:
            return ""
        if self.points.has_one_feature:
            return "Distances are in standard deviations of the feature."
        return "The units are unlike, so angles and distances are in standardised coordinates."

    @lazy
    def sample(self) -> Points:
        return self.scene.training_points

    @lazy
    def results(self) -> list[Fit | Failure]:
        return fit_scene(self.scene, self.sample)

    @lazy
    def fits(self) -> list[Fit]:
        return [result for result in self.results if isinstance(result, Fit)]

    @property
    def lead(self) -> Fit:
        """The first model that could be fitted. The regions and most panels show this one."""
        if not self.fits:
            raise CannotShow("")
        return self.fits[0]

    @lazy
    def predictions(self) -> Array:
        return self.lead.predict(self.points.X)

    def switch(self, name: str, label: str, names: Mapping[Any, str]) -> tuple[Any, Widget]:
        """A row of buttons that belongs to one panel, and the value chosen; at first, the first.

        ``name`` is "panel.switch". It is stored in scenes, so it is kept for good.
        """
        stored = self.settings.value_of(name)
        value = stored if stored in names else next(iter(names))
        return value, switch(name, label, value, names)

    def partition(self, fit: Fit) -> Partition:
        if fit not in self._partitions:
            self._partitions[fit] = Partition(fit, self.window)
        return self._partitions[fit]

    @lazy
    def _deadline(self) -> float:
        """It counts from the first job, since drawing the board may take longer than that."""
        return perf_counter() + self.seconds

    def run_job(self, work: Callable[..., Steps], *arguments: Hashable) -> Any:
        """The result so far of ``work(*arguments)``."""
        key = work, arguments, catalogue()
        job = find_job(key, (lambda: work(*arguments)) if self.seconds else None)
        if job and self.seconds:
            job.run_until(self._deadline)
        if not (job and job.done):
            self.unfinished.append(job.progress if job else 0.0)
        if job and job.done and job.result is None:
            raise CannotShow(FAILED)
        if job is None or job.result is None:
            raise NotReady
        return job.result


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise CannotShow(otherwise)


def require_two_features(context: Context) -> None:
    require(not context.points.has_one_feature, NEEDS_TWO_FEATURES)


def own_line(fit: Fit) -> Array:
    """[w₀, w₁, w₂] for a view that shows the weights themselves."""
    require(fit.line is not None, "This view needs two classes and a straight boundary.")
    require(fit.own_weights is not None, NO_WEIGHTS)
    return np.asarray(fit.line)


def straight_line(fit: Fit) -> Array:
    """[w₀, w₁, w₂] of a fit whose boundary is one line."""
    if fit.line is None:
        raise CannotShow("This view needs two classes and a straight boundary.")
    require(fit.line[1:].any(), "With w = 0 there is no line.")
    return fit.line
