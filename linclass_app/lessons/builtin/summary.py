from ...scene import Scene, View
from ..lesson import Lesson, sample, scene


def _all_methods() -> Scene:
    """Both features are positive, so that they can pass for waiting times too."""
    points = sample("overlapping", 60, seed=2)
    return scene(
        points.placed_at((points.X * (-1, 1) + 5).round(2)),
        *("least-squares", "perceptron", "gaussian", "logistic"),
        view=View(x=(-3, 10), y=(0, 10)),
        mistakes=False,
    )


LESSONS = (
    Lesson(
        "all",
        "So which method?",
        "On two round clouds, the methods nearly agree. Their lines differ where their "
        "assumptions fail.",
        "Drag one point far away, and see which lines go with it. Press a method's name in "
        "the table to add its line.",
        _all_methods,
    ),
)
