"""Generative against discriminative: how many parameters, and how many points they need."""

import numpy as np

from linclass_core import GaussianClassifier, LogisticRegression
from linclass_core.validation import Array

from ...methods import METHODS
from .. import markup
from ..blocks import Block, axis, axis_around, chart, html
from ..context import Context
from ..jobs import Steps
from ..traces import curve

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


def comparison(context: Context) -> list[Block]:
    holds = context.settings.assumption_holds
    errors = 100 * context.slowly(mean_test_errors, holds)
    methods = [METHODS[slug] for slug in RIVALS]
    traces = [
        curve(SIZES, column, method.colour, 2.5, dash=method.dash, legend=method.name)
        for method, column in zip(methods, errors.T, strict=True)
    ]
    features = (2, FEATURES, 100)
    generative, direct = zip(*map(parameter_counts, features), strict=True)
    counts = markup.table(
        ["Parameters", *(f"M = {M}" for M in features)],
        [["Gaussian: 2M + M(M+1)/2 + 1", *generative], ["Logistic: M + 1", *direct]],
    )
    x = axis("training points", 14, 580, log=True, ticks=SIZES)
    return [
        html(
            markup.switch(
                "assumption_holds",
                holds,
                {True: "Gaussian classes", False: "One class has two clusters"},
            )
        ),
        chart(traces, x, axis_around("test error, %", errors)),
        html(
            counts,
            markup.note(f"Not the board's points: {REPEATS} simulations with {FEATURES} features."),
        ),
    ]
