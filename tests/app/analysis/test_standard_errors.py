"""Standard errors, against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm

from linclass_app.analysis.standard_errors import standard_errors
from linclass_app.lessons.lesson import sample, scene
from linclass_app.scene.choices import SetBasis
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


@pytest.mark.parametrize(("method", "oracle"), [("logistic", sm.Logit), ("probit", sm.Probit)])
def test_standard_errors_are_those_of_statsmodels(method, oracle):
    curved = SetBasis(name="kind", value="polynomial").apply(scene(MIXED, method))
    for fit in fit_of(MIXED, method), fits_of(curved)[0]:
        Phi = sm.add_constant(fit.features.of(MIXED.X))
        assert standard_errors(fit) == pytest.approx(oracle(MIXED.labels, Phi).fit().bse, rel=1e-4)
    scale, offset = np.array([3600, 1e-8]), np.array([1.7e9, 0])
    change = np.vstack([np.r_[1, -offset / scale], np.c_[[0, 0], np.diag(1 / scale)]])
    covariance = oracle(MIXED.labels, sm.add_constant(MIXED.X)).fit().cov_params()
    found = standard_errors(fit_of(in_other_units(MIXED, scale, offset), method))
    assert found == pytest.approx(np.diag(change @ covariance @ change.T) ** 0.5, rel=1e-4)


@pytest.mark.parametrize(
    ("points", "options", "reason"),
    [
        (APART, {}, "separation"),
        (MIXED, {"alpha": 1}, "penalty"),
        (MIXED, {"solver": "gd", "steps": 1}, "has not reached"),
        (MIXED.but(y=2 * MIXED.x), {}, "do not determine"),
    ],
)
def test_no_standard_errors_without_an_optimum(points, options, reason):
    work = scene(points, "logistic").with_options("logistic", **options)
    assert reason in panel_text("logistic", work, panel="fit").split("No standard errors")[1]


def test_each_standard_error_names_its_weight():
    w0, w1, w2 = sm.Logit(MIXED.labels, sm.add_constant(MIXED.X)).fit().bse
    words = panel_text("playground", scene(MIXED, "logistic")).replace(" ", "")
    assert f"{w1:.3g}forx₁,{w2:.3g}forx₂,{w0:.3g}forw₀" in words
