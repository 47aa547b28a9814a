"""The catalogue: every method that a scene can name, with its options, formula and look."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

import linclass_core as core
from linclass_core.base import Classifier, LinearClassifier
from linclass_core.likelihood import TwoClassLikelihood
from linclass_core.validation import Array

from ..controls import TWO_CLASSES, Choice, Condition, Number, Option, Toggle
from ..palette import INK
from .problem import (
    MOST_NEWTON_WORK,
    MOST_POCKET_POINTS,
    MOST_SEPARATION_WORK,
    MOST_VISITS,
    Problem,
)

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Method:
    name: str
    formula: str
    colour: str
    dash: tuple[int, ...]
    build: Callable[[Values, Problem], Classifier]
    options: tuple[Option, ...] = ()

    def example(self, values: Values) -> Classifier:
        """An unfitted estimator for two classes, to ask what it can do."""
        return self.build(values, Problem(np.array([1, 1]), 2))


class PlacedLine(LinearClassifier):
    """A line that the user placed: fitting leaves it where it is."""

    def __init__(self, weights: tuple[float, ...]) -> None:
        self.weights = weights

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        if len(self.classes_) > 2 or X.shape[1] != 2:
            raise ValueError("One line parts two classes in the plane. Erase the other classes.")
        self._set_weights(np.array([self.weights[1:]]), np.array(self.weights[:1]))


def _perceptron(values: Values, problem: Problem) -> Classifier:
    two_classes = len(problem.class_sizes) == 2
    if values["pocket"] and problem.size > MOST_POCKET_POINTS:
        raise ValueError(f"The pocket takes up to {MOST_POCKET_POINTS:,} points. Switch it off.")
    start = [values["w0"], values["w1"], values["w2"]] + [0.0] * problem.n_features
    start = start[0 if values["bias"] else 1 : problem.n_features + 1]
    visits = MOST_VISITS // (1 if two_classes else 4)
    if values["pocket"]:  # it scores every point after every update
        visits = min(visits, MOST_NEWTON_WORK // (8 * problem.size * problem.n_weights))
    return core.Perceptron(
        learning_rate=values["rate"],
        max_epochs=problem.passes(values["epochs"], visits),
        initial_weights=start if two_classes and any(start) else None,
        fit_intercept=values["bias"],
        shuffle=values["order"] == "shuffled",
        pocket=values["pocket"],
        random_state=int(values["shuffle"]),
    )


def _logistic(values: Values, problem: Problem) -> Classifier:
    solver, noise = values.get("solver", "irls"), values.get("noise", 0.0)
    if solver == "irls":
        passes = problem.newton_steps(starts=3 if noise else 1)
    elif solver == "gd":
        passes = problem.passes(values["steps"], MOST_VISITS * 20)
    else:
        passes = problem.passes(values["epochs"], MOST_VISITS // 10)
    model = core.LogisticRegression(
        alpha=values["alpha"], solver=solver, label_noise=noise, max_iter=passes, random_state=0
    )
    model.most_separation_work = MOST_SEPARATION_WORK / problem.members**2
    return model


def _priors(values: Values, problem: Problem) -> list[float] | None:
    """The first class gets the chosen prior; the others share the rest by their sizes."""
    if not values["set_prior"]:
        return None
    others = problem.class_sizes[1:] / problem.class_sizes[1:].sum()
    return [values["prior"], *((1 - values["prior"]) * others).tolist()]


def _gaussian(covariance: str, values: Values, problem: Problem) -> Classifier:
    return core.GaussianClassifier(covariance=covariance, priors=_priors(values, problem))


def _in_pairs(model: Classifier, problem: Problem) -> Classifier:
    """A method for two classes decides more by duels."""
    return model if len(problem.class_sizes) == 2 else core.OneVsOne(model)


def _svm(values: Values, problem: Problem) -> Classifier:
    return _in_pairs(core.LinearSVM(C=values["C"]), problem)


def _likelihood(
    kind: Callable[..., TwoClassLikelihood], values: Values, problem: Problem
) -> Classifier:
    model = kind(alpha=values["alpha"])
    share = problem if len(problem.class_sizes) == 2 else problem.of_a_member()
    model.most_steps = share.newton_steps(starts=4) or model.most_steps
    model.most_separation_work = MOST_SEPARATION_WORK / share.members**2
    return _in_pairs(model, problem)


def _weight(key: str, label: str, default: float = 0.0, when: Condition = ()) -> Number:
    return Number(key, label, default, when=when)


PENALTY = Number("alpha", "Penalty α", 0.0, stops=(0, 0.001, 0.01, 0.1, 1, 10, 100, 1000))
PRIOR = (
    Toggle("set_prior", "Set the prior by hand", False),
    Number("prior", "Prior of the first class", 0.5, 0.01, 0.99, 0.01, when=(("set_prior", True),)),
)

METHODS: dict[str, Method] = {
    "logistic": Method(
        "Logistic regression",
        "Minimises the cross-entropy of the posterior.",
        INK,
        (),
        _logistic,
        (
            PENALTY,
            Choice("solver", "Solver", "irls", {"irls": "IRLS", "gd": "Gradient", "sgd": "SGD"}),
            Number("steps", "Steps", 200, stops=(1, 10, 50, 200, 1000), when=(("solver", "gd"),)),
            Number("epochs", "Passes", 5, stops=(1, 2, 5, 20, 50), when=(("solver", "sgd"),)),
        ),
    ),
    "least-squares": Method(
        "Least squares",
        "Minimises the squared distance to 1-of-K targets.",
        "#b0189a|#f28de2",
        (12, 6),
        lambda values, _: core.LeastSquares(alpha=values["alpha"]),
        (PENALTY,),
    ),
    "nearest-mean": Method(
        "Nearest mean",
        "Picks the class whose mean is closest.",
        "#7a5a00|#e3c35a",
        (3, 8),
        lambda *_: core.NearestMean(),
    ),
    "fisher": Method(
        "Fisher's discriminant",
        "Projects so that the means lie far apart for their scatter.",
        "#08754f|#55d8a5",
        (4, 4),
        lambda *_: core.FisherDiscriminant(),
    ),
    "perceptron": Method(
        "Perceptron",
        "Adds η·t·x to the weights at each mistake.",
        "#4338ca|#a5b4fc",
        (26, 4),
        _perceptron,
        (
            Number("rate", "Learning rate η", 1.0, stops=(0.01, 0.1, 0.25, 0.5, 1, 2, 10)),
            Number("epochs", "Most passes", 30, stops=(1, 3, 10, 30, 100, 300, 1000)),
            Choice("order", "Order", "listed", {"listed": "As listed", "shuffled": "Shuffled"}),
            Number("shuffle", "Which shuffle", 1, 1.0, 20.0, 1.0, when=(("order", "shuffled"),)),
            Toggle("bias", "Bias w₀", True),
            Toggle("pocket", "Pocket: keep the best", False),
            _weight("w0", "Start w₀", when=(TWO_CLASSES, ("bias", True))),
            _weight("w1", "Start w₁", when=(TWO_CLASSES,)),
            _weight("w2", "Start w₂", when=(TWO_CLASSES,)),
        ),
    ),
    "gaussian": Method(
        "Gaussian, shared Σ",
        "Bayes' rule on Gaussians with one covariance (LDA).",
        "#7c2fc9|#c9a2ff",
        (16, 4, 3, 4),
        partial(_gaussian, "shared"),
        PRIOR,
    ),
    "gaussian-separate": Method(
        "Gaussian, separate Σ",
        "Bayes' rule on Gaussians with a covariance each (QDA).",
        "#ad2f1c|#ff9a86",
        (20, 4, 8, 4),
        partial(_gaussian, "separate"),
        PRIOR,
    ),
    "gaussian-diagonal": Method(
        "Gaussian, diagonal Σ",
        "Bayes' rule with independent features in each class (naive Bayes).",
        "#4d6b12|#b5d96a",
        (10, 4, 3, 4, 3, 4),
        partial(_gaussian, "diagonal"),
        PRIOR,
    ),
    "svm": Method(
        "Support vector machine",
        "Trades a wide margin against the hinge loss.",
        "#00707f|#5fd4e3",
        (7, 4),
        _svm,
        (Number("C", "Cost C", 1.0, stops=(0.001, 0.01, 0.1, 1, 10, 100, 1000)),),
    ),
    "noisy-logistic": Method(
        "Noisy-label logistic",
        "Logistic regression that expects a share ε of wrong labels.",
        "#2e7d1e|#8be078",
        (18, 9),
        _logistic,
        (Number("noise", "Label noise ε", 0.05, 0.01, 0.4, 0.01), PENALTY),
    ),
    "probit": Method(
        "Probit regression",
        "Logistic regression with the normal curve Φ in place of σ.",
        "#b3400b|#ffab70",
        (9, 3, 2, 3),
        partial(_likelihood, core.ProbitRegression),
        (PENALTY,),
    ),
    "bayesian": Method(
        "Bayesian logistic",
        "Averages over the likely weights; κ is below 1 where they disagree.",
        "#0b4f8a|#9ccbff",
        (30, 3),
        partial(_likelihood, core.BayesianLogisticRegression),
        (
            Number(
                "alpha", "Prior precision α", 1.0, stops=(0.001, 0.01, 0.03, 0.1, 0.3, 1, 10, 100)
            ),
        ),
    ),
    "exponential-family": Method(
        "Exponential family",
        "Bayes' rule on independent counts, bits or waiting times.",
        "#8a4b12|#f0b27a",
        (14, 3, 14, 8),
        lambda values, problem: core.ExponentialFamilyClassifier(
            family=values["family"], priors=_priors(values, problem)
        ),
        (
            Choice(
                "family",
                "Family",
                "poisson",
                {"poisson": "Poisson", "bernoulli": "Bernoulli", "exponential": "Exponential"},
            ),
            *PRIOR,
        ),
    ),
    "by-hand": Method(
        "Your line",
        "Placed by hand, not fitted.",
        "#c2185b|#ff7fb0",
        (),
        lambda values, _: PlacedLine((values["w0"], values["w1"], values["w2"])),
        (_weight("w0", "w₀"), _weight("w1", "w₁", 1.0), _weight("w2", "w₂")),
    ),
}
FITTED_METHODS = tuple(slug for slug in METHODS if slug != "by-hand")
