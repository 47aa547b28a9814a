"""Approximate fits for the frames of a drag, each of which starts from the one before.

They are kept apart from the remembered fits, so no picture at rest depends on the path to it.
"""

from collections import deque
from copy import copy
from dataclasses import replace
from threading import Lock

import numpy as np

from linclass_core.answers import is_built_in

from ..scene import Model, Points
from .capabilities import StartsWarm
from .features import Features
from .fit import Fit
from .fits import Failure, is_remembered, remembered_fit

MOST_POINTS = 5_000
# A point that moves by more than this share of the points' extent is fitted afresh.
LONGEST_MOVE = 0.2

# The last frame of each recent drag.
_latest: deque[Fit] = deque(maxlen=32)
_lock = Lock()


def fit_in_a_drag(
    model: Model, sample: Points, features: Features, strategy: str, *, exact: bool
) -> Fit | Failure:
    """A preview, unless the exact fit is asked for, is at hand, or has no frame to start from."""
    problem = model, sample, features, strategy
    if features.is_plain or len(sample) > MOST_POINTS:
        return remembered_fit(*problem)
    before, preview = _take_nearest(*problem), None
    if before and not exact and not is_remembered(*problem):
        preview = _continued(before, sample)
    result = preview or remembered_fit(*problem)
    if isinstance(result, Fit) and _can_continue(result):
        with _lock:
            _latest.append(result)
    return result


def _can_continue(fit: Fit) -> bool:
    estimator = fit.estimator
    # A gradient method stops short of the optimum, so its fit is its whole path from zero.
    descends = getattr(estimator, "solver", "irls") != "irls"
    return is_built_in(estimator) and fit.can(StartsWarm) and not descends


def _take_nearest(model: Model, sample: Points, features: Features, strategy: str) -> Fit | None:
    wanted = model.entry, model, features, strategy
    with _lock:
        moves = {
            index: _move(fit.sample, sample)
            for index, fit in enumerate(_latest)
            if (fit.method, fit.model, fit.features, fit.strategy) == wanted
        }
        if not moves or moves[nearest := min(moves, key=moves.__getitem__)] > LONGEST_MOVE:
            return None
        fit = _latest[nearest]
        del _latest[nearest]
        return fit


def _move(before: Points, after: Points) -> float:
    """How far one point has moved, as a share of the extent. Infinite for any other change."""
    if not np.array_equal(before.targets, after.targets):
        return np.inf
    change = np.abs(after.X - before.X)
    if change.any(axis=1).sum() > 1:
        return np.inf
    return float((change.max(axis=0) / np.maximum(np.ptp(before.X, axis=0), 1e-300)).max())


def _continued(before: Fit, sample: Points) -> Fit | None:
    """None if it fails, so that the exact fit can say why."""
    estimator = copy(before.estimator)
    vars(estimator)["warm_start"] = before.estimator
    try:
        with np.errstate(over="raise", invalid="raise"):
            estimator.fit(before.features.of(sample.X), sample.targets)
    except (FloatingPointError, ValueError):
        return None
    # Or each frame would keep all the earlier ones alive.
    del vars(estimator)["warm_start"]
    weights = np.asarray(estimator.linear_weights())
    return replace(before, estimator=estimator, sample=sample, preview=weights.tobytes())
