"""Influence, the sweep and the damage map, which take many refits."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from linclass_app.analysis import outliers
from linclass_app.figures.picture import Effort, draw
from tests.scenes import (
    finished_picture,
    fits_of,
    layer,
    layout_of,
    lesson,
)


def test_influence_is_what_refitting_finds():
    example, _ = lesson("outliers", "wrong-labels")
    X, labels = example.points.X, example.points.labels

    def distances(rows):
        model = linear_model.LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
        model.fit(X[rows], labels[rows])
        return model.decision_function(X[:80]) / np.linalg.norm(model.coef_)

    every = np.arange(len(X))
    expected = [np.sqrt(np.mean((distances(every != n) - distances(every)) ** 2)) for n in every]
    *_, (_, found) = outliers.influences(fits_of(example)[1])
    assert_allclose(found, expected, atol=1e-6)


def test_the_sweep_and_the_damage_map_agree_with_the_board():
    example, _ = lesson("outliers", "too-correct")
    fit = fits_of(example)[0]
    clean = outliers.clean_fit(fit)
    now = outliers.rotation(clean, fit)
    for by, amount in (("distance", outliers.outlier_distance(fit.sample)), ("number", 10)):
        *_, (_, rows) = outliers.sweep((clean,), example.points, by)
        assert np.interp(amount, *rows.T[:2]) == pytest.approx(now)
    *_, (_, angles) = outliers.damage_map(clean, 1, (0, 30, -30, 0))
    spoiled, _ = fits_of(example.but(points=clean.sample.plus([9.5, -2.5], 1)))
    assert angles[27, 9] == pytest.approx(outliers.rotation(clean, spoiled))


def test_long_work_shows_progress_and_never_runs_in_a_gesture():
    example = lesson("outliers", "too-correct")[0].with_settings(damage_map=True, damage_class=0)
    assert draw(example, layout_of("outliers"), effort=Effort(0))["progress"] == 0
    assert draw(example, layout_of("outliers"), effort=Effort(1e-4))["progress"] < 1
    assert layer(finished_picture("outliers", example), "damage")[0]["mode"] == "raster"
