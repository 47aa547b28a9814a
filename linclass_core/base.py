"""The estimator protocol, which is scikit-learn's."""

import inspect
from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .activations import sigmoid, softmax
from .validation import (
    Array,
    NotFittedError,
    Refusal,
    as_features,
    as_labels,
    as_weights,
    encode_labels,
    feature_names,
)


class Estimator:
    """Keeps its constructor's arguments as attributes; fitted attributes end in an underscore."""

    n_features_in_: int
    feature_names_in_: Array

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params"):
                params |= {f"{name}__{key}": inner for key, inner in value.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        known = self.get_params(deep=False)
        # Sorted, so that a new inner estimator is in place before its own arguments are set.
        for key, value in sorted(params.items()):
            name, _, inner = key.partition("__")
            if name not in known:
                raise Refusal(f"{type(self).__name__} has no parameter {name!r}.")
            if inner:
                getattr(self, name).set_params(**{inner: value})
            else:
                setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        arguments = (f"{name}={value!r}" for name, value in self.get_params(deep=False).items())
        return f"{type(self).__name__}({', '.join(arguments)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags, TransformerTags

        classifies = isinstance(self, Classifier)
        return Tags(
            estimator_type="classifier" if classifies else None,
            target_tags=TargetTags(required=classifies),
            classifier_tags=ClassifierTags() if classifies else None,
            transformer_tags=TransformerTags() if hasattr(self, "transform") else None,
        )

    def _forget(self) -> None:
        """Delete the fitted attributes, before a new fit or after a failed one."""
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def _remember(self, n_features: int, names: Array | None) -> None:
        self.n_features_in_ = n_features
        if names is not None:
            self.feature_names_in_ = names

    def _check_fitted(self) -> None:
        if not hasattr(self, "n_features_in_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")

    def _queries(self, X: ArrayLike) -> Array:
        self._check_fitted()
        name = type(self).__name__
        names, fitted = feature_names(X), vars(self).get("feature_names_in_")
        if names is not None and fitted is not None and list(names) != list(fitted):
            raise Refusal(
                f"The feature names should match those that were passed during fit, in the same "
                f"order: X has {list(names)}, and {name} was fitted on {list(fitted)}."
            )
        X = as_features(X)
        if X.shape[1] != self.n_features_in_:
            raise Refusal(
                f"X has {X.shape[1]} features, but {name} is expecting {self.n_features_in_} "
                "features as input."
            )
        return X


class Classifier(Estimator, ABC):
    """Gives each class a score and predicts the highest."""

    classes_: Array

    @abstractmethod
    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        """Fit to X (N, D), labels (N,) that run from 0 to K - 1, and any positive weights (N,)."""

    @abstractmethod
    def _scores(self, X: Array) -> Array:
        """Shape (N, K), or (N,) for two classes."""

    def linear_weights(self) -> Array | None:
        """Rows [w₀, w₁, ...] of a fitted model whose scores are linear. Internal."""
        return None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to points X (N, D) and their labels y (N,). A weight of 2 counts a point twice."""
        names, X = feature_names(X), as_features(X)
        y = as_labels(y, len(X))
        weights = None if sample_weight is None else as_weights(sample_weight, len(X))
        if weights is not None:
            X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
        classes, labels = encode_labels(y)
        self._forget()
        self.classes_ = classes
        try:
            self._fit(X, labels, weights)
        except Exception:
            self._forget()
            raise
        self._remember(X.shape[1], names)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Scores (N, K). With two classes (N,), and positive means ``classes_[1]``."""
        return self._scores(self._queries(X))

    def predict(self, X: ArrayLike) -> Array:
        """The class with the highest score; a tie goes to the first."""
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(1)]

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of points classified correctly."""
        predicted = self.predict(X)
        weights = None if sample_weight is None else as_weights(sample_weight, len(predicted))
        return float(np.average(predicted == as_labels(y, len(predicted)), weights=weights))


class LinearClassifier(Classifier):
    """y_k(x) = w_kᵀx + w_k0, with ``coef_`` (K, D) and ``intercept_`` (K,).

    Two classes share one function, y_1 - y_0.
    """

    coef_: Array
    intercept_: Array

    def linear_weights(self) -> Array | None:
        # Some methods are linear only under some of their arguments.
        return np.column_stack([self.intercept_, self.coef_]) if "coef_" in vars(self) else None

    def _set_weights(self, W: Array, w0: Array) -> None:
        if len(W) == 2:
            W, w0 = W[1:] - W[:1], w0[1:] - w0[:1]
        self.coef_, self.intercept_ = W, w0

    def _scores(self, X: Array) -> Array:
        scores = self.coef_ @ X.T + self.intercept_[:, None]
        return scores[0] if len(scores) == 1 else scores.T


class ProbabilisticClassifier(Classifier):
    """A classifier whose scores are log-odds."""

    def activation(self, scores: Array) -> Array:
        """From the scores of ``decision_function`` to posteriors (N, K)."""
        if scores.ndim == 1:
            return np.column_stack([sigmoid(-scores), sigmoid(scores)])
        return softmax(scores.T).T

    def link(self, p: float) -> float:
        """The two-class score at which the posterior is p: the inverse of ``activation``."""
        return float(np.log(p / (1 - p)))

    @property
    def activation_formula(self) -> str:
        """The two-class posterior in terms of the score a."""
        return "σ(a)"

    def predict_proba(self, X: ArrayLike) -> Array:
        """p(C_k | x), shape (N, K)."""
        return self.activation(self.decision_function(X))


def one_of_k(labels: Array) -> Array:
    """1-of-K targets, one row per class: shape (K, N)."""
    return (labels == np.arange(labels.max() + 1)[:, None]).astype(float)


def weighted(rows: Array, weights: Array | None) -> Array:
    """Each row times its point's weight."""
    return rows if weights is None else rows * weights[:, None]


def class_means(X: Array, labels: Array, weights: Array | None = None) -> Array:
    """Shape (K, D)."""
    T = weighted(one_of_k(labels).T, weights).T
    return T @ X / T.sum(axis=1, keepdims=True)


def with_bias(X: Array) -> Array:
    """The design matrix Φ = [1, X], shape (N, D + 1)."""
    Phi = np.ones((len(X), X.shape[1] + 1), order="F")
    Phi[:, 1:] = X
    return Phi
