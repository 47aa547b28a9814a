from typing import Any

from ...datasets import digits
from ...scene import Model, Scene, View
from ..lesson import Lesson, scene

A_TWO = (
    (0.3, 0.3),
    (0.36, 0.18),
    (0.5, 0.13),
    (0.63, 0.19),
    (0.66, 0.33),
    (0.57, 0.52),
    (0.42, 0.71),
    (0.3, 0.85),
    (0.5, 0.84),
    (0.74, 0.85),
)


def _digits(panel: str, **settings: Any) -> Scene:
    points = digits.projection()
    model = Model.of("logistic", alpha=0.1)
    return scene(points, model, view=View.around(points), panel=panel, mistakes=False, **settings)


LESSONS = (
    Lesson(
        "draw",
        "Can straight cuts read handwriting?",
        "An 8 × 8 image is a point in 64 dimensions, and ten linear scores divide that space. The "
        "board shows all 1,797 images from the two directions that Fisher's criterion rates best.",
        "Wipe the pad and draw a digit.",
        lambda: _digits("draw", strokes=(A_TWO,)),
    ),
    Lesson(
        "vector",
        "How is an image a point?",
        "Read the pixels row by row to get a vector x of 64 numbers. Its label becomes a 1-of-K "
        "target t: ten numbers, all zero but one.",
        "Drag the ring over the board to look at other images.",
        lambda: _digits("digit", digit=3),
    ),
    Lesson(
        "weights",
        "What has it learned?",
        "Each digit has one weight for each pixel, so its weights are an image too.",
        "Switch the classifier to nearest mean, whose images are smooth, and then to least "
        "squares.",
        lambda: _digits("digit-weights"),
        finding="The image of the 0 is blue in the middle, since ink there speaks against a 0.",
        controls=("method",),
    ),
    Lesson(
        "accuracy",
        "Which method reads best?",
        "Classes that overlap on the board can lie apart in the other 62 directions.",
        "Open the tab **Confusion** to see which digits get mixed up. Then send the points "
        "to the Playground.",
        lambda: _digits("accuracy"),
        finding="With all 64 pixels, softmax reads over 95% of the held-out images. On the "
        "board's two "
        "directions alone it manages under 75%.",
        controls=("send-home",),
        tabs=("digit-confusion",),
    ),
)
