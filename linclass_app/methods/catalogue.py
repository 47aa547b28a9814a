"""The built-in methods, and the catalogue that is in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial

import linclass_core as core
from linclass_core.by_hand import PlacedLine

from ..controls import TWO_CLASSES, Choice, Number, Toggle
from ..palette import INK
from . import builders
from .method import Catalogue, Method, Traits

# The method whose line is placed by hand.
PLACED = "by-hand"
# In an option's label, the sidebar replaces these words by the class's name.
FIRST_CLASS = "the first class"
QUADRATIC = (
    "<i>a<sub>k</sub></i> = −½ (φ − μ<sub>k</sub>)ᵀ Σ<sub>k</sub>⁻¹ (φ − μ<sub>k</sub>) "
    "− ½ ln |Σ<sub>k</sub>| + ln <i>p</i>(C<sub>k</sub>)"
)


PENALTY = Number("alpha", "Penalty α", 0.0, stops=(0, 0.001, 0.01, 0.1, 1, 10, 100, 1000))
SET_PRIOR = Toggle("set_prior", "Set the prior by hand", False, carries_over=True)
SHARE = Number("prior", f"Prior of {FIRST_CLASS}", 0.5, 0.01, 0.99, 0.01, carries_over=True)
PRIOR = SET_PRIOR, replace(SHARE, when=(("set_prior", True),))
PRECISIONS = (0.001, 0.01, 0.03, 0.1, 0.3, 1, 10, 100)
FAMILIES = {"poisson": "Poisson", "bernoulli": "Bernoulli", "exponential": "Exponential"}
DESCENDS = ("solver", ("gd", "sgd"))
COUNTED = ("until_converged", False)
TYPED = ("start", "typed")
STARTS = {
    "typed": "Zero, or typed weights",
    "nearest-mean": "Nearest mean",
    "least-squares": "Least squares",
    "fisher": "Fisher's discriminant",
    "gaussian": "LDA (Gaussian, shared Σ)",
    "logistic": "Logistic regression",
}
_gaussian = partial(Method, options=PRIOR, is_generative=True, equation=QUADRATIC)

BUILT_IN = Catalogue(
    Method(
        "logistic",
        "Logistic regression",
        builder=builders.logistic,
        options=(
            PENALTY,
            Choice("solver", "Solver", "irls", {"irls": "IRLS", "gd": "Gradient", "sgd": "SGD"}),
            Number(
                "steps",
                "Steps",
                200,
                stops=(1, 10, 50, 200, 1000),
                when=(("solver", "gd"), COUNTED),
            ),
            Number(
                "epochs", "Passes", 5, stops=(1, 2, 5, 20, 50), when=(("solver", "sgd"), COUNTED)
            ),
            Toggle("until_converged", "Until converged", False, when=(DESCENDS,)),
            Toggle("set_rate", "Set the learning rate by hand", False, when=(DESCENDS,)),
            Number(
                "rate", "Learning rate η", 0.01, 1e-30, 1e6, when=(DESCENDS, ("set_rate", True))
            ),
        ),
        formula="It places the line so that the points' true classes are as probable as they can "
        "be.",
        traits=Traits("linear log-odds", "p(C | x)", "posteriors"),
        cost=0.6,
        colour=INK,
        solver_option="solver",
        follows_order=lambda values: values["solver"] == "sgd",
        for_digits={"alpha": 0.1},
    ),
    Method(
        "least-squares",
        "Least squares",
        core.LeastSquares,
        options=(PENALTY,),
        formula="It brings each class's score as near as it can to 1 at its own points, and to "
        "0 at "
        "the others.",
        traits=Traits("linear targets", "squared error", "scores"),
        cost=0.15,
        colour="#b0189a|#f28de2",
        dash=(12, 6),
        for_digits={},
    ),
    Method(
        "nearest-mean",
        "Nearest mean",
        core.NearestMean,
        formula="It picks the class whose mean is closest.",
        traits=Traits("round, equal classes", "distance to a mean", "a class"),
        cost=0.15,
        colour="#7a5a00|#e3c35a",
        dash=(3, 8),
        for_digits={},
    ),
    Method(
        "fisher",
        "Fisher's discriminant",
        core.FisherDiscriminant,
        formula="It finds the direction along which the classes lie farthest apart for their "
        "spread.",
        traits=Traits("a shared spread", "gap over scatter", "a direction"),
        cost=0.15,
        colour="#08754f|#55d8a5",
        dash=(4, 4),
        for_digits={},
    ),
    Method(
        "perceptron",
        "Perceptron",
        builder=builders.perceptron,
        options=(
            Number("rate", "Learning rate η", 1.0, stops=(0.01, 0.1, 0.25, 0.5, 1, 2, 10)),
            Number("epochs", "Most passes", 30, stops=(1, 3, 10, 30, 100, 300, 1000)),
            Choice("order", "Order", "listed", {"listed": "As listed", "shuffled": "Shuffled"}),
            Number("shuffle", "Which shuffle", 1, 1.0, 20.0, 1.0, when=(("order", "shuffled"),)),
            Toggle("bias", "Bias w₀", True),
            Toggle("pocket", "Pocket: keep the best", False),
            Choice("start", "Start from", "typed", STARTS),
            Number("w0", "Start w₀", when=(TWO_CLASSES, TYPED, ("bias", True))),
            Number("w1", "Start w₁", when=(TWO_CLASSES, TYPED)),
            Number("w2", "Start w₂", when=(TWO_CLASSES, TYPED)),
        ),
        formula="It corrects its line at each point that it gets wrong.",
        traits=Traits("a line separates", "−Σ t·y of mistakes", "a class"),
        cost=2,
        colour="#4338ca|#a5b4fc",
        dash=(26, 4),
        passes_option="epochs",
        follows_order=lambda values: True,
        for_digits={},
    ),
    _gaussian(
        "gaussian",
        "Gaussian, shared Σ",
        other_name="LDA",
        builder=partial(builders.gaussian, "shared"),
        formula="Bayes' rule on Gaussians with one covariance (LDA).",
        traits=Traits("Gaussians, one Σ", "p(x, C)", "densities"),
        cost=0.15,
        colour="#7c2fc9|#c9a2ff",
        dash=(16, 4, 3, 4),
        unshared="gaussian-separate",
        for_digits={},
    ),
    _gaussian(
        "gaussian-separate",
        "Gaussian, separate Σ",
        other_name="QDA",
        builder=partial(builders.gaussian, "separate"),
        formula="Bayes' rule on Gaussians with a covariance each (QDA).",
        traits=Traits("Gaussians", "p(x, C)", "densities"),
        cost=0.15,
        colour="#ad2f1c|#ff9a86",
        dash=(20, 4, 8, 4),
    ),
    _gaussian(
        "gaussian-diagonal",
        "Gaussian, diagonal Σ",
        other_name="Naive Bayes",
        builder=partial(builders.gaussian, "diagonal"),
        formula="Bayes' rule with independent features in each class (naive Bayes).",
        traits=Traits("independent Gaussians", "p(x, C)", "densities"),
        cost=0.15,
        colour="#4d6b12|#b5d96a",
        dash=(10, 4, 3, 4, 3, 4),
    ),
    Method(
        "svm",
        "Support vector machine",
        builder=builders.svm,
        options=(Number("C", "Cost C", 1.0, stops=(0.001, 0.01, 0.1, 1, 10, 100, 1000)),),
        formula="It seeks a wide gap round the line, with few points inside the gap.",
        traits=Traits("a wide gap is best", "hinge + ‖w‖²", "a margin"),
        cost=2.5,
        colour="#00707f|#5fd4e3",
        dash=(7, 4),
        multiclass_remark=(
            "The SVM has no K-class form, so its last row is a vote with ties broken by score."
        ),
        for_digits={},
    ),
    Method(
        "noisy-logistic",
        "Noisy-label logistic",
        builder=builders.logistic,
        options=(Number("noise", "Label noise ε", 0.05, 0.01, 0.4, 0.01), PENALTY),
        formula="Logistic regression that expects a share ε of wrong labels.",
        traits=Traits("some wrong labels", "p(C | x)", "posteriors"),
        cost=2.5,
        colour="#2e7d1e|#8be078",
        dash=(18, 9),
    ),
    Method(
        "huber",
        "Huber least squares",
        builder=builders.huber,
        options=(Number("delta", "Threshold δ", 0.5, stops=(0.1, 0.25, 0.5, 1, 2, 5, 10)),),
        formula="Least squares whose loss grows like a line for residuals past δ.",
        traits=Traits("few large residuals", "Huber's loss", "scores"),
        cost=0.6,
        colour="#475569|#b6c4d6",
        dash=(5, 3, 5, 9),
        multiclass_remark=(
            "Huber's fit takes two classes, so its last row is a vote with ties broken by score."
        ),
    ),
    Method(
        "robust-gaussian",
        "Robust Gaussian",
        core.RobustGaussianClassifier,
        formula="Bayes' rule on Gaussians with one covariance, fitted to the bulk of each class.",
        traits=Traits("a Gaussian bulk", "|Σ| of a half", "densities"),
        cost=2,
        colour="#0f6b63|#7fe8d8",
        dash=(22, 4, 3, 4, 3, 4),
        is_generative=True,
    ),
    Method(
        "probit",
        "Probit regression",
        builder=partial(builders.likelihood, core.ProbitRegression),
        options=(PENALTY,),
        formula="Logistic regression with the normal curve Φ in place of σ.",
        traits=Traits("a noisy threshold", "p(C | x)", "posteriors"),
        cost=3,
        colour="#b3400b|#ffab70",
        dash=(9, 3, 2, 3),
    ),
    Method(
        "bayesian",
        "Bayesian logistic",
        builder=partial(builders.likelihood, core.BayesianLogisticRegression),
        options=(Number("alpha", "Prior precision α", 1.0, stops=PRECISIONS),),
        formula="Averages over the likely weights; κ is below 1 where they disagree.",
        traits=Traits("a prior on w", "p(w | data)", "doubt about w"),
        cost=0.7,
        colour="#0b4f8a|#9ccbff",
        dash=(30, 3),
    ),
    Method(
        "exponential-family",
        "Exponential family",
        builder=lambda values, problem: core.ExponentialFamilyClassifier(
            family=values["family"], priors=builders.priors(values, problem)
        ),
        options=(Choice("family", "Family", "poisson", FAMILIES), *PRIOR),
        options_for=builders.family_for,
        formula="Bayes' rule on independent counts, bits or waiting times.",
        traits=Traits("independent features", "p(x, C)", "densities"),
        cost=0.15,
        colour="#8a4b12|#f0b27a",
        dash=(14, 3, 14, 8),
        is_generative=True,
    ),
    Method(
        PLACED,
        "Your line",
        PlacedLine,
        options=(Number("w0", "w₀"), Number("w1", "w₁", 1.0), Number("w2", "w₂")),
        formula="Placed by hand, not fitted.",
        colour="#c2185b|#ff7fb0",
        is_fitted=False,
    ),
)
_in_use = ContextVar("catalogue", default=BUILT_IN)


def catalogue() -> Catalogue:
    """That of the engine which is answering; outside an engine, the built-in one."""
    return _in_use.get()


@contextmanager
def using(methods: Catalogue) -> Iterator[None]:
    token = _in_use.set(methods)
    try:
        yield
    finally:
        _in_use.reset(token)
