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
MOST_GRIDS, MOST_AT_THE_EDGE = 5, 0.002


@cache
def _noise(size: int) -> Array:
    """The same numbers every time, so that the lines glide during a drag."""
    return np.random.RandomState(1).randn(size, DRAWS)


def drawn_weights(fit: Fit) -> Array:
    """Rows [w₀, w₁, ...] from the Laplace approximation."""
    root = fit.using(HasPosterior).covariance_root_
    return fit.weights + (root @ _noise(len(root))).T


def true_density(fit: Fit) -> Steps:
    """Yields a grid W of (w₁, w₂), and p(w₁, w₂ | data) on it up to a factor: w₀ is summed out.

    The first grid lies round Laplace's Gaussian. Under a weak prior the true posterior reaches far
    past that, so the grid moves to the posterior's own mean and covariance until it holds it all.
    """
    model, signs = fit.using(HasPosterior), (2 * fit.positions - 1).astype(np.float32)
    assert fit.weights is not None
    centre, root = fit.weights[0], model.covariance_root_
    for turn in range(MOST_GRIDS):
        # A posterior that Laplace misses has sharp edges, so it gets finer steps too.
        grid, intercepts = (
            np.linspace(e[0], e[-1], len(e) * (2 if turn else 1)) for e in (GRID, INTERCEPTS)
        )
        # The grid is even where the Gaussian's ellipse is a circle, so a thin one is not missed.
        units = np.stack(np.meshgrid(grid, grid), axis=-1).reshape(-1, 2)
        W = centre[1:] + units @ root[1:, 1:].T
        # The root is triangular, so this is where the Gaussian has w₀, given the others.
        middle, offsets = centre[0] + units @ root[0, 1:], intercepts * root[0, 0]
        errors = np.zeros((len(intercepts), len(W)))
        for first in range(0, len(signs), POINTS_AT_ONCE):
            rows = slice(first, first + POINTS_AT_ONCE)
            scores = (middle[:, None] + W @ fit.sample.X[rows].T).astype(np.float32)
            for error, offset in zip(errors, offsets, strict=True):
                error += softplus(-signs[rows] * (scores + np.float32(offset))).sum(axis=1)
            yield first / len(signs), None
        log_mass = -errors - model.alpha / 2 * np.sum(W**2, axis=1)
        mass = np.exp(log_mass - log_mass.max()).reshape(len(intercepts), len(grid), len(grid))
        if mass[1:-1, 1:-1, 1:-1].sum() > (1 - MOST_AT_THE_EDGE) * mass.sum():
            break
        places = np.c_[(middle + offsets[:, None]).ravel(), np.tile(W, (len(offsets), 1))]
        centre = np.average(places, axis=0, weights=mass.ravel())
        root = np.linalg.cholesky(np.cov(places.T, aweights=mass.ravel())[::-1, ::-1])[::-1, ::-1]
    yield 1, (W, mass.sum(axis=0) / mass.sum(axis=0).max())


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
