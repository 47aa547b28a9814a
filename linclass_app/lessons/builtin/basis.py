from ...scene import Basis, Model, Scene, View
from ..lesson import Lesson, sample, scene


def _overfitted(alpha: float) -> Scene:
    points = sample("moons", 300, noise=2.0, seed=3)
    # In these units no power of a coordinate dwarfs the others, so one penalty suits them all.
    points = points.placed_at((points.X / 3).round(3))
    basis = Basis(kind="polynomial", degree=8)
    # Its optimum is unique. Logistic regression has none here, and its error would be the solver's.
    model = Model.of("least-squares", alpha=alpha)
    return scene(
        points,
        model,
        basis=basis,
        view=View(x=(-2, 2), y=(-2, 2)),
        panel="overfitting",
        mistakes=False,
    ).holding_out(80)


LESSONS = (
    Lesson(
        "xor",
        "Can a linear method learn XOR?",
        "Yes, with one more feature. The product x₁x₂ is positive in two opposite corners "
        "and negative in the other two. So among the three features a flat plane separates "
        "the classes, and even the perceptron finds one.",
        "Turn the feature space until you see the plane edge-on. Then switch x₁x₂ off.",
        lambda: scene(sample("xor", 100, seed=2), "perceptron", basis=Basis(kind="terms")),
        controls=("terms",),
    ),
    Lesson(
        "bumps",
        "How do two bumps make a ring?",
        "Each of two Gaussian features, φ₁ and φ₂, says how near a point is to one centre. "
        "A straight line between these two features can be a closed curve on the board.",
        "Drag the two centres, and change their width.",
        lambda: scene(
            sample("circles", 160),
            Model.of("logistic", alpha=0.01),
            basis=Basis(kind="gaussian", centres=((-0.9, 0), (0.9, 0)), width=2),
            shading=True,
        ),
        finding="Here the inner class is near both centres, and the outer class is not.",
        controls=("width",),
    ),
    Lesson(
        "overfitting",
        "Are more features always better?",
        "No. With enough weights, the boundary follows the noise in the training points. It "
        "then fails on the hollow, held-out points, which it never saw.",
        "Slide the degree down and up.",
        lambda: _overfitted(0),
        finding="At degree 8, least squares gets all 60 training points right, yet errs "
        "on 33% of the "
        "others, against 10% at degree 3.",
        controls=("degree",),
    ),
    Lesson(
        "penalty",
        "Can we keep the features without overfitting?",
        "A wriggling boundary needs large weights, and a penalty on ‖w‖² makes large "
        "weights costly.",
        "Try every penalty α. Too much is also bad.",
        lambda: _overfitted(1),
        finding="With α = 1 the same degree 8 errs on 9% of the held-out points.",
        controls=("alpha",),
    ),
)
