"""Fixed basis functions (PRML 4.3.1). None is constant: the classifiers have an intercept."""

from abc import abstractmethod
from itertools import combinations_with_replacement
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .transformer import Transformer
from .validation import Array, Refusal, as_features, check_count, check_number, feature_names

DEFAULT_CENTRES = 9


class _Basis(Transformer):
    @abstractmethod
    def _fit(self, X: Array) -> None: ...

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        names, X = feature_names(X), as_features(X)
        self._forget()
        self._fit(X)
        self._remember(X.shape[1], names)
        return self

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> Array:
        return self.fit(X).transform(X)


class PolynomialBasis(_Basis):
    """Every product of up to ``degree`` features: x₁, x₂, x₁², x₁x₂, x₂², ...

    ``powers_`` has one row of exponents per product.
    """

    def __init__(self, degree: int) -> None:
        self.degree = degree

    def _fit(self, X: Array) -> None:
        check_count("degree", self.degree)
        D = X.shape[1]
        self._terms = [
            term
            for order in range(1, self.degree + 1)
            for term in combinations_with_replacement(range(D), order)
        ]
        self.powers_ = np.array([np.bincount(term, minlength=D) for term in self._terms])

    def _features(self, X: Array) -> Array:
        columns: dict[tuple[int, ...], Array] = {}
        for term in self._terms:
            columns[term] = columns.get(term[:-1], 1.0) * X[:, term[-1]]
        return np.array(list(columns.values())).T

    def _names(self, inputs: list[str]) -> list[str]:
        return [
            " ".join(f"{inputs[j]}^{n}" if n > 1 else inputs[j] for j, n in enumerate(row) if n)
            for row in self.powers_
        ]


class GaussianBasis(_Basis):
    """φ_j(x) = exp(-‖x - μ_j‖² / 2s²), with μ_j in ``centres`` and s the ``width``.

    By default the centres are up to nine training points, chosen far apart, and the width is
    the root of the features' mean variance.
    """

    def __init__(self, centres: ArrayLike | None = None, width: float | None = None) -> None:
        self.centres = centres
        self.width = width

    def _fit(self, X: Array) -> None:
        if len(X) == 0 and (self.centres is None or self.width is None):
            raise Refusal("X is empty, so the centres and the width must be given.")
        if self.width is not None:
            check_number("width", self.width)
        self.width_ = self.width or float(np.sqrt(X.var(axis=0).mean())) or 1.0
        self.centres_ = _far_apart(X) if self.centres is None else np.array(self.centres, float)
        if self.centres_.shape[1:] != X.shape[1:] or not np.isfinite(self.centres_).all():
            raise Refusal(f"centres must be finite, of shape (centres, {X.shape[1]}).")

    def _features(self, X: Array) -> Array:
        squared = [np.sum(((X - mu) / self.width_) ** 2, axis=1) for mu in self.centres_]
        return np.exp(-0.5 * np.array(squared)).T


def _far_apart(X: Array) -> Array:
    """The most central point, then again and again the one farthest from those chosen."""
    chosen = [np.sum((X - X.mean(axis=0)) ** 2, axis=1).argmin()]
    distances = np.full(len(X), np.inf)
    while len(chosen) < DEFAULT_CENTRES:
        distances = np.minimum(distances, np.sum((X - X[chosen[-1]]) ** 2, axis=1))
        if not distances.any():
            break
        chosen.append(distances.argmax())
    return X[chosen]
