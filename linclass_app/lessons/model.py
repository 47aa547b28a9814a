"""What a page's lessons are made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from linclass_core.validation import Array

from ..generators import Recipe, generate
from ..scene import Basis, Model, Points, Scene, Settings, View


def substance(scene: Scene) -> object:
    """All that a finding can depend on, without what only changes the look."""
    settings = scene.settings
    adjustments = settings.outliers_on, settings.threshold, settings.sharpness, settings.strategy
    questions = settings.race, settings.race_rate, settings.angle, settings.probe
    return scene.points, scene.models, scene.basis, adjustments, questions


@dataclass(frozen=True)
class Step:
    """``slug`` is part of the step's address, so it is kept for good.

    ``text`` holds on any points. ``finding`` is about the lesson's own scene, and goes with it.
    """

    slug: str
    title: str
    text: str
    task: str
    scene: Callable[[], Scene]
    finding: str = ""

    @cached_property
    def _substance(self) -> object:
        return substance(self.scene())

    def words(self, scene: Scene) -> str:
        untouched = substance(scene) == self._substance
        return f"{self.text} {self.finding}".strip() if untouched else self.text

    @cached_property
    def _places(self) -> Array:
        return self.scene().points.X @ [1, 1j]

    def is_about(self, points: Points) -> bool:
        """Whether these are still the lesson's points, however they have been edited."""
        return bool(np.isin(points.X[:1000] @ [1, 1j], self._places).sum() >= len(self._places) / 4)


@dataclass(frozen=True)
class Topic:
    title: str
    section: str
    steps: tuple[Step, ...]
    fixed_points: bool = False

    def step(self, slug: str) -> Step:
        return next((step for step in self.steps if step.slug == slug), self.steps[0])


def sample(shape: str, size: int = 200, **recipe: Any) -> Points:
    return generate(Recipe(shape, size, **recipe))


def scene(
    points: Points,
    *models: Model | str,
    view: View | None = None,
    basis: Basis | None = None,
    **settings: Any,
) -> Scene:
    reach = max(5.0, round(1.06 * float(abs(points.X).max(initial=0)), 1))
    return Scene(
        points=points,
        models=tuple(Model.of(model) if isinstance(model, str) else model for model in models),
        view=view or View(x=(-reach, reach), y=(-reach, reach)),
        basis=basis or Basis(),
        settings=Settings(**settings),
    )
