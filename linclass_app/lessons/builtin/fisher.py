import numpy as np

from ...analysis.projection import degrees_of
from ...scene import Points, Scene, View
from ..lesson import Lesson, sample, scene

VIEW = View(x=(-6.2, 6.2), y=(-6.2, 6.2))


def _slanted(along_means: bool, panel: str = "") -> Scene:
    points = sample("correlated", 160, noise=0.9, seed=9)
    first, second = (points.X[points.labels == k].mean(axis=0) for k in (0, 1))
    angle = degrees_of(second - first) if along_means else None
    return scene(points, "fisher", view=VIEW, angle=angle, panel=panel)


def _round_clouds() -> Scene:
    """Each class's scatter is made exactly the same in every direction."""
    random, clouds = np.random.RandomState(1), []
    for mean in ((-1.5, -0.8), (1.5, 0.8)):
        noise = random.randn(60, 2)
        clouds.append(np.linalg.qr(noise - noise.mean(axis=0))[0] * 6.5 + mean)
    return scene(Points.of(np.vstack(clouds).round(3), np.repeat([0, 1], 60)), "fisher", view=VIEW)


LESSONS = (
    Lesson(
        "means",
        "Which direction keeps classes apart?",
        "Projecting onto a direction w leaves one number for each point. The direction from "
        "one class's mean to the other's keeps the projected means farthest apart, but the "
        "clouds may be wide in that direction too.",
        "Drag the tip of w round, and find where the histograms no longer overlap.",
        lambda: _slanted(along_means=True),
        finding="Here the clouds are wide that way, so the two histograms overlap.",
    ),
    Lesson(
        "optimum",
        "What does Fisher maximise?",
        "Fisher's criterion J(w) is the squared gap between the projected means, divided by "
        r"the scatter within the classes. It is highest at $\mathbf{w} \propto "
        r"S_W^{-1}(\mathbf{m}_+ - \mathbf{m}_-)$, for that scatter $S_W$ and the two classes' "
        "means m.",
        "Drag points and watch $S_W$ and w follow.",
        lambda: _slanted(along_means=False, panel="scatter"),
        finding="Here Fisher's direction makes no mistakes.",
    ),
    Lesson(
        "isotropic",
        "When are the means enough?",
        "When the clouds are round, the scatter $S_W$ is the same in every direction, so it "
        "turns nothing. Fisher's direction then runs from one mean to the other.",
        "Pick the brush, and draw a slanted streak of points. The chart's two markers move apart.",
        _round_clouds,
        finding="These clouds are round, so the chart's markers for the two directions coincide.",
        tools=("brush",),
    ),
)
