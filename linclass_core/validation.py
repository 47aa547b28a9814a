"""Checks on data and arguments. Each error names its cause."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


class NotFittedError(ValueError, AttributeError):
    """A model was used before ``fit``."""


def as_features(X: ArrayLike) -> Array:
    """X as finite floats of shape (N, D), stored by column because sums run down columns."""
    try:
        given = np.asarray(X)
        if given.dtype.kind == "c":
            raise TypeError("complex numbers are not supported")
        features = np.asarray(given, dtype=float, order="F")
    except (TypeError, ValueError) as error:
        raise ValueError(f"X must be a rectangular array of real numbers: {error}") from None
    if features.ndim != 2 or features.shape[1] == 0:
        raise ValueError(f"X must be 2D, of shape (points, features), not {features.shape}.")
    if not np.isfinite(features).all():
        row, column = np.argwhere(~np.isfinite(features))[0]
        cause = "NaN" if np.isnan(features[row, column]) else "infinity"
        raise ValueError(f"X contains {cause} in row {row}, column {column}.")
    return features


def encode_labels(y: ArrayLike, n_points: int) -> tuple[Array, Array]:
    """The sorted classes, and each point's position among them."""
    labels = np.asarray(y)
    if labels.ndim != 1:
        raise ValueError(f"y must be 1D, one label per point, not of shape {labels.shape}.")
    if len(labels) != n_points:
        raise ValueError(f"X has {n_points} rows but y has {len(labels)}: the lengths must match.")
    if n_points == 0:
        raise ValueError("X and y are empty: fitting needs points of at least two classes.")
    if labels.dtype.kind == "f" and not np.isfinite(labels).all():
        raise ValueError("y contains NaN or infinity.")
    if labels.dtype.kind == "O" and any(
        label is None or (isinstance(label, float) and np.isnan(label)) for label in labels
    ):
        raise ValueError("y contains a missing label (None or NaN).")
    try:
        classes = np.unique(labels)
    except TypeError:
        raise ValueError("y mixes labels that cannot be sorted, like text and numbers.") from None
    if len(classes) < 2:
        raise ValueError(f"y has only one class ({classes[0]}): at least two classes are needed.")
    return classes, np.searchsorted(classes, labels)


def check_number(name: str, value: object, *, zero_allowed: bool = False) -> None:
    number = float(value) if isinstance(value, Real) else np.nan
    if not (0 < number < np.inf or (zero_allowed and number == 0)):
        kind = "zero or positive" if zero_allowed else "positive"
        raise ValueError(f"{name} must be a finite number, {kind}, not {value!r}.")


def check_count(name: str, value: object) -> None:
    if not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} must be a whole number of at least 1, not {value!r}.")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def class_priors(priors: ArrayLike | None, labels: Array) -> Array:
    """The given priors, or else the classes' shares of the points."""
    counts = np.bincount(labels)
    if priors is None:
        return counts / len(labels)
    given = np.asarray(priors, dtype=float)
    if given.shape != counts.shape:
        raise ValueError(f"priors must have one value for each of the {len(counts)} classes.")
    if not ((given > 0).all() and np.isclose(given.sum(), 1)):
        raise ValueError(f"priors must be positive and sum to 1, not {given.tolist()}.")
    return given / given.sum()
