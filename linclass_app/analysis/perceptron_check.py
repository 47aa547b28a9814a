"""Holds the user's steps against the perceptron's rule.

From w = 0, the rate only scales every w. So weights are compared by their direction alone.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from linclass_core.validation import Array

from ..words import counted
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

# How far the rule is followed, and how far each slip is.
MOST_UPDATES, MOST_SLIP_UPDATES = 5_000, 1_000
TOLERANCE = 1e-5

# From the scores y and the targets t, the multiple of φ that each point would add to w.
Rule = Callable[[Array, Array], Array]


def perceptron_rule(y: Array, t: Array) -> Array:
    return t * (t * y <= 0)


class Path(NamedTuple):
    """A rule's updates with η = 1: after each, the weights, the point's row and the pass."""

    weights: Array
    points: list[int]
    passes: list[int]
    is_finished: bool
    # The number of updates before the first score of exactly 0, which rounding may decide.
    first_tie: float

    def places_of(self, steps: Array) -> list[int]:
        """Where the path passes each of the steps in turn, for as long as it does."""
        mine, at, places = directions(self.weights), 0, list[int]()
        for step in directions(steps):
            # Most steps are the next update, which spares a search of the whole path.
            for end in (at + 2, len(mine)):
                if len(found := np.flatnonzero(abs(mine[at:end] - step).max(axis=1) < TOLERANCE)):
                    break
            else:
                return places
            places.append(at := at + int(found[0]))
        return places


def follow(Phi: Array, t: Array, rule: Rule, most: int) -> Path:
    """The path from w = 0, with the points visited in turn."""
    w, n, epoch, first_tie = ZERO, 0, 1, np.inf
    weights, points, passes = [], list[int](), []
    while len(points) < most:
        y = Phi @ w
        y[abs(y) <= 1e-11 * (abs(Phi) @ abs(w))] = 0
        amounts = rule(y, t)
        if not len(due := amounts.nonzero()[0]):
            break
        if due[-1] < n:
            n, epoch = 0, epoch + 1
        row = int(due[due.searchsorted(n)])
        if y[row] == 0 and w.any():
            first_tie = min(first_tie, len(points))
        w, n = w + amounts[row] * Phi[row], row + 1
        weights.append(w)
        points.append(row)
        passes.append(epoch)
    return Path(np.reshape(weights, (-1, 3)), points, passes, len(points) < most, first_tie)


def _moves(steps: Array) -> Array:
    """The positions of the steps that change w to something other than 0."""
    return np.flatnonzero(np.diff(steps, axis=0, prepend=0).any(axis=1) & steps.any(axis=1))


def check_perceptron(output: Output) -> Verdict:
    Phi, t, w, steps, is_line_only = output
    if not steps.any():
        words = "w stays at 0. There the first point has t·y = 0, so the rule corrects it."
        return Verdict("differs", words, Difference(1, ZERO, ZERO, t[0] * Phi[0], 0))
    path = follow(Phi, t, perceptron_rule, min(MOST_UPDATES, max(200, 5_000_000 // len(t))))
    moves, wrong = _moves(steps), int(np.sum(t * (Phi @ w) <= 0))
    places = path.places_of(steps[moves])
    if len(places) == len(moves):
        return _on_the_path(path, places[-1], wrong)
    if not path.is_finished and (len(steps) == 1 or _is_past_the_end(path, places)):
        words = f"Only the rule's first {len(path.points):,} updates are checked"
        if len(steps) > 1:
            return Verdict("agrees", f"{words}, and your steps follow them.")
        return Verdict("open", f"{words}, and none of them gives your line.")
    if path.first_tie <= (places[-1] + 1 if places and len(steps) > 1 else len(path.points)):
        return Verdict("open", "A score is exactly 0 on the way, so rounding may decide the rest.")

    difference = _difference(path, steps, int(moves[len(places)]), places)
    if difference:
        words = difference.words
    elif is_line_only:
        words = "The rule, from w = 0 and point by point, does not reach your line. "
        words += "Write fit(X, t), and yield each update, to see where they part."
    else:
        words = f"Your w is {written(w)}, and the rule with η = 1 ends at "
        words += f"{written(path.weights[-1])}. Yield each update to see where they part."
    result = f"leaves {counted(wrong, 'mistake')}" if wrong else "does separate the classes"
    return Verdict("differs", f"{words} Your line {result}.", difference)


def _is_past_the_end(path: Path, places: list[int]) -> bool:
    """Whether the user's next yield, at its usual distance, lies beyond what was followed."""
    return bool(places) and places[-1] + 2 * np.diff([0, *places]).max() >= len(path.points) - 1


def _on_the_path(path: Path, at: int, wrong: int) -> Verdict:
    if path.is_finished and not wrong:
        return Verdict("agrees", "The line is the rule's, and no mistake is left.")
    if not path.is_finished and path.passes[at] > 1:
        return Verdict("agrees", "The line is on the rule's path, which has not settled either.")
    words = f"Your line is the rule's after update {at + 1:,}, in pass {path.passes[at]:,}, "
    words += f"with {counted(wrong, 'mistake')} left."
    if path.is_finished:
        words += f" The rule goes on to update {len(path.points):,}, in pass {path.passes[-1]:,}."
    # Right code with a limit on its passes stops so too.
    return Verdict("open" if path.passes[at] > 1 else "differs", words)


def _difference(path: Path, steps: Array, n: int, places: list[int]) -> Difference | None:
    """Step n is the first that the path does not pass. The rule's takes the user's scale."""
    if len(steps) == 1:
        return None
    before, following = steps[n - 1] if n else ZERO, places[-1] + 1 if places else 0
    if following == len(path.points):
        return Difference(n + 1, before, steps[n] - before, ZERO)
    if places:
        scale = multiple(before, path.weights[places[-1]], 10 * TOLERANCE)
    else:
        scale = multiple(abs(steps[n, 1:]), abs(path.weights[0, 1:]))
    expected = (scale or 1) * path.weights[following] - before
    return Difference(n + 1, before, steps[n] - before, expected, path.points[following])


def _gives(
    *rules: Rule, columns: Callable[[Array], Array] = np.asarray
) -> Callable[[Output], bool]:
    """A test of whether one of the rules, on these columns of Φ, gives the user's steps."""

    def by(rule: Rule, output: Output) -> bool:
        path = follow(columns(output.Phi), output.t, rule, MOST_SLIP_UPDATES)
        seen = output.steps[_moves(output.steps)][:50]
        if not len(seen) or len(places := path.places_of(seen)) < len(seen):
            return False
        # Code that stops early is on the path of many a slip, so it must go as far as the slip.
        if path.is_finished:
            return bool(multiple(output.w, path.weights[-1], TOLERANCE))
        return len(seen) > 3 or path.passes[places[-1]] > 2

    return lambda output: any(map(partial(by, output=output), rules))


SLIPS: Slips = {
    "a point with t·y = 0 does not always count as a mistake. The rule's test is t·y ≤ 0": _gives(
        lambda y, t: t * ((y >= 0) != (t > 0)),
        lambda y, t: t * ((y > 0) != (t > 0)),
        lambda y, t: t * ((t * y < 0) | ~y.any()),
    ),
    "each update is subtracted, where t·φ must be added": _gives(lambda y, t: -t * (t * y <= 0)),
    "0/1 values are mixed with the targets, which are +1 and −1": _gives(
        lambda y, t: 1.0 * ((t > 0) & (y <= 0)),
        lambda y, t: t * ((y > 0) != t),
        lambda y, t: t * ((y >= 0) != t),
        lambda y, t: t - (y > 0),
        lambda y, t: t - (y >= 0),
    ),
    "each update adds φ without the factor t": _gives(lambda y, t: 1.0 * (t * y <= 0)),
    BIAS_LAST: _gives(perceptron_rule, columns=lambda Phi: Phi[:, [1, 2, 0]]),
    NO_BIAS: _gives(perceptron_rule, columns=lambda Phi: Phi * [0, 1, 1]),
}
