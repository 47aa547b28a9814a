"""The points on which each code exercise is checked. Each set exposes some usual error."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..scene import Points


class Case(NamedTuple):
    name: str
    points: Points


def _clouds(
    seed: int, sizes: tuple[int, int], means: list[list[float]], *shapes: ArrayLike
) -> Points:
    """Two Gaussian clouds in a shuffled order. A shape maps a round cloud to a class's own."""
    random = np.random.RandomState(seed)
    labels = random.permutation(np.repeat([0, 1], sizes))
    maps = np.array([shapes[0], shapes[-1]], float)[labels]
    X = np.array(means)[labels] + np.einsum("ni,nij->nj", random.randn(len(labels), 2), maps)
    return Points.of(X.round(2), labels)


ROUND, TILTED, UPRIGHT = np.eye(2), [[1.3, 1.0], [-0.3, 0.4]], [[0.4, 0.0], [0.0, 1.5]]

# On the perceptron's, no score is zero after the start, so rounding decides nothing at any rate.
SCENES: dict[str, tuple[Case, ...]] = {
    "perceptron": (
        Case(
            "A positive point first",
            Points.of([[3, -2], [2, 1], [2, -1], [-3, 0], [-2, 1], [1, -2]], [1, 1, 1, 0, 0, 0]),
        ),
        Case(
            "A negative point first",
            Points.of([[-1, 2], [2, 2], [2, -2], [2, -1], [-3, 1], [1, -3]], [0, 1, 1, 1, 0, 0]),
        ),
        Case(
            "Away from the origin",
            Points.of(
                [[3, 4], [0, 1], [3, 0], [3, 3], [2, 1], [4, 0], [4, 3]], [1, 0, 0, 1, 0, 0, 1]
            ),
        ),
        Case(
            "A narrow gap",
            Points.of(
                [[2, -1], [0, 4], [-2, 2], [4, 4], [-4, 4], [3, -3], [2, -4], [-4, 0], [4, -3]],
                [1, 1, 0, 1, 0, 1, 0, 0, 1],
            ),
        ),
    ),
    "gradient-descent": (
        Case("Overlapping classes", _clouds(1, (20, 20), [[-1, -0.5], [1, 0.5]], 1.2 * ROUND)),
        Case("Away from the origin", _clouds(2, (20, 20), [[0.0, 0.2], [1.6, 1.2]], ROUND)),
        Case("Unequal classes", _clouds(3, (32, 8), [[0.5, -0.5], [-0.7, 0.7]], ROUND)),
        # The first point and the last both matter, and the far ones pull least squares round.
        Case(
            "A few points, two far off",
            Points.of(
                np.c_[
                    [1, -1, 1, -1.5, 4, 0.5, -0.5, 1.5, -2, 4.5, 0, -1],
                    [1.5, 0, -0.5, 1, -3, 0.5, -1, 1, -0.5, -2, 1, -1.5],
                ],
                [0, 0, 1, 0, 1, 1, 0, 1, 0, 1, 0, 1],
            ),
        ),
    ),
    "fisher": (
        Case("Tilted classes", _clouds(1, (30, 30), [[-1.2, 0], [1.2, 0]], TILTED)),
        Case("Away from the origin", _clouds(2, (30, 30), [[2, 0], [1.5, 2]], TILTED)),
        Case("Unequal classes", _clouds(3, (48, 12), [[1, 0], [-2, 1]], TILTED, UPRIGHT)),
    ),
}
# The method that each check holds the code against.
REFERENCES = {"perceptron": "perceptron", "gradient-descent": "logistic", "fisher": "fisher"}


def cases_for(reference: str) -> dict[str, Case]:
    """The scenes that are checked against this method, by keys such as "fisher/0"."""
    checks = (check for check, method in REFERENCES.items() if method == reference)
    return {f"{check}/{n}": case for check in checks for n, case in enumerate(SCENES[check])}
