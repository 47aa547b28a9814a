"""A scene's basis as a function from the plane to features, with a name for each."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from linclass_core import GaussianBasis, PolynomialBasis
from linclass_core.validation import Array

from ..scene import Scene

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
        if self.is_identity:
            return X
        Phi = _products(self.degree).transform(X - self.origin)
        return Phi if Phi.shape[1] == len(self.columns) else Phi[:, list(self.columns)]


@dataclass(frozen=True)
class Bumps:
    """Gaussian bumps, with a width along each axis."""

    centres: tuple[Pair, ...]
    widths: Pair
    is_identity = False

    @cached_property
    def names(self) -> list[str]:
        return [f"φ{subscript(j + 1)}" for j in range(len(self.centres))]

    @property
    def remark(self) -> str:
        if self.widths[0] == self.widths[1]:
            return ""
        return "The units are unlike, so bumps are round in standardised coordinates."

    def of(self, X: Array) -> Array:
        basis = GaussianBasis(np.divide(self.centres, self.widths), 1.0)
        return basis.fit_transform(X / self.widths)


Features = Products | Bumps
PLAIN = Products()


def features_of(scene: Scene) -> Features:
    basis = scene.basis
    if basis.kind == "gaussian" and basis.centres:
        across, up = (basis.width * (scene.unit / scene.unit.max())).tolist()
        return Bumps(basis.centres, (across, up))
    if basis.kind == "polynomial":
        return polynomial(basis.degree, scene.training_points.X)
    if basis.kind == "terms":
        columns = tuple(column for column, term in enumerate(TERM_NAMES) if term in basis.terms)
        return _near(Products(2, columns), scene.training_points.X)
    return PLAIN


def polynomial(degree: int, X: Array) -> Products:
    return _near(Products(degree, tuple(range(len(_products(degree).powers_)))), X)


def _near(products: Products, X: Array) -> Products:
    """With the origin moved to the points, along each axis on which that is needed and harmless."""
    if not len(X) or not products.columns or products.is_identity:
        return products
    origin = [0.0, 0.0]
    for axis, (middle, extent) in enumerate(
        zip(np.median(X, axis=0), np.ptp(X, axis=0), strict=True)
    ):
        cancels = 4 * abs(middle) > extent * MOST_CANCELLATION ** (1 / products.degree)
        if extent and cancels and _survives_a_shift(products.powers, axis):
            origin[axis] = round(float(middle), -int(np.floor(np.log10(extent / 4))))
    return Products(products.degree, products.columns, (origin[0], origin[1]))


def _survives_a_shift(powers: Array, axis: int) -> bool:
    """(x − c)² holds x and 1 too.

    If such lower terms are all there, the boundaries are the same.
    """
    lower = powers[powers[:, axis] > 0] - np.eye(2, dtype=int)[axis]
    return set(map(tuple, lower)) <= {(0, 0), *map(tuple, powers)}
