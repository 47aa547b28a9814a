"""Least squares for classification (PRML 4.1.3)."""

import numpy as np

from .base import LinearClassifier, one_of_k, weighted
from .validation import Array, check_number
from .whitening import Whitened


class LeastSquares(LinearClassifier):
    """Minimises ½ Σ_n ‖y(x_n) - t_n‖² + alpha/2 ‖W‖² for 1-of-K targets t_n.

    The outputs sum to 1 but can leave [0, 1], so they are not probabilities.
    """

    loss_name = "squared error"
    residual_family = "gaussian"

    def __init__(self, *, alpha: float = 0.0) -> None:
        self.alpha = alpha

    def margin_loss(self, margins: Array) -> Array:
        """(1 - t·y(x))², since with two classes the targets are in effect t = ±1."""
        return (1 - margins) ** 2

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        check_number("alpha", self.alpha, zero_allowed=True)
        space = Whitened(X, self.alpha)
        Phi, T = space.Phi, one_of_k(labels).T
        RPhi = weighted(Phi, weights)
        W = np.linalg.solve(RPhi.T @ Phi + space.penalty, RPhi.T @ T)
        self._set_weights(*space.restore(W.T))
