"""Checks on data and arguments. Each error names its cause."""

import warnings
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


class Refusal(ValueError):
    """Input that is turned down on purpose. Its message is written for whoever gave the input."""


class NotFittedError(Refusal, AttributeError):
    """A model was used before ``fit``."""


class DataConversionWarning(UserWarning):
    """Labels came in another shape than the usual one. The name is scikit-learn's."""


class NotNumbersError(Refusal, TypeError):
    """X holds something other than real numbers."""


def feature_names(X: Any) -> Array | None:
    """The columns of a data frame, if they all have names."""
    names = list(getattr(X, "columns", ()))
    are_words = names and all(isinstance(name, str) for name in names)
    return np.array(names, dtype=object) if are_words else None


def as_features(X: ArrayLike, *, nan_allowed: bool = False) -> Array:
    """X as finite floats of shape (N, D), stored by column because sums run down columns."""
    if hasattr(X, "toarray"):
        raise NotNumbersError("X is sparse, and only dense data is supported: use X.toarray().")
    try:
        given = np.asarray(X)
        if given.dtype.kind == "c":
            raise TypeError("Complex data not supported")
        features = np.asarray(given, dtype=float, order="F")
    except (TypeError, ValueError) as error:
        raise NotNumbersError(f"X must be a rectangular array of real numbers: {error}") from None
    # The wording of these two is what scikit-learn's checks look for.
    if features.ndim != 2:
        raise Refusal(
            f"X must be 2D, of shape (points, features), not {features.shape}. Reshape your data."
        )
    if features.shape[1] == 0:
        raise Refusal(
            f"X has 0 feature(s) (shape={features.shape}) while a minimum of 1 is required."
        )
    allowed = ~np.isinf(features) if nan_allowed else np.isfinite(features)
    if not allowed.all():
        row, column = np.argwhere(~allowed)[0]
        cause = "NaN" if np.isnan(features[row, column]) else "infinity"
        raise Refusal(f"X contains {cause} in row {row}, column {column}.")
    return features


def as_labels(y: ArrayLike, n_points: int) -> Array:
    """Shape (N,), also from a column."""
    labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        words = "A column-vector y was passed when a 1d array was expected, so it was flattened."
        warnings.warn(words, DataConversionWarning, stacklevel=3)
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise Refusal(f"y should be a 1d array, a label a point, not of shape {labels.shape}.")
    if len(labels) != n_points:
        raise Refusal(f"X has {n_points} rows but y has {len(labels)}: the lengths must match.")
    return labels


def as_weights(sample_weight: ArrayLike, n_points: int) -> Array:
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape != (n_points,):
        raise Refusal(f"sample_weight must have shape ({n_points},), not {weights.shape}.")
    if not (np.isfinite(weights).all() and (weights >= 0).all()):
        raise Refusal("sample_weight must be finite, and zero or positive.")
    if not weights.any():
        raise Refusal("Every sample weight is zero, so there is nothing to fit.")
    return weights


def sorted_classes(labels: Array) -> Array:
    """The labels that occur, in order."""
    if labels.dtype.kind == "f" and not np.isfinite(labels).all():
        raise Refusal("y contains NaN or infinity.")
    if labels.dtype.kind == "O" and any(
        label is None or (isinstance(label, float) and np.isnan(label)) for label in labels
    ):
        raise Refusal("y contains a missing label (None or NaN).")
    try:
        return np.unique(labels)
    except TypeError:
        raise Refusal("y mixes labels that cannot be sorted, like text and numbers.") from None


def encode_labels(labels: Array) -> tuple[Array, Array]:
    """The sorted classes, and each point's position among them."""
    if len(labels) == 0:
        raise Refusal("X and y are empty: fitting needs points of at least two classes.")
    classes = sorted_classes(labels)
    if len(classes) < 2:
        raise Refusal(f"y has only one class ({classes[0]}): at least two classes are needed.")
    fractions = [each for each in classes if isinstance(each, float | np.floating) and each % 1]
    if fractions:
        raise Refusal(
            f"Unknown label type: y is continuous, with values like {fractions[0]}. "
            "A class is named by a whole number or by text."
        )
    return classes, np.searchsorted(classes, labels)


def check_number(name: str, value: object, *, zero_allowed: bool = False) -> None:
    number = float(value) if isinstance(value, Real) else np.nan
    if not (0 < number < np.inf or (zero_allowed and number == 0)):
        kind = "zero or positive" if zero_allowed else "positive"
        raise Refusal(f"{name} must be a finite number, {kind}, not {value!r}.")


def check_count(name: str, value: object) -> None:
    if not isinstance(value, Integral) or int(value) < 1:
        raise Refusal(f"{name} must be a whole number of at least 1, not {value!r}.")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise Refusal(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def class_priors(priors: ArrayLike | None, labels: Array, weights: Array | None) -> Array:
    """The given priors, or else the classes' shares of the points."""
    counts = np.bincount(labels, weights)
    if priors is None:
        return counts / counts.sum()
    given = np.asarray(priors, dtype=float)
    if given.shape != counts.shape:
        raise Refusal(f"priors must have one value for each of the {len(counts)} classes.")
    if not ((given > 0).all() and np.isclose(given.sum(), 1)):
        raise Refusal(f"priors must be positive and sum to 1, not {given.tolist()}.")
    return given / given.sum()
