"""Class-conditionals from the exponential family (PRML 4.2.3 and 4.2.4)."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .base import LinearClassifier, ProbabilisticClassifier, one_of_k, weighted
from .validation import Array, Refusal, check_choice, check_number, class_priors

# Stands in for a mean of zero, whose logarithm would be infinite.
VANISHING = 1e-10


class Family(NamedTuple):
    """p(x) = h(x) exp(ηx + ln g), with η and ln g written in terms of the mean μ."""

    support: str
    allows: Callable[[Array], Array]
    eta: Callable[[Array], Array]
    log_g: Callable[[Array], Array]


FAMILIES = {
    "bernoulli": Family(
        "0 or 1",
        lambda x: (x == 0) | (x == 1),
        eta=lambda mu: np.log(mu / (1 - mu)),
        log_g=lambda mu: np.log(1 - mu),
    ),
    "poisson": Family(
        "counts (0, 1, 2, ...)",
        lambda x: (x >= 0) & (x == np.round(x)),
        eta=np.log,
        log_g=lambda mu: -mu,
    ),
    "exponential": Family(
        "zero or positive",
        lambda x: x >= 0,
        eta=lambda mu: -1 / mu,
        log_g=lambda mu: -np.log(mu),
    ),
}


class ExponentialFamilyClassifier(LinearClassifier, ProbabilisticClassifier):
    """Independent "bernoulli", "poisson" or "exponential" features in each class.

    h(x) cancels in Bayes' rule, which leaves the linear a_k = η_kᵀx + Σ ln g + ln p(C_k).
    ``smoothing`` adds that many points of value 1 to each class, and as many of value 0.
    """

    def __init__(
        self, *, family: str, priors: ArrayLike | None = None, smoothing: float = 0.0
    ) -> None:
        self.family = family
        self.priors = priors
        self.smoothing = smoothing

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.classifier_tags.poor_score = True
        return tags

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        check_choice("family", self.family, FAMILIES)
        check_number("smoothing", self.smoothing, zero_allowed=True)
        self._check_support(X)
        self.priors_ = class_priors(self.priors, labels, weights)
        T = weighted(one_of_k(labels).T, weights).T
        self.means_ = (T @ X + self.smoothing) / (T.sum(axis=1)[:, None] + 2 * self.smoothing)

        largest = self.means_.max(axis=0)
        ceiling = 1 - VANISHING if self.family == "bernoulli" else np.inf
        floor = VANISHING * np.where(largest > 0, largest, 1)
        mu = np.minimum(np.where(self.means_ > 0, self.means_, floor), ceiling)
        family = FAMILIES[self.family]
        self._set_weights(family.eta(mu), family.log_g(mu).sum(axis=1) + np.log(self.priors_))

    def _scores(self, X: Array) -> Array:
        self._check_support(X)
        return super()._scores(X)

    def _check_support(self, X: Array) -> None:
        family = FAMILIES[self.family]
        outside = np.argwhere(~family.allows(X))
        if len(outside):
            row, column = outside[0]
            raise Refusal(
                f"{self.family.capitalize()} features must be {family.support}, and "
                f"{X[row, column]:g} is outside that support (row {row}, column {column})."
            )
