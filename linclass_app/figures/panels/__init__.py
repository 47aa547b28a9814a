"""Panels beside the board: each takes a Context and returns blocks."""

from . import (
    bayes,
    cities,
    committee,
    digits,
    feature_space,
    geometry,
    learning_curves,
    least_squares,
    outliers,
    posterior,
    projection,
    race,
    summary,
    surface,
    updates,
)

__all__ = [
    "bayes",
    "cities",
    "committee",
    "digits",
    "feature_space",
    "geometry",
    "learning_curves",
    "least_squares",
    "outliers",
    "posterior",
    "projection",
    "race",
    "summary",
    "surface",
    "updates",
]
