"""A scene's basis as a function from the plane to features, with a name for each."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from linclass_core import GaussianBasis, PolynomialBasis
from linclass_core.validation import Array

from .scene import Basis

TERM_NAMES = {"x1": "x₁", "x2": "x₂", "x1^2": "x₁²", "x1*x2": "x₁x₂", "x2^2": "x₂²"}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
POWERS = ("", "", *"²³⁴⁵⁶⁷⁸")


class Features(NamedTuple):
    names: list[str]
    of: Callable[[Array], Array]
    is_identity: bool = False


def subscript(number: int) -> str:
    return str(number).translate(SUBSCRIPTS)


@lru_cache(maxsize=64)
def features_of(basis: Basis) -> Features:
    origin = np.zeros((1, 2))
    if basis.kind == "gaussian" and basis.centres:
        bumps = GaussianBasis(basis.centres, basis.width).fit(origin)
        return Features(
            [f"φ{subscript(j + 1)}" for j in range(len(basis.centres))], bumps.transform
        )
    if basis.kind == "polynomial" and basis.degree > 1:
        products = PolynomialBasis(basis.degree).fit(origin)
        names = [
            "".join(f"x{subscript(i + 1)}{POWERS[p]}" for i, p in enumerate(powers) if p)
            for powers in products.powers_
        ]
        return Features(names, products.transform)
    if basis.kind == "terms" and set(basis.terms) != {"x1", "x2"}:
        quadratic = PolynomialBasis(2).fit(origin)
        columns = term_columns(basis)
        names = [list(TERM_NAMES.values())[column] for column in columns]
        return Features(names, lambda X: quadratic.transform(X)[:, columns])
    return Features(["x₁", "x₂"], lambda X: X, is_identity=True)


def term_columns(basis: Basis) -> list[int]:
    """Where the chosen terms stand among those of a quadratic basis."""
    return [column for column, term in enumerate(TERM_NAMES) if term in basis.terms]
