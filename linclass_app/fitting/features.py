"""A scene's basis as a function from the plane to features, with a name for each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from linclass_core import GaussianBasis, PolynomialBasis
from linclass_core.validation import Array

from ..scene import Points, Scene

TERM_NAMES = {"x1": "x₁", "x2": "x₂", "x1^2": "x₁²", "x1*x2": "x₁x₂", "x2^2": "x₂²"}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
POWERS = ("", "", *"²³⁴⁵⁶⁷⁸")
# Powers of a far-off feature differ only in their last digits. At most this factor may be lost.
MOST_CANCELLATION = 1e7

Pair = tuple[float, float]


def subscript(number: int) -> str:
    return str(number).translate(SUBSCRIPTS)


@lru_cache(maxsize=16)
def _products(degree: int) -> PolynomialBasis:
    return PolynomialBasis(degree).fit(np.zeros((1, 2)))


@dataclass(frozen=True)
class Products:
    """Some ``columns`` of the polynomial basis of this degree, in x − origin."""

    degree: int = 1
    columns: tuple[int, ...] = (0, 1)
    origin: Pair = (0.0, 0.0)

    @property
    def is_identity(self) -> bool:
        return self.columns == (0, 1)

    @property
    def is_plain(self) -> bool:
        """Whether the features are the points' own: both coordinates, or the first alone."""
        return self.is_identity or self.degree == 1

    @property
    def powers(self) -> Array:
        return _products(self.degree).powers_[list(self.columns)]

    @cached_property
    def names(self) -> list[str]:
        letters = [
            f"{'u' if shift else 'x'}{subscript(i)}" for i, shift in enumerate(self.origin, 1)
        ]
        return [
            "".join(letter + POWERS[p] for letter, p in zip(letters, powers, strict=True) if p)
            for powers in self.powers
        ]

    @property
    def remark(self) -> str:
        shifted = [
            f"u{subscript(i)} = x{subscript(i)} {'−' if shift > 0 else '+'} {abs(shift):,.15g}"
            for i, shift in enumerate(self.origin, 1)
            if shift
        ]
        if not shifted:
            return ""
        return (
            "Powers of such far-off values lose their digits, so the basis uses "
            f"{' and '.join(shifted)}."
        )

    def of(self, X: Array) -> Array:
        if self.is_plain:
            return X[:, : len(self.columns)]
        Phi = _products(self.degree).transform(X - self.origin)
        return Phi if Phi.shape[1] == len(self.columns) else Phi[:, list(self.columns)]


@dataclass(frozen=True)
class Bumps:
    """Gaussian bumps, with a width along each axis that they depend on."""

    centres: tuple[Pair, ...]
    widths: tuple[float, ...]
    is_identity = is_plain = False

    @cached_property
    def names(self) -> list[str]:
        return [f"φ{subscript(j + 1)}" for j in range(len(self.centres))]

    @property
    def remark(self) -> str:
        if len(set(self.widths)) == 1:
            return ""
        return "The units are unlike, so bumps are round in standardised coordinates."

    def of(self, X: Array) -> Array:
        D = len(self.widths)
        basis = GaussianBasis(np.array(self.centres)[:, :D] / self.widths, 1.0)
        return basis.fit_transform(X[:, :D] / self.widths)


Features = Products | Bumps
PLAIN = Products()


def plain_features(points: Points) -> Products:
    return Products(1, (0,)) if points.has_one_feature else PLAIN


def features_of(scene: Scene) -> Features:
    basis = scene.basis
    if basis.kind == "gaussian" and basis.centres:
        unit = scene.unit[: scene.points.n_features]
        return Bumps(basis.centres, tuple((basis.width * (unit / unit.max())).tolist()))
    if basis.kind == "polynomial":
        return polynomial(basis.degree, scene.training_points)
    if basis.kind == "terms":
        columns = [column for column, term in enumerate(TERM_NAMES) if term in basis.terms]
        return _products_for(scene.training_points, 2, columns)
    return plain_features(scene.points)


def polynomial(degree: int, points: Points) -> Products:
    return _products_for(points, degree, range(len(_products(degree).powers_)))


def _products_for(points: Points, degree: int, columns: Iterable[int]) -> Products:
    """These columns of the polynomial basis, without any that need a feature the points lack."""
    if points.has_one_feature:
        columns = (column for column in columns if not _products(degree).powers_[column, 1])
    return _near(Products(degree, tuple(columns)), points.X)


def _near(products: Products, X: Array) -> Products:
    """With the origin moved to the points, along each axis on which that is needed and harmless."""
    if not len(X) or not products.columns or products.is_plain:
        return products
    origin = [0.0, 0.0]
    for axis, (middle, extent) in enumerate(
        zip(np.median(X, axis=0), np.ptp(X, axis=0), strict=True)
    ):
        is_used = products.powers[:, axis].any()
        cancels = is_used and 4 * abs(middle) > extent * MOST_CANCELLATION ** (1 / products.degree)
        if extent and cancels and _survives_a_shift(products.powers, axis):
            origin[axis] = round(float(middle), -int(np.floor(np.log10(extent / 4))))
    return Products(products.degree, products.columns, (origin[0], origin[1]))


def _survives_a_shift(powers: Array, axis: int) -> bool:
    """(x − c)² holds x and 1 too.

    If such lower terms are all there, the boundaries are the same.
    """
    lower = powers[powers[:, axis] > 0] - np.eye(2, dtype=int)[axis]
    return set(map(tuple, lower)) <= {(0, 0), *map(tuple, powers)}
