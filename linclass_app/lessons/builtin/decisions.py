from typing import Any

from ...scene import Points, Scene, View
from ..lesson import Lesson, sample, scene


def rare_class(seed: int = 1, size: int = 400, balance: float = 0.95) -> Points:
    return sample("overlapping", size, noise=1.4, balance=balance, seed=seed)


def _opening(points: Points, panel: str, **settings: Any) -> Scene:
    return scene(points, "logistic", view=View.around(points), panel=panel, **settings)


LESSONS = (
    Lesson(
        "rare",
        "Is high accuracy good?",
        "When a class is rare, a rule that never predicts it is nearly always right. Recall is "
        "the share of a class that is found.",
        "Drag the chart's marker up its curve, and watch recall and accuracy.",
        lambda: _opening(rare_class(), "roc"),
        finding="Here about half of the rare class is missed.",
    ),
    Lesson(
        "threshold",
        "What does a threshold move?",
        "A threshold is compared with the score, so moving it is like changing w₀. It "
        "leaves w alone, so the line slides and never turns.",
        "Drag the line. The chart's marker moves, and its curve stays.",
        lambda: _opening(rare_class(size=200, balance=0.8), "precision-recall", cut=-2.0),
    ),
    Lesson(
        "costs",
        "Which threshold is best?",
        "Let $p$ be the probability that a point is positive. Calling it positive risks a "
        r"false positive, at an expected cost of $(1-p)\,c_{FP}$. Calling it negative risks "
        r"a false negative, at $p\,c_{FN}$. Choose the smaller.",
        "Raise the cost of a false negative, and watch the line find more of the positive class.",
        lambda: _opening(
            rare_class(size=600, balance=0.9), "costs", false_negative_cost=5
        ).holding_out(40),
        controls=("false_negative_cost",),
    ),
    Lesson(
        "reject",
        "When is it better not to decide?",
        "Mistakes gather near the boundary, where neither class is sure. Rejecting those points, "
        "say for a person to judge, leaves fewer errors among the rest.",
        "Widen the band of rejected points, and see what share of the points it takes.",
        lambda: _opening(rare_class(size=300, balance=0.5), "reject", reject_below=0.8),
        controls=("reject_below",),
    ),
)
