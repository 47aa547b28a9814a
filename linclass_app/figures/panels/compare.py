"""Is mine right? The user's method beside a built-in one of their choice."""

from html import escape

import numpy as np

from ...analysis.code_scenes import cases_for
from ...analysis.comparison import compare, loss_of
from ...analysis.outliers import rotation
from ...analysis.verdict import Difference
from ...controls import Choice, Widget, setting
from ...fitting.capabilities import MinimisesLoss
from ...fitting.features import features_of
from ...fitting.fit import Fit
from ...fitting.fits import Failure, remembered_fit
from ...methods.catalogue import BUILT_IN, catalogue
from ...palette import ACCENT
from ...scene import Model
from ..blocks import Block, controls, html
from ..context import CannotShow, Context
from ..layout import Panel
from ..markup import coloured, note, number, vector
from ..tables import Cell, Table
from ..traces import Trace, method_line, rings

SWITCH = "compare.reference"
HEADINGS = {"agrees": "✓ It agrees here.", "open": "Not settled.", "differs": "✗ It differs."}
DIGITS = 6
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _reference_model(context: Context) -> Model:
    """The chosen one, with the options that it has in the scene. At first, the scene's own."""
    scene, chosen = context.scene, context.settings.value_of(SWITCH)
    known = {model.method: model for model in (*scene.models, *scene.shelved)}
    slug = next(each for each in (chosen, *known, "logistic") if each in BUILT_IN.fitted)
    return known.get(slug) or Model.of(slug)


def _fit_of(model: Model, context: Context) -> Fit | Failure:
    """As it was fitted, without the page's threshold or the player's step."""
    strategy = context.settings.multiclass.strategy
    return remembered_fit(model, context.sample, features_of(context.scene), strategy)


def _pair(context: Context) -> tuple[Fit, Fit]:
    code = catalogue().code
    theirs = code.methods if code and not code.is_the_lecturers else ()
    own = next((model for model in context.scene.models if model.entry in theirs), None)
    if own is None:
        raise CannotShow("Run your code to compare it with a built-in method.")
    mine, reference = _fit_of(own, context), _fit_of(_reference_model(context), context)
    if isinstance(mine, Failure):
        raise CannotShow("Your method has no fit on these points, so there is nothing to compare.")
    if isinstance(reference, Failure):
        raise CannotShow(reference.reason)
    return mine, reference


def reference_line(context: Context) -> list[Trace]:
    """A layer: the reference's boundary, and a ring on the point where the two runs part."""
    try:
        mine, reference = _pair(context)
    except CannotShow:
        return []
    traces = []
    if reference.model not in context.scene.models:
        boundary = context.partition(reference).boundary
        traces.append(method_line(boundary, reference, legend=reference.method.name))
    # The verdict would slow a drag.
    is_asked = context.seconds and context.settings.panel == PANEL.name
    difference = compare(mine, reference).difference if is_asked else None
    if difference and difference.point is not None:
        row = context.scene.training_rows[[difference.point]]
        traces.append(rings(row, ACCENT, 26, 3, legend="first difference"))
    return traces


def comparison(context: Context) -> list[Block]:
    names = {slug: BUILT_IN[slug].name for slug in BUILT_IN.fitted}
    menu = Choice(SWITCH, "Reference", "", names, "menu")
    slug = _reference_model(context).method
    chooser = controls(menu.widget(slug, setting(SWITCH)), *_checked_points(context, slug))
    try:
        mine, reference = _pair(context)
    except CannotShow as cause:
        return [chooser, html(note(escape(str(cause))))]
    state, words, difference = compare(mine, reference)
    pieces = [f'<p data-verdict="{state}"><b>{HEADINGS[state]}</b> {escape(words)}</p>']
    updates = _updates(difference, mine) if difference else []
    return [chooser, html(*pieces, *updates, _numbers(mine, reference), _angle(context))]


def _checked_points(context: Context, reference: str) -> list[Widget]:
    """A menu of the points on which an exercise checks against this reference, if one does."""
    cases = cases_for(reference)
    shown = next((key for key, case in cases.items() if case.points == context.points), "")
    names = ({} if shown else {"": "On the board"}) | {key: c.name for key, c in cases.items()}
    menu = Choice("checked-points", "Points", "", names, "menu")
    return [menu.widget(shown, {"op": "check-scene"})] if cases else []


def _in_full(value: float) -> Cell:
    return Cell("—" if np.isnan(value) else number(value, DIGITS), value)


def _numbers(mine: Fit, reference: Fit) -> Table:
    fits = mine, reference
    weights = [() if (W := fit.own_weights) is None or len(W) > 1 else W[0] for fit in fits]
    rows: list[list[object]] = [
        [f"w{n}".translate(SUBSCRIPTS), *(_in_full(w[n] if len(w) else np.nan) for w in weights)]
        for n in range(max(map(len, weights)))
    ]
    if reference.can(MinimisesLoss) and reference.is_binary:
        name = f"Loss ({reference.using(MinimisesLoss).loss_name})"
        losses = [loss_of(fit, reference) for fit in fits]
        rows.append([name, *map(_in_full, losses)])
        rows.append(["Mean per point", *(_in_full(loss / len(mine.sample)) for loss in losses)])
    rows.append(["Errors", *(fit.errors(fit.sample) for fit in fits)])
    head = coloured("Yours", mine.method.colour), coloured("Reference", reference.method.colour)
    return Table(["", *head], rows)


def _angle(context: Context) -> str:
    angle = rotation(*_pair(context), context.unit)
    words = f"The angle between the two lines is {angle:.2f}°. {context.units_remark}"
    return "" if np.isnan(angle) else note(words)


def _updates(difference: Difference, mine: Fit) -> list[str | Table]:
    _, before, yours, expected, point = difference
    words = ""
    if point is not None:
        x, t = mine.sample.X[point], 2 * int(mine.positions[point]) - 1
        margin = round(t * (before[0] + before[1:] @ x), 10)
        words = (
            f"The rule corrects the ringed point {vector(x, DIGITS)}, which has "
            f"t = {'+' if t > 0 else '−'}1 and t·y = {number(margin, 4)}."
        )
    rows = {"w before": before, "Yours adds": yours, "The rule adds": expected}
    cells = ([name, Cell(vector(w.round(12), 4), w)] for name, w in rows.items())
    return [words and f"<p>{words}</p>", Table([], cells)]


PANEL = Panel("compare", "Is mine right?", comparison)
