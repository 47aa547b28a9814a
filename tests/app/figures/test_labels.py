"""Lines and labels stay apart and readable."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist, pdist

from linclass_app.figures.callouts import ROOM, label_places
from linclass_app.figures.geometry import Window
from linclass_app.lessons.lesson import scene
from tests.scenes import (
    experiment,
    finished_picture,
    fits_of,
    layer,
    lesson,
)


def test_coinciding_lines_take_turns_and_stay_in_place():
    example, _ = lesson("outliers", "parallel")
    traces = layer(finished_picture("outliers", example), "boundaries")
    drawn = np.array([np.isfinite(trace["x"]) for trace in traces])
    assert (drawn.mean(axis=1) > 0.25).all() and drawn.sum(axis=0).mean() < 1.05
    for fit, trace, shown in zip(fits_of(example), traces, drawn, strict=True):
        assert_allclose(fit.scores(np.c_[trace["x"], trace["y"]][shown]), 0, atol=1e-9)


@pytest.mark.parametrize("centre", [(0.5, 0.5), (0.5, 0.97), (0.03, 0.5)])
@pytest.mark.parametrize("spread", [0, 0.01, 0.03])
def test_labels_of_a_cluster_stay_apart_and_in_view(centre, spread):
    points = centre + np.random.RandomState(0).uniform(-spread, spread, (5, 2))
    places = label_places(points, Window(0, 1, 0, 1))
    assert min(pdist(places).min(), cdist(places, points).min()) >= ROOM
    assert ((places > 0) & (places < 1)).all()


@pytest.mark.parametrize("centre", [(x, y) for x in (-9, -4, 2, 5, 9) for y in (-4, -1, 3)])
def test_an_angle_is_written_clear_of_its_line(centre):
    example = scene(experiment(10, centre), "least-squares")
    _, label = layer(finished_picture("outliers", example), "angles")
    vertical, horizontal = label["textposition"].split()
    # The words are about a twentieth of the board wide, and a fortieth high.
    across = {"left": (-0.5, -0.05), "right": (0.05, 0.5)}[horizontal]
    up = {"bottom": (-0.25, 0), "middle": (-0.125, 0.125), "top": (0, 0.25)}[vertical]
    corners = np.c_[label["x"], label["y"]] + [(x, y) for x in across for y in up]
    assert len(set(fits_of(example)[0].predict(corners))) == 1
