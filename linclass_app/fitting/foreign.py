"""Any fitted classifier on two features, such as one of scikit-learn's, as a fit to draw."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

import numpy as np

from linclass_core.base import Classifier, ProbabilisticClassifier
from linclass_core.validation import Array


class _Scored(Classifier):
    def __init__(
        self, scores: Callable[[Array], Array], K: int, weights: Array | None = None
    ) -> None:
        self.scores, self.weights = scores, weights
        self.classes_, self.n_features_in_ = np.arange(K), 2

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        raise TypeError("It stands for a model that is fitted already.")

    def _scores(self, X: Array) -> Array:
        scores = self.scores(X)
        if len(self.classes_) > 2:
            return scores
        return scores[:, 1] - scores[:, 0] if scores.shape[1:] == (2,) else scores.ravel()

    def linear_weights(self) -> Array | None:
        return self.weights


class _WithPosteriors(_Scored, ProbabilisticClassifier):
    pass


def as_ours(model: Any, given: Callable[[Array], Any], places: Array) -> Classifier:
    """The most telling view of the model that agrees with its predictions at these places.

    ``given`` turns an array into what the model was fitted on, such as a data frame.
    """
    if isinstance(model, Classifier):
        ours = copy(model)
        ours.classes_ = np.arange(len(model.classes_))
        return ours
    K, truth = len(model.classes_), _positions(model, given(places))
    for view in _views(model, given, K):
        is_shaped = np.size(view.scores(places)) in (len(places), K * len(places))
        if (
            is_shaped
            and (view.predict(places) == truth).all()
            and _agrees(view, model, given, places)
        ):
            return view
    return _Scored(lambda X: np.eye(K)[_positions(model, given(X))], K)


def _positions(model: Any, X: Any) -> Array:
    return (np.reshape(model.predict(X), (-1, 1)) == np.asarray(model.classes_)).argmax(axis=1)


def _views(model: Any, given: Callable[[Array], Any], K: int) -> Iterator[_Scored]:
    coef, predict_proba = getattr(model, "coef_", None), getattr(model, "predict_proba", None)
    if np.shape(np.atleast_2d(np.array(coef))) == (K if K > 2 else 1, 2):
        W = np.atleast_2d(np.array(coef))
        weights = np.c_[np.broadcast_to(getattr(model, "intercept_", 0), len(W)), W]
        kinds = (_WithPosteriors, _Scored) if predict_proba else (_Scored,)
        yield from (kind(lambda X: X @ W.T + weights[:, 0], K, weights) for kind in kinds)
    if predict_proba:
        yield _WithPosteriors(lambda X: np.log(predict_proba(given(X)).clip(1e-12)), K)
    if decision_function := getattr(model, "decision_function", None):
        yield _Scored(lambda X: decision_function(given(X)), K)


def _agrees(view: _Scored, model: Any, given: Callable[[Array], Any], places: Array) -> bool:
    if not isinstance(view, _WithPosteriors):
        return True
    return np.allclose(view.predict_proba(places), model.predict_proba(given(places)), atol=1e-6)
