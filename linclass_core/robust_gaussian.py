"""Gaussian class-conditional densities, estimated from the bulk of each class."""

import numpy as np

from .base import LinearClassifier, ProbabilisticClassifier, class_means
from .covariance import deviations_from, rescaled, shared_root
from .gaussian import shared_discriminants
from .mcd import minimum_covariance_determinant
from .validation import Array, class_priors
from .whitening import Centred


class RobustGaussianClassifier(LinearClassifier, ProbabilisticClassifier):
    """Bayes' rule on Gaussians with a shared Σ, which outliers cannot drag or inflate.

    Each class's mean and covariance are its reweighted minimum covariance determinant. Σ is the
    average of those covariances, weighted by the priors, which are the classes' shares.
    ``inliers_`` marks the rows that count, and ``class_covariances_`` are the classes' own.
    """

    # What these are in GaussianClassifier; here they cannot be chosen.
    covariance, priors = "shared", None

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        self.priors_ = class_priors(None, labels, weights)
        weights = np.ones(len(X)) if weights is None else weights
        # Each point's weight in Σ, which is zero for an outlier.
        shares = np.zeros(len(X))
        self.class_covariances_ = np.empty((len(self.priors_), X.shape[1], X.shape[1]))
        for k, prior in enumerate(self.priors_):
            members = labels == k
            estimate = minimum_covariance_determinant(X[members], weights[members])
            self.class_covariances_[k] = estimate.covariance
            kept = weights[members] * estimate.support
            shares[members] = prior * estimate.factor * kept / kept.sum()
        self.inliers_ = shares > 0
        X, labels, shares = X[self.inliers_], labels[self.inliers_], shares[self.inliers_]

        centred = Centred(X, shares)
        mu = class_means(centred.points, labels, shares)
        deviations = rescaled(deviations_from(mu, centred.points, labels), shares)
        deviations *= np.sqrt(shares.sum())
        padded = centred.pad(deviations)
        self.means_ = centred.pad(mu) + centred.mean
        self.covariances_ = np.array([padded.T @ padded / len(X)] * len(mu))
        R, self.singular_ = shared_root(centred, mu, deviations)
        self._set_weights(*centred.restore(*shared_discriminants(mu, R, self.priors_)))
