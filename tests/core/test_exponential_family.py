import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.naive_bayes import BernoulliNB

from linclass_core import ExponentialFamilyClassifier

DISTRIBUTIONS = {
    "bernoulli": stats.bernoulli,
    "poisson": stats.poisson,
    "exponential": lambda mean: stats.expon(scale=mean),
}


@pytest.mark.parametrize("family", DISTRIBUTIONS)
@pytest.mark.parametrize("K", [2, 3])
def test_posteriors_follow_from_the_densities(family, K):
    random, make = np.random.RandomState(0), DISTRIBUTIONS[family]
    y = random.randint(K, size=200)
    X = make(random.uniform(0.2, 0.8, (K, 3))[y]).rvs(random_state=random)
    fitted = [make(X[y == k].mean(axis=0)) for k in range(K)]
    density = [(d.pdf if family == "exponential" else d.pmf)(X).prod(axis=1) for d in fitted]
    joint = np.transpose(density) * np.bincount(y)
    model = ExponentialFamilyClassifier(family=family).fit(X, y)
    assert_allclose(model.predict_proba(X), joint / joint.sum(axis=1, keepdims=True))


def test_smoothing_is_laplaces():
    X, y = [[0, 1], [0, 1], [1, 0], [1, 1], [0, 0]], [0, 0, 1, 1, 1]
    model = ExponentialFamilyClassifier(family="bernoulli", smoothing=1).fit(X, y)
    assert_allclose(model.predict_proba(X), BernoulliNB().fit(X, y).predict_proba(X))


@pytest.mark.parametrize("family", DISTRIBUTIONS)
def test_a_feature_that_is_always_zero_in_a_class(family):
    model = ExponentialFamilyClassifier(family=family).fit([[0, 0], [1, 0]], [0, 1])
    assert_array_equal(model.predict([[0, 0], [1, 0], [1, 1]]), [0, 1, 1])


@pytest.mark.parametrize(
    ("family", "value"), [("bernoulli", 2), ("poisson", 0.5), ("poisson", -1), ("exponential", -1)]
)
def test_data_outside_the_support(family, value):
    model = ExponentialFamilyClassifier(family=family)
    with pytest.raises(ValueError, match=f"and {value} is outside.*row 1, column 0"):
        model.fit([[0], [value]], [0, 1])
    with pytest.raises(ValueError, match="support"):
        model.fit([[0], [1]], [0, 1]).predict([[value]])
