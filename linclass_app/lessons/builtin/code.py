from ...analysis.code_scenes import SCENES
from ...figures.panels.compare import SWITCH
from ...scene import Points, Scene
from ..exercises import CodeExercise
from ..lesson import Lesson, sample, scene

WELCOME = """\
import numpy as np


def fit(X, t):
    # X has a row for each point, and t is +1 or -1.
    Phi = np.c_[np.ones(len(X)), X]
    return np.linalg.lstsq(Phi, t, rcond=None)[0]
"""
PERCEPTRON = """\
import numpy as np


def fit(X, t):
    Phi = np.c_[np.ones(len(X)), X]  # rows (1, x1, x2)
    w = np.zeros(3)
    for _ in range(100):
        for phi, target in zip(Phi, t):
            # If this point is a mistake,
            # update w and yield it.
            ...
    yield w
"""
DESCENT = """\
import numpy as np


def fit(X, t):
    Phi = np.c_[np.ones(len(X)), X]  # rows (1, x1, x2)
    w = np.zeros(3)
    for _ in range(200):
        # Work out the cross-entropy's gradient.
        gradient = np.zeros(3)
        w = w - 0.01 * gradient
        yield w
"""
FISHER = """\
import numpy as np


def fit(X, t):
    plus, minus = X[t == 1], X[t == -1]
    # Replace this by Fisher's direction.
    w = np.array([1.0, 0.0])
    return [-w @ X.mean(axis=0), *w]
"""


def _against(points: Points, reference: str) -> Scene:
    """The reference is on the board, and stays the one to compare with when the user's leads."""
    return scene(points, reference).with_settings(**{SWITCH: reference})


LESSONS = (
    Lesson(
        "welcome",
        "Can your own code draw the line?",
        "Write a function fit(X, t) that returns the weights [w₀, w₁, w₂], or yields them step "
        "by step. It is fitted again whenever a point moves.",
        "The **Code** tab has least squares to start from, and says how to put it on the board. "
        "Then drag a point, and change the code.",
        lambda: _against(sample("separable", 30, seed=3), "least-squares"),
        code=CodeExercise(starter=WELCOME),
        tabs=("compare",),
    ),
    Lesson(
        "perceptron",
        "Can you write the perceptron?",
        "Start from w = 0 and visit the points in turn, with φ = (1, x₁, x₂). A point is a "
        "mistake when t·wᵀφ ≤ 0, and then w gains η·t·φ.",
        "Yield w after each update, and step through your run.",
        lambda: _against(SCENES["perceptron"][0].points, "perceptron"),
        code=CodeExercise(
            text="Follow the rule until no mistake is left.", starter=PERCEPTRON, check="perceptron"
        ),
        tabs=("compare",),
    ),
    Lesson(
        "gradient-descent",
        "Can you write gradient descent?",
        "With φ = (1, x₁, x₂), logistic regression predicts y = σ(wᵀφ). The cross-entropy's "
        "gradient is Σ (y − c) φ, where c is 1 for the positive class and 0 for the other.",
        "Step against the gradient, and yield w after each step.",
        lambda: _against(SCENES["gradient-descent"][0].points, "logistic"),
        code=CodeExercise(
            text="Descend the cross-entropy, with no penalty, at a rate of your choice.",
            starter=DESCENT,
            check="gradient-descent",
        ),
        tabs=("compare",),
    ),
    Lesson(
        "fisher",
        "Can you find Fisher's direction?",
        "It is the inverse of the within-class scatter times m₊ − m₋, the gap between the class "
        "means. The scatter sums (x − m)(x − m)ᵀ over all points, each about its own class's mean.",
        "Return w, pointing to the positive class. Its length and w₀ are up to you.",
        lambda: _against(SCENES["fisher"][0].points, "fisher"),
        code=CodeExercise(text="Match Fisher's direction.", starter=FISHER, check="fisher"),
        tabs=("compare",),
    ),
)
