"""The one sentence that a fit needs when the data is degenerate or training did not finish."""

import numpy as np

from linclass_core.separability import is_separable

from ..fitting.capabilities import Descending, FitsTheBulk, Iterative, MistakeDriven
from ..fitting.fit import Fit
from ..methods.problem import MOST_SEPARATION_WORK
from ..words import counted
from .descent import descent_ending, follows_the_gradient

# Points this many spreads from the origin need a bias that takes many updates to reach.
FAR = 5
# The updates needed grow with the square of the ratio between the features' spreads.
UNLIKE = 10


def remark(fit: Fit) -> str:
    return fit.derived(_remark)


def _remark(fit: Fit) -> str:
    """How the training ended comes first: it explains whatever else is odd."""
    members = fit.members
    if cut_off := next(filter(None, (getattr(each, "cut_off_", "") for each in members)), ""):
        return cut_off
    if fit.can(MistakeDriven):
        return perceptron_ending(fit)
    if follows_the_gradient(fit):
        return f"{separation_remark(fit)} {descent_ending(fit)}".strip()
    if separation := separation_remark(fit):
        return separation
    unfinished = [each for each in members if isinstance(each, Iterative) and not each.converged_]
    if unfinished and len(members) > 1:
        return f"{len(unfinished)} of the {len(members)} classifiers stopped before converging."
    if unfinished and not fit.can(Descending):
        return "Stopped before converging."
    if unfinished:
        return (
            f"Stopped after {counted(fit.using(Descending).n_iter_, 'pass', 'passes')}, short of "
            "the optimum."
        )
    if fit.can(FitsTheBulk) and (flat := _flat_bulk(fit)):
        return flat
    if fit.weights is not None and not fit.weights[:, 1:].any():
        return "The weights are zero, so one class takes the whole plane."
    if not fit.is_singular:
        return fit.method.remark
    if fit.weights is not None or fit.member_weights is not None:
        return (
            "The classes have no spread in some direction, so Σ is singular: any gap between "
            "them in that direction decides alone. More scattered points change that."
        )
    return (
        "A class has a singular covariance, so its density shrinks onto its own point or line. "
        "Add points that spread it out."
    )


def _flat_bulk(fit: Fit) -> str:
    """If a robust fit has kept only points with one value of a feature, such as a 0/1 one."""
    sample, inliers = fit.sample, fit.using(FitsTheBulk).inliers_
    classes = [sample.labels == label for label in fit.classes]
    for name, x in zip(sample.axis_names, sample.features.T, strict=False):
        flat = [rows for rows in classes if np.ptp(x[rows]) and not np.ptp(x[rows & inliers])]
        if not flat:
            continue
        names = " and of ".join(sample.class_names[sample.labels[rows][0]] for rows in flat)
        dropped = counted(int(sum(np.sum(rows & ~inliers) for rows in flat)), "point")
        effect = ""
        if not any(np.ptp(x[rows & inliers]) for rows in classes):
            is_shared = not np.ptp(x[inliers])
            effect = f" and ignores {name}" if is_shared else f" and lets {name} outweigh all else"
        return (
            f"Over half of class {names} has one value of {name}, so the robust fit sets {dropped} "
            f"aside as outliers{effect}. Use the plain Gaussian for such a feature."
        )
    return ""


def separable(fit: Fit) -> bool | None:
    """Whether some weights get every point right, or None if finding out would take too long."""
    return fit.derived(_separable)


def _separable(fit: Fit) -> bool | None:
    Phi, intercept = fit.features.of(fit.sample.X), fit.has_bias
    return is_separable(Phi, fit.positions, intercept=intercept, most_work=MOST_SEPARATION_WORK)


def separation_remark(fit: Fit) -> str:
    """Why maximum likelihood has no optimum, if it has none."""
    members = fit.members
    separated = [each.separated_ for each in members if isinstance(each, Descending)]
    if not any(separated):
        unknown = "Whether finite weights are best here is not known: the test would take too long."
        return f"{unknown} With a penalty they are." if None in separated else ""
    if len(members) > 1:
        cause = "A two-class problem here can be separated, wholly or in part"
    elif (fit.margins(fit.sample) > 0).all() or separable(fit):
        cause = "These classes can be separated"
    elif getattr(fit.estimator, "label_noise", 0):
        cause = "The model writes off any points on the wrong side and separates the rest"
    else:
        cause = "Part of these points can be separated perfectly"
    return f"{cause}, so maximum likelihood has no finite weights; a penalty gives it some."


def perceptron_ending(fit: Fit) -> str:
    perceptron = fit.using(MistakeDriven)
    updates = counted(perceptron.n_updates_, "update")
    if perceptron.converged_:
        return f"Converged after {updates}."
    if separable(fit) is None:
        return f"Stopped after {updates}. Whether it would ever end is not known. {_cure(fit)}"
    if separable(fit):
        return f"Separable, but out of steps after {updates}. {_cure(fit)}"
    shape = "line" if fit.features.is_plain else "plane in feature space"
    shape = shape if fit.is_binary else "set of linear scores"
    origin = "" if perceptron.fit_intercept else " through the origin"
    cure = f" {_slowness(fit)}" if _slowness(fit) else ""
    return (
        f"No {shape}{origin} can separate these points, so the updates would never end. "
        f"Stopped after {updates}.{cure}"
    )


def _slowness(fit: Fit) -> str:
    """The bias moves in steps of η and a weight in steps of η·x, so all sizes should be alike."""
    X = fit.sample.features
    spreads, means = X.std(axis=0), np.abs(X.mean(axis=0))
    varying = spreads[spreads > 0]
    if not len(varying):
        return ""
    if varying.max() > UNLIKE * varying.min():
        return "Features of unlike scales make it slow: press Standardise."
    if fit.using(MistakeDriven).fit_intercept and means.max() > FAR * varying.max():
        return "Far from the origin it is slow: press Standardise."
    if fit.using(MistakeDriven).fit_intercept and not 1 / UNLIKE < varying.max() < UNLIKE:
        return "Features far larger or smaller than the bias's 1 make it slow: press Standardise."
    return ""


def _cure(fit: Fit) -> str:
    if _slowness(fit):
        return _slowness(fit)
    if fit.using(MistakeDriven).max_epochs < fit.model.options.get(fit.method.passes_option, 0):
        return "With so many points the app allows no more passes. Use fewer, or widen the gap."
    return "Allow more passes, or widen the gap."
