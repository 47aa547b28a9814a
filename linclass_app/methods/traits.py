"""What each fitted method assumes, optimises and gives, in a few words."""

from typing import NamedTuple


class Traits(NamedTuple):
    assumes: str
    optimises: str
    gives: str


TRAITS = {
    "nearest-mean": Traits("round, equal classes", "distance to a mean", "a class"),
    "least-squares": Traits("linear targets", "squared error", "scores"),
    "fisher": Traits("a shared spread", "gap over scatter", "a direction"),
    "perceptron": Traits("a line separates", "−Σ t·y of mistakes", "a class"),
    "svm": Traits("a wide gap is best", "hinge + ‖w‖²", "a margin"),
    "gaussian": Traits("Gaussians, one Σ", "p(x, C)", "densities"),
    "gaussian-separate": Traits("Gaussians", "p(x, C)", "densities"),
    "gaussian-diagonal": Traits("independent Gaussians", "p(x, C)", "densities"),
    "exponential-family": Traits("independent features", "p(x, C)", "densities"),
    "logistic": Traits("linear log-odds", "p(C | x)", "posteriors"),
    "probit": Traits("a noisy threshold", "p(C | x)", "posteriors"),
    "noisy-logistic": Traits("some wrong labels", "p(C | x)", "posteriors"),
    "bayesian": Traits("a prior on w", "p(w | data)", "doubt about w"),
}
