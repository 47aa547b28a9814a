"""The Newton step H⁻¹g, where H = ΦᵀRΦ + penalty, by the solver that is fastest for its size.

Φ is (N, M), the penalty (M, M), and the gradient g and the step (K, M).
"""

import numpy as np

from .cross_entropy import Curvature
from .validation import Array

# Past this many weights, conjugate gradients are cheaper than building the Hessian.
MOST_FOR_FULL_HESSIAN = 150
# Past this many, a factorisation is worth trying before the eigenvalues.
MOST_FOR_EIGENVALUES = 12
# Up to this many, a product for each row is faster than one matrix product.
MOST_FOR_DOT_PRODUCTS = 4
DEFINITE_EIGENVALUE = 1e-8


def solve_hessian(curvature: Curvature, Phi: Array, penalty: Array, g: Array) -> tuple[Array, bool]:
    """H⁻¹g, and whether H is safely positive definite. If not, the step still leads downhill."""
    if g.size > MOST_FOR_FULL_HESSIAN and len(g) > 1 and curvature.v is None and penalty.any():
        return _conjugate_gradients(curvature, Phi, penalty, g), True
    return _factorise_and_solve(_hessian(curvature, Phi, penalty), g)


def _hessian(curvature: Curvature, Phi: Array, penalty: Array) -> Array:
    """Shape (KM, KM), with a block (M, M) for each pair of weight vectors."""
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
    if Phi.shape[1] <= MOST_FOR_DOT_PRODUCTS:
        return np.array([(column * r.ravel()) @ Phi for column in Phi.T])
    return (Phi.T * r) @ Phi


def _factorise_and_solve(H: Array, gradient: Array) -> tuple[Array, bool]:
    # Rows that a penalty makes huge are scaled down, so that they hide no other eigenvalue.
    scale = 1 / np.sqrt(np.maximum(H.diagonal(), max(abs(H[0, 0]), 1e-300)))
    H, g = H * scale * scale[:, None], scale * gradient.ravel()
    is_large = len(H) > MOST_FOR_EIGENVALUES
    definite = is_large and _eigenvalues_exceed(H, DEFINITE_EIGENVALUE)
    if definite or (is_large and _eigenvalues_exceed(H, 1e-13)):
        step = np.linalg.solve(H, g)
    else:
        values, vectors = np.linalg.eigh(H)
        step = vectors @ (g @ vectors / np.maximum(np.abs(values), 1e-14))
        definite = bool(values[0] > DEFINITE_EIGENVALUE)
    return (scale * step).reshape(gradient.shape), definite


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
        preconditioned = residual @ inverse
        size, previous = np.vdot(residual, preconditioned), size
        direction = preconditioned + size / previous * direction
    return step
