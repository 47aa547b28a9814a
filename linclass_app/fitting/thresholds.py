"""The mistakes of a two-class fit at every cut on its score, and the cut that costs choose."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from linclass_core.validation import Array

from ..scene import Points
from ..scene.settings import Decisions
from ..usercode.estimators import takes_weights
from .capabilities import Probabilistic
from .fit import Fit

# Stands for the score of a posterior that the model never reaches.
BEYOND = 1e9


class Counts(NamedTuple):
    """Entry i counts the points that have one of the i highest of the distinct ``scores``."""

    scores: Array  # falling, shape (n,)
    false_positives: Array  # shape (n + 1,)
    true_positives: Array
    rounding: Array  # of each score

    @classmethod
    def of(cls, scores: Array, rounding: Array, is_positive: Array) -> "Counts":
        """Scores that differ by no more than their ``rounding`` are one score."""
        order = np.argsort(-scores)
        scores, rounding, is_positive = scores[order], rounding[order], is_positive[order]
        is_last = np.r_[-np.diff(scores) > rounding[1:] + rounding[:-1], True]
        false, true = (np.r_[0, rows.cumsum()[is_last]] for rows in (~is_positive, is_positive))
        return cls(scores[is_last], false, true, rounding[is_last])

    @property
    def size(self) -> int:
        return int(self.false_positives[-1] + self.true_positives[-1])

    @property
    def false_positive_rate(self) -> Array:
        return self.false_positives / self.false_positives[-1]

    @property
    def recall(self) -> Array:
        return self.true_positives / self.true_positives[-1]

    @property
    def precision(self) -> Array:
        """As in scikit-learn's curve, it is 1 where no point is called positive."""
        return np.r_[1, self.true_positives[1:] / (self.true_positives + self.false_positives)[1:]]

    @property
    def auc(self) -> float:
        return float(np.diff(self.false_positive_rate) @ (self.recall[1:] + self.recall[:-1]) / 2)

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall) @ self.precision[1:])

    @property
    def cuts(self) -> Array:
        """A cut for each entry, halfway between two scores."""
        margin = 0.02 * np.ptp(self.scores) or 1.0
        edges = np.r_[self.scores[0] + margin, self.scores, self.scores[-1] - margin]
        return (edges[1:] + edges[:-1]) / 2

    def entry_at(self, cut: float | Array) -> Array:
        return np.searchsorted(self.rounding - self.scores, -np.asarray(cut))

    def cost(self, costs: tuple[float, float]) -> Array:
        """The mean cost of a point, for each entry."""
        missed = self.true_positives[-1] - self.true_positives
        return (costs[0] * self.false_positives + costs[1] * missed) / self.size

    def cheapest_cut(self, costs: tuple[float, float]) -> float:
        return float(self.cuts[self.cost(costs).argmin()])


def counts_of(fit: Fit, points: Points) -> Counts:
    return _counts(replace(fit, cut=0.0), points)


@lru_cache(maxsize=4)
def _counts(fit: Fit, points: Points) -> Counts:
    X = points.X
    return Counts.of(fit.scores(X)[1], fit.rounding(X), points.labels == fit.classes[1])


def score_at(fit: Fit, posterior: float) -> float:
    with np.errstate(all="ignore"):
        score = fit.using(Probabilistic).link(posterior)
    return float(score if np.isfinite(score) else np.copysign(BEYOND, posterior - 0.5))


def posterior_at(fit: Fit, scores: float | Array) -> Array:
    """Of the positive class, shape (N,)."""
    return fit.using(Probabilistic).activation(np.atleast_1d(scores))[:, 1]


def can_be_weighted(fit: Fit) -> bool:
    return fit.is_binary and fit.method.is_fitted and takes_weights(fit.built)


def class_weights(fit: Fit, decisions: Decisions) -> tuple[float, float] | None:
    """Balanced weights are scikit-learn's: each class gets half of a total weight of N."""
    if decisions.class_weights == "none" or not can_be_weighted(fit):
        return None
    if decisions.class_weights == "costs":
        return decisions.costs
    negative, positive = (len(fit.sample) / (2 * np.bincount(fit.positions))).tolist()
    return negative, positive


def best_threshold(fit: Fit, costs: tuple[float, float]) -> float:
    """c_FP / (c_FP + c_FN), after allowing for the odds that class weights have put in."""
    false_positive, false_negative = np.divide(costs, fit.class_weights or 1)
    return float(false_positive / (false_positive + false_negative))


def chosen_cut(fit: Fit, decisions: Decisions) -> float:
    """The cut that was dragged, or else the one that the costs ask for and no weights supply."""
    costs = decisions.costs
    if decisions.cut is None and (costs[0] == costs[1] or fit.class_weights):
        return 0.0
    if not fit.has_one_score:
        return 0.0
    if decisions.cut is not None:
        return decisions.cut
    if fit.is_probabilistic:
        return score_at(fit, best_threshold(fit, costs))
    return counts_of(fit, fit.sample).cheapest_cut(costs)
