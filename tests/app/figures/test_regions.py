"""Decision regions, also those that are hard to see."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression as Oracle

from linclass_app.figures.geometry import Window
from linclass_app.figures.readout import readout
from linclass_app.figures.traces import pixels_of
from linclass_app.lessons.lesson import sample, scene
from linclass_app.scene import Points
from tests.scenes import (
    covers,
    finished_picture,
    fits_of,
    layer,
    lesson,
    notes,
    panel_text,
    polygons,
)


@pytest.mark.parametrize("spreads", [(0.002, 0.002), (0.01, 0.005), (1.5, 0.001)])
@pytest.mark.parametrize("others", [1, 2])
def test_a_tight_class_gets_its_region(spreads, others):
    random, turn = np.random.RandomState(0), np.array([[0.8, 0.6], [-0.6, 0.8]])
    tight = random.randn(15, 2) * spreads @ turn + (0.31, 0.47)
    wide = Points.of(3 * random.randn(40, 2), np.arange(40) % others)
    work = scene(wide.plus(tight, others), "gaussian-separate")
    region = polygons(layer(finished_picture("playground", work), "regions")[-1])
    near = np.r_[tight, 5 * random.randn(400, 2) * spreads @ turn + (0.31, 0.47)]
    near = near[(np.abs(near) < 5).all(axis=1)]
    claimed = fits_of(work)[0].estimator.predict(near) == others
    assert claimed[:15].all() and np.mean(covers(region, near) == claimed) > 0.95


def test_a_region_that_its_markers_hide_is_announced():
    random = np.random.RandomState(0)
    points = Points.of(3 * random.randn(20, 2), [0] * 20).plus(0.01 * random.randn(9, 2), 1)
    assert "zoom in" in notes("playground", scene(points, "gaussian-separate"))


def test_hovering_and_the_summary_follow_the_strategy_on_the_board():
    work = lesson("multiclass", "rest")[0]
    assert "unclaimed" in readout(work, (0, 0)) and "score" not in readout(work, (0, 0))
    assert "winner" in readout(work.with_settings(strategy="all-duels"), (0, 0))
    middle = lesson("multiclass", "pairwise")[0].with_settings(strategy="rest")
    missed = re.search(r"against the rest (\d+)", panel_text("multiclass", middle))[1]
    assert f"misclassifies {missed}." in finished_picture("multiclass", middle)["summary"]


def test_each_zero_line_is_where_its_own_score_vanishes():
    work = lesson("multiclass", "zero-lines")[0]
    lines = [t for t in layer(finished_picture("multiclass", work), "zero-lines") if "legend" in t]
    ties, *lines = lines
    assert len(lines) == 3 and ties["legend"] == "two scores tie"
    for k, trace in enumerate(lines):
        assert_allclose(fits_of(work)[0].scores(np.c_[trace["x"], trace["y"]])[k], 0, atol=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_the_shading_of_a_straight_boundary_is_scikit_learns_posterior(seed):
    points = sample("overlapping", 80, noise=2, seed=seed)
    points = points.placed_at(points.X * [(-1) ** seed, (-1) ** (seed // 2)])
    work = scene(points, "logistic", shading=True)
    (trace,) = layer(finished_picture("playground", work), "shading")
    rgba = pixels_of(trace)[::-1].reshape(-1, 4)
    oracle = Oracle(C=np.inf, tol=1e-10).fit(points.X, points.labels)
    p = oracle.predict_proba(Window(*trace["box"]).cells(96)[2])[:, 1]
    assert_allclose(rgba[:, 3], 66 * abs(2 * p - 1), atol=2)
    is_clear = abs(p - 0.5) > 0.02
    assert ((rgba[:, 0] > rgba[:, 2]) == (p > 0.5))[is_clear].all()  # orange is the second class
