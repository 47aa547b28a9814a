"""Any fitted model with ``predict``, as one of our classifiers."""

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np

from linclass_core.answers import Answers, fitted_copy, is_built_in
from linclass_core.base import Classifier, ProbabilisticClassifier, with_bias
from linclass_core.boundary import own_weights, predicted_line
from linclass_core.validation import Array

from ..usercode.estimators import GuardedEstimator
from ..usercode.guard import CodeError


class _Scored(Classifier):
    """``scores`` gives a column for each class, or one for two classes."""

    # Set only if it holds: see capabilities.GivesOnlyALine.
    line_only: bool

    def __init__(
        self, scores: Callable[[Array], Array | None], K: int, weights: Array | None = None
    ) -> None:
        self.scores, self.weights = scores, weights
        self.classes_, self.n_features_in_ = np.arange(K), 2

    def _queries(self, X: Any) -> Array:
        return np.asarray(X, float)

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        raise TypeError("It stands for a model that is fitted already.")

    def _scores(self, X: Array) -> Array:
        if (scores := self.scores(X)) is None:
            raise CodeError("The model has finite scores at some places and not at others.")
        return scores if len(self.classes_) > 2 else scores[:, 0]

    def linear_weights(self) -> Array | None:
        return self.weights


class _Voting(_Scored):
    only_classes = True


class _WithPosteriors(_Scored, ProbabilisticClassifier):
    """Its scores are log-odds."""


class _WithCurve(_WithPosteriors):
    """Of two classes, the second's posterior is any rising function of a linear score."""

    # Rising scores, and the posterior at each.
    curve: tuple[Array, Array]

    def activation(self, scores: Array) -> Array:
        p = np.interp(scores, *self.curve)
        return np.column_stack([1 - p, p])

    def link(self, p: float) -> float:
        scores, posteriors = self.curve
        return float(np.interp(p, posteriors, scores, left=np.nan, right=np.nan))

    @property
    def activation_formula(self) -> str:
        return "f(a)"


class _UsersAnswers(Answers):
    """Their author wants to see what fails, so nothing is passed over."""

    def _try(self, method: str, X: Array) -> Array | None:
        answer = getattr(self.model, method, None)
        return answer(X) if answer else None


class Scored(Classifier):
    """Any model, with the scores that the board gives it. Exported scripts import it."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        self.model_ = fitted(self.model, X, labels, lambda: places_around(X), weights)
        if (W := self.model_.linear_weights()) is not None:
            self.intercept_, self.coef_ = W[:, 0], W[:, 1:]

    def _scores(self, X: Array) -> Array:
        return self.model_.decision_function(X)


def places_around(X: Array) -> Array:
    """Some of the points, and places near them and far off, since the user may zoom out."""
    square = np.random.RandomState(0).uniform(-1, 1, (600, X.shape[1]))
    reach = np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    return np.r_[X[:500], X.mean(axis=0) + reach * np.r_[square, 10 * square]]


def fitted(
    estimator: Any, X: Array, y: Array, places: Callable[[], Array], weights: Array | None = None
) -> Classifier:
    """Ours is fitted as it is. Any other is fitted to labels 0 to K - 1, and seen at ``places``."""
    given = {} if weights is None else {"sample_weight": weights}
    if is_built_in(estimator):
        return estimator.fit(X, y, **given)
    classes, labels = np.unique(y, return_inverse=True)
    with np.errstate(all="ignore"):
        if isinstance(estimator, GuardedEstimator):  # it chooses the labels itself
            answers: Answers = _UsersAnswers(fitted_copy(estimator, X, y, **given), y)
        else:
            answers = Answers(fitted_copy(estimator, X, labels, **given), labels)
        view = as_ours(answers, places())
    if isinstance(view, _WithCurve):  # a threshold and a scale apply to log-odds
        view = _WithPosteriors(answers.log_odds, len(classes))
    view.classes_ = classes
    return view


def as_ours(answers: Answers, places: Array) -> Classifier:
    """The model as weights, posteriors, scores or votes: the first that predicts as it does here.

    Its classes are positions in ``answers.classes``.
    """
    K = len(answers.classes)
    if is_built_in(answers.model):
        ours: Classifier = copy(answers.model)
        ours.classes_ = np.arange(K)
        return ours
    truth, P = answers.positions(places), answers.posteriors(places)
    # Shading shows the likeliest class, so it would contradict a model that predicts another.
    if P is not None and (P[np.arange(len(P)), truth] < P.max(axis=1) - 1e-6).any():
        P = None
    if places.shape[1] == 2:
        own = own_weights(answers, places)
        W = predicted_line(answers, places) if own is None else own
        if W is not None and (view := _straight(W, K, places, P)):
            if own is None:
                view.line_only = True
            return view
    if P is not None:
        view = _WithPosteriors(answers.log_odds, K)
        if (view.predict(places) == truth).all():
            return view
    view = _Scored(answers.decisions, K)
    if answers.decisions(places) is not None and (view.predict(places) == truth).all():
        return view
    return _Voting(answers.votes, K)


def _straight(W: Array, K: int, places: Array, P: Array | None) -> _Scored | None:
    """The linear model with these weights, with the posteriors P if they follow from its scores."""

    def scores(X: Array) -> Array:
        return with_bias(X) @ W.T

    if P is None:
        return _Scored(scores, K, W)
    view = _WithPosteriors(scores, K, W)
    if np.allclose(view.predict_proba(places), P, atol=1e-6):
        return view
    if K > 2:
        return None
    a = scores(places)[:, 0]
    order = a.argsort()
    if np.diff(P[order, 1]).min() < -1e-6:
        return _Scored(scores, K, W)
    curved = _WithCurve(scores, K, W)
    curved.curve = a[order], P[order, 1]
    return curved
