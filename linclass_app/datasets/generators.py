"""Seeded example data, sized for the default view."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from linclass_core.validation import Array, Refusal

from ..scene import Points, Recipe, Role

# Unlike NumPy's newer generators, this one's stream is frozen: a lesson's numbers stay true.
Random = np.random.RandomState


class Shape(NamedTuple):
    name: str
    place: Callable[[Random, Array, float], Array]
    classes: int | None = 2


def _cloud(random: Random, count: int, long: float, short: float, degrees: float) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return random.randn(count, 2) * [long, short] @ [[cos, sin], [-sin, cos]]


def _either(labels: Array, x: float, y: float) -> Array:
    return np.outer(2 * labels - 1, [x, y])


def _on_circle(angles: Array, radius: Array | float) -> Array:
    return (radius * np.array([np.cos(angles), np.sin(angles)])).T


def _separable(random: Random, labels: Array, noise: float) -> Array:
    # Folded away from the gap, so that no level of noise can close it.
    depth = 0.4 + np.abs(1.6 + 0.8 * noise * random.randn(len(labels)))
    along = 1.2 * noise * random.randn(len(labels))
    return _either(labels, 0.8, 0.6) * depth[:, None] + np.outer(along, [-0.6, 0.8])


def _overlapping(random: Random, labels: Array, noise: float) -> Array:
    return _either(labels, 1.4, 0.9) + 1.1 * noise * random.randn(len(labels), 2)


def _correlated(random: Random, labels: Array, noise: float) -> Array:
    return _either(labels, 1.3, 0) + noise * _cloud(random, len(labels), 1.8, 0.45, 45)


def _unequal(random: Random, labels: Array, noise: float) -> Array:
    wide, tight = _cloud(random, len(labels), 1.6, 1, 80), _cloud(random, len(labels), 0.8, 0.4, 10)
    return _either(labels, 1.3, 0.2) + noise * np.where(labels[:, None], tight, wide)


def _compact(random: Random, labels: Array, noise: float) -> Array:
    return (
        _either(labels, 0.7, -0.7) + [-1.6, 1.6] + noise * _cloud(random, len(labels), 1, 0.4, 45)
    )


def _row(random: Random, labels: Array, noise: float) -> Array:
    return np.outer(labels - 1, [2.7, 2.2]) + 0.6 * noise * random.randn(len(labels), 2)


def _blobs(random: Random, labels: Array, noise: float) -> Array:
    K = labels.max() + 1
    spread = min(0.9, 3.4 / K) * noise
    return _on_circle(2 * np.pi * labels / K + 2.6, 3.0) + spread * random.randn(len(labels), 2)


def _xor(random: Random, labels: Array, noise: float) -> Array:
    side = random.choice([-2.2, 2.2], len(labels))
    corners = np.column_stack([side, side * (1 - 2 * labels)])
    return corners + 0.7 * noise * random.randn(len(labels), 2)


def _circles(random: Random, labels: Array, noise: float) -> Array:
    ring = _on_circle(random.uniform(0, 2 * np.pi, len(labels)), np.where(labels, 3.5, 1.1))
    return ring + 0.35 * noise * random.randn(len(labels), 2)


def _moons(random: Random, labels: Array, noise: float) -> Array:
    arcs = _on_circle(np.pi * (random.rand(len(labels)) + labels), 2.7)
    return arcs + _either(labels, 1.35, 0.6) + 0.35 * noise * random.randn(len(labels), 2)


SHAPES = {
    "separable": Shape("Separable", _separable),
    "overlapping": Shape("Overlapping", _overlapping),
    "correlated": Shape("Correlated", _correlated),
    "unequal": Shape("Unequal covariances", _unequal),
    "outliers": Shape("With outliers", _compact),
    "row": Shape("Three in a row", _row, classes=3),
    "blobs": Shape("K blobs", _blobs, classes=None),
    "xor": Shape("XOR", _xor),
    "circles": Shape("Circles", _circles),
    "moons": Shape("Moons", _moons),
}


def generate(recipe: Recipe) -> Points:
    if recipe.shape not in SHAPES:
        raise Refusal(f"there is no shape {recipe.shape!r}")
    shape, random = SHAPES[recipe.shape], Random(recipe.seed)
    K = shape.classes or recipe.blobs
    shares = np.r_[recipe.balance, np.full(K - 1, 1 - recipe.balance)]
    counts = 1 + np.diff(
        np.r_[0, np.round(shares.cumsum() / shares.sum() * max(0, recipe.size - K))]
    )
    labels = random.permutation(np.repeat(np.arange(K), counts.astype(int)))
    X = shape.place(random, labels, recipe.noise)
    roles = np.zeros_like(labels)
    if recipe.shape == "outliers":
        far = np.flatnonzero(labels == 1)[: counts[1].astype(int) // 6]
        X[far] = [4.2, -1.0] + 0.3 * random.randn(len(far), 2)
        roles[far] = Role.OUTLIER
    return Points.of(X.round(2), labels).but(roles=roles, recipe=recipe)
