from typing import Any

from ...scene import Basis, Model, Scene, View
from ..exercises import ask
from ..lesson import Lesson, sample, scene


def _few(size: int, reach: float = 5, seed: int = 5, **settings: Any) -> Scene:
    points, view = (
        sample("overlapping", size, seed=seed),
        View(x=(-reach, reach), y=(-reach, reach)),
    )
    return scene(points, Model.of("bayesian", alpha=0.1), view=view, **settings)


def _rings() -> Scene:
    points = sample("circles", 200, noise=2.6)
    return scene(
        points,
        Model.of("bayesian", alpha=0.1),
        basis=Basis(kind="polynomial"),
        panel="evidence",
        shading=True,
        drawn_lines=False,
    )


LESSONS = (
    Lesson(
        "laplace",
        "How sure are we of w?",
        "The prior times the likelihood gives a posterior over the weights, which has no "
        "simple formula. The Laplace approximation is a Gaussian with the same peak, and "
        "the same curvature at that peak.",
        "Pick the brush, and paint points of both classes where the two classes meet. The "
        "chart's two shapes come closer.",
        lambda: _few(10),
        finding="With ten points, the true posterior leans towards larger weights.",
        tools=("brush",),
    ),
    Lesson(
        "lines",
        "Which lines fit these points?",
        "Each thin line has weights drawn from the posterior. The lines agree among the "
        "points, and spread apart where there are none.",
        "Raise the number of points from 50 to 500.",
        lambda: _few(50, seed=3),
        question=ask(
            "With ten times the points, the bundle is about…",
            "as wide",
            "a third as wide",
            "a tenth as wide",
            answer=1,
            why="Its width falls like one over the root of their number.",
        ),
        controls=("size",),
    ),
    Lesson(
        "predictive",
        "What do we predict far from the data?",
        "The Bayesian prediction averages over all the likely lines. Far from the points "
        "those lines disagree, so its contours fan out. The dashed contours of the single "
        "best line stay parallel, and too sure of themselves.",
        "Drag the probe along a dashed line, away from the points.",
        lambda: _few(
            30,
            9,
            shading=True,
            mode_contours=True,
            drawn_lines=False,
            panel="prediction",
            probe=(6, -4),
        ),
    ),
    Lesson(
        "evidence",
        "Can the data choose the model?",
        "More weights can always fit the same points better. The evidence averages the "
        "likelihood over the prior, so it also charges for weights that were not needed. It "
        "needs no held-out points.",
        "Slide the degree, and compare the boundary with the chart's peak.",
        _rings,
        finding="Here the evidence picks degree 2, the lowest that can draw a ring.",
        controls=("degree",),
    ),
)
