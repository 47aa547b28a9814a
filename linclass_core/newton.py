"""Newton's method on a penalised cross-entropy: iterative reweighted least squares (PRML 4.3.3)."""

from typing import NamedTuple

import numpy as np

from .cross_entropy import Loss
from .hessian import solve_hessian
from .history import History
from .validation import Array

# An error this low leaves every point's probability within about 1e-6 of its label.
PERFECT_FIT = 1e-6
NEGLIGIBLE_GAIN = 1e-11


class Descent(NamedTuple):
    error: float
    history: History
    converged: bool
    # The last step was tiny and the Hessian positive definite, so the optimum is finite.
    is_finite: bool = False


class Iterate(NamedTuple):
    W: Array  # weights (K, M), with K = 1 for two classes
    A: Array  # scores WΦᵀ (K, N)
    Y: Array  # outputs (K, N)
    error: float


def newton(loss: Loss, Phi: Array, penalty: Array, W: Array, max_iter: int) -> Descent:
    """Minimise E = loss(WΦᵀ) + ½ Σ_k w_kᵀ penalty w_k by W ← W - H⁻¹∇E (4.92). Φ is (N, M)."""
    now, history = _evaluate(loss, penalty, W, W @ Phi.T), History("weights", "loss")
    history.add(now.W, now.error)
    for _ in range(max_iter):
        residuals, curvature = loss.derivatives(now.Y)
        gradient = residuals @ Phi + now.W @ penalty
        step, definite = solve_hessian(curvature, Phi, penalty, gradient)
        shift, gain = step @ Phi.T, float(np.vdot(gradient, step))
        if not (lower := _line_search(loss, penalty, now, step, shift, gain)):
            return Descent(now.error, history, converged=True)
        now = lower
        history.add(now.W, now.error)
        if _is_negligible(shift, gain, now.error):
            return Descent(now.error, history, True, definite and bool(abs(shift).max() < 0.1))
        if now.error < PERFECT_FIT * loss.heaviest and not penalty.any():
            return Descent(now.error, history, converged=True)
    return Descent(now.error, history, converged=False)


def _evaluate(loss: Loss, penalty: Array, W: Array, A: Array) -> Iterate:
    Y = loss.outputs(A)
    return Iterate(W, A, Y, loss.value(A, Y) + 0.5 * float(np.vdot(W @ penalty, W)))


def _line_search(
    loss: Loss, penalty: Array, now: Iterate, step: Array, shift: Array, gain: float
) -> Iterate | None:
    """Halve the step, which moves A by ``shift``, until E falls by a share of ``gain`` (Armijo)."""
    for size in 0.5 ** np.arange(40):
        trial = _evaluate(loss, penalty, now.W - size * step, now.A - size * shift)
        if trial.error <= now.error * (1 + 1e-14) - 1e-4 * size * gain:
            return trial
    return None


def _is_negligible(shift: Array, gain: float, error: float) -> bool:
    """Convergence is quadratic: a step that moves the scores by 1e-4 leaves about 1e-8 to go."""
    return np.abs(shift).max() < 1e-4 or gain < NEGLIGIBLE_GAIN * min(1.0, error)
