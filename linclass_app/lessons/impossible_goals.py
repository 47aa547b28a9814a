"""Why no scene can meet a goal. Only what is certain is said."""

import math
from collections import defaultdict

import numpy as np

from ..fitting.features import PLAIN, features_of
from ..fitting.fit import Fit
from ..fitting.fits import remembered_fit
from ..methods.catalogue import PLACED
from ..scene import Model, Points, Scene
from ..scene.columns import MAX_POINTS
from .exercises import OF_THE_POINTS, UNCHANGED, Condition, Goal

# Counts are whole. The others are judged to one decimal, as the card shows them.
COUNTS = ("added", "changed", "errors")
NOUNS = {
    "added": "the number of points added",
    "changed": "the number of points changed",
    "rotation": "the rotation in degrees",
    "errors": "the number of training errors",
    "held-out-errors": "the percentage of held-out errors",
}


def obstacle(goal: Goal, start: Scene, scene: Scene) -> str:
    """Words to follow "cannot be met", or nothing if the goal may be within reach from here."""
    if why := _contradiction(goal, start, scene):
        return f", since {why}"
    lead = scene.models[0]
    methods = [each.method for each in goal.conditions if each.measure == "rotation"]
    if "" in methods and is_curved(lead.method):
        return f" while “{lead.entry.name}” leads, since it has no single straight line to turn"
    if methods and not features_of(scene).is_identity:
        return " while the basis is on, since there is no single straight line to turn"
    return ""


def _contradiction(goal: Goal, start: Scene, scene: Scene) -> str:
    groups: dict[tuple[str, str], list[Condition]] = defaultdict(list)
    for each in goal.conditions:
        groups[each.measure, "" if each.measure in OF_THE_POINTS else each.method].append(each)
    may_add = _allows_one(groups.get(("added", ""), []))
    may_change = _allows_one(groups.get(("changed", ""), [UNCHANGED]))
    has_held_out = start.points.held_out_share or scene.points.held_out_share
    most_added = min(map(_highest, groups.get(("added", ""), [])), default=MAX_POINTS)
    highest = {
        "added": MAX_POINTS,
        "changed": len(start.points),
        "rotation": 180,
        "errors": len(start.training_rows) + math.floor(min(max(0, most_added), MAX_POINTS)),
        "held-out-errors": 100,
    }
    for (measure, method), conditions in groups.items():
        if why := _out_of_bounds(conditions, highest[measure]):
            return why
        if measure == "held-out-errors" and not (has_held_out or may_change):
            return "the lesson has no held-out points to count errors on"
        if measure == "rotation":
            must_turn = not all(each.holds_at(0) for each in conditions)
            if why := _cannot_turn(method, start, must_turn, may_add or may_change):
                return why
    return ""


def _highest(condition: Condition) -> float:
    return min((n for n in (condition.at_most, condition.below) if n is not None), default=math.inf)


def _allows_one(conditions: list[Condition]) -> bool:
    """Whether the upper bounds leave room for a count of 1."""
    return all(each.model_copy(update={"at_least": None}).holds_at(1) for each in conditions)


def _out_of_bounds(conditions: list[Condition], highest: int) -> str:
    measure = conditions[0].measure
    noun, steps = NOUNS[measure], 1 if measure in COUNTS else 10
    lowest = max(0, *(each.at_least or 0 for each in conditions))
    if lowest > highest:
        return f"{noun} cannot be more than {highest:,}, and the goal asks for at least {lowest:g}"
    first = math.ceil(round(lowest * steps, 9)) / steps
    for each in conditions:
        if each.at_most is not None and first > each.at_most:
            bound, ceiling = f"at most {each.at_most:g}", each.at_most
        elif each.below is not None and first >= each.below:
            bound, ceiling = f"below {each.below:g}", each.below
        else:
            continue
        if not lowest:
            return f"{noun} cannot be {bound}"
        grid = "is a whole number, so it " if steps == 1 else "is judged to one decimal, so it "
        cause = grid if lowest < first and lowest <= ceiling else ""
        return f"{noun} {cause}cannot be both at least {lowest:g} and {bound}"
    return ""


def _cannot_turn(method: str, start: Scene, must_turn: bool, may_edit: bool) -> str:
    """A student can choose another lead, so only a method that the goal names is certain."""
    if len(start.classes) != 2:
        return (
            "a rotation is that of one line between two classes, and the lesson's points have "
            f"{len(start.classes)}"
        )
    if method and is_curved(method):
        return f"“{Model.of(method).entry.name}” has no single straight line to turn"
    if must_turn and method == PLACED:
        return "a rotation is what the points do to a fit, and “Your line” is not fitted to them"
    model = start.with_methods([method or start.models[0].method]).models[0]
    follows_order = model.entry.follows_order(model.options)
    # Outliers can be switched off, which neither adds nor changes a point.
    has_outliers = len(start.training_points.outliers) > 0
    if must_turn and not (may_edit or follows_order or has_outliers):
        return "the line must turn, but no point may be added or changed"
    return ""


def is_curved(method: str) -> bool:
    """Whether the method's boundary between two classes is no straight line."""
    corners = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    points = Points.of(np.r_[corners, 1 + 2 * corners], [0] * 4 + [1] * 4)
    fit = remembered_fit(Model.of(method), points, PLAIN)
    return isinstance(fit, Fit) and fit.weights is None
