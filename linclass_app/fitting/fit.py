"""A fitted model as the figures see it: what it can do, whichever method made it."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

import numpy as np

from linclass_core.base import Classifier, LinearClassifier
from linclass_core.decimals import linear_scores, rounding_error
from linclass_core.validation import Array

from ..methods.method import Method
from ..scene import Model, Points
from .capabilities import (
    Duelling,
    GivesOnlyALine,
    GivesOnlyClasses,
    HasMembers,
    HasPosterior,
    InvertsCovariance,
    Probabilistic,
)
from .features import Features
from .lazy import lazy

T = TypeVar("T")


def in_the_plane(weights: Array) -> Array:
    """Rows [w₀, w₁, w₂] from weights on the points' own features. With one feature, w₂ is 0."""
    return weights if weights.shape[1] == 3 else np.c_[weights, np.zeros(len(weights))]


@dataclass(frozen=True)
class Fit:
    """Fits of the same model to the same sample are equal, so a fit can be the key of a job."""

    model: Model
    method: Method
    estimator: Classifier = field(compare=False)
    features: Features
    sample: Points
    strategy: str = "argmax"
    # What the method built, before any committee or adapter. Scripts are written from it.
    built: Any = field(default=None, compare=False)
    # The user's adjustments: scores are multiplied by `sharpness`, then compared with `cut`.
    sharpness: float = 1.0
    cut: float = 0.0
    # The weight in fitting of each point of the negative class, and of the positive one.
    class_weights: tuple[float, float] | None = None
    # Weights put in place of the fitted ones, which make it another fit.
    placed: bytes = b""
    # What a user's code printed while it was fitted.
    printed: str = field(default="", compare=False)
    # Shared with the fits made from this one, since checking a protocol is slow.
    _abilities: dict[type, bool] = field(default_factory=dict, compare=False)
    _derived: dict[object, Any] = field(default_factory=dict, compare=False, init=False)

    def can(self, capability: type) -> bool:
        if capability not in self._abilities:
            self._abilities[capability] = isinstance(self.estimator, capability)
        return self._abilities[capability]

    def using(self, capability: Callable[..., T]) -> T:
        """The estimator, typed by a capability that it is known to have."""
        assert self.can(cast(type, capability))
        return cast(T, self.estimator)

    def derived(self, work: Callable[["Fit"], T]) -> T:
        """``work(self)``, which is done once and kept for as long as the fit is."""
        if work not in self._derived:
            self._derived[work] = work(self)
        return self._derived[work]

    @property
    def members(self) -> list[Classifier]:
        """The classifiers of a committee, or else the estimator alone."""
        return self.using(HasMembers).estimators_ if self.can(HasMembers) else [self.estimator]

    @lazy
    def is_singular(self) -> bool:
        return any(isinstance(each, InvertsCovariance) and each.singular_ for each in self.members)

    @property
    def has_bias(self) -> bool:
        return getattr(self.members[0], "fit_intercept", True)

    @lazy
    def classes(self) -> Array:
        """The labels in the order of the scores: see Points.targets."""
        return np.abs(self.estimator.classes_)

    @property
    def positions(self) -> Array:
        """The sample's labels as positions in ``classes``."""
        return np.searchsorted(self.estimator.classes_, self.sample.targets)

    @property
    def is_binary(self) -> bool:
        return len(self.classes) == 2

    @property
    def is_probabilistic(self) -> bool:
        return self.can(Probabilistic)

    @property
    def has_one_score(self) -> bool:
        """Whether it ranks the points of two classes, so that it can be cut anywhere."""
        return self.is_binary and not self.can(GivesOnlyClasses)

    @lazy
    def member_weights(self) -> Array | None:
        """One row for each two-class member of a committee, if they are linear."""
        return self.using(HasMembers).member_weights() if self.can(HasMembers) else None

    @lazy
    def weights(self) -> Array | None:
        """One row per class, or one for two classes, if the scores are linear in the features."""
        weights = self.estimator.linear_weights()
        return None if weights is None else self.sharpness * weights

    @property
    def own_weights(self) -> Array | None:
        """The weights, if they are the model's own and so may be shown."""
        return None if self.can(GivesOnlyALine) else self.weights

    @lazy
    def planes(self) -> Array | None:
        """The weights that decide the class, if the boundaries are straight in the plane."""
        if self.weights is None or not self.features.is_plain:
            return None
        if self.cut and self.can(HasPosterior):  # moderation bends every level but zero
            return None
        return in_the_plane(self.weights) - [self.cut, 0, 0]

    @property
    def line(self) -> Array | None:
        """[w₀, w₁, w₂], if the boundary is one straight line."""
        return self.planes[0] if self.planes is not None and self.is_binary else None

    @property
    def duels(self) -> Array | None:
        """The lines of a one-against-one committee, if they are straight."""
        straight = self.can(Duelling) and self.features.is_identity
        return self.member_weights if straight else None

    def at_weights(self, weights: Array) -> "Fit":
        """The same model with other weights, such as those of an earlier step."""
        estimator, rows = cast(LinearClassifier, copy(self.estimator)), np.atleast_2d(weights)
        estimator.intercept_, estimator.coef_ = rows[:, 0], rows[:, 1:]
        return replace(self, estimator=estimator, placed=rows.tobytes())

    def opinions(self, X: Array) -> Array:
        """The score of each member of a committee, shape (members, N)."""
        Phi, weights = self.features.of(X), self.member_weights
        if weights is None:
            return self.using(HasMembers).opinions(Phi).T
        return np.vstack([linear_scores(row[None, 1:], row[:1], Phi) for row in weights])

    def scores(self, X: Array) -> Array:
        """Shape (K, N), at any place in the plane. With two classes the first row is zero.

        A Bayesian model's are moderated, so that its posteriors follow from them too.
        """
        if self.weights is not None:
            Phi = self.features.of(X)
            scores = linear_scores(self.weights[:, 1:], self.weights[:, 0], Phi)
            if self.can(HasPosterior):
                scores = scores * self.using(HasPosterior).moderation(Phi)
        elif self.can(Duelling):
            scores = self.using(Duelling).tally(self.opinions(X).T).T
        else:
            own = self.estimator.decision_function(self.features.of(X))
            scores = self.sharpness * np.atleast_2d(own.T)
        return np.vstack([np.zeros(len(X)), scores]) if self.is_binary else scores

    def posteriors_from(self, scores: Array) -> Array:
        """Shape (K, N)."""
        return self.using(Probabilistic).activation(scores[1] if self.is_binary else scores.T).T

    def posteriors(self, X: Array) -> Array:
        return self.posteriors_from(self.scores(X))

    def predict(self, X: Array) -> Array:
        scores = self.scores(X)
        if not self.is_binary:
            return self.classes[scores.argmax(axis=0)]
        # A score that equals the cut is not above it. At zero, the scores have seen to that.
        least = self.cut + self.rounding(X) if self.cut else 0.0
        return self.classes[(scores[1] > least).astype(int)]

    def rounding(self, X: Array) -> Array:
        """How far rounding alone may have moved the one score of two classes, shape (N,)."""
        if self.weights is None:
            return np.zeros(len(X))
        return rounding_error(self.weights[:, 1:], self.weights[:, 0], self.features.of(X))

    def errors(self, points: Points) -> int:
        return int(np.sum(self.predict(points.X) != points.labels))

    def margins(self, points: Points) -> Array:
        """How far each point's own score is ahead of the best other: t·y(x) for two classes."""
        scores, own = self.scores(points.X), points.labels == self.classes[:, None]
        if self.is_binary:
            return np.where(own[1], scores[1], -scores[1])
        return np.where(own, scores, 0).sum(axis=0) - np.where(own, -np.inf, scores).max(axis=0)
