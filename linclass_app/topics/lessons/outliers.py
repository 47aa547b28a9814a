from typing import Any

import numpy as np

from ...scene import Points, Role, Scene, View
from ..exercises import ask
from ..lesson import Lesson, scene

# A draw whose rotations are close to the medians over many.
SEED = 18
COVARIANCE = [[1, 0.6], [0.6, 1]]


def experiment(count: int, centre: tuple[float, float], seed: int = SEED) -> Points:
    """Forty points a class, and ``count`` outliers of class B."""
    random, labels = np.random.RandomState(seed), np.repeat([0, 1], 40)
    X = (
        np.outer(2 * labels - 1, [0.6, -0.6])
        + random.randn(80, 2) @ np.linalg.cholesky(COVARIANCE).T
    )
    far = centre + 0.5 * random.randn(count, 2)
    return Points.of(X.round(2), labels).plus(far.round(2), 1, Role.OUTLIER)


def too_correct(*methods: str, ellipses: bool = False, **settings: Any) -> Scene:
    points, view = experiment(10, (9, -1)), View(x=(-3.6, 10.8), y=(-5, 5))
    return scene(points, *methods, view=view, mistakes=False, ellipses=ellipses, **settings)


def _mislabelled(*methods: str, **settings: Any) -> Scene:
    view = View(x=(-10.8, 3.6), y=(-5, 5))
    return scene(
        experiment(5, (-9, 1)), *methods, view=view, mistakes=False, ellipses=False, **settings
    )


LESSONS = (
    Lesson(
        "too-correct",
        "Can a point be too correct?",
        "Least squares wants every score to be ±1, so it turns the line to bring down the "
        "scores of points far out on their own side. Logistic regression is content with them.",
        "Drag the cluster about. Loss shows why it pulls; Influence, which point matters most; "
        "Sweep, how the damage grows.",
        lambda: too_correct("least-squares", "logistic"),
        finding="These ten turn the first 27° and the second 0°.",
    ),
    Lesson(
        "wrong-labels",
        "So is logistic regression robust?",
        "Not to wrong labels. Far on the wrong side its loss grows without limit, and so does "
        "the hinge of the SVM.",
        "Switch on the damage map to see where a single point would do most harm.",
        lambda: _mislabelled("least-squares", "logistic", "svm", focus="logistic", panel="losses"),
        finding="These five points turn it 45°, as much as least squares, and the SVM 30°.",
        controls=("damage_map",),
    ),
    Lesson(
        "covariance",
        "Why does the Gaussian model turn?",
        "Outliers drag their class's mean and inflate the shared covariance. Both ellipses "
        "stretch, even that of a class with no outliers, and the line turns with them.",
        "Switch the outliers off and on.",
        lambda: too_correct("gaussian", ellipses=True),
        finding="Here the variance along x₁ grows about six times.",
        controls=("outliers_on",),
    ),
    Lesson(
        "parallel",
        "Why do these three turn together?",
        "With two classes and no penalty, least squares, Fisher and the shared Gaussian all "
        r"have $\mathbf{w} \propto S_W^{-1}(\mathbf{m}_+ - \mathbf{m}_-)$. They can differ in "
        "offset.",
        "Drag the cluster anywhere, and watch the three rotations.",
        lambda: too_correct("least-squares", "fisher", "gaussian"),
        question=ask(
            "Put the cluster on the wrong side. The three lines…",
            "stay parallel",
            "fan out",
            answer=0,
            why="The formula for w holds for any points.",
        ),
    ),
    Lesson(
        "cure",
        "Is there a cure?",
        "Admit that a share ε of labels is wrong: p = ε + (1 − 2ε)·σ(a). The loss then levels "
        "off at −ln ε, so a hopeless point stops pulling. The price is an error with several "
        "minima.",
        "Drag the cluster towards the others until the model starts to believe it.",
        lambda: _mislabelled("noisy-logistic", "logistic", panel="sweep"),
        finding="Here the line turns less than 1°.",
    ),
)
