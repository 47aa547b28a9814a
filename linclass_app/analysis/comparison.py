"""Whether the user's fit agrees with a reference. Only numbers are judged, never the source."""

from functools import lru_cache
from typing import Literal

import numpy as np

from linclass_core.study import angle_between
from linclass_core.validation import Array

from ..fitting.capabilities import Descending, HasSteps, MinimisesLoss, MistakeDriven, Projecting
from ..fitting.fit import Fit
from .descent_check import check_descent
from .fisher_check import check_direction
from .perceptron_check import check_perceptron
from .verdict import Output, Verdict, multiple

SAME_LINE = 1e-3
# Curved boundaries are compared on a square grid with so many places along each side.
GRID = 60


def steps_of(fit: Fit) -> Array | None:
    """The weights that the user's code yielded, a row for each step."""
    return fit.using(HasSteps).steps_ if fit.can(HasSteps) else None


def loss_of(fit: Fit, reference: Fit) -> float:
    """The reference's summed loss, with no penalty, at a fit's weights. NaN if there is none."""
    if not (reference.can(MinimisesLoss) and fit.is_binary and fit.own_weights is not None):
        return np.nan
    scores = fit.features.of(fit.sample.X) @ fit.own_weights[0, 1:] + fit.own_weights[0, 0]
    margins = (2 * fit.positions - 1) * scores
    return float(reference.using(MinimisesLoss).margin_loss(margins).sum())


def output_of(mine: Fit, reference: Fit) -> Output | None:
    """The user's line and steps, if both fits are one straight line across the plane."""
    if mine.line is None or reference.line is None or mine.sample.has_one_feature:
        return None
    steps, X = steps_of(mine), mine.sample.X
    Phi = np.c_[np.full(len(X), float(reference.has_bias)), X]
    steps = mine.line[None] if steps is None else steps
    return Output(Phi, 2.0 * mine.positions - 1, mine.line, steps, mine.own_weights is None)


@lru_cache(maxsize=8)
def compare(mine: Fit, reference: Fit) -> Verdict:
    """Both are fitted to the same points. The reference's capabilities say what must agree."""
    output, best = output_of(mine, reference), reference.line
    if output is None or best is None:
        return _by_predictions(mine, reference)
    with np.errstate(all="ignore"):  # steps that diverge are still to be judged
        if reference.can(MistakeDriven):
            verdict = check_perceptron(output)
            # The reference may have a start, an order or a limit of its own.
            is_same = multiple(output.w, best) and not verdict.difference
            return _by_lines(output, mine, reference) if is_same else verdict
        if reference.can(Projecting):
            return check_direction(output, best)
        if reference.can(Descending) and _is_cross_entropy(reference):
            return check_descent(output, best, reference.using(Descending).alpha)
        return _by_lines(output, mine, reference)


def _is_cross_entropy(reference: Fit) -> bool:
    margins = np.array([-5.0, 0, 5])
    return reference.can(MinimisesLoss) and np.allclose(
        reference.using(MinimisesLoss).margin_loss(margins), np.logaddexp(0, -margins)
    )


def _by_lines(output: Output, mine: Fit, reference: Fit) -> Verdict:
    assert reference.line is not None
    # On standardised points, a tolerance means the same in any units.
    X = output.Phi[:, 1:]
    standard = np.vstack([np.r_[1, X.mean(axis=0)], np.c_[[0, 0], np.diag(X.std(axis=0))]])
    w, best = output.w, reference.line
    if scale := multiple(standard @ w, standard @ best, SAME_LINE):
        if output.is_line_only:
            return Verdict("agrees", "The line is the reference's.")
        if abs(scale - 1) < SAME_LINE:
            return Verdict("agrees", "The weights are the reference's.")
        words = f"w is {scale:.4g} times the reference's, which moves no line."
        return Verdict("agrees", f"The line is the same. {words}")
    if not (w[1:].any() and best[1:].any()):
        return _by_predictions(mine, reference)
    if multiple(-standard @ w, standard @ best, SAME_LINE):
        return Verdict("differs", "The line is the same, but its sides are swapped.")
    if multiple(w[1:], best[1:], SAME_LINE):
        return Verdict("differs", "The two lines are parallel, and lie apart.")
    # An iterative method may be on its way there.
    state: Literal["open", "differs"] = "open" if len(output.steps) > 1 else "differs"
    return Verdict(state, f"The two lines are {angle_between(w[1:], best[1:]):.3g}° apart.")


def _by_predictions(mine: Fit, reference: Fit) -> Verdict:
    X = mine.sample.X
    reach = 0.1 * np.ptp(X, axis=0)
    sides = np.linspace(X.min(axis=0) - reach, X.max(axis=0) + reach, GRID).T
    places = np.reshape(np.meshgrid(*sides), (2, -1)).T
    points, area = (np.sum(mine.predict(at) != reference.predict(at)) for at in (X, places))
    if not (points or area):
        words = f"The two predict alike at every point, and at {len(places):,} places round them."
        return Verdict("agrees", words)
    return Verdict(
        "open" if not points and area < 0.01 * len(places) else "differs",
        f"The two predict differently at {points:,} of the {len(X):,} points, and on "
        f"{100 * area / len(places):.2g}% of the area round them.",
    )
