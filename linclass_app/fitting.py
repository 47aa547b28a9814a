"""From a scene to fitted models, or to a reason that a person can read."""

import re
from dataclasses import replace
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from linclass_core import OneVsOne, OneVsRest

from .features import features_of
from .fit import Fit
from .methods import Problem
from .scene import Basis, Model, Points, Scene

# Points times the squared number of weights: about the cost of one Newton step.
MOST_WORK = 500_000_000
COMMITTEES: dict[str, type[OneVsRest | OneVsOne]] = {
    "rest": OneVsRest,
    "rest-but-last": OneVsRest,
    "all-duels": OneVsOne,
    "vote": OneVsOne,
}


class Failure(NamedTuple):
    reason: str


def fit_model(model: Model, sample: Points, basis: Basis, strategy: str) -> Fit | Failure:
    sizes = np.bincount(sample.labels)
    present, features = np.flatnonzero(sizes), features_of(basis)
    if len(present) == 0:
        return Failure("Click on the board to add points. A boundary needs two classes.")
    if len(present) == 1:
        name = sample.class_names[present[0]]
        return Failure(f"Every point is in class {name}. Pick another class and add a point.")
    if not features.names:
        return Failure("No term is switched on. Pick at least one.")
    n_weights = (len(features.names) + 1) * (len(present) if len(present) > 2 else 1)
    if len(sample) * n_weights**2 > MOST_WORK:
        return Failure(
            f"{n_weights} weights on {len(sample):,} points are too much to fit live. "
            "Use a smaller basis or fewer points."
        )

    committee = COMMITTEES.get(strategy) if len(present) > 2 else None
    problem = Problem(sizes[present], len(features.names))
    try:
        if committee:
            halves = np.array([1, 1]) * len(sample) * len(present) // 2
            estimator = model.entry.build(model.options, problem._replace(class_sizes=halves))
            estimator = committee(estimator)
        else:
            estimator = model.entry.build(model.options, problem)
        with np.errstate(over="raise", invalid="raise"):
            estimator.fit(features.of(sample.X), sample.labels)
    except (FloatingPointError, np.linalg.LinAlgError):
        return Failure(f"{model.entry.name} overflows on these values. Use a smaller basis.")
    except ValueError as error:
        # A place in the array means nothing to someone who looks at a board.
        return Failure(f"{model.entry.name} cannot run. {re.sub(r' [(]row .*[)]', '', str(error))}")
    return Fit(model, estimator, features, sample)


def _bytes_held(result: Fit | Failure) -> int:
    return 100_000 + (40 * len(result.sample) if isinstance(result, Fit) else 0)


# The preview and the rerun that follows it ask for the same fit, and so does every hover.
remembered_fit = cached(LRUCache(40_000_000, getsizeof=_bytes_held), lock=Lock())(fit_model)


def fit_scene(scene: Scene, sample: Points) -> list[Fit | Failure]:
    """One result for each of the scene's models."""
    settings = scene.settings
    results = [remembered_fit(m, sample, scene.basis, settings.strategy) for m in scene.models]
    lead = results[0]
    adjusted = (settings.sharpness, settings.threshold) != (1, 0.5)
    if adjusted and isinstance(lead, Fit) and lead.is_probabilistic:
        odds = settings.threshold / (1 - settings.threshold) if lead.is_binary else 1.0
        results[0] = replace(lead, sharpness=settings.sharpness, cut=float(np.log(odds)))
    return results
