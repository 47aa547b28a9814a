"""A generative model's class densities: their values, and new points drawn from them."""

from collections.abc import Sequence
from math import lgamma

import numpy as np

from linclass_core.validation import Array

from ..fitting.capabilities import Gaussian, Generative, OfAFamily
from ..fitting.fit import Fit

ALL_FEATURES = (0, 1)


def is_generative(fit: Fit) -> bool:
    return fit.can(Generative) and fit.features.is_plain


def is_gaussian(fit: Fit) -> bool:
    return is_generative(fit) and fit.can(Gaussian)


def covariance_root(covariance: Array) -> Array:
    """R with RRᵀ = Σ, found from the correlations so that unlike units lose no digits."""
    spreads = np.sqrt(covariance.diagonal())
    spreads = np.where(spreads > 0, spreads, 1)
    variances, axes = np.linalg.eigh(covariance / np.outer(spreads, spreads))
    return spreads[:, None] * axes * np.sqrt(variances.clip(0))


def log_normal(X: Array, mean: Array, covariance: Array) -> Array:
    offsets = X - mean
    squared = np.sum(offsets * np.linalg.solve(covariance, offsets.T).T, axis=1)
    return -0.5 * (squared + np.linalg.slogdet(2 * np.pi * covariance)[1])


def log_likelihoods(fit: Fit, X: Array, seen: Sequence[int] = ALL_FEATURES) -> Array:
    """ln p(x | C_k), shape (K, N). Features not in ``seen`` are integrated out."""
    model, columns = fit.using(Generative), list(seen)
    x, means = X[:, columns], model.means_[:, columns]
    if is_gaussian(fit):
        covariances = fit.using(Gaussian).covariances_[:, columns][:, :, columns]
        return np.array([log_normal(x, *each) for each in zip(means, covariances, strict=True)])
    mu = np.maximum(means, 1e-12)[:, None]
    if fit.using(OfAFamily).family == "poisson":
        terms = x * np.log(mu) - mu - np.vectorize(lgamma)(x + 1)
    elif fit.using(OfAFamily).family == "bernoulli":
        terms = x * np.log(mu) + (1 - x) * np.log(np.maximum(1 - mu, 1e-12))
    else:
        terms = -x / mu - np.log(mu)
    return terms.sum(axis=2)


def nearest_possible(fit: Fit, X: Array) -> Array:
    """The closest places at which the model's densities are defined."""
    if not fit.can(OfAFamily):
        return X
    family = fit.using(OfAFamily).family
    if family == "exponential":
        return X.clip(0)
    return X.round().clip(0, 1 if family == "bernoulli" else None)


def draw_points(fit: Fit, count: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Pick a class by its prior, then a point from its density."""
    model = fit.using(Generative)
    picked = random.choice(len(fit.classes), count, p=model.priors_)
    means = model.means_[picked]
    if is_gaussian(fit):
        roots = np.array([*map(covariance_root, fit.using(Gaussian).covariances_)])[picked]
        X = means + np.einsum("nij,nj->ni", roots, random.standard_normal((count, 2)))
    elif fit.using(OfAFamily).family == "bernoulli":
        X = random.binomial(1, means)
    elif fit.using(OfAFamily).family == "poisson":
        X = random.poisson(means)
    else:
        X = random.exponential(means)
    return X, fit.classes[picked]


def quadratic_weights(fit: Fit) -> Array | None:
    """Each Gaussian's log-density, as weights of [1, x₁², x₁x₂, x₂², x₁, x₂] or [1, x₁², x₁]."""
    model, rows = fit.using(Gaussian), []
    if fit.is_singular:
        return None
    for mu, Sigma, prior in zip(model.means_, model.covariances_, model.priors_, strict=True):
        P = np.linalg.inv(Sigma)
        constant = -0.5 * (mu @ P @ mu + np.linalg.slogdet(Sigma)[1]) + np.log(prior)
        products = (np.diag(P.diagonal()) / 2 - P)[np.triu_indices(len(P))]
        rows.append([constant, *products, *(P @ mu)])
    return fit.sharpness * (np.diff(rows, axis=0) if fit.is_binary else np.array(rows))
