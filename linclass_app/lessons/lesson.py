"""What a lesson is made of."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ..datasets.generators import generate
from ..methods.catalogue import catalogue
from ..scene import Basis, Model, Points, Recipe, Scene, Settings, View
from .exercises import Exercises

MOST_COMPARED = 2_000


def substance(scene: Scene) -> object:
    """All that a finding can depend on, without what only changes the look."""
    return scene.points, scene.models, scene.basis, scene.settings.behind_the_results


@dataclass(frozen=True)
class Lesson(Exercises):
    """A scene with words on it, and perhaps with exercises.

    ``slug`` is part of the lesson's address, so it is kept for good.
    ``text`` holds on any points. ``finding`` is about the lesson's own scene, and goes with it.
    ``controls`` names those of the page's controls that stand on the card.
    ``words_only`` leaves out the board and the panels. With ``line_by_line`` a presenter reveals
    the text one line at a time, and with ``clicker_steps`` the clicker steps the player.
    ``tabs`` and ``tools`` name the panels and the tools that it brings forward, beside the open
    panel and the usual tools. None brings all the panels. One that ``is_further`` study lies off
    the path that Next follows.
    """

    slug: str
    title: str
    text: str
    task: str
    scene: Callable[[], Scene]
    finding: str = ""
    controls: tuple[str, ...] = ()
    words_only: bool = False
    line_by_line: bool = False
    clicker_steps: bool = False
    tabs: tuple[str, ...] | None = ()
    tools: tuple[str, ...] = ()
    is_further: bool = False
    # A point's row, and the place to which the board invites the user to drag it.
    hint: tuple[int, tuple[float, float]] | None = None

    @property
    def asks(self) -> bool:
        return bool(self.exercises)

    def opening_on(self, scene: Scene) -> "Lesson":
        return replace(self, scene=lambda: scene)

    @cached_property
    def models(self) -> tuple[Model, ...]:
        return self.scene().models

    @cached_property
    def points(self) -> Points:
        return self.scene().points

    @cached_property
    def _start(self) -> Callable[[tuple[str, ...]], Scene]:
        """By the catalogue's slugs, since a lesson may show all its methods."""
        return lru_cache(maxsize=4)(lambda slugs: self.scene())

    @property
    def start(self) -> Scene:
        """The lesson's scene, without its points being generated again."""
        return self._start(tuple(catalogue()))

    def is_untouched(self, scene: Scene) -> bool:
        return scene.points == self.start.points and substance(scene) == substance(self.start)

    def is_undragged(self, points: Points) -> bool:
        return np.array_equal(points.X[: len(self.points)], self.points.X)

    def words(self, scene: Scene) -> str:
        return f"{self.text} {self.finding}".strip() if self.is_untouched(scene) else self.text

    @cached_property
    def _places(self) -> set[tuple[float, ...]]:
        return set(map(tuple, self.points.X.tolist()))

    def is_about(self, points: Points) -> bool:
        """Whether these are still the lesson's points: a quarter of those have stayed in place."""
        first_rows = map(tuple, points.X[:MOST_COMPARED].tolist())
        return len(self._places.intersection(first_rows)) >= len(self._places) / 4


def sample(shape: str, size: int = 200, **recipe: Any) -> Points:
    return generate(Recipe(shape=shape, size=size, **recipe))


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
        settings=Settings().with_values(**settings),
    )
