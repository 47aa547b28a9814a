"""From a scene to fitted models, or to a reason that a person can read."""

import re
from dataclasses import replace
from threading import Condition
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from linclass_core import OneVsOne, OneVsRest
from linclass_core.answers import is_built_in
from linclass_core.validation import Refusal

from ..methods.problem import Problem
from ..scene import Model, Points, Scene
from ..usercode.guard import CodeError, Paused
from ..usercode.printing import capturing
from .capabilities import HasPosterior, Probabilistic
from .features import Features, features_of
from .fit import Fit
from .foreign import fitted, places_around
from .thresholds import chosen_cut, class_weights

# Points times the squared number of weights: about the cost of one Newton step.
MOST_WORK = 500_000_000
# Of all a scene's methods, in the units of Problem.work_of_a_method: about three seconds.
MOST_WORK_TOGETHER = 30_000_000
MOST_CACHED_BYTES = 16_000_000
POINT_BYTES = 40
COMMITTEES: dict[str, type[OneVsRest | OneVsOne]] = {
    "rest": OneVsRest,
    "rest-but-last": OneVsRest,
    "all-duels": OneVsOne,
    "vote": OneVsOne,
}


class Failure(NamedTuple):
    reason: str
    # Of a user's code: what it printed, and the line of the error.
    printed: str = ""
    line: int | None = None
    # If the code is at fault, the kind of its error.
    kind: type[CodeError] | None = None


Results = list[Fit | Failure]


def fit_model(
    model: Model,
    sample: Points,
    features: Features,
    strategy: str = "argmax",
    weights: tuple[float, float] | None = None,
    **arguments: float,
) -> Fit | Failure:
    """``weights`` are those of two classes. ``arguments`` replace the estimator's own."""
    sizes = np.bincount(sample.labels)
    present = np.flatnonzero(sizes)
    if len(present) == 0:
        return Failure("Click on the board to add points. A boundary needs two classes.")
    if len(present) == 1:
        name = sample.class_names[present[0]]
        return Failure(f"Every point is in class {name}. Pick another class and add a point.")
    if not features.names:
        return Failure("No term is switched on. Pick at least one.")
    problem = Problem(sizes[present], len(features.names))
    if len(sample) * problem.n_weights**2 > MOST_WORK:
        return Failure(
            f"{problem.n_weights} weights on {len(sample):,} points are too much to fit live. "
            "Use a smaller basis or fewer points."
        )

    committee = COMMITTEES.get(strategy) if len(present) > 2 else None
    method, built = model.entry, None
    try:
        with capturing() as output, np.errstate(over="raise", invalid="raise"):
            built = method.build(model.options, problem.of_a_member() if committee else problem)
            if arguments:
                built.set_params(**arguments)
            X, y = features.of(sample.X), sample.targets
            each = np.where(y == y.max(), weights[1], weights[0]) if weights else None
            estimator = (
                committee(built).fit(X, y)
                if committee
                else fitted(built, X, y, lambda: features.of(places_around(sample.X)), each)
            )
    except CodeError as error:
        words = f"{method.name} cannot run. {error}"
        return Failure(words, output.text, error.line, type(error))
    except (FloatingPointError, np.linalg.LinAlgError):
        return Failure(f"{method.name} overflows on these values. Use a smaller basis.")
    except Exception as error:
        if is_built_in(built) and not isinstance(error, Refusal):
            raise
        # A place in the array means nothing to someone who looks at a board.
        words = re.sub(r" [(]row .*[)]", "", str(error))
        return Failure(f"{method.name} cannot run. {words}", output.text)
    return Fit(
        model,
        method,
        estimator,
        features,
        sample,
        strategy,
        built,
        class_weights=weights,
        printed=output.text,
    )


def _key(model: Model, *more: Any, **arguments: float) -> object:
    """A slug may stand for another method in another catalogue."""
    return hashkey(model.entry, model, *more, **arguments)


def _bytes_held(result: Fit | Failure | Results) -> int:
    if isinstance(result, list):
        # They share their points, which are counted once.
        points = [POINT_BYTES * len(each.sample) for each in result if isinstance(each, Fit)]
        return sum(map(_bytes_held, result)) - sum(points[1:])
    if isinstance(result, Failure):
        # A pause says nothing about these points, so it is made too large to be kept.
        return MOST_CACHED_BYTES + 1 if result.kind is Paused else 50_000
    steps = (getattr(each, "steps_", np.empty(0)) for each in result.members)
    return 50_000 + POINT_BYTES * len(result.sample) + sum(each.nbytes for each in steps)


# A preview and an update ask for the same fit together, so the second waits for the first.
_fits: LRUCache[object, Any] = LRUCache(MOST_CACHED_BYTES, getsizeof=_bytes_held)
_fitting = Condition()
remembered_fit = cached(_fits, _key, condition=_fitting)(fit_model)


@cached(
    _fits, lambda models, *more: tuple(_key(each, *more) for each in models), condition=_fitting
)
def _fit_together(
    models: tuple[Model, ...], sample: Points, features: Features, strategy: str
) -> Results:
    """Kept one by one, the last fits of a large scene would push the first out of the cache."""
    return [remembered_fit(model, sample, features, strategy) for model in models]


def _refusal(models: tuple[Model, ...], sample: Points, features: Features) -> Failure | None:
    """If several methods are too much work together. One alone has the limit in ``fit_model``."""
    sizes = np.bincount(sample.labels)
    problem = Problem(sizes[sizes > 0], len(features.names))
    work = problem.work_of_a_method * sum(model.entry.cost for model in models)
    if len(models) == 1 or work <= MOST_WORK_TOGETHER:
        return None
    return Failure(
        f"{len(models)} methods with {problem.n_weights} weights each on {len(sample):,} points "
        "are too much to fit live. Use fewer methods, a smaller basis or fewer points."
    )


def refitted(fit: Fit, sample: Points) -> Fit | None:
    """The same model with the same features and class weights, if it can be fitted to this."""
    weights = (fit.class_weights,) if fit.class_weights else ()
    result = remembered_fit(fit.model, sample, fit.features, fit.strategy, *weights)
    return result if isinstance(result, Fit) else None


def fit_scene(scene: Scene, sample: Points) -> Results:
    """One result for each of the scene's models."""
    settings, features = scene.settings, features_of(scene)
    # In a race the board shows the first solver, and so has no line that is not in the race.
    models = (scene.racers or scene.models)[0], *scene.models[1:]
    if refusal := _refusal(models, sample, features):
        return [refusal] * len(models)
    strategy = settings.multiclass.strategy
    if len(models) * POINT_BYTES * len(sample) > MOST_CACHED_BYTES / 2:
        results = list(_fit_together(models, sample, features, strategy))
    else:
        results = [remembered_fit(model, sample, features, strategy) for model in models]
    if isinstance(lead := results[0], Fit) and (weights := class_weights(lead, settings.decisions)):
        results[0] = remembered_fit(lead.model, sample, features, lead.strategy, weights)
    lead = results[0]
    adjusted = (settings.logistic.sharpness, settings.logistic.threshold) != (1, 0.5)
    if adjusted and isinstance(lead, Fit) and lead.is_probabilistic and not lead.can(HasPosterior):
        cut = lead.using(Probabilistic).link(settings.logistic.threshold) if lead.is_binary else 0.0
        cut = 0.0 if np.isnan(cut) else cut
        results[0] = replace(lead, sharpness=settings.logistic.sharpness, cut=cut)
    if isinstance(lead := results[0], Fit) and (chosen := chosen_cut(lead, settings.decisions)):
        results[0] = replace(lead, cut=chosen)
    return results
