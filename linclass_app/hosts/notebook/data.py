"""A caller's X and y as a scene, and a scene's points as X and y again."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.validation import Array, Refusal, as_labels

from ...figures.plotting import board_rows, check_classes, checked_rows
from ...lessons.lesson import sample
from ...scene import Points
from ...scene.columns import MAX_POINTS
from ...scene.points import MAX_NAME_LENGTH


def points_of(X: ArrayLike | None, y: ArrayLike | None) -> tuple[Points, Array]:
    """The points, and the label that each class has in y. With neither, an example."""
    if X is None and y is None:
        return sample("overlapping", 20, noise=1.3, seed=42), np.array(["A", "B"])
    if X is None or y is None:
        raise Refusal("Give both X and y, or neither.")
    rows, axes = checked_rows(X)
    classes, labels = np.unique(as_labels(y, len(rows)), return_inverse=True)
    check_classes(classes)
    if (shown := board_rows(rows)).sum() > MAX_POINTS:
        raise Refusal(f"The board takes up to {MAX_POINTS:,} points, and X has {len(rows):,}.")
    names, axes = ([str(each)[:MAX_NAME_LENGTH] for each in part] for part in (classes, axes))
    return Points.of(rows[shown], labels[shown], names, (axes[0], axes[1])), classes
