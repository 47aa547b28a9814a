"""A Bayesian fit's posterior over its weights: draws from it, its true shape, and the evidence."""

from functools import cache

import numpy as np

from linclass_core.activations import softplus
from linclass_core.validation import Array

from ..fitting.capabilities import HasPosterior
from ..fitting.features import polynomial
from ..fitting.fit import Fit
from ..fitting.fits import fit_model
from ..scene.scene import MAX_DEGREE
from .jobs import Steps

DRAWS = 20
# The intercept is integrated out over so many of its standard deviations, at these steps.
INTERCEPTS = np.linspace(-7, 7, 19)
# The same for the other two weights.
GRID = np.linspace(-5.35, 5.35, 36)
POINTS_AT_ONCE = 100


@cache
def _noise(size: int) -> Array:
    """The same numbers every time, so that the lines glide during a drag."""
    return np.random.RandomState(1).randn(size, DRAWS)


def drawn_weights(fit: Fit) -> Array:
    """Rows [w₀, w₁, ...] from the Laplace approximation."""
    root = fit.using(HasPosterior).covariance_root_
    return fit.weights + (root @ _noise(len(root))).T


def true_density(fit: Fit) -> Steps:
    """Yields a grid W of (w₁, w₂), and p(w₁, w₂ | data) on it up to a factor: w₀ is summed out."""
    model, signs = fit.using(HasPosterior), (2 * fit.positions - 1).astype(np.float32)
    assert fit.weights is not None
    mode, root = fit.weights[0], model.covariance_root_
    # The grid is even where Laplace's ellipse is a circle, so a thin one is not missed.
    W = mode[1:] + np.stack(np.meshgrid(GRID, GRID), axis=-1).reshape(-1, 2) @ root[1:, 1:].T
    # The root is triangular, so this is where Laplace's Gaussian has w₀, given the others.
    middle = mode[0] + (W - mode[1:]) @ np.linalg.solve(root[1:, 1:].T, root[0, 1:])
    errors = np.zeros((len(INTERCEPTS), len(W)))
    for first in range(0, len(signs), POINTS_AT_ONCE):
        rows = slice(first, first + POINTS_AT_ONCE)
        scores = (middle[:, None] + W @ fit.sample.X[rows].T).astype(np.float32)
        for error, step in zip(errors, INTERCEPTS * root[0, 0], strict=True):
            error += softplus(-signs[rows] * (scores + np.float32(step))).sum(axis=1)
        yield first / len(signs), None
    log_density = np.logaddexp.reduce(-errors) - model.alpha / 2 * np.sum(W**2, axis=1)
    yield 1, (W, np.exp(log_density - log_density.max()).reshape(len(GRID), -1))


def level_holding(density: Array, share: float) -> float:
    """The height above which this share of the mass on an even grid lies."""
    falling = np.sort(density, axis=None)[::-1]
    return float(falling[np.searchsorted(falling.cumsum(), share * falling.sum())])


def evidence_by_degree(fit: Fit) -> Steps:
    """Yields rows of the degree, the log-evidence, and the log-likelihood at the mode."""
    rows = []
    for degree in range(1, MAX_DEGREE + 1):
        other = fit_model(fit.model, fit.sample, polynomial(degree, fit.sample))
        if isinstance(other, Fit):
            scores = other.estimator.decision_function(other.features.of(fit.sample.X))
            likelihood = -softplus((1 - 2 * fit.positions) * scores).sum()
            rows.append([degree, other.using(HasPosterior).log_evidence_, likelihood])
        yield degree / MAX_DEGREE, np.reshape(rows, (-1, 3)) if degree == MAX_DEGREE else None
