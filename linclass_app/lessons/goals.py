"""Holds a scene against a lesson's goal, and a predicted line against the fit."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from linclass_core.study import angle_between

from ..analysis.outliers import rotation
from ..fitting.features import features_of
from ..fitting.fit import Fit
from ..fitting.fits import fit_scene, remembered_fit
from ..scene import Model, Points, Scene, handles
from ..words import counted
from .exercises import OF_THE_POINTS, UNCHANGED, Condition, Goal
from .impossible_goals import obstacle

# What is measured, and its unit.
WORDS = {
    "added": ("Points added", ""),
    "changed": ("Given points moved or erased", ""),
    "rotation": ("{} turns", "°"),
    "errors": ("{}, mistakes", ""),
    "held-out-errors": ("{}, held-out errors", "%"),
}


class Check(NamedTuple):
    words: str
    holds: bool


def checks(goal: Goal, start: Scene, scene: Scene) -> list[Check]:
    """A verdict on each condition, and on leaving the lesson's own points alone."""
    found = [_check(condition, start, scene) for condition in goal.conditions]
    if all(condition.measure != "changed" for condition in goal.conditions):
        found += [check for check in [_check(UNCHANGED, start, scene)] if not check.holds]
    if not all(check.holds for check in found) and (why := obstacle(goal, start, scene)):
        found.append(Check(f"This goal cannot be met{why}.", False))
    return found


def is_reached(goal: Goal, start: Scene, scene: Scene) -> bool:
    return all(check.holds for check in checks(goal, start, scene))


def measured_model(condition: Condition, scene: Scene) -> Model:
    return scene.with_methods([condition.method or scene.models[0].method]).models[0]


def _check(condition: Condition, start: Scene, scene: Scene) -> Check:
    model = measured_model(condition, scene)
    if condition.measure in OF_THE_POINTS:
        changed = missing_points(start.points, scene.points)
        added = len(scene.training_rows) - len(start.training_rows)
        value: float = changed if condition.measure == "changed" else max(0, added)
    else:
        value = _of_the_fit(condition.measure, model, start, scene)
    name, unit = WORDS[condition.measure]
    bounds = condition.bounds(unit)
    # What is judged is what is shown, so 19.97° cannot read 20° and fail.
    value = round(value, 1)
    shown = "no such fit" if np.isnan(value) else f"{value:g}{unit}"
    return Check(f"{name.format(model.entry.name)}: {shown} ({bounds})", condition.holds_at(value))


def missing_points(given: Points, now: Points) -> int:
    """How many of the given points were moved, relabelled or erased."""

    def rows(points: Points) -> Counter[tuple[float, ...]]:
        return Counter(map(tuple, np.c_[points.X, points.labels, points.roles].tolist()))

    return (rows(given) - rows(now)).total()


def _of_the_fit(measure: str, model: Model, start: Scene, scene: Scene) -> float:
    (fit,) = fit_scene(scene.but(models=(model,)), scene.training_points)
    if not isinstance(fit, Fit):
        return np.nan
    if measure == "errors":
        return fit.errors(fit.sample)
    if measure == "held-out-errors":
        unseen = _points_to_test_on(start.points, scene.points)
        return 100 * fit.errors(unseen) / len(unseen) if len(unseen) else np.nan
    before = remembered_fit(fit.model, start.training_points, features_of(scene))
    return rotation(before, fit, tuple(start.unit)) if isinstance(before, Fit) else np.nan


def _points_to_test_on(given: Points, now: Points) -> Points:
    """Never points that the student added to the lesson's, since those could be easy ones."""
    is_given = np.isin(now.X @ [1, 1j], given.X @ [1, 1j])
    if not is_given.any():  # the student has brought other data
        return now.held_out
    return given.held_out if given.held_out_share else now.only(is_given).held_out


def compared_with_the_fit(scene: Scene) -> tuple[int, float | None]:
    """A predicted line's errors, taken the better way round, and its angle to a straight fit."""
    sample, guess = scene.training_points, handles.guessed_weights(scene)
    sides = sample.X @ guess[1:] + guess[0] > 0
    wrong = int(np.sum(sides != (sample.labels == sample.labels.max(initial=0))))
    fit, degrees = fit_scene(scene, sample)[0], None
    if isinstance(fit, Fit) and fit.line is not None and fit.line[1:].any():
        angle = angle_between(fit.line[1:] * scene.unit, guess[1:] * scene.unit)
        degrees = min(angle, 180 - angle) if np.isfinite(angle) else None
    return min(wrong, len(sample) - wrong), degrees


def prediction_verdict(scene: Scene) -> str:
    """Sentences that compare a predicted line with the fit."""
    sample = scene.training_points
    fit = fit_scene(scene, sample)[0]
    if not (isinstance(fit, Fit) and fit.is_binary and handles.guessed_weights(scene)[1:].any()):
        return ""
    errors, degrees = compared_with_the_fit(scene)
    words = (
        f"Your line misclassifies {counted(errors, 'point')}, and the fit {fit.errors(sample):,}."
    )
    if degrees is None:
        return words
    standardised = "" if scene.view.equal_scale else ", in standardised coordinates"
    return f"{words} They are {degrees:.0f}° apart{standardised}."
