"""A caller's X and y as a scene's points, with the form in which they were given."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.validation import Array, Refusal, as_features, as_labels, sorted_classes

from ...figures.plotting import check_classes, checked_rows
from ...lessons.lesson import sample
from ...scene import Points
from ...scene.columns import MAX_POINTS
from ...scene.points import MAX_NAME_LENGTH
from ...usercode.estimators import AsGiven


def points_of(X: ArrayLike | None, y: ArrayLike | None) -> tuple[Points, AsGiven]:
    """With neither X nor y, an example."""
    if X is None and y is None:
        example = sample("overlapping", 20, noise=1.3, seed=42)
        return example.but(class_names=("0", "1")), AsGiven(np.array([0, 1]))
    if X is None or y is None:
        raise Refusal("Give both X and y, or neither.")
    rows, axes = checked_rows(X)
    classes = sorted_classes(labels := as_labels(y, len(rows)))
    check_classes(classes)
    if len(rows) > MAX_POINTS:
        raise Refusal(f"The board takes up to {MAX_POINTS:,} points, and X has {len(rows):,}.")
    names, axes = ([str(each)[:MAX_NAME_LENGTH] for each in part] for part in (classes, axes))
    points = Points.of(as_features(rows), classes.searchsorted(labels), names, (axes[0], axes[1]))
    kind: Any = type(X)
    columns = list(getattr(X, "columns", ()))

    def as_frame(places: Array) -> Any:
        return kind(dict(zip(columns, places.T, strict=True)))

    return points, AsGiven(classes, as_frame) if columns else AsGiven(classes)
