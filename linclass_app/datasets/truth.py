"""The densities that generators.py draws from, each as a mixture of Gaussians."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.validation import Array

from ..scene import Recipe
from .generators import SHAPES

# A ring or an arc is this many Gaussians along it.
ALONG = (np.arange(90) + 0.5) / 90
LEAST_NOISE = 0.05


class Part(NamedTuple):
    """Equal Gaussians at ``means``: a standard normal point, times ``spread``, is their noise."""

    means: ArrayLike
    spread: Array
    share: float = 1.0


def _spread(long: float, short: float | None = None, degrees: float = 0) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.diag([long, short or long]) @ [[cos, sin], [-sin, cos]]


def _on_circle(turns: ArrayLike, radius: float) -> Array:
    angles = 2 * np.pi * np.atleast_1d(turns)
    return radius * np.c_[np.cos(angles), np.sin(angles)]


def _compact(label: int, noise: float, _: int) -> list[Part]:
    sign = 2 * label - 1
    cloud = Part([-1.6 + 0.7 * sign, 1.6 - 0.7 * sign], noise * _spread(1, 0.4, 45))
    return [cloud._replace(share=5 / 6), Part([4.2, -1], _spread(0.3), 1 / 6)] if label else [cloud]


def _side(label: int, x: float, y: float) -> Array:
    return (2 * label - 1) * np.array([x, y])


# From a label, the noise and the number of classes.
MIXTURES: dict[str, Callable[[int, float, int], list[Part]]] = {
    # Any line in the gap is perfect, and these two give the middle one.
    "separable": lambda k, *_: [Part(_side(k, 0.8, 0.6), _spread(0.01))],
    "overlapping": lambda k, noise, _: [Part(_side(k, 1.4, 0.9), _spread(1.1 * noise))],
    "correlated": lambda k, noise, _: [Part(_side(k, 1.3, 0), noise * _spread(1.8, 0.45, 45))],
    "unequal": lambda k, noise, _: [
        Part(_side(k, 1.3, 0.2), noise * (_spread(0.8, 0.4, 10) if k else _spread(1.6, 1, 80)))
    ],
    "outliers": _compact,
    "row": lambda k, noise, _: [Part([2.7 * (k - 1), 2.2 * (k - 1)], _spread(0.6 * noise))],
    "blobs": lambda k, noise, K: [
        Part(_on_circle(k / K + 1.3 / np.pi, 3), _spread(min(0.9, 3.4 / K) * noise))
    ],
    "xor": lambda k, noise, _: [Part(np.outer([-2.2, 2.2], [1, 1 - 2 * k]), _spread(0.7 * noise))],
    "circles": lambda k, noise, _: [
        Part(_on_circle(ALONG, 3.5 if k else 1.1), _spread(0.35 * noise))
    ],
    "moons": lambda k, noise, _: [
        Part(_on_circle((ALONG + k) / 2, 2.7) + _side(k, 1.35, 0.6), _spread(0.35 * noise))
    ],
}


def log_joint(recipe: Recipe, X: Array) -> Array:
    """ln p(x, C_k) up to a constant, shape (K, N)."""
    K, noise = SHAPES[recipe.shape].classes or recipe.blobs, max(recipe.noise, LEAST_NOISE)
    rows = []
    for k in range(K):
        parts = [_log_density(part, X) for part in MIXTURES[recipe.shape](k, noise, K)]
        rows.append(
            np.logaddexp.reduce(parts) + np.log(1 - recipe.balance if k else recipe.balance)
        )
    return np.array(rows)


def _log_density(part: Part, X: Array) -> Array:
    means, whiten = np.reshape(part.means, (-1, 2)), np.linalg.inv(part.spread)
    squared = np.sum((X @ whiten - (means @ whiten)[:, None]) ** 2, axis=2)
    weight = part.share / len(means) * abs(np.linalg.det(whiten))
    return np.logaddexp.reduce(-squared / 2) + np.log(weight)
