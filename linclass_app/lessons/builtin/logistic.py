from ...scene import Model, Points
from ..exercises import ask
from ..lesson import Lesson, sample, scene


def _off_centre() -> Points:
    """Away from the origin the error's valley is long and narrow, which slows a gradient."""
    points = sample("correlated", 60, noise=1.7)
    return points.placed_at((0.65 * points.X + (1.2, -1)).round(2))


LESSONS = (
    Lesson(
        "probability",
        "How does a line give a probability?",
        r"The score $a = \mathbf{w}^\top\mathbf{x} + w_0$ grows with the distance from the line. "
        r"Read as log-odds, it gives $p = \sigma(a)$, which is one half on the line.",
        "Drag the probe across the line. Then scale the weights, and move the threshold.",
        lambda: scene(
            sample("overlapping", 100, noise=1.3), "logistic", shading=True, probe=(-1.6, 3)
        ),
        controls=("sharpness", "threshold"),
        question=ask(
            "Scale w and w₀ by 4. What changes?",
            "The line",
            "The probabilities",
            "Both",
            answer=1,
            why="The cliff sharpens, and a = 0 stays where it is.",
        ),
    ),
    Lesson(
        "surface",
        "What does the posterior look like?",
        "The posterior is the probability of a class at a place. Over the plane it is a "
        "ramp from 0 to 1, which is level along the boundary and steepest across it.",
        "Turn the surface. Then drag a point on the small board, and watch the surface follow.",
        lambda: scene(
            sample("overlapping", 40, noise=1.5),
            "logistic",
            shading=True,
            panel="surface",
            panel_leads=True,
            mistakes=False,
        ),
    ),
    Lesson(
        "irls",
        "How are the weights found?",
        "Newton's method lowers the cross-entropy by one weighted least-squares fit after "
        "another, which is called IRLS. In those fits, a point that the model is sure of "
        "gets almost no weight.",
        "Step forward, and watch the gradient vanish and the far points shrink.",
        lambda: scene(
            sample("overlapping", 40, noise=1.5), "logistic", panel="formulas", mistakes=False
        ),
    ),
    Lesson(
        "race",
        "Which solver gets there first?",
        "Three solvers descend the same convex error. IRLS uses its curvature. Gradient "
        "descent and SGD follow only its slope.",
        "Press Play, and look at the tab **Weights** too. Then raise the learning rate "
        "until gradient descent no longer settles.",
        lambda: scene(
            _off_centre(), "logistic", race=True, race_rate=0.1, panel="race", mistakes=False
        ),
        finding="Here IRLS needs under 10 passes, and the other two have not arrived after 60.",
        controls=("race_rate",),
        tabs=("loss-contours",),
    ),
    Lesson(
        "separable",
        "What if a line gets everything right?",
        "Then doubling w and w₀ always lowers the error, so no finite weights are best, and "
        "the posterior turns into a step. A penalty on ‖w‖² makes finite weights best "
        "again, and brings back some doubt near the line.",
        "Raise the penalty α from 0, and watch the step soften.",
        lambda: scene(sample("separable", 40), "logistic", shading=True, panel="surface"),
        controls=("alpha",),
    ),
    Lesson(
        "softmax",
        "And with more classes?",
        "Each class gets its own linear score. Softmax raises e to each and divides by the sum, so "
        "the probabilities add up to 1. The boundaries, where two scores tie, are still straight.",
        "Drag the probe to where the three regions meet. In the tab **3D**, compare Scores "
        "with Posterior.",
        lambda: scene(
            sample("blobs", 120, blobs=3, noise=1.5),
            Model.of("logistic", alpha=1),
            shading=True,
            probe=(0.6, 0.9),
        ),
        tabs=("surface",),
    ),
    Lesson(
        "reference",
        "Are softmax's weights unique?",
        "No. Subtract one class's weights from those of every class, and all the scores "
        "fall by the same amount, which cancels in softmax. That class then scores 0 "
        "everywhere, and is called the reference.",
        "Pick each class as the reference. The weights change, and the probabilities do not.",
        lambda: scene(
            sample("blobs", 120, blobs=3, noise=2),
            "logistic",
            shading=True,
            probe=(0.6, 0.9),
            switches={"probe.reference": 2},
        ),
    ),
)
