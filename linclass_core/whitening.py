"""Coordinates in which the solvers are well conditioned, whatever the user's units."""

import numpy as np

from .validation import Array

EPS = float(np.finfo(float).eps)
# Forming ZᵀZ squares the condition number, so it is trusted only above this eigenvalue.
SAFE_EIGENVALUE = 1e-6


class Centred:
    """Points (N, D) less their mean, without the columns that vary only by rounding."""

    def __init__(self, X: Array, weights: Array | None = None) -> None:
        low, high = X.min(axis=0), X.max(axis=0)
        size = np.maximum(-low, high)
        self.varying = high - low > 4 * EPS * size
        self.mean = X.mean(axis=0) if weights is None else weights @ X / weights.sum()
        self.scale = (high - low)[self.varying] / 2
        # The share of a column's spread that may be rounding error.
        rounding = 8 * EPS * (size[self.varying] / self.scale).max(initial=1.0)
        self.noise = min(1e-6, max(1e-13, rounding * np.sqrt(len(self.scale))))
        self.points = X - self.mean if self.varying.all() else (X - self.mean)[:, self.varying]

    def pad(self, W: Array) -> Array:
        """Weights (K, D) for all columns from weights for those that vary."""
        padded = np.zeros((len(W), len(self.mean)))
        padded[:, self.varying] = W
        return padded

    def restore(self, W: Array, w0: Array) -> tuple[Array, Array]:
        """Weights and intercepts for the original points from those for the centred ones."""
        W = self.pad(W)
        return W, w0 - W @ self.mean

    def split(self, deviations: Array) -> tuple[Array, Array]:
        """A (D, rank) and Q (D, D - rank) for the covariance Σ of ``deviations`` (N, D).

        AᵀΣA = I and AAᵀ = Σ⁺. Q is an orthonormal basis of the directions with no variance.
        The rank is decided on scaled columns, so that it does not depend on their units.
        """
        Z = deviations / self.scale
        N, D = Z.shape
        variances, axes = np.linalg.eigh(Z.T @ Z / N)
        if (variances > SAFE_EIGENVALUE).all():
            return axes / np.sqrt(variances) / self.scale[:, None], np.empty((D, 0))
        _, spreads, rows = np.linalg.svd(np.linalg.qr(Z, mode="r") / np.sqrt(N))
        rank = int(np.sum(spreads > self.noise))
        A = rows[:rank].T / spreads[:rank] / self.scale[:, None]
        # Left in, rounding error in a tiny column would pass for a real direction.
        flat = np.where(np.abs(rows[rank:]) > self.noise, rows[rank:], 0).T / self.scale[:, None]
        Q = _orthonormal(flat)
        return A - Q @ (Q.T @ A), Q


def _orthonormal(columns: Array) -> Array:
    """QR with the largest rows first, which keeps rows of very different size accurate."""
    order = np.argsort(-np.abs(columns).max(axis=1, initial=0), kind="stable")
    return np.linalg.qr(columns[order])[0][np.argsort(order)]


class Whitened:
    """The design matrix Φ = [1, (X - mean) A], whose columns are uncorrelated, of unit variance.

    Directions in which no point differs are dropped, so a solver here finds the shortest of
    the weight vectors that fit equally well.
    """

    def __init__(self, X: Array, alpha: float = 0.0) -> None:
        self.centred = Centred(X)
        self.A, _ = self.centred.split(self.centred.points)
        rank = self.A.shape[1]
        # vᵀ penalty v = alpha ‖w‖² in the user's units; the intercept is free.
        self.penalty = np.zeros((rank + 1, rank + 1))
        if alpha and rank:
            # Turned so that the penalty is diagonal: its huge and tiny parts then never mix.
            self.A = self.A @ np.linalg.svd(self.A, full_matrices=False)[2].T
            self.penalty[1:, 1:] = alpha * self.A.T @ self.A
        self.Phi = np.ones((len(X), rank + 1), order="F")
        np.matmul(self.A.T, self.centred.points.T, out=self.Phi.T[1:])

    def restore(self, V: Array) -> tuple[Array, Array]:
        """Weights (K, D) and intercepts (K,) in the user's units from weights V (K, M) on Φ."""
        return self.centred.restore(V[:, 1:] @ self.A.T, V[:, 0])
