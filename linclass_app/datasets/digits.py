"""The 8×8 handwritten digits."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from linclass_core.validation import Array

from ..scene import Points, Role
from ..scene.source import FISHER_AXES
from .handwriting import Strokes, prepare
from .plane import fisher_plane

DATA = Path(__file__).parent / "data"
FULL_INK = 16


@cache
def images() -> tuple[Array, Array, Array]:
    """Pixels (N, 64) from 0 to 1, labels, and which third is held out."""
    table = np.loadtxt(DATA / "digits.csv.gz", delimiter=",")
    held_out = np.random.RandomState(0).permutation(len(table)) % 3 == 0
    return table[:, :-1] / FULL_INK, table[:, -1].astype(int), held_out


@lru_cache(maxsize=32)
def drawn_image(strokes: Strokes) -> Array:
    """The strokes as 64 pixels. It is cached, since each frame of a drag asks twice."""
    return prepare(strokes)


@cache
def _plane() -> Array:
    X, labels, held_out = images()
    return fisher_plane(X[~held_out], labels[~held_out])


def project(X: Array) -> Array:
    """Onto Fisher's two best directions, found from the training images."""
    return (X - images()[0].mean(axis=0)) @ _plane()


@cache
def projection() -> Points:
    X, labels, held_out = images()
    points = Points.of(project(X).round(2), labels, tuple("0123456789"), FISHER_AXES)
    return points.but(roles=np.where(held_out, Role.HELD_OUT, Role.TRAINING))
