"""A frame of a drag shows the same board as the picture at rest."""

import pytest

from linclass_app.figures.picture import Effort, draw, encode
from linclass_app.fitting import fits
from linclass_app.lessons.lesson import sample, scene
from linclass_app.navigation.site_map import HOME, PAGES
from linclass_app.scene import Basis


@pytest.mark.parametrize("shape", ["separable", "overlapping"])
@pytest.mark.parametrize("method", ["logistic", "probit", "noisy-logistic", "robust-gaussian"])
def test_no_frame_is_false_at_degree_eight(method, shape):
    points, basis = sample(shape, 100), Basis(kind="polynomial", degree=8)
    for step in range(3):
        X = points.X.copy()
        X[0] += 0.1 * step
        moved = scene(points.placed_at(X), method, basis=basis)
        frame = draw(moved, PAGES[HOME].layout, effort=Effort(0, panel=False))
    fits._fits.clear()
    assert encode(frame["boards"]) == encode(draw(moved, PAGES[HOME].layout)["boards"])
