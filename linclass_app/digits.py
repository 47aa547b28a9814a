"""The 8×8 handwritten digits, models of them, and drawings prepared as they were."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from linclass_core.base import Classifier
from linclass_core.validation import Array

from .methods import Problem
from .projection import FISHER_AXES, fisher_plane
from .scene import Model, Points, Role

METHODS_FOR_DIGITS = (
    "logistic",
    "least-squares",
    "nearest-mean",
    "fisher",
    "gaussian",
    "perceptron",
    "svm",
)
BITMAP, BLOCK = 32, 4
# In the data set every digit fills the bitmap's height and has about the same ink, even a 1.
INK_PIXELS = 313
PEN_RADIUS = 2.2
WIDEST, NARROWEST = 17.0, 13.0


@cache
def images() -> tuple[Array, Array, Array]:
    """Pixels (N, 64) from 0 to 1, labels, and which third is held out."""
    table = np.loadtxt(Path(__file__).parent / "data" / "digits.csv.gz", delimiter=",")
    held_out = np.random.RandomState(0).permutation(len(table)) % 3 == 0
    return table[:, :-1] / BLOCK**2, table[:, -1].astype(int), held_out


@lru_cache(maxsize=32)
def classifier(model: Model) -> Classifier:
    X, labels, held_out = images()
    problem = Problem(np.bincount(labels[~held_out]), X.shape[1])
    return model.entry.build(model.options, problem).fit(X[~held_out], labels[~held_out])


def accuracy(model: Model) -> float:
    X, labels, held_out = images()
    return classifier(model).score(X[held_out], labels[held_out])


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


def prepare(strokes: Sequence[Sequence[tuple[float, float]]]) -> Array:
    """Pen strokes (y downwards) as 64 pixels: scaled to a 32×32 bitmap, counted in 4×4 blocks."""
    paths = [np.array(stroke) for stroke in strokes if stroke]
    every = np.vstack(paths)
    middle, (width, height) = (every.min(axis=0) + every.max(axis=0)) / 2, np.ptp(every, axis=0)
    upright = (BITMAP - 2 * PEN_RADIUS) / max(height, width / 2, 1e-6)
    natural = width * upright
    # A thin stroke such as a 1 stays thin; anything else gets the usual width.
    across = upright if natural < NARROWEST * 0.6 else np.clip(natural, NARROWEST, WIDEST) / width
    paths = [(path - middle) * (across, upright) + BITMAP / 2 for path in paths]
    starts = np.vstack([path[:-1] if len(path) > 1 else path for path in paths])
    steps = np.vstack([path[1:] if len(path) > 1 else path for path in paths]) - starts

    stride = -(-len(starts) // 600)
    starts, steps = starts[::stride], steps[::stride]
    pixels = np.indices((BITMAP, BITMAP)).reshape(2, -1)[::-1].T + 0.5
    offsets = pixels[:, None] - starts
    along = (np.sum(offsets * steps, axis=2) / np.maximum(np.sum(steps**2, axis=1), 1e-12)).clip(
        0, 1
    )
    distances = np.linalg.norm(offsets - along[..., None] * steps, axis=2).min(axis=1)
    inked = distances <= max(np.sort(distances)[INK_PIXELS], PEN_RADIUS)
    return inked.reshape(8, BLOCK, 8, BLOCK).mean(axis=(1, 3)).ravel()
