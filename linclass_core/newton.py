"""Newton's method on a penalised cross-entropy: iterative reweighted least squares (PRML 4.3.3)."""

from typing import NamedTuple

import numpy as np

from .cross_entropy import Curvature, Loss
from .history import History
from .validation import Array

# Past this many weights, conjugate gradients are cheaper than building the Hessian.
MOST_FOR_FULL_HESSIAN = 150
# Past this many, a factorisation is worth trying before the eigenvalues.
MOST_FOR_EIGENVALUES = 12
# Up to this many, a dot product for each entry is faster than one matrix product.
MOST_FOR_DOT_PRODUCTS = 4
SOUND_EIGENVALUE = 1e-8
# An error this low leaves every point's probability within about 1e-6 of its label.
PERFECT_FIT = 1e-6
NEGLIGIBLE_GAIN = 1e-11


class Descent(NamedTuple):
    weights: Array
    error: float
    history: History
    converged: bool
    # The last step was tiny and the Hessian sound, which proves that the optimum is finite.
    settled: bool = False


def newton(loss: Loss, Phi: Array, penalty: Array, W: Array, max_iter: int) -> Descent:
    """Minimise loss(WΦᵀ) + ½ Σ_k w_kᵀ penalty w_k, starting from W."""

    def outputs_and_error(W: Array, A: Array) -> tuple[Array, float]:
        Y = loss.outputs(A)
        return Y, loss.value(A, Y) + 0.5 * float(np.vdot(W @ penalty, W))

    penalised = bool(penalty.any())
    A = W @ Phi.T
    Y, error = outputs_and_error(W, A)
    history = History("weights", "loss")
    history.add(W, error)
    for _ in range(max_iter):
        residuals, curvature = loss.derivatives(Y)
        gradient = residuals @ Phi + W @ penalty
        if penalised and W.size > MOST_FOR_FULL_HESSIAN and curvature.v is None and len(W) > 1:
            step, sound = _conjugate_gradients(curvature, Phi, penalty, gradient), True
        else:
            step, sound = _solve(_hessian(curvature, Phi, penalty), gradient)
        gain, shift = float(np.vdot(gradient, step)), step @ Phi.T

        # A full step can overshoot and diverge, so it is halved until the error falls.
        for size in 0.5 ** np.arange(40):
            W_next, A_next = W - size * step, A - size * shift
            Y, next_error = outputs_and_error(W_next, A_next)
            if next_error <= error * (1 + 1e-14) - 1e-4 * size * gain:
                break
        else:
            return Descent(W, error, history, converged=True)
        W, A, error = W_next, A_next, next_error
        history.add(W, error)

        # Convergence is quadratic: a step of 1e-4 leaves about 1e-8 to go.
        largest = np.abs(shift).max()
        if largest < 1e-4 or gain < NEGLIGIBLE_GAIN * min(1.0, error):
            return Descent(W, error, history, converged=True, settled=sound and largest < 0.1)
        if not penalised and error < PERFECT_FIT * loss.heaviest:
            return Descent(W, error, history, converged=True)
    return Descent(W, error, history, converged=False)


def _hessian(curvature: Curvature, Phi: Array, penalty: Array) -> Array:
    """ΦᵀRΦ, in blocks when there are several weight vectors."""
    K, M = len(curvature.d), Phi.shape[1]
    if K == 1:
        return _weighted_products(Phi, curvature.d) + penalty
    # Adding one vector to every class changes nothing; this term pins that freedom down.
    H = np.tile(np.eye(M), (K, K)) * curvature.d.mean()
    for k, d in enumerate(curvature.d):
        H[k * M : (k + 1) * M, k * M : (k + 1) * M] += _weighted_products(Phi, d) + penalty
    for factor in curvature[1:]:
        if factor is not None:
            stacked = (factor[:, None, :] * Phi.T).reshape(K * M, -1)
            H -= stacked @ stacked.T
    return H


def _weighted_products(Phi: Array, r: Array) -> Array:
    """Φᵀ diag(r) Φ."""
    weighted = Phi.T * r
    if Phi.shape[1] <= MOST_FOR_DOT_PRODUCTS:
        return np.vecdot(weighted[:, None], Phi.T)
    return weighted @ Phi


def _solve(H: Array, gradient: Array) -> tuple[Array, bool]:
    """H⁻¹g, and whether H is safely positive definite. If not, the step still leads downhill."""
    # Rows that a penalty makes huge are scaled down, so that they hide no other eigenvalue.
    scale = 1 / np.sqrt(np.maximum(H.diagonal(), max(abs(H[0, 0]), 1e-300)))
    H, g = H * scale * scale[:, None], scale * gradient.ravel()
    if len(H) > MOST_FOR_EIGENVALUES and _eigenvalues_exceed(H, 1e-13):
        step, sound = np.linalg.solve(H, g), _eigenvalues_exceed(H, SOUND_EIGENVALUE)
    else:
        values, vectors = np.linalg.eigh(H)
        step = vectors @ (g @ vectors / np.maximum(np.abs(values), 1e-14))
        sound = bool(values[0] > SOUND_EIGENVALUE)
    return (scale * step).reshape(gradient.shape), sound


def _eigenvalues_exceed(H: Array, floor: float) -> bool:
    try:
        np.linalg.cholesky(H - floor * np.eye(len(H)))
    except np.linalg.LinAlgError:
        return False
    return True


def _conjugate_gradients(curvature: Curvature, Phi: Array, penalty: Array, g: Array) -> Array:
    """Approximately H⁻¹g for softmax, from products with H alone."""
    d, u, _ = curvature
    assert u is not None
    # Every class shares one preconditioner, which keeps the weights summing to zero.
    average = _weighted_products(Phi, (d - u**2).mean(axis=0)) + penalty
    inverse = np.linalg.inv(average + 1e-12 * np.eye(len(average)))
    step, residual = np.zeros_like(g), g
    direction = residual @ inverse
    size = np.vdot(residual, direction)
    target = size * min(0.1, np.sqrt(size))
    for _ in range(200):
        if size <= target:
            break
        change = direction @ Phi.T
        curved = (d * change - u * (u * change).sum(axis=0)) @ Phi + direction @ penalty
        length = size / np.vdot(direction, curved)
        step, residual = step + length * direction, residual - length * curved
        eased = residual @ inverse
        size, previous = np.vdot(residual, eased), size
        direction = eased + size / previous * direction
    return step
