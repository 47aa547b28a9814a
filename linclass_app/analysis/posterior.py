"""A Bayesian fit's posterior over its weights: draws from it, its true shape, and the evidence."""

from functools import cache

import numpy as np

from linclass_core.activations import softplus
from linclass_core.validation import Array

from ..fitting.capabilities import Doubting
from ..fitting.features import polynomial
from ..fitting.fit import Fit
from ..fitting.fits import fit_model

DRAWS = 20
# The intercept is integrated out over so many of its standard deviations, at these steps.
INTERCEPTS = np.linspace(-7, 7, 19)
DEGREES = range(1, 7)


@cache
def _noise(size: int) -> Array:
    """The same numbers every time, so that the lines glide during a drag."""
    return np.random.RandomState(1).randn(size, DRAWS)


def drawn_weights(fit: Fit) -> Array:
    """Rows [w₀, w₁, ...] from the Laplace approximation."""
    root = fit.using(Doubting).covariance_root_
    return fit.weights + (root @ _noise(len(root))).T


def true_density(fit: Fit, W: Array) -> Array:
    """p(w₁, w₂ | data) for each row of W, up to a factor, with w₀ integrated out."""
    model, signs = fit.using(Doubting), 2 * fit.positions - 1
    assert fit.weights is not None
    mode, root = fit.weights[0], model.covariance_root_
    # The root is triangular, so this is where Laplace's Gaussian has w₀, given the others.
    middle = mode[0] + (W - mode[1:]) @ np.linalg.solve(root[1:, 1:].T, root[0, 1:])
    scores = (middle[:, None] + W @ fit.sample.X.T).astype(np.float32)
    errors = [
        softplus(-signs.astype(np.float32) * (scores + np.float32(step * root[0, 0]))).sum(axis=1)
        for step in INTERCEPTS
    ]
    log_prior = -model.alpha / 2 * np.sum(W**2, axis=1)
    log_density = np.logaddexp.reduce(-np.array(errors, float)) + log_prior
    return np.exp(log_density - log_density.max())


def level_holding(density: Array, share: float) -> float:
    """The height above which this share of the mass on an even grid lies."""
    falling = np.sort(density, axis=None)[::-1]
    return float(falling[np.searchsorted(falling.cumsum(), share * falling.sum())])


def evidence_by_degree(fit: Fit) -> Array:
    """Rows of the degree, the log-evidence, and the log-likelihood at the mode."""
    rows = []
    for degree in DEGREES:
        other = fit_model(fit.model, fit.sample, polynomial(degree, fit.sample.X))
        if isinstance(other, Fit):
            scores = other.estimator.decision_function(other.features.of(fit.sample.X))
            likelihood = -softplus((1 - 2 * fit.positions) * scores).sum()
            rows.append([degree, other.using(Doubting).log_evidence_, likelihood])
    return np.reshape(rows, (-1, 3))
