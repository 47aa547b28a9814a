"""From a method's options to an estimator, within the limits on its work."""

from collections.abc import Callable

import linclass_core as core
from linclass_core.base import Classifier
from linclass_core.exponential_family import FAMILIES
from linclass_core.likelihood import TwoClassLikelihood
from linclass_core.validation import Array, Refusal

from .method import Values
from .problem import (
    MOST_NEWTON_WORK,
    MOST_POCKET_POINTS,
    MOST_SEPARATION_WORK,
    MOST_VISITS,
    Problem,
)

# "Until converged" ends here if the limit on visits has not ended it sooner.
MOST_PASSES = 10_000


def _start(values: Values, problem: Problem) -> Classifier | list[float] | None:
    """The perceptron's first weights, or the method that gives them."""
    others: dict[str, Classifier] = {
        "nearest-mean": core.NearestMean(),
        "least-squares": core.LeastSquares(),
        "fisher": core.FisherDiscriminant(),
        "gaussian": core.GaussianClassifier(covariance="shared"),
        "logistic": logistic({"alpha": 0.0}, problem),
    }
    if values["start"] in others:
        return others[values["start"]]
    typed = [values["w0"], values["w1"], values["w2"]] + [0.0] * problem.n_features
    typed = typed[0 if values["bias"] else 1 : problem.n_features + 1]
    return typed if len(problem.class_sizes) == 2 and any(typed) else None


def perceptron(values: Values, problem: Problem) -> Classifier:
    two_classes = len(problem.class_sizes) == 2
    if values["pocket"] and problem.size > MOST_POCKET_POINTS:
        raise Refusal(f"The pocket takes up to {MOST_POCKET_POINTS:,} points. Switch it off.")
    visits = MOST_VISITS // (1 if two_classes else 4)
    if values["pocket"]:  # it scores every point after every update
        visits = min(visits, MOST_NEWTON_WORK // (8 * problem.size * problem.n_weights))
    return core.Perceptron(
        learning_rate=values["rate"],
        max_epochs=problem.passes(values["epochs"], visits),
        initial_weights=_start(values, problem),
        fit_intercept=values["bias"],
        shuffle=values["order"] == "shuffled",
        pocket=values["pocket"],
        random_state=int(values["shuffle"]),
    )


def logistic(values: Values, problem: Problem) -> Classifier:
    solver, noise = values.get("solver", "irls"), values.get("noise", 0.0)
    to_the_end = values.get("until_converged")
    if solver == "irls":
        passes = problem.newton_steps(starts=3 if noise else 1)
    elif solver == "gd":
        passes = problem.passes(MOST_PASSES if to_the_end else values["steps"], MOST_VISITS * 20)
    else:
        passes = problem.passes(MOST_PASSES if to_the_end else values["epochs"], MOST_VISITS // 10)
    model = core.LogisticRegression(
        alpha=values["alpha"],
        solver=solver,
        label_noise=noise,
        learning_rate=values["rate"] if solver != "irls" and values["set_rate"] else None,
        max_iter=passes,
        random_state=0,
    )
    model.most_separation_work = MOST_SEPARATION_WORK / problem.members**2
    return model


def priors(values: Values, problem: Problem) -> list[float] | None:
    """The first class gets the chosen prior; the others share the rest by their sizes."""
    if not values["set_prior"]:
        return None
    others = problem.class_sizes[1:] / problem.class_sizes[1:].sum()
    return [values["prior"], *((1 - values["prior"]) * others).tolist()]


def gaussian(covariance: str, values: Values, problem: Problem) -> Classifier:
    return core.GaussianClassifier(covariance=covariance, priors=priors(values, problem))


def _in_pairs(model: Classifier, problem: Problem) -> Classifier:
    """A method for two classes decides more by duels."""
    return model if len(problem.class_sizes) == 2 else core.OneVsOne(model)


def svm(values: Values, problem: Problem) -> Classifier:
    return _in_pairs(core.LinearSVM(C=values["C"]), problem)


def huber(values: Values, problem: Problem) -> Classifier:
    return _in_pairs(core.HuberLeastSquares(delta=values["delta"]), problem)


def likelihood(
    kind: Callable[..., TwoClassLikelihood], values: Values, problem: Problem
) -> Classifier:
    model = kind(alpha=values["alpha"])
    share = problem if len(problem.class_sizes) == 2 else problem.of_a_member()
    model.most_steps = share.newton_steps(starts=4) or model.most_steps
    model.most_separation_work = MOST_SEPARATION_WORK / share.members**2
    return _in_pairs(model, problem)


def family_for(X: Array) -> Values | None:
    """The narrowest family that can have made these points, if any can."""
    families = (name for name, family in FAMILIES.items() if family.allows(X).all())
    return next(({"family": name} for name in families), None)
