from ...scene import Model
from ..exercises import ask
from ..lesson import Lesson, sample, scene
from .outliers import in_the_lab

LESSONS = (
    Lesson(
        "targets",
        "Can regression classify?",
        "Give each class a target: 1 at its own points, 0 at all others. Fit one plane to each by "
        "least squares, and pick the highest. One pseudo-inverse solves it, with no iteration.",
        "Turn the plane, and drag a point to watch its residual, the gap between the plane "
        "and its target. The tab **Solution** has the numbers.",
        lambda: scene(sample("blobs", 45, blobs=3), "least-squares", switches={"planes.plane": 0}),
        tabs=("solution",),
    ),
    Lesson(
        "codings",
        "How is a class a number?",
        "A method needs a target t for each point. There are three usual ways to write one, and "
        "each makes some formula simple.",
        "Drag the ring to a point of the other class. Then add a class with +, and click to "
        "give it a point.",
        lambda: scene(sample("overlapping", 20), "least-squares", panel="codings", mistakes=False),
        tools=("class",),
    ),
    Lesson(
        "overshoot",
        "Are the outputs probabilities?",
        "The outputs always sum to 1, but a tilted plane cannot stay between 0 and 1. In "
        "the hatched area some output is negative, which no probability can be.",
        "Turn the planes until you see them from the side.",
        lambda: scene(sample("blobs", 45, blobs=3), "least-squares", overshoot=True),
        finding="Here many of the points themselves lie in that area.",
    ),
    Lesson(
        "masking",
        "Where did the middle class go?",
        "Along a row of three classes, the middle class's targets are low, high, low. The "
        "best plane for such targets is nearly level, so it is seldom the highest of the "
        "three. Such a class is said to be masked.",
        "Pick the eraser, and erase the class at the top right.",
        lambda: scene(
            sample("row", 150),
            "least-squares",
            Model.of("logistic", alpha=0.1),
            side_by_side=True,
            panel="masking",
            probe=(-4.4, -3.6),
            second_probe=(4.4, 3.6),
            mistakes=False,
        ),
        finding="Least squares recovers only 9 of its 50 points. Logistic regression recovers all "
        "50.",
        question=ask(
            "Erase an outer class. The middle one…",
            "stays masked",
            "gets its points back",
            answer=1,
            why="With two classes, no target is low, high, low.",
        ),
    ),
    Lesson(
        "far-points",
        "What do far points do?",
        "A point far out on its own side overshoots its target of 1, and least squares "
        "punishes that like any other miss. The plane tilts towards the target, and the "
        "line turns.",
        "Drag the far cluster towards the other points, and watch the line turn back.",
        lambda: in_the_lab("least-squares", switches={"planes.plane": 1}),
    ),
)
