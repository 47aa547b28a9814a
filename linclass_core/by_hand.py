"""Classifiers with a part that is chosen by hand and not fitted. Exported scripts import them."""

from typing import Any

import numpy as np

from .answers import Answers, fitted_copy, is_built_in
from .base import Classifier, LinearClassifier
from .decimals import linear_scores
from .validation import Array, Refusal


class PlacedLine(LinearClassifier):
    """The line w₀ + w₁x₁ + w₂x₂ = 0. Fitting leaves it where it is."""

    def __init__(self, w0: float, w1: float, w2: float) -> None:
        self.w0, self.w1, self.w2 = w0, w1, w2

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        if X.shape[1] != 2:
            raise Refusal("One line parts two classes in the plane, so it needs two features.")
        if len(self.classes_) > 2:
            raise Refusal("One line parts two classes in the plane. Erase the other classes.")
        self._set_weights(np.array([[self.w1, self.w2]]), np.array([self.w0]))

    def _scores(self, X: Array) -> Array:
        return linear_scores(self.coef_, self.intercept_, X)[0]  # a point on the line stays on it


class Projected(LinearClassifier):
    """A linear ``model`` of the points' projections onto the direction ``w``."""

    def __init__(self, model: Classifier, w: Any) -> None:
        self.model, self.w = model, w

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        model = fitted_copy(self.model, (X @ self.w)[:, None], labels, sample_weight=weights)
        self.coef_, self.intercept_ = np.outer(model.coef_, self.w), model.intercept_


class Adjusted(Classifier):
    """A model's scores times ``scale``. Of two classes, the second needs a score above ``cut``."""

    def __init__(self, model: Any, scale: float, cut: float) -> None:
        self.model, self.scale, self.cut = model, scale, cut

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        self.model_ = model = fitted_copy(self.model, X, labels)
        if hasattr(model, "coef_"):
            self.coef_, self.intercept_ = self.scale * model.coef_, self.scale * model.intercept_

    def _scores(self, X: Array) -> Array:
        answers = Answers(self.model_, np.arange(len(self.classes_)))
        scores = answers.decisions(X) if is_built_in(self.model_) else answers.log_odds(X)
        if scores is None:
            raise Refusal("The model has no finite scores at these points.")
        return self.scale * scores if scores.shape[1] > 1 else self.scale * scores[:, 0] - self.cut
