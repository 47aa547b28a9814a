"""Each method against an independent implementation."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, stats
from sklearn import discriminant_analysis, linear_model, multiclass, naive_bayes, neighbors
from sklearn.datasets import load_digits
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import PolynomialFeatures

import linclass_core as lc
from tests.samples import blobs, weights

shapes = pytest.mark.parametrize(("K", "D"), [(2, 1), (2, 2), (3, 2), (4, 5)])


def against_the_first(W):
    """Only the differences between the classes' weights decide anything."""
    return W if len(W) == 1 else W[1:] - W[0]


@shapes
@pytest.mark.parametrize("alpha", [0, 7.0])
def test_least_squares(K, D, alpha):
    X, y = blobs(1, K, D)
    outputs = linear_model.Ridge(alpha).fit(X, np.eye(K)[y]).predict(X)
    expected = outputs[:, 1] - outputs[:, 0] if K == 2 else outputs
    assert_allclose(lc.LeastSquares(alpha=alpha).fit(X, y).decision_function(X), expected)


@shapes
def test_nearest_mean(K, D):
    X, y = blobs(2, K, D)
    oracle, model = neighbors.NearestCentroid().fit(X, y), lc.NearestMean().fit(X, y)
    assert_array_equal(model.predict(X), oracle.predict(X))
    means = oracle.centroids_
    expected = np.c_[-0.5 * (means**2).sum(axis=1), means]
    assert_allclose(against_the_first(weights(model)), against_the_first(expected))


@shapes
def test_fisher_solves_the_generalised_eigenproblem(K, D):
    X, y = blobs(3, K, D)
    within = sum(np.atleast_2d(np.cov(X[y == k].T, ddof=0)) * np.sum(y == k) for k in range(K))
    between = np.atleast_2d(np.cov(X.T, ddof=0)) * len(X) - within
    expected = linalg.eigh(between, within)[1].T[::-1][: K - 1]
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    model = lc.FisherDiscriminant().fit(X, y)
    assert_allclose(np.abs(np.sum(model.directions_ * expected, axis=1)), 1)
    on_projection = lc.GaussianClassifier().fit(model.transform(X), y)
    assert_array_equal(model.predict(X), on_projection.predict(model.transform(X)))
    oracle = discriminant_analysis.LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    mine, expected = (against_the_first(weights(each)) for each in (model, oracle))
    assert_allclose(mine / np.linalg.norm(mine), expected / np.linalg.norm(expected))


@shapes
def test_the_shared_gaussians_weights(K, D):
    X, y = blobs(4, K, D)
    oracle = discriminant_analysis.LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    mine = lc.GaussianClassifier().fit(X, y).linear_weights()
    assert_allclose(against_the_first(mine), against_the_first(weights(oracle)))


@shapes
def test_shared_and_diagonal_gaussians(K, D):
    X, y = blobs(4, K, D)
    for covariance, oracle in [
        ("shared", discriminant_analysis.LinearDiscriminantAnalysis(solver="lsqr")),
        ("diagonal", naive_bayes.GaussianNB(var_smoothing=0)),
    ]:
        model = lc.GaussianClassifier(covariance=covariance).fit(X, y)
        assert_allclose(model.predict_proba(X), oracle.fit(X, y).predict_proba(X), atol=1e-10)


@shapes
def test_separate_gaussians_with_priors(K, D):
    X, y = blobs(5, K, D)
    priors = np.arange(1, K + 1) / np.arange(1, K + 1).sum()
    joint = priors * np.column_stack(
        [
            stats.multivariate_normal(X[y == k].mean(0), np.cov(X[y == k].T, ddof=0)).pdf(X)
            for k in range(K)
        ]
    )
    model = lc.GaussianClassifier(covariance="separate", priors=priors).fit(X, y)
    assert_allclose(model.predict_proba(X), joint / joint.sum(1, keepdims=True), atol=1e-10)


@shapes
@pytest.mark.parametrize("alpha", [0, 0.5])
def test_logistic(K, D, alpha):
    X, y = blobs(6, K, D, spread=0.6)
    C = 1 / alpha if alpha else np.inf
    oracle = linear_model.LogisticRegression(C=C, solver="newton-cg", tol=1e-10).fit(X, y)
    model = lc.LogisticRegression(alpha=alpha).fit(X, y)
    assert_allclose(weights(model), weights(oracle), atol=1e-6)
    assert model.converged_ and not model.separated_


def test_logistic_loss_is_the_negative_log_likelihood():
    X, y = blobs(7)
    oracle = sm.Logit(y, sm.add_constant(X)).fit(disp=False)
    history = lc.LogisticRegression().fit(X, y).history_
    assert_allclose(history["weights"][-1], oracle.params, rtol=1e-7)
    assert_allclose(history["loss"][[0, -1]], [len(y) * np.log(2), -oracle.llf])


def test_conjugate_gradients_reach_the_same_softmax():
    X, y = load_digits(return_X_y=True)
    X, y = X[:500] / 16, y[:500]
    oracle = linear_model.LogisticRegression(solver="newton-cg", tol=1e-10).fit(X, y)
    model = lc.LogisticRegression(alpha=1).fit(X, y)
    assert_allclose(weights(model), weights(oracle), atol=1e-4)


@pytest.mark.parametrize("K", [2, 3])
@pytest.mark.parametrize(("solver", "atol"), [("gd", 1e-4), ("sgd", 0.04)])
def test_gradient_descent_reaches_the_irls_optimum(K, solver, atol):
    X, y = blobs(8, K, spread=0.6)
    model = lc.LogisticRegression(alpha=1, solver=solver, random_state=0).fit(X, y)
    expected = lc.LogisticRegression(alpha=1).fit(X, y).predict_proba(X)
    assert_allclose(model.predict_proba(X), expected, atol=atol)


def test_a_gradient_step_by_hand():
    model = lc.LogisticRegression(solver="gd", learning_rate=0.1, max_iter=1)
    model.fit([[1, 2], [3, -1], [0, 1]], [0, 1, 1])
    assert_allclose(weights(model), [[0.05, 0.1, -0.1]])


@pytest.mark.parametrize("seed", range(4))
def test_perceptron(seed):
    X, y = blobs(seed, N=300)
    oracle = linear_model.Perceptron(max_iter=7, tol=None, shuffle=False, eta0=0.5).fit(X, y)
    model = lc.Perceptron(max_epochs=7, learning_rate=0.5).fit(X, y)
    assert_allclose(weights(model), weights(oracle))


def test_many_class_perceptron_against_a_plain_loop():
    X, y = blobs(1, K=4, N=200)
    W = np.zeros((4, 3))
    for phi, k in list(zip(np.c_[np.ones(200), X], y, strict=True)) * 3:
        rival = max((j for j in range(4) if j != k), key=lambda j: W[j] @ phi)
        if W[rival] @ phi >= W[k] @ phi:
            W[k] += phi
            W[rival] -= phi
    assert_allclose(weights(lc.Perceptron(max_epochs=3).fit(X, y)), W)


def test_pocket_holds_the_best_weights_and_history_is_bounded():
    X, y = blobs(3, spread=0.7)
    model = lc.Perceptron(max_epochs=3, pocket=True).fit(X, y)
    margins = (2 * y - 1) * (model.history_["weights"] @ np.c_[np.ones(len(X)), X].T)
    assert np.sum(model.predict(X) != y) == (margins <= 0).sum(axis=1).min()
    long_run = lc.Perceptron().fit(X, y)
    assert len(long_run.history_["step"]) <= 600 < long_run.n_updates_
    assert_array_equal(long_run.history_["weights"][-1:], weights(long_run))


@pytest.mark.parametrize("K", [2, 4])
def test_committees(K):
    X, y = blobs(9, K)
    base = linear_model.LogisticRegression(solver="newton-cg", tol=1e-10)
    for ours, theirs in [
        (lc.OneVsRest, multiclass.OneVsRestClassifier),
        (lc.OneVsOne, multiclass.OneVsOneClassifier),
    ]:
        model = ours(lc.LogisticRegression(alpha=1)).fit(X, y)
        assert_array_equal(model.predict(X), theirs(base).fit(X, y).predict(X))
        plane = np.random.RandomState(0).uniform(-4, 4, (5000, 2))
        assert model.ambiguous(plane).any() == (K > 2)


def test_bases():
    X, _ = blobs(10, D=3)
    expected = PolynomialFeatures(3, include_bias=False).fit_transform(X)
    assert_allclose(lc.PolynomialBasis(3).fit_transform(X), expected)
    assert_allclose(
        lc.GaussianBasis(X[:4], 2.0).fit_transform(X), rbf_kernel(X, X[:4], gamma=1 / 8)
    )
