"""Holds the user's steps against gradient descent on the cross-entropy."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from linclass_core.activations import sigmoid
from linclass_core.validation import Array

from .verdict import (
    BIAS_LAST,
    NO_BIAS,
    ZERO,
    Difference,
    Output,
    Slips,
    Verdict,
    directions,
    multiple,
    written,
)

# Relative: for one step, for yields that are several steps apart, and for a result alone.
STEP_TOLERANCE, YIELD_TOLERANCE, RESULT_TOLERANCE = 1e-4, 0.01, 0.03
AT_THE_MINIMUM = 2e-3
FEWEST_STEPS = 3
# Points times steps.
MOST_WORK = 400_000
# Where a stochastic descent ends depends on its rate, and people choose round numbers.
ROUND_RATES = np.outer([1e-4, 1e-3, 1e-2, 0.1], [1, 2, 3, 5, 10]).reshape(-1, 1)

# From the scores a and the targets t = ±1, the multiple of φ that each point adds to the gradient.
Residual = Callable[[Array, Array], Array]


def residual(a: Array, t: Array) -> Array:
    return sigmoid(a) - (t > 0)


@dataclass(frozen=True)
class Descent:
    """An error to descend, given by its residuals and the penalty α."""

    Phi: Array
    t: Array
    alpha: float = 0.0
    residual: Residual = residual

    def downhill(self, W: Array) -> Array:
        """Minus the gradient, at each row of W."""
        return -self.residual(W @ self.Phi.T, self.t) @ self.Phi - self.alpha * W * [0, 1, 1]

    def loss(self, W: Array) -> Array:
        penalty = self.alpha / 2 * (W[..., 1:] ** 2).sum(axis=-1)
        return np.logaddexp(0, -self.t * (W @ self.Phi.T)).sum(axis=-1) + penalty

    def rates(self, before: Array, after: Array) -> Array:
        """For each step its η, or 0 if it does not go straight downhill."""
        pairs = zip(after - before, self.downhill(before), strict=True)
        return np.array([multiple(*pair, STEP_TOLERANCE) for pair in pairs])

    def has_a_penalty(self, before: Array, after: Array) -> bool:
        """Whether every step also shrinks w by one share, with or without its bias."""
        changes = (after - before).ravel()
        for shrunk in (before * [0, 1, 1], before):
            parts = np.c_[self.downhill(before).ravel(), -shrunk.ravel()]
            amounts = np.linalg.lstsq(parts, changes)[0]
            if amounts.min() > 0 and multiple(parts @ amounts, changes):
                return True
        return False

    def points_followed(self, before: Array, after: Array) -> list[int]:
        """For each step the point whose gradient it follows, if all do and η never grows."""
        rays, rows, last_rate = directions(self.Phi), [], np.inf
        for w, change in zip(before, after - before, strict=True):
            n = int(abs(rays @ change).argmax())
            pull = -self.residual(self.Phi[[n]] @ w, self.t[[n]]) * self.Phi[n]
            if not 0 < (rate := multiple(change, pull, STEP_TOLERANCE)) <= 1.001 * last_rate:
                return []
            rows.append(n)
            last_rate = rate
        return rows

    def paths(self, start: Array) -> Iterator[Array]:
        """Batch descents, then those that take the points in turn, each (steps, rates, 3)."""
        rates = np.geomspace(1e-4, 2, 24)[:, None] * 4 / np.linalg.norm(self.Phi, 2) ** 2
        path = [np.tile(start, (len(rates), 1))]
        for _ in range(min(600, max(20, MOST_WORK // (4 * len(self.t))))):
            path.append((path[-1] + rates * self.downhill(path[-1])).clip(-1e9, 1e9))
        yield np.array(path)
        path = [W := np.tile(start, (len(ROUND_RATES), 1))]
        for _ in range(0 if self.alpha else min(100, MOST_WORK // (100 * len(self.t)))):
            for phi, t in zip(self.Phi, self.t, strict=True):
                W = W - ROUND_RATES * self.residual(W @ phi, t)[:, None] * phi
            path.append(W)
        yield np.array([*path, W])

    def passes(self, start: Array, W: Array, tolerance: float, is_line_only: bool = False) -> bool:
        """Whether a descent from ``start`` comes near each row of W."""
        first = directions(self.downhill(start))
        # At first any descent goes straight on, so only its bend away from that is evidence.
        bends = np.linalg.norm(np.cross(W - start, first), axis=1)
        limits = np.minimum(tolerance * np.linalg.norm(W, axis=1), bends / 4)
        for path in self.paths(start):
            places = directions(path[1:]) if is_line_only else path
            if all(_distance(places, w) < limit for w, limit in zip(W, limits, strict=True)):
                return True
        return False


def _distance(paths: Array, w: Array) -> float:
    """From w to the nearest of the paths."""
    starts, moves = paths[:-1], np.diff(paths, axis=0)
    along = ((w - starts) * moves).sum(axis=2) / (moves**2).sum(axis=2).clip(1e-200)
    nearest = starts + along.clip(0, 1)[..., None] * moves
    return float(np.linalg.norm(nearest - w, axis=2).min(initial=np.inf))


def _moves(output: Output) -> Array:
    """The yields after which w changes by more than rounding. The first yield is the start."""
    sizes = abs(np.diff(output.steps, axis=0)).max(axis=1)
    moves = np.flatnonzero(sizes > 1e-8 * abs(output.steps[1:]).max(axis=1))
    return moves[: max(10, MOST_WORK // len(output.t))]


def check_descent(output: Output, best: Array, alpha: float) -> Verdict:
    """``best`` is the reference's weights, and ``alpha`` its penalty."""
    Phi, t, w, steps, _ = output
    descent, moves = Descent(Phi, t, alpha), _moves(output)
    if not steps.any():
        first = written(descent.downhill(ZERO))
        return Verdict("differs", f"w stays at 0. The first step should add η times {first}.")
    if len(moves) < FEWEST_STEPS:
        return _by_the_result(descent, output, best)
    before, after = steps[moves], steps[moves + 1]
    losses = f"The loss is {descent.loss(w):.5g}, and its minimum is {descent.loss(best):.5g}."
    if (rates := descent.rates(before, after)).all():
        last = descent.loss(steps[-4:])
        if (last[1:] > (1 + 1e-9) * last[:-1]).any() or last[-1] > descent.loss(steps[0]):
            words = "Each step goes down the gradient, but so far that the loss rises."
            return Verdict("open", f"{words} Take a smaller η.")
        return Verdict("agrees", f"Each step goes down the gradient. {losses}")
    if np.isfinite(steps).all() and descent.has_a_penalty(before, after):
        return Verdict(
            "differs", "Each step goes down the gradient and also shrinks w, as a penalty does."
        )
    if rows := descent.points_followed(before[: 10 * len(t)], after[: 10 * len(t)]):
        return _stochastic(descent, output, rows, losses)
    if descent.passes(before[0], after[[len(after) // 2, -1]], YIELD_TOLERANCE):
        return Verdict("agrees", f"Your yields lie on the descent's path. {losses}")
    n = int(moves[rates.argmin()])
    yours, downhill = steps[n + 1] - steps[n], descent.downhill(steps[n])
    # The rate is the user's choice, so the expected step is made as long as theirs.
    length = np.linalg.norm(yours[1:]) / np.linalg.norm(downhill[1:]).clip(1e-300)
    difference = Difference(n + 2, steps[n], yours, downhill * (length or 1))
    if _is_near(descent, w, best):
        words = "The loss is near its minimum all the same."
        return Verdict("open", f"{difference.words} {words}", difference)
    return Verdict("differs", difference.words, difference)


def _stochastic(descent: Descent, output: Output, rows: list[int], losses: str) -> Verdict:
    """``rows`` are the points that the steps followed."""
    Phi, t, w, steps, _ = output
    words = "Each step follows one point's gradient"
    # A point that is classified beyond doubt makes no step that could be seen.
    pulls = abs(residual(Phi @ w, t)) > 1e-5
    used = (Phi[:, None] == Phi[np.unique(rows)]).all(axis=2).any(axis=1)
    unused, period = int(np.sum(pulls & ~used)), len(set(rows))
    by_chance = len(t) * (1 - 1 / len(t)) ** len(rows)
    is_a_cycle = len(rows) > period + 2 and rows[period:] == rows[:-period]
    if unused and (is_a_cycle or unused > by_chance + 5 * np.sqrt(by_chance) + (by_chance > 0.01)):
        return Verdict("differs", f"{words}, but the steps leave out {unused} of {len(t)} points.")
    if len(rows) < len(t) - 1:
        return Verdict("open", f"{words}, but there are fewer steps than points. Take more.")
    if descent.loss(w) >= descent.loss(steps[0]):
        return Verdict("open", f"{words}, but the loss does not fall. Take a smaller η.")
    return Verdict("agrees", f"{words}, as in stochastic descent. {losses}")


def _is_near(descent: Descent, W: Array, best: Array) -> bool:
    """Whether a row of W is nine tenths of the way from the loss at zero to the reference's."""
    return bool(descent.loss(W).min() <= 0.1 * descent.loss(ZERO) + 0.9 * descent.loss(best))


def _by_the_result(descent: Descent, output: Output, best: Array) -> Verdict:
    """For code whose single steps are not seen."""
    is_line_only = output.is_line_only
    w, best_seen = directions(np.array([output.w, best])) if is_line_only else (output.w, best)
    yours = "Your line" if is_line_only else "Your w"
    if abs(w - best_seen).max() <= AT_THE_MINIMUM * abs(best_seen).max():
        return Verdict("agrees", f"{yours} is the one with the least loss.")
    if multiple(w, descent.downhill(ZERO)):
        return Verdict("differs", f"{yours} is that of the first gradient alone, at w = 0.")
    # A descent that stops early comes close to such a minimum, but does not meet it.
    pulls = (multiple(descent.downhill(w), w * mask, STEP_TOLERANCE) for mask in ([0, 1, 1], 1))
    if not is_line_only and any(pulls):
        return Verdict("differs", "Your w has the least loss only with a penalty added.")
    if descent.passes(ZERO, w[None], RESULT_TOLERANCE, is_line_only):
        return Verdict("agrees", f"{yours} lies on the path of a descent from w = 0.")
    words = f"{yours} is not on the path of a plain descent from w = 0."
    advice = "Write fit(X, t), and yield w after each step, to have the steps checked."
    lengths = np.geomspace(0.01, 100, 60)[:, None] if is_line_only else 1
    # Another start, or a random order, leads elsewhere with no error in the code.
    goes_down = descent.loss(np.atleast_2d(lengths * w)).min() < descent.loss(ZERO)
    return Verdict("open" if goes_down else "differs", f"{words} {advice}")


def _gives(*slips: Callable[[Descent], Descent]) -> Callable[[Output], bool]:
    """A test of whether a descent with one of these slips gives the user's steps."""

    def by(slip: Descent, output: Output) -> bool:
        if len(moves := _moves(output)[:50]) < FEWEST_STEPS:
            is_known = output.w.any() and not output.is_line_only
            return bool(is_known and slip.passes(ZERO, output.w[None], AT_THE_MINIMUM))
        before, after = output.steps[moves], output.steps[moves + 1]
        rates = slip.rates(before, after)
        is_batch = rates.all() and np.allclose(rates, rates[0], rtol=1e-3, atol=0)
        return bool(is_batch or len(set(slip.points_followed(before, after))) > 1)

    return lambda output: any(by(slip(Descent(*output[:2])), output) for slip in slips)


def _with(residual: Residual) -> Callable[[Descent], Descent]:
    return lambda right: replace(right, residual=residual)


SLIPS: Slips = {
    "the gradient is added to w, where it must be subtracted": _gives(
        _with(lambda a, t: -residual(a, t))
    ),
    "targets of ±1 and of 0/1 are mixed up. The form y − c needs c = (t + 1) / 2": _gives(
        _with(lambda a, t: sigmoid(a) - t), _with(lambda a, t: (t > 0) * residual(a, t))
    ),
    "the gradient has the score wᵀφ in place of y = σ(wᵀφ)": _gives(
        _with(lambda a, t: a - (t > 0)), _with(lambda a, t: a - t)
    ),
    "σ(−a) stands in place of σ(a)": _gives(_with(lambda a, t: residual(-a, t))),
    "the gradient has a factor y (1 − y), which belongs to the squared error": _gives(
        _with(lambda a, t: residual(a, t) * sigmoid(a) * sigmoid(-a))
    ),
    "the gradient holds only the last point's term": _gives(
        lambda right: Descent(right.Phi[-1:], right.t[-1:])
    ),
    BIAS_LAST: _gives(lambda right: replace(right, Phi=right.Phi[:, [1, 2, 0]])),
    NO_BIAS: _gives(lambda right: replace(right, Phi=right.Phi * [0, 1, 1])),
}
