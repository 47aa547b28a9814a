"""What a committee of two-class classifiers says about a place, which may be nothing clear."""

from typing import NamedTuple

from linclass_core.strict import Strict
from linclass_core.validation import Array

from ..fitting.fit import Fit

STRATEGY_NAMES = {
    "rest": "One against the rest",
    "rest-but-last": "The same, with K − 1",
    "all-duels": "One against one: win all",
    "vote": "One against one: vote",
    "argmax": "K discriminants, argmax",
}


class MulticlassRule(NamedTuple):
    fit: Fit
    strategy: str

    @property
    def has_members(self) -> bool:
        return self.strategy != "argmax" and not self.fit.is_binary

    @property
    def size(self) -> int:
        return len(self.fit.members) - (self.strategy == "rest-but-last")

    @property
    def lines(self) -> Array | None:
        """The members' boundaries, if they are straight."""
        weights = self.fit.member_weights
        return (
            weights[: self.size] if weights is not None and self.fit.features.is_identity else None
        )

    def opinions(self, X: Array) -> Array:
        """Each member's score, shape (members, N)."""
        return self.fit.opinions(X)[: self.size]

    def holds(self, X: Array) -> Array:
        """Shape (K, N): positive where a class wins outright."""
        return Strict(self.fit.estimator, self.strategy).holds(self.opinions(X))

    def decisions(self, X: Array) -> Array:
        """A label, or CLAIMED_TWICE, or UNCLAIMED."""
        if not self.has_members:
            return self.fit.predict(X)
        return Strict(self.fit.estimator, self.strategy).verdicts(
            self.opinions(X), self.fit.classes
        )
