"""What is drawn is what the model computes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal, poisson

from linclass_app.analysis import densities
from linclass_app.lessons.lesson import sample, scene
from linclass_app.scene import Model
from linclass_core import GaussianClassifier, LogisticRegression
from tests.scenes import (
    FOUR,
    covers,
    finished_picture,
    fits_of,
    layer,
    lesson,
    panel_text,
    polygons,
)


@pytest.mark.parametrize("K", [2, 3])
@pytest.mark.parametrize(
    ("page", "method", "estimator"),
    [
        ("logistic", Model.of("logistic", alpha=1), LogisticRegression(alpha=1)),
        ("generative", "gaussian-separate", GaussianClassifier(covariance="separate")),
    ],
)
def test_the_drawn_surface_is_predict_proba(page, method, estimator, K):
    points = sample("blobs", 90, blobs=K, noise=2)
    traces = finished_picture(page, scene(points, method), panel="surface")["blocks"][1]["traces"]
    sheets = [trace for trace in traces if trace["type"] == "surface"]
    grid = np.stack(np.meshgrid(sheets[0]["x"], sheets[0]["y"]), axis=-1).reshape(-1, 2)
    expected = estimator.fit(points.X, points.labels).predict_proba(grid).T[K == 2 :]
    assert_allclose([sheet["z"].ravel() for sheet in sheets], expected, atol=1e-12)


@pytest.mark.parametrize("strategy", ["rest", "all-duels"])
def test_what_is_left_unfilled_is_exactly_what_is_ambiguous(strategy):
    example = scene(sample("blobs", 60, blobs=4, noise=2), "fisher", strategy=strategy)
    places = np.random.RandomState(0).uniform(-5, 5, (4000, 2))
    traces = layer(finished_picture("multiclass", example), "committee-regions")
    ambiguous, filled = fits_of(example)[0].estimator.ambiguous, np.zeros(len(places), bool)
    for trace in traces:
        parts = polygons(trace)
        if "hatch" in trace:
            assert ambiguous([part.mean(axis=0) for part in parts]).all()
        else:
            filled |= covers(parts, places)
    assert (filled != ambiguous(places)).all() and "hatch" in traces[-1]


def test_rounding_error_is_not_printed_as_a_weight():
    symmetric = FOUR.but(points=FOUR.points.plus([[0, 4], [0, -4]], 0))
    assert "y = 0.5 x₁ + 0 x₂ − 0.333" in panel_text("playground", symmetric)


@pytest.mark.parametrize(("alpha", "name"), [(0, "cross-entropy"), (1, "cross-entropy + penalty")])
def test_the_descents_error_is_named_for_what_it_holds(alpha, name):
    work = lesson("logistic", "race")[0].with_options("logistic", alpha=alpha)
    picture = finished_picture("logistic", work)
    assert picture["blocks"][0]["y"]["title"] == name
    assert f"{name.capitalize()}:" in picture["playback"]["frames"][-1]["caption"]


def test_densities_and_samples():
    (fit,) = fits_of(scene(sample("unequal"), "gaussian-separate"))
    mean, covariance = fit.estimator.means_[1], fit.estimator.covariances_[1]
    place = np.array([[1.0, 0.5]])
    oracle = multivariate_normal(mean, covariance)
    assert densities.log_likelihoods(fit, place)[1] == pytest.approx(oracle.logpdf(place))
    marginal = multivariate_normal(mean[1], covariance[1, 1]).logpdf(0.5)
    assert densities.log_likelihoods(fit, place, [1])[1] == pytest.approx(marginal)
    X, labels = densities.draw_points(fit, 40_000, np.random.default_rng(0))
    assert_allclose(np.cov(X[labels == 1].T), covariance, atol=0.02)

    (fit,) = fits_of(lesson("generative", "counts")[0])
    expected = poisson.logpmf([3, 7], fit.estimator.means_).sum(axis=1)
    assert_allclose(densities.log_likelihoods(fit, np.array([[3, 7]]))[:, 0], expected)
