"""The support vector machine and the noisy-label likelihood."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from scipy.special import expit, softmax
from sklearn.svm import SVC

import linclass_core as lc
from tests.samples import blobs, weights


@pytest.mark.parametrize("C", [0.001, 0.1, 1, 100])
@pytest.mark.parametrize("seed", range(6))
def test_svm_agrees_with_libsvm(seed, C):
    X, y = blobs(seed, D=1 + seed % 3, N=60, spread=1.5)
    oracle = SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
    model = lc.LinearSVM(C=C).fit(X, y)
    assert_allclose(weights(model), weights(oracle), atol=2e-3, rtol=1e-3)
    assert set(oracle.support_) <= set(model.support_)


def test_many_class_svm_agrees_with_libsvm():
    X, y = blobs(3, K=4)
    oracle = SVC(kernel="linear", tol=1e-9, break_ties=True).fit(X, y)
    assert_array_equal(lc.LinearSVM().fit(X, y).predict(X), oracle.predict(X))


def test_svm_in_large_units_is_the_hard_margin():
    X = np.array([[0, 0], [0, 3], [2, 1], [5, 5]]) * 1e6 + 1.7e9
    model = lc.LinearSVM().fit(X, [0, 0, 1, 1])
    assert_allclose(model.decision_function(X), [-1, -1, 1, 4], atol=1e-5)


def experiment(seed, count, centre):
    random = np.random.RandomState(seed)
    cov = [[1, 0.6], [0.6, 1]]
    X = np.r_[
        random.multivariate_normal([-0.6, 0.6], cov, 40),
        random.multivariate_normal([0.6, -0.6], cov, 40),
        centre + 0.5 * random.randn(count, 2),
    ]
    return X, np.r_[[0] * 40, [1] * (40 + count)]


def rotations(make, count, centre):
    angles = []
    for seed in range(30):
        X, y = experiment(seed, count, centre)
        before, after = (complex(*make().fit(X[:n], y[:n]).coef_[0]) for n in (80, None))
        angles.append(abs(np.angle(after / before, deg=True)))
    return np.array(angles)


def noisy():
    return lc.LogisticRegression(label_noise=0.05)


@pytest.mark.parametrize(
    ("count", "centre", "medians"), [(10, (9, -1), [27, 0, 0, 0]), (5, (-9, 1), [45, 46, 32, 0])]
)
def test_median_rotations(count, centre, medians):
    methods = [lc.LeastSquares, lc.LogisticRegression, lc.LinearSVM, noisy]
    measured = [rotations(make, count, centre) for make in methods]
    assert_allclose(np.median(measured, axis=1), medians, atol=4)
    assert np.sum(measured[-1] < 5) >= 28


@pytest.mark.parametrize("seed", range(8))
def test_noisy_label_fit_is_as_good_as_a_search_from_many_starts(seed):
    X, y = experiment(seed, 5, (-9, 1))

    def error(w):
        p = 0.05 + 0.9 * expit((2 * y - 1) * (w[0] + X @ w[1:]))
        return -np.log(p).sum() + 0.05 * w[1:] @ w[1:]

    best = min(minimize(error, start).fun for start in np.random.RandomState(0).randn(12, 3))
    model = lc.LogisticRegression(label_noise=0.05, alpha=0.1).fit(X, y)
    assert error(weights(model)[0]) <= best + 1e-6
    assert_allclose(model.predict_proba(X)[:, 1], 0.05 + 0.9 * expit(model.decision_function(X)))


def test_noisy_softmax_reaches_a_minimum():
    X, y = blobs(2, K=3)

    def error(W):
        W = W.reshape(3, 3)
        p = 0.05 + 0.85 * softmax(W[:, 0] + X @ W[:, 1:].T, axis=1)[np.arange(len(y)), y]
        return -np.log(p).sum() + 0.5 * np.sum(W[:, 1:] ** 2)

    model = lc.LogisticRegression(label_noise=0.1, alpha=1).fit(X, y)
    assert error(weights(model)) <= minimize(error, np.zeros(9)).fun + 1e-6
    assert model.converged_
