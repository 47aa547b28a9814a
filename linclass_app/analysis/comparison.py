"""Whether the user's fit agrees with a reference. Only numbers are judged, never the source."""

from functools import lru_cache

import numpy as np

from linclass_core.study import angle_between
from linclass_core.validation import Array

from ..fitting.capabilities import Descending, HasSteps, MinimisesLoss, MistakeDriven, Projecting
from ..fitting.fit import Fit
from ..methods.method import USER_PREFIX, Method
from .descent_check import check_descent
from .fisher_check import check_direction
from .perceptron_check import check_perceptron
from .verdict import BIAS_LAST, NO_BIAS, Attempt, Verdict, multiple

SAME_LINE = 1e-3
# Curved boundaries are compared on a square grid with so many places along each side.
GRID = 60


def is_users(method: Method) -> bool:
    return method.slug.startswith(USER_PREFIX)


def steps_of(fit: Fit) -> Array | None:
    """The weights that the user's code yielded, a row for each step."""
    return fit.using(HasSteps).steps_ if fit.can(HasSteps) else None


def loss_of(fit: Fit, reference: Fit) -> float:
    """The reference's summed loss, with no penalty, at a fit's weights. NaN if there is none."""
    if not (reference.can(MinimisesLoss) and fit.is_binary and fit.weights is not None):
        return np.nan
    scores = fit.features.of(fit.sample.X) @ fit.weights[0, 1:] + fit.weights[0, 0]
    margins = (2 * fit.positions - 1) * scores
    return float(reference.using(MinimisesLoss).margin_loss(margins).sum())


@lru_cache(maxsize=8)
def compare(mine: Fit, reference: Fit) -> Verdict:
    """Both are fitted to the same points. The reference's capabilities say what must agree."""
    w, best = mine.line, reference.line
    if w is None or best is None or mine.sample.has_one_feature:
        return _by_predictions(mine, reference)
    steps, X = steps_of(mine), mine.sample.X
    Phi = np.c_[np.full(len(X), float(reference.has_bias)), X]
    attempt = Attempt(Phi, 2.0 * mine.positions - 1, w, w[None] if steps is None else steps)
    with np.errstate(all="ignore"):  # a run that diverges is still to be judged
        if reference.can(MistakeDriven):
            verdict = check_perceptron(attempt)
            # The reference may have a start, an order or a limit of its own.
            is_same = multiple(w, best) and verdict.state != "agrees" and not verdict.difference
            return _by_lines(attempt, mine, reference) if is_same else verdict
        if reference.can(Projecting):
            return check_direction(attempt, best)
        if reference.can(Descending) and _is_cross_entropy(reference):
            return check_descent(attempt, best, reference.using(Descending).alpha)
        return _by_lines(attempt, mine, reference)


def _is_cross_entropy(reference: Fit) -> bool:
    margins = np.array([-5.0, 0, 5])
    return reference.can(MinimisesLoss) and np.allclose(
        reference.using(MinimisesLoss).margin_loss(margins), np.logaddexp(0, -margins)
    )


def _by_lines(attempt: Attempt, mine: Fit, reference: Fit) -> Verdict:
    assert reference.line is not None
    # On standardised points, a tolerance means the same in any units.
    X = attempt.Phi[:, 1:]
    standard = np.vstack([np.r_[1, X.mean(axis=0)], np.c_[[0, 0], np.diag(X.std(axis=0))]])
    w, best = attempt.w, reference.line

    def scale_of(weights: Array) -> float:
        return multiple(standard @ weights, standard @ best, SAME_LINE)

    if scale := scale_of(w):
        if abs(scale - 1) < SAME_LINE:
            return Verdict("agrees", "The weights are the reference's.")
        words = (
            f"The line is the same. w is {scale:.4g} times the reference's, which moves no line."
        )
        return Verdict("agrees", words)
    if not (w[1:].any() and best[1:].any()):
        words = "One of the two has w₁ = w₂ = 0, and so no line."
        return (
            Verdict("differs", words) if (w - best)[1:].any() else _by_predictions(mine, reference)
        )
    if scale_of(-w):
        words = "The line is the same, but its sides are swapped. Check the sign of w or of t."
        return Verdict("differs", words)
    if scale_of(np.roll(w, 1)):
        return Verdict("differs", BIAS_LAST)
    if scale_of(w - [0.5, 0, 0]):
        return Verdict(
            "differs", "The line would be the same at y = ½. Are the targets 0/1, not ±1?"
        )
    if w[0] == 0 and best[0] != 0:
        return Verdict("differs", NO_BIAS)
    if len(attempt.steps) > 2:
        last = attempt.steps[-3:]
        losses = [loss_of(mine.at_weights(each), reference) for each in last]
        distances = np.linalg.norm(last - best, axis=1)
        if (np.diff(losses) < 0).all() and (np.diff(distances) < 0).all():
            words = "The loss is still falling, and w is nearing the reference's. Take more steps."
            return Verdict("open", words)
    if multiple(w[1:], best[1:], SAME_LINE):
        return Verdict("differs", "The lines are parallel: the direction agrees, but w₀ does not.")
    return Verdict("differs", f"The two w are {angle_between(w[1:], best[1:]):.3g}° apart.")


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
