from ...scene import Model, Points, Scene
from ..exercises import ask
from ..lesson import Lesson, sample, scene

# Whole numbers, so that every update can be checked by hand.
BY_HAND = Points.of(
    [[-1, 1], [-4, 0], [1, 1], [1, 2], [0, -1], [-2, 1], [3, -4], [1, 3], [-3, 0], [0, 1]],
    [0, 0, 1, 1, 1, 0, 1, 0, 0, 1],
)
THROUGH_ORIGIN = Points.of(
    [[0, 2], [-2, -1], [-1, -2], [-2, -4], [3, 1], [-4, -1], [-1, 3], [-2, -3]],
    [0, 0, 1, 1, 1, 0, 0, 1],
)


def _flipped_label() -> Scene:
    points = sample("separable", 30, seed=3)
    labels = points.labels.copy()
    labels[-1] = 1 - labels[-1]
    return scene(points.but(labels=labels), Model.of("perceptron", epochs=10, pocket=True))


LESSONS = (
    Lesson(
        "convergence",
        "How does a perceptron learn?",
        "The perceptron visits the points in turn. At each mistake it adds η·t·x to the "
        "weights w, where η is the step size, and t is +1 or −1 by the point's class. Each "
        "x starts with a 1, so that w₀ learns too. If some line separates the classes, the "
        "updates always end.",
        "Press Play. Then go one step at a time, and check an update by hand.",
        lambda: scene(BY_HAND, "perceptron"),
    ),
    Lesson(
        "weight-space",
        "Where is w heading?",
        "Without a bias, the weights are one arrow w, which is a point in the chart. Each "
        "point on the board allows w only half of the chart, and together they leave a "
        "wedge. Every update steps straight towards a half that w had missed.",
        "Press Play, and watch w reach the wedge. Then drag a point until the wedge closes.",
        lambda: scene(THROUGH_ORIGIN, Model.of("perceptron", bias=False), panel="weight-space"),
    ),
    Lesson(
        "many-solutions",
        "Which line does it find?",
        "The perceptron stops at any line that makes no mistake, so its answer depends on "
        "the start and on the order of the points. Of all such lines, the support vector "
        "machine picks the one that keeps farthest from both classes.",
        "Set the order to Shuffled, and see the perceptron find another line.",
        lambda: scene(
            sample("separable", 30, seed=3), "perceptron", fan=True, widest_margin=True, panel="fit"
        ),
        controls=("order",),
    ),
    Lesson(
        "pocket",
        "What does one wrong label do?",
        "If one wrong label leaves no perfect line, the updates never settle, and the last "
        "weights are a matter of luck. The pocket keeps the best weights seen so far.",
        "Switch the pocket off and on, and compare the two lines.",
        _flipped_label,
        finding="Here the pocket's weights get only the flipped point wrong.",
        controls=("pocket",),
        question=ask(
            "Would more passes let it settle?",
            "Yes",
            "No",
            answer=1,
            why="It stops only after a pass with no mistake, and there can be none.",
        ),
    ),
    Lesson(
        "xor",
        "Can it learn XOR?",
        "No line separates one pair of opposite corners from the other pair. The weights go "
        "round in a cycle for ever, so more passes cannot help. New features can, as the "
        "page Basis functions shows.",
        "Press Play. Then drag a corner until a line separates the classes.",
        lambda: scene(
            Points.of([[2, 2], [-2, 2], [-2, -2], [2, -2]], [0, 1, 0, 1]),
            Model.of("perceptron", epochs=10, w1=1, w2=0.5),
        ),
    ),
)
