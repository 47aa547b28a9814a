"""What outliers do to classifiers, measured over repeated samples."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .answers import Answers, fitted_copy, is_built_in
from .boundary import places_over, straight_weights
from .outlier_samples import KINDS, Data, Sample
from .validation import (
    Array,
    Refusal,
    as_features,
    as_labels,
    check_choice,
    check_count,
    check_number,
)


class Trial(NamedTuple):
    method: str
    count: int  # type: ignore[assignment]
    distance: float
    repeat: int
    rotation: float
    error: float


def outlier_study(
    models: Mapping[str, Any],
    *,
    count: ArrayLike = 10,
    distance: ArrayLike = 9.0,
    kind: str = "too-correct",
    repeats: int = 30,
    random_state: int | None = None,
    direction: float = -6.0,
    size: int = 80,
    data: tuple[ArrayLike, ArrayLike] | None = None,
    unit: tuple[float, float] = (1.0, 1.0),
) -> dict[str, Array]:
    """Fit each unfitted model to the same samples with outliers, for each count and distance.

    The result has a row per fit. ``rotation`` is in degrees from the fit to the same sample without
    its outliers, and ``error`` is the share of fresh clean points that are misclassified.
    docs/api.md describes the arguments.
    """
    counts, distances = np.ravel(count).tolist(), np.ravel(distance).tolist()
    _check(models, counts, distances, kind, repeats, direction, size)
    given = None if data is None else _as_data(*data)
    if kind == "label-flips" and max(counts) >= (size if given is None else len(given[1])) // 2:
        raise Refusal("count must be below half the points, or the flips would be the rule.")
    rows: list[Trial] = []
    for repeat, seed in enumerate(sample_seeds(random_state, repeats)):
        spoilings = product(counts, distances, [direction], [kind])
        rows += trials(models, Sample(seed, size, given), repeat, spoilings, unit)
    return dict(zip(Trial._fields, map(np.array, zip(*rows, strict=True)), strict=True))


def sample_seeds(random_state: int | None, repeats: int) -> list[int]:
    """A seed for each repeat. The first seeds do not depend on the number of repeats."""
    return np.random.RandomState(random_state).randint(10**9, size=repeats).tolist()


def trials(
    models: Mapping[str, Any],
    sample: Sample,
    repeat: int,
    spoilings: Iterable[tuple[int, float, float, str]],
    unit: tuple[float, float],
) -> Iterator[Trial]:
    """A trial of each model for each (count, distance, direction, kind) of outliers in a sample."""
    normals: dict[tuple[str, int], Array] = {}
    X_unseen, y_unseen = sample.unseen
    for spoiling in spoilings:
        X, y, is_outlier = sample.spoiled(*spoiling)
        clean = ~is_outlier
        for name, model in models.items():
            # Added outliers leave the clean points as they are, so that fit is made once.
            if (key := (name, int(clean.sum()))) not in normals:
                normals[key] = _normal(Answers(fitted_copy(model, X[clean], y[clean]), y), X[clean])
            fitted = Answers(fitted_copy(model, X, y), y)
            error = np.nan
            if len(y_unseen):
                error = np.mean(fitted.classes[fitted.positions(X_unseen)] != y_unseen)
            turn = angle_between(normals[key] * unit, _normal(fitted, X) * unit)
            yield Trial(name, spoiling[0], float(spoiling[1]), repeat, turn, float(error))


def angle_between(v: Array, w: Array) -> float:
    """In degrees, from 0 to 180."""
    return abs(float(np.degrees(np.arctan2(v[0] * w[1] - v[1] * w[0], v @ w))))


def _normal(fitted: Answers, X: Array) -> Array:
    """w, pointing to class 1, or NaN for a model with no line."""
    W = fitted.model.linear_weights() if is_built_in(fitted.model) else _recovered(fitted, X)
    return W[0, 1:] if W is not None and W[0, 1:].any() else np.full(2, np.nan)


def _recovered(fitted: Answers, X: Array) -> Array | None:
    """Weights (1, 3). Outliers can push the line past the points, so a wide box is tried first."""
    low, high = X.min(axis=0), X.max(axis=0)
    for room in (high - low, 0):
        places = np.r_[places_over(low - room, high + room, 24), X]
        if fitted.can_predict(places) and (W := straight_weights(fitted, places)) is not None:
            return W if fitted.classes[1] == 1 else -W
    return None


def _as_data(X: ArrayLike, y: ArrayLike) -> Data:
    features = as_features(X)
    classes, labels = np.unique(as_labels(y, len(features)), return_inverse=True)
    if features.shape[1] != 2 or len(classes) != 2:
        raise Refusal("data must have two features and two classes.")
    return features, labels


def _check(
    models: Mapping[str, Any],
    counts: list[Any],
    distances: list[Any],
    kind: str,
    repeats: int,
    direction: float,
    size: int,
) -> None:
    if not isinstance(models, Mapping) or not models:
        raise Refusal("models must map at least one name to an unfitted estimator.")
    if not counts or not all(isinstance(count, Integral) and int(count) >= 0 for count in counts):
        raise Refusal(f"count must be one or more whole numbers from 0 up, not {counts}.")
    for distance in distances or [None]:
        check_number("distance", distance, zero_allowed=True)
    check_choice("kind", kind, KINDS)
    check_count("repeats", repeats)
    check_count("size", size)
    if not np.isfinite(direction):
        raise Refusal(f"direction must be a finite number of degrees, not {direction!r}.")
