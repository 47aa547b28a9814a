"""Finding outliers from one fit, with no knowledge of which points are marked as such."""

from typing import NamedTuple

import numpy as np

from linclass_core.activations import sigmoid
from linclass_core.base import with_bias
from linclass_core.mcd import minimum_covariance_determinant
from linclass_core.validation import Array
from linclass_core.whitening import Whitened

from ..fitting.capabilities import Descending, Gaussian, HasResiduals
from ..fitting.fit import Fit
from ..fitting.fits import Failure, refitted
from ..scene import Points
from .cut_offs import ordinary_cut_off, robust_cut_off

MOST_DIAGNOSED = 5_000
FEWEST_IN_A_CLASS = 6
ROUNDING, NEGLIGIBLE = 1e-13, 1e-10


class Influence(NamedTuple):
    """Each point's leverage and standardised residual, under a fit of ``n_weights`` weights."""

    leverage: Array
    residual: Array
    n_weights: int

    @property
    def cooks_distance(self) -> Array:
        return self.residual**2 * self.leverage / (self.n_weights * (1 - self.leverage))

    def residual_at(self, cooks_distance: float, leverage: Array) -> Array:
        return np.sqrt(cooks_distance * self.n_weights * (1 - leverage) / leverage)


class Distances(NamedTuple):
    """Each point's Mahalanobis distance from its own class."""

    ordinary: Array
    robust: Array


def diagnose(fit: Fit) -> Influence | Distances | Failure:
    if len(fit.sample) > MOST_DIAGNOSED:
        return Failure(f"This view takes up to {MOST_DIAGNOSED:,} points.")
    if fit.can(Gaussian):
        return _distances(fit)
    family = fit.using(HasResiduals).residual_family if fit.can(HasResiduals) else None
    if not family or fit.own_weights is None:
        return Failure("This view is for least squares, logistic regression and the Gaussians.")
    if not fit.is_binary:
        return Failure("Residuals need two classes. The Gaussians' distances take any number.")
    if fit.can(Descending) and fit.using(Descending).separated_:
        return Failure(
            "A line separates the classes, so the weights have no best value from which to "
            "measure influence. Add a penalty α."
        )
    if fit.can(Descending) and not fit.using(Descending).converged_:
        return Failure("Influence is measured at the minimum, which this fit has not reached.")
    return _influence(fit, is_squared=family == "gaussian")


def _influence(fit: Fit, is_squared: bool) -> Influence | Failure:
    features, t = fit.features.of(fit.sample.X), 2 * fit.positions - 1
    weights = fit.estimator.linear_weights()
    assert weights is not None
    y = features @ weights[0, 1:] + weights[0, 0]
    # A point's class weight divides its variance, as in weighted least squares.
    counts = np.array(fit.class_weights or (1.0, 1.0))[fit.positions]
    variances = counts * (1.0 if is_squared else sigmoid(y) * sigmoid(-y))
    basis = _orthonormal_design(features, variances, getattr(fit.estimator, "alpha", 0.0))
    leverage = np.sum(basis**2, axis=1)
    if leverage.max() > 1 - ROUNDING:
        return Failure(
            "One point alone decides a weight, so it has no residual. Add points, or bring in "
            "the furthest."
        )
    if is_squared:
        spread = np.sqrt(np.sum(counts * (t - y) ** 2) / (len(y) - leverage.sum()))
        if spread < NEGLIGIBLE:
            return Failure("Every score equals its target, so there are no residuals.")
        residual = (t - y) / spread
    else:
        # Pearson's (t - p) / √(p (1 - p)), in a form that survives p rounding to 0 or 1.
        residual = t * np.exp(np.minimum(-t * y / 2, 300))
    return Influence(leverage, residual * np.sqrt(counts / (1 - leverage)), basis.shape[1])


def _orthonormal_design(features: Array, variances: Array, alpha: float) -> Array:
    """U such that the hat matrix is UUᵀ = R^½ Φ (ΦᵀRΦ + penalty)⁻¹ Φᵀ R^½, with R the variances."""
    Phi = with_bias(features - np.median(features, axis=0))
    penalty = np.sqrt(alpha) * np.eye(Phi.shape[1])[1:]
    rows = np.vstack([Phi * np.sqrt(variances)[:, None], penalty])
    lengths = np.linalg.norm(rows, axis=0)
    U, spreads, _ = np.linalg.svd(rows / np.where(lengths > 0, lengths, 1), full_matrices=False)
    return U[: len(features), spreads > NEGLIGIBLE]


def _distances(fit: Fit) -> Distances | Failure:
    sample = fit.sample
    ordinary, robust = np.empty((2, len(sample)))
    for label in fit.classes:
        rows, name = sample.labels == label, sample.class_names[label]
        if rows.sum() < FEWEST_IN_A_CLASS:
            return Failure(f"Robust distances need {FEWEST_IN_A_CLASS} points in class {name}.")
        X = sample.features[rows]
        estimate = minimum_covariance_determinant(X)
        if _whitened(X[estimate.support]).shape[1] < X.shape[1]:
            where = "has one value" if sample.has_one_feature else "lies on one line"
            return Failure(f"Most of class {name} {where}, so it has no robust distances.")
        ordinary[rows] = np.linalg.norm(_whitened(X), axis=1)
        robust[rows] = np.sqrt(estimate.squared_distances)
    return Distances(ordinary, robust)


def _whitened(X: Array) -> Array:
    """The points with mean 0 and covariance I, in as many dimensions as they span."""
    return Whitened(X).Phi[:, 1:]


def cut_offs(sample: Points) -> Distances:
    """For each point, the distances that 2.5% of a Gaussian class of its class's size pass."""
    sizes, D = np.bincount(sample.labels), sample.n_features
    by_class = [
        (ordinary_cut_off(size, D), robust_cut_off(size, D)) if size else (0, 0) for size in sizes
    ]
    return Distances(*np.array(by_class)[sample.labels].T)


def worst(diagnosis: Influence | Distances, count: int) -> Array:
    """The rows of the sample with the largest Cook's distances, or robust distances."""
    values = diagnosis.cooks_distance if isinstance(diagnosis, Influence) else diagnosis.robust
    return np.argsort(-values, kind="stable")[:count]


def without(fit: Fit, rows: Array) -> Fit | None:
    """The same model fitted to the rest of its sample, if every class still has points."""
    rest = fit.sample.only(~np.isin(np.arange(len(fit.sample)), rows))
    refit = refitted(fit, rest)
    return refit if refit and len(refit.classes) == len(fit.classes) else None
