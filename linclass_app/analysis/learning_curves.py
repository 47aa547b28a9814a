"""Simulations of how errors fall with more points, and rise with more features."""

import numpy as np

from linclass_core import GaussianClassifier, LogisticRegression
from linclass_core.validation import Array

from ..fitting.features import polynomial
from ..fitting.fit import Fit
from ..fitting.fits import fit_model
from ..scene import Model, Points
from ..scene.scene import MAX_DEGREE
from .jobs import Steps

FEATURES = 5
SIZES = (16, 32, 64, 128, 256, 512)
REPEATS = 60
TEST_POINTS = 4_000
RIVALS = {"gaussian": GaussianClassifier, "logistic": LogisticRegression}


def _draw(random: np.random.RandomState, count: int, gaussian: bool) -> tuple[Array, Array]:
    labels = np.arange(count) % 2
    X = random.randn(count, FEATURES)
    X[:, 0] += 2.6 * labels
    if not gaussian:
        # A quarter of one class lies in a second cluster, far off on its own side.
        X[np.arange(count) % 8 == 1, :2] += (9, 6)
    return X, labels


def mean_test_errors(gaussian: bool) -> Steps:
    """Yields an array (sizes, rivals) that gets steadier as repeats come in."""
    random = np.random.RandomState(0)
    test, total = _draw(random, TEST_POINTS, gaussian), np.zeros((len(SIZES), len(RIVALS)))
    for repeat in range(1, REPEATS + 1):
        for row, size in enumerate(SIZES):
            training = _draw(random, size, gaussian)
            total[row] += [1 - make().fit(*training).score(*test) for make in RIVALS.values()]
        yield repeat / REPEATS, total / repeat


def parameter_counts(M: int) -> tuple[int, int]:
    return 2 * M + M * (M + 1) // 2 + 1, M + 1


def errors_by_degree(model: Model, training: Points, held_out: Points) -> Steps:
    """Yields rows of degree, training error and held-out error."""
    rows = []
    for degree in range(1, MAX_DEGREE + 1):
        fit = fit_model(model, training, polynomial(degree, training))
        if isinstance(fit, Fit):
            rows.append(
                [degree, *(fit.errors(group) / len(group) for group in (training, held_out))]
            )
        yield degree / MAX_DEGREE, np.reshape(rows, (-1, 3)) if degree == MAX_DEGREE else None
