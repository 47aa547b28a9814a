"""The best possible boundary, which is known for generated points."""

from functools import lru_cache

import numpy as np

from linclass_core.validation import Array

from ...datasets.generators import SHAPES
from ...datasets.truth import log_joint
from ...palette import TRUTH, faded
from ...scene import Recipe
from ..context import Context
from ..geometry import Window
from ..grid import Grid
from ..traces import Trace, joined, line


def true_boundary(context: Context) -> list[Trace]:
    recipe = context.points.recipe
    if not (context.settings.board.true_boundary and recipe and recipe.shape in SHAPES):
        return []
    path = _boundary(recipe.but(size=2, seed=0), context.window)
    return [line(path, faded(TRUTH, 0.55), 6, legend="true Bayes boundary of the generator")]


@lru_cache(maxsize=32)
def _boundary(recipe: Recipe, window: Window) -> Array:
    grid = Grid.even(window)
    scores = log_joint(recipe, grid.places.reshape(-1, 2)).reshape(-1, *grid.places.shape[:2])
    leads = (scores[k] - np.delete(scores, k, axis=0).max(axis=0) for k in range(1, len(scores)))
    return joined(path for lead in leads for path in grid.level(lead, 0))
