from typing import Any

from ...scene import Model, Points, Scene, View
from ..exercises import ask
from ..lesson import Lesson, sample, scene


def _placed(*rivals: str, **settings: Any) -> Scene:
    line = Model.of("by-hand", w0=-4, w1=1.6, w2=1.2)
    return scene(
        sample("overlapping", 40, seed=4),
        line,
        *rivals,
        probe=(4.0, 2.4),
        pivot=(0.25, 3.0),
        **settings,
    )


def _contest() -> Scene:
    line = Model.of("by-hand", w0=0, w1=2, w2=0)
    return scene(
        sample("correlated", 60, noise=1.6, seed=2),
        line,
        "logistic",
        probe=(4.5, -5),
        pivot=(0, -2.5),
    )


def _units() -> Scene:
    raw = sample("correlated", 120)
    X = (raw.X @ [[0.7, 0.3], [-0.7, 0.3]]) * [100, 0.01]
    points = Points.of(X, raw.labels, axis_names=("x₁, in small units", "x₂, in large units"))
    return scene(
        points, Model.of("fisher"), view=View.around(points), panel="importance", mistakes=False
    )


LESSONS = (
    Lesson(
        "normal",
        "What do w and w₀ mean?",
        "A linear classifier gives each point a score, y = w₁x₁ + w₂x₂ + w₀, and its line is where "
        "the score is zero. The weights w₁ and w₂ make an arrow **w**, at right angles to the "
        "line. The line's distance from the origin is −w₀ divided by that arrow's length, ‖w‖.",
        "Double w₁ and w₂, and then w₀ too. Or drag the tip of w.",
        lambda: _placed(mistakes=False),
        finding="Here that distance is 4/2 = 2.",
        controls=("w0", "w1", "w2"),
        question=ask(
            "Double w₁ and w₂, but not w₀. The line…",
            "stays",
            "turns",
            "slides towards the origin",
            answer=2,
            why="Its direction stays, and its distance is halved.",
        ),
    ),
    Lesson(
        "activation",
        "Does an activation bend the line?",
        "An activation, such as a step or a sigmoid, bends the score into an output. Places "
        "with the same score still get the same output, so the boundary stays straight, "
        "and stays where it was.",
        "Switch between Identity, Step and Sigmoid, and watch the line.",
        lambda: _placed(mistakes=False, panel="activation"),
    ),
    Lesson(
        "contest",
        "Can you beat the machine?",
        "Logistic regression does not count mistakes. It minimises a smooth stand-in for "
        "them, the cross-entropy. So a line that you place by hand can make fewer mistakes "
        "on these points.",
        "Move and turn your line until it makes fewer mistakes than the fitted one.",
        _contest,
    ),
    Lesson(
        "units",
        "Is a big weight an important one?",
        "Not always. A weight also makes up for its feature's unit, so weights can be compared "
        "only when the features share a scale.",
        "Press Standardise. The picture stays, and the larger weight becomes the smaller.",
        _units,
        finding="Here |w₂| is far larger than |w₁|, yet x₁ does nearly all the separating.",
        controls=("standardise",),
    ),
)
