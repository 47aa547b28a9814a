import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import special
from sklearn.linear_model import LogisticRegression

import linclass_core as lc
from linclass_core.normal import log_cdf, log_cdf_derivatives
from tests.samples import blobs, weights

BOTH = (lc.ProbitRegression, lc.BayesianLogisticRegression)


def test_the_normal_keeps_its_digits_far_into_the_tails():
    z = np.r_[-np.geomspace(1e8, 1e-3, 200), -30, np.linspace(0, 37, 50)]
    assert_allclose(log_cdf(z), special.log_ndtr(z), rtol=1e-11)
    slope, curvature = log_cdf_derivatives(z)
    assert_allclose(slope, np.sqrt(2 / np.pi) / special.erfcx(-z / np.sqrt(2)), rtol=1e-10)
    assert ((curvature >= 0) & (curvature <= 1 + 1e-12)).all() and curvature[0] == pytest.approx(1)


@pytest.mark.parametrize("seed", [0, 1, 2, 4])
def test_probit_agrees_with_statsmodels(seed):
    X, y = blobs(seed, D=3, spread=0.5)
    theirs = sm.Probit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    ours = lc.ProbitRegression().fit(X, y)
    assert_allclose(weights(ours)[0], theirs.params, rtol=1e-6, atol=1e-8)
    assert_allclose(ours.predict_proba(X)[:, 1], theirs.predict(), atol=1e-8)
    assert ours.converged_ and not ours.separated_


@pytest.mark.parametrize("x", [[0, 1, 2, 3], [0, 1, 1, 3]], ids=["complete", "quasi"])
def test_probit_on_separated_points(x):
    X, y = np.c_[x], [0, 0, 1, 1]
    model = lc.ProbitRegression().fit(X, y)
    assert model.separated_ and not model.converged_ and np.isfinite(model.coef_).all()
    assert model.predict_proba([[-1e9], [3]]).round(4).tolist() == [[1, 0], [0, 1]]
    assert lc.ProbitRegression(alpha=1).fit(X, y).converged_


@pytest.mark.parametrize("kind", BOTH)
def test_more_classes_need_a_committee_and_an_offset_changes_nothing(kind):
    X, y = blobs(0, K=3, spread=3)
    with pytest.raises(ValueError, match="OneVsRest"):
        kind().fit(X, y)
    assert lc.OneVsOne(kind()).fit(X, y).score(X, y) > 0.8
    X, y = blobs(1)
    far = X + np.array([1.7e9, 0])
    assert_allclose(
        kind().fit(far, y).predict_proba(far), kind().fit(X, y).predict_proba(X), atol=1e-5
    )


def test_the_mode_is_the_penalised_fit_and_the_covariance_its_inverse_curvature():
    X, y = blobs(2)
    X = np.c_[X, X[:, 0], np.ones(len(X))]  # directions about which only the prior knows
    model = lc.BayesianLogisticRegression(alpha=0.5).fit(X, y)
    oracle = LogisticRegression(C=2, tol=1e-12, solver="newton-cg").fit(X, y)
    assert_allclose(weights(model), weights(oracle), atol=1e-6)
    Phi, p = np.c_[np.ones(len(X)), X], oracle.predict_proba(X).prod(axis=1)
    precision = (Phi.T * p) @ Phi + 0.5 * np.diag([0, 1, 1, 1, 1])
    assert_allclose(model.covariance_ @ precision, np.eye(5), atol=1e-5)


@pytest.mark.parametrize(("size", "tolerance"), [(30, 0.05), (300, 0.01)])
def test_the_approximation_against_numerical_integration(size, tolerance):
    X, y = blobs(4, N=size, spread=0.7)
    model, steps = lc.BayesianLogisticRegression().fit(X, y), np.linspace(-6, 6, 31)
    spreads = np.sqrt(model.covariance_.diagonal())
    W = weights(model) + spreads * np.stack(np.meshgrid(steps, steps, steps), -1).reshape(-1, 3)
    log_joint = special.log_expit((2 * y - 1) * (W[:, :1] + W[:, 1:] @ X.T)).sum(axis=1)
    log_joint -= np.sum(W[:, 1:] ** 2, axis=1) / 2 + np.log(2 * np.pi)
    evidence = special.logsumexp(log_joint) + np.log(np.prod(spreads * (steps[1] - steps[0])))
    assert model.log_evidence_ == pytest.approx(evidence, abs=2 * tolerance)
    places = np.array([[0, 0], [2, -1], [-4, 4], [5, 5]])
    predictive = special.softmax(log_joint) @ special.expit(W[:, :1] + W[:, 1:] @ places.T)
    assert_allclose(model.predict_proba(places)[:, 1], predictive, atol=tolerance)
