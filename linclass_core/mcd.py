"""The reweighted minimum covariance determinant (MCD): a mean and a covariance that bear outliers.

The search is Rousseeuw and Van Driessen's FAST-MCD, with all starts taken at once.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from . import chi_squared
from .validation import Array
from .whitening import Whitened

# The share of a Gaussian's points that the reweighting keeps.
COVERAGE = 0.975
STARTS = 60
FINALISTS = 10
MOST_STEPS = 30
# The starts are tried on this many points, or on ten for each feature if that is more.
SUBSAMPLE = 400
# A variance below this share of the largest is rounding error.
FLAT = 1e-13


class RobustEstimate(NamedTuple):
    """``covariance`` is ``factor`` times that of the points in ``support``, a mask (N,).

    ``squared_distances`` (N,) are Mahalanobis distances under the estimate. Those of a Gaussian's
    points exceed ``cutoff`` one time in forty. ``half`` (N,) marks the best subset found.
    """

    mean: Array
    covariance: Array
    support: Array
    squared_distances: Array
    cutoff: float
    factor: float


def minimum_covariance_determinant(X: Array, weights: Array | None = None) -> RobustEstimate:
    """The estimate for points X (N, D), with any positive weights (N,).

    It finds the half of the points whose covariance has the least determinant, and then takes
    back every point that is near enough to that half. If half lie in one plane, the covariance
    is singular and the other points are very far.
    """
    weights = np.ones(len(X)) if weights is None else weights
    points, rows = np.unique(X, axis=0, return_inverse=True)
    rows = rows.ravel()
    counts = np.bincount(rows, weights)
    # Weights that are shares, and not counts, would make the sample seem tiny.
    counts = counts / min(1.0, counts.mean())
    Phi = Whitened(points).Phi
    rank = Phi.shape[1] - 1
    kept, distances, cutoff, factor = np.ones(len(points), bool), np.zeros(len(points)), 0.0, 1.0
    if rank:
        cutoff, factor = chi_squared.quantile(COVERAGE, rank), _consistency(COVERAGE, rank)
        Z = _standardised(points)
        # Ranked by distance from the centre, so that neither row order nor units matter.
        ranked = _ranks(np.sum(Phi**2, axis=1))
        share = min(1.0, np.ceil((counts.sum() + rank + 1) / 2 - 1e-9) / counts.sum())
        if share < 1:
            raw = _search(Z[:, ranked], counts[ranked], share, rank)
            kept[ranked] = raw < cutoff * _consistency(share, rank)
        distances = _measure(Z, (kept * counts)[None])[0][0] / factor
    shares = kept * counts / (kept @ counts)
    mean = shares @ points
    covariance = factor * (shares * (points - mean).T) @ (points - mean)
    return RobustEstimate(mean, covariance, kept[rows], distances[rows], cutoff, factor)


def _consistency(share: float, degrees: int) -> float:
    """Undoes the shrinking of a Gaussian's covariance when only its central share is kept."""
    return share / chi_squared.cdf(chi_squared.quantile(share, degrees), degrees + 2)


def _standardised(points: Array) -> Array:
    """Shape (D, N), in units that an outlier cannot stretch, without the constant features."""
    Z = points.T - np.median(points, axis=0)[:, None]
    Z = Z[np.abs(Z).max(axis=1) > 1e-15 * np.abs(points).max(axis=0)]
    typical = np.median(np.abs(Z), axis=1)
    return Z / np.where(typical > 0, typical, np.abs(Z).mean(axis=1))[:, None]


def _ranks(values: Array) -> Array:
    """The order along the last axis. Values that differ only by rounding stay as they are."""
    return np.argsort(np.minimum(values, 1e38).astype(np.float32), kind="stable")


@cache
def _draws(size: int) -> Array:
    # RandomState's stream is frozen, so the estimate is the same under every NumPy.
    return np.random.RandomState(0).random_sample((STARTS, size))


def _search(Z: Array, counts: Array, share: float, rank: int) -> Array:
    """The squared distances (N,) from the best subset found. Z (D, N) runs from the centre out."""
    N = len(counts)
    some = np.linspace(0, N - 1, min(N, max(SUBSAMPLE, 10 * rank))).astype(int)
    sample, weights = Z[:, some], counts[some]
    subsets = np.zeros((STARTS, len(some)))
    np.put_along_axis(subsets, (_draws(rank + 1) * len(some)).astype(int), 1.0, axis=1)
    # With many features few random subsets are clean, so two starts are not random.
    subsets[0] = weights
    subsets[1] = _nearest(np.sum(sample**2, axis=0)[None], weights, share)[0]
    subsets, sizes = _concentrate(sample, weights, share, subsets, steps=3)
    finalists = _ranks(sizes)[:FINALISTS]
    subsets, sizes = _concentrate(sample, weights, share, subsets[finalists])
    best = np.zeros((1, N))
    best[0, some] = subsets[_ranks(sizes)[0]]
    if len(some) < N:
        best, _ = _concentrate(Z, counts, share, best)
    return _measure(Z, best)[0][0]


def _concentrate(
    Z: Array, counts: Array, share: float, subsets: Array, steps: int = MOST_STEPS
) -> tuple[Array, Array]:
    """Replace each subset by the points nearest to it, which never raises its determinant."""
    distances, sizes = _measure(Z, subsets)
    for _ in range(steps):
        before, subsets = subsets, _nearest(distances, counts, share)
        if np.array_equal(before, subsets):
            break
        distances, sizes = _measure(Z, subsets)
    return subsets, sizes


def _nearest(distances: Array, counts: Array, share: float) -> Array:
    """For each row of distances (S, N), the weights of the nearest ``share`` of the points."""
    order = _ranks(distances)
    ordered = counts[order]
    room = np.round(share * counts.sum() - ordered.cumsum(axis=1) + ordered, 9)
    subsets = np.empty_like(distances)
    subsets[np.arange(len(order))[:, None], order] = np.clip(room, 0, ordered)
    return subsets


def _measure(Z: Array, subsets: Array) -> tuple[Array, Array]:
    """Squared distances (S, N) from subsets given as weights (S, N), and each ln |Σ|."""
    shares = subsets / subsets.sum(axis=1, keepdims=True)
    deviations = Z - (shares @ Z.T)[:, :, None]
    variances, axes = np.linalg.eigh((deviations * shares[:, None]) @ deviations.transpose(0, 2, 1))
    variances = np.maximum(variances, FLAT * np.maximum(variances[:, -1:], 1.0))
    whitened = (axes / np.sqrt(variances)[:, None]).transpose(0, 2, 1) @ deviations
    return np.einsum("sdn,sdn->sn", whitened, whitened), np.log(variances).sum(axis=1)
