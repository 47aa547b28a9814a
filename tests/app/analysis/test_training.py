"""Novikoff's bound, and how an iterative method starts and ends."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import minimize

from linclass_app.analysis.perceptron import mistake_bound
from linclass_app.analysis.remarks import remark
from linclass_app.lessons.lesson import sample, scene
from linclass_app.methods.catalogue import STARTS
from linclass_app.scene import Points
from tests.scenes import (
    DEGENERATE,
    fits_of,
    in_other_units,
    panel_text,
)

MIXED = sample("overlapping", 100, noise=1.3)


APART = DEGENERATE["separable"][0]


def fit_of(points, method, **options):
    return fits_of(scene(points, method).with_options(method, **options))[0]


@pytest.mark.parametrize("seed", range(20))
def test_updates_stay_within_the_bound(seed):
    random, bias = np.random.RandomState(seed), bool(seed % 2)
    X = random.randn(30, 2) * random.uniform(0.5, 3)
    scores = X @ random.randn(2) + bias * 0.3
    X, t = X[abs(scores) > 0.1], np.sign(scores[abs(scores) > 0.1])
    fit = fit_of(Points.of(X, (t > 0).astype(int)), "perceptron", bias=bias, epochs=1000)
    A = t[:, None] * (sm.add_constant(X) if bias else X)
    margins = {"type": "ineq", "fun": lambda w: A @ w - 1, "jac": lambda w: A}
    w = minimize(lambda w: w @ w, 0 * A[0], jac=lambda w: 2 * w, constraints=margins, tol=1e-10).x
    bound = mistake_bound(fit)
    assert bound.margin == pytest.approx(1 / np.linalg.norm(w), rel=1e-5)
    assert bound.updates == pytest.approx((A**2).sum(axis=1).max() * (w @ w), rel=1e-4)
    assert fit.estimator.n_updates_ <= bound.updates


def test_the_bound_says_when_it_does_not_apply():
    assert "cannot be separated" in mistake_bound(fit_of(MIXED, "perceptron")).reason
    assert "start at zero" in mistake_bound(fit_of(APART, "perceptron", w1=1)).reason
    assert "two classes" in panel_text("perceptron", scene(sample("blobs", 30), "perceptron"))


@pytest.mark.parametrize("points", [MIXED, sample("blobs", 30, blobs=3)])
@pytest.mark.parametrize("start", list(STARTS)[1:])
def test_the_perceptron_starts_from_another_method(start, points):
    first = fit_of(points, "perceptron", start=start).estimator.history_["weights"][0]
    assert np.atleast_2d(first) == pytest.approx(fit_of(points, start).weights)


def test_a_descent_takes_its_rate_and_says_how_it_ended():
    by_hand = {"solver": "gd", "set_rate": True}
    step = 0.05 * (MIXED.labels - 0.5) @ sm.add_constant(MIXED.X)
    assert fit_of(MIXED, "logistic", **by_hand, rate=0.05, steps=1).weights[0] == pytest.approx(
        step
    )
    done = fit_of(MIXED, "logistic", solver="gd", until_converged=True)
    assert remark(done).startswith("Converged") and "automatic η" in remark(done)
    assert done.weights == pytest.approx(fit_of(MIXED, "logistic").weights, abs=1e-3)
    assert "ran out" in remark(
        fit_of(MIXED, "logistic", **by_hand, rate=1e-6, until_converged=True)
    )
    assert "Diverges" in remark(fit_of(MIXED, "logistic", **by_hand, rate=5))
    for solver in "gd", "sgd":
        wild = fit_of(MIXED, "logistic", solver=solver, set_rate=True, rate=1e6, alpha=1000)
        assert "Diverged" in remark(wild)
    far = in_other_units(MIXED, (1, 1), (1e9, 1e9))
    assert "Converged" not in remark(fit_of(far, "logistic", solver="gd", until_converged=True))
