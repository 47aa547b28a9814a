from typing import Any

import numpy as np

from ..scene import Points, Role, Scene, View
from .model import Step, scene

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


STEPS = (
    Step(
        "too-correct",
        "Can a point be too correct?",
        "The ten outlined points are far out on their own side. Least squares wants every score to "
        "be ±1, so it turns 27° to bring theirs down. Logistic regression is content, and "
        "turns 0°.",
        "Drag the cluster about. Loss shows why it pulls; Influence, which point matters most; "
        "Sweep, how the damage grows.",
        lambda: too_correct("least-squares", "logistic"),
    ),
    Step(
        "wrong-labels",
        "So is logistic regression robust?",
        "Not to wrong labels. Five points far on the wrong side turn it 45°, as much as least "
        "squares. Its loss grows without limit there, and so does the hinge of the SVM, which "
        "turns 30°.",
        "Switch on the damage map to see where a single point would do most harm.",
        lambda: _mislabelled("least-squares", "logistic", "svm", focus="logistic", panel="losses"),
    ),
    Step(
        "covariance",
        "Why does the Gaussian model turn?",
        "The outliers drag their class's mean, and make the shared variance along x₁ about six "
        "times as large. Both ellipses stretch, even that of the class with no outliers, and the "
        "line turns with them.",
        "Switch the outliers off and on.",
        lambda: too_correct("gaussian", ellipses=True),
    ),
    Step(
        "parallel",
        "Why do these three turn together?",
        "With two classes, least squares, Fisher and the shared Gaussian all have "
        "w ∝ S_W⁻¹(m₂ − m₁). So their lines are parallel whatever the outliers do, and can differ "
        "only in offset.",
        "Drag the cluster anywhere: the three rotations stay equal.",
        lambda: too_correct("least-squares", "fisher", "gaussian"),
    ),
    Step(
        "cure",
        "Is there a cure?",
        "Admit that a share ε of labels is wrong: p = ε + (1 − 2ε)·σ(a). The loss then levels off "
        "at −ln ε, so a hopeless point stops pulling, and the line turns less than 1°. The price "
        "is an error with several minima.",
        "Drag the cluster towards the others until the model starts to believe it.",
        lambda: _mislabelled("noisy-logistic", "logistic", panel="sweep"),
    ),
)
