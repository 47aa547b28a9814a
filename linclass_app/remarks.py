"""The one sentence that a fit needs when the data is degenerate or training did not finish."""

import numpy as np

from linclass_core.separability import is_separable

from .fit import Fit

# Points this many spreads from the origin need a bias that takes many updates to reach.
FAR = 5


def remark(fit: Fit) -> str:
    estimator = fit.estimator
    members = getattr(estimator, "estimators_", [estimator])
    if fit.weights is not None and not np.any(np.abs(fit.weights[:, 1:]) > 0):
        return "The weights are zero, so one class takes the whole plane."
    if any(getattr(member, "separated_", False) for member in members):
        return _separation(fit)
    if hasattr(estimator, "n_updates_"):
        return perceptron_ending(fit)
    if any(getattr(member, "singular_", False) for member in members):
        if fit.weights is not None:
            return (
                "The classes have no spread in some direction, so Σ is singular: any gap between "
                "them in that direction decides alone. More scattered points change that."
            )
        return (
            "A class has a singular covariance, so its density shrinks onto its own point or line. "
            "Add points that spread it out."
        )
    if not getattr(estimator, "converged_", True):
        return (
            f"Stopped after {counted(estimator.n_iter_, 'pass', 'passes')}, short of the optimum."
        )
    return ""


def _separation(fit: Fit) -> str:
    if fit.model.options.get("noise"):
        cause = "The model writes off any points on the wrong side and separates the rest"
    elif fit.errors(fit.sample) == 0:
        cause = "These classes can be separated"
    else:
        cause = "Part of these points can be separated perfectly"
    return f"{cause}, so maximum likelihood has no finite weights; a penalty gives it some."


def perceptron_ending(fit: Fit) -> str:
    perceptron = fit.estimator
    updates = counted(perceptron.n_updates_, "update")
    if perceptron.converged_:
        return f"Converged after {updates}."
    Phi = fit.features.of(fit.sample.X)
    is_far = bool(np.abs(fit.sample.X.mean(axis=0)).max() > FAR * fit.sample.X.std(axis=0).max())
    hint = " Far from the origin it is slow: shuffle, or Standardise under Geometry." * is_far
    if is_separable(Phi, fit.positions, intercept=perceptron.fit_intercept):
        advice = hint or " Allow more passes, or widen the gap."
        return f"Separable, but out of steps after {updates}.{advice}"
    shape = "line" if fit.features.is_identity else "plane in feature space"
    shape = shape if fit.is_binary else "set of linear scores"
    origin = "" if perceptron.fit_intercept else " through the origin"
    return (
        f"No {shape}{origin} can separate these points, so the updates would never end. "
        f"Stopped after {updates}.{hint}"
    )


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
