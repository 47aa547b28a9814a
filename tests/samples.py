"""Seeded data and one of each estimator, for the core's tests."""

from functools import partial

import numpy as np

import linclass_core as lc


def blobs(seed, K=2, D=2, N=120, spread=1.0):
    random = np.random.RandomState(seed)
    y = np.r_[np.arange(K), random.randint(K, size=N - K)]
    mix = np.eye(D) + 0.3 * random.randn(D, D)
    return spread * random.randn(K, D)[y] + random.randn(N, D) @ mix, y


def weights(model):
    return np.column_stack([model.intercept_, model.coef_])


CLASSIFIERS = {
    "least squares": lc.LeastSquares,
    "nearest mean": lc.NearestMean,
    "fisher": lc.FisherDiscriminant,
    "perceptron": lambda: lc.Perceptron(max_epochs=50),
    "shared": lc.GaussianClassifier,
    "separate": lambda: lc.GaussianClassifier(covariance="separate"),
    "diagonal": lambda: lc.GaussianClassifier(covariance="diagonal"),
    "logistic": lc.LogisticRegression,
    "noisy": lambda: lc.LogisticRegression(label_noise=0.02),
    "svm": lc.LinearSVM,
    "one vs rest": lambda: lc.OneVsRest(lc.LogisticRegression()),
    "one vs one": lambda: lc.OneVsOne(lc.GaussianClassifier()),
}
FAMILIES = {
    name: partial(lc.ExponentialFamilyClassifier, family=name)
    for name in ("bernoulli", "poisson", "exponential")
}


def within_support(name, X):
    allowed = {"bernoulli": 1.0 * (X > 0), "poisson": np.abs(X).round(), "exponential": np.abs(X)}
    return allowed.get(name, X)
