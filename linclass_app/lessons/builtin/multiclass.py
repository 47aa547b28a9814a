from ...scene import Model, Scene
from ..lesson import Lesson, sample, scene


def _three(strategy: str, panel: str = "") -> Scene:
    start = scene(sample("blobs", 90, blobs=3, noise=0.8), "least-squares", strategy=strategy)
    return start.with_settings(probe=(-2.4, -4.3), second_probe=(1.6, -1.4), panel=panel)


def _duels() -> Scene:
    points = sample("blobs", 90, blobs=3, noise=0.9, seed=2)
    # Classes of different slant give duels that do not meet in one point.
    from_mean = points.X - [points.X[points.labels == k].mean(axis=0) for k in points.labels]
    outward = (points.X - from_mean) / 3
    slant = outward * 0.55 + outward[:, ::-1] * [-0.85, 0.85]
    X = (points.X - 0.6 * from_mean + slant * from_mean[:, :1] * 1.1).round(2)
    return scene(
        points.placed_at(X),
        "fisher",
        strategy="all-duels",
        probe=(-4.4, -1),
        second_probe=(-3, -4.4),
    )


LESSONS = (
    Lesson(
        "rest",
        "Can two-class rules handle three?",
        "Train one classifier for each class against the rest. A place can then be claimed "
        "by two classes, or by none. With $K$ classes and only $K - 1$ classifiers, the "
        "last class gets the unclaimed places, but two classes can still claim one place.",
        "Under **Strategies**, pick the one with K − 1 classifiers.",
        lambda: _three("rest"),
    ),
    Lesson(
        "duels",
        "Do duels do better?",
        "Train one classifier for each pair of classes, which we call a duel. There are "
        "$K(K - 1)/2$ duels. Where each class wins one duel and loses one, no class wins "
        "all its duels, and a vote is tied.",
        "Drag points to grow and shrink the triangle.",
        _duels,
        finding="Here that happens in the hatched triangle.",
    ),
    Lesson(
        "pairwise",
        "When do duels beat one against the rest?",
        "Duels win when a line separates any two classes, but no line separates one class "
        "from all the others together.",
        "Switch to one against the rest and watch the middle class.",
        lambda: scene(
            sample("row", 90, noise=0.8),
            Model.of("logistic", alpha=0.1),
            strategy="all-duels",
            probe=(-1.6, 3.4),
            second_probe=(1.2, -3.4),
        ),
        finding="Here no line cuts off the middle class, yet the duels get every point right.",
        controls=("strategy",),
    ),
    Lesson(
        "argmax",
        "How do we get rid of the gaps?",
        "Give each class a linear score and take the highest. Every place then has one owner, and "
        "each region is convex: a score that leads at both ends of a segment leads all along it.",
        "Try to place the handles P and Q in one region so that the segment between them "
        "leaves it.",
        lambda: _three("argmax", panel="convexity"),
    ),
    Lesson(
        "zero-lines",
        "Is a boundary where a score is zero?",
        "Not with K scores. Each class has a dotted line on which its own score $g_i$ is "
        "zero, but a boundary is where two scores tie. Where two dotted lines cross, both "
        "scores are zero, so they tie there too.",
        "Drag points. Each crossing stays on a boundary, or on its thin continuation.",
        lambda: _three("argmax").with_settings(zero_lines=True),
        controls=("zero_lines",),
    ),
)
