"""The Outliers lab beside the board: the effect, the losses behind it, influence and the sweep."""

from html import escape

import numpy as np

from linclass_core.validation import Array

from ...analysis import outliers
from ...controls import Widget
from ...fitting.capabilities import MinimisesLoss, MistakeDriven
from ...fitting.fit import Fit
from ...methods.method import Method
from ...palette import INK, MUTED, faded
from ...scene import Role
from ...scene.points import ROLE_NAMES
from ...words import counted
from .. import markup
from ..blocks import Block, axis, chart, controls, download, html, switch
from ..context import CannotShow, Context, NotReady, require
from ..layers.outliers import (
    MOST_REFITTED,
    focus,
    most_influential,
    point_influences,
    require_few_points,
)
from ..tables import Cell, Table
from ..traces import curve, line, markers, now_mark

NEEDS_LINES = "This view needs straight boundaries between two classes of clean points."
NEEDS_OUTLIERS = (
    "There are no outliers yet. Pick the outlier tool (O) and click, or raise "
    "their number under Set up."
)
MOST_ON_CURVES = 300


def no_rotation(methods: list[Method]) -> str:
    """A sentence, as HTML, on the methods whose boundary is not one straight line."""
    names = escape(" and ".join(method.name for method in methods))
    verb = "has" if len(methods) == 1 else "have"
    return names and f"<b>{names} {verb} no straight boundary, and so no rotation.</b>"


def _before_and_after(context: Context) -> list[tuple[Fit, Fit]]:
    pairs = [(clean, fit) for fit in context.fits if (clean := outliers.clean_fit(fit))]
    require(pairs, NEEDS_LINES)
    return pairs


def effect(context: Context) -> list[Block]:
    pairs = [(first, fit) for fit in context.fits if (first := outliers.without_outliers(fit))]
    require(pairs and context.lead.is_binary, NEEDS_LINES)
    clean = pairs[0][0].sample
    rows, curved = [], []
    for before, after in pairs:
        moves: list[Cell | str] = ["—", "—"]
        if outliers.clean_fit(after):
            angle = outliers.rotation(before, after, context.unit)
            shift = outliers.shift(before, after, context.unit)
            moves = [Cell(f"<b>{angle:.1f}°</b>", angle), _length(shift, context)]
        else:
            curved.append(after.method)
        errors = before.errors(clean), after.errors(clean)
        change = Cell("{}&nbsp;→&nbsp;{}".format(*errors), errors)
        rows.append([markup.method_name(after.method), *moves, change])
    count = int(np.sum(context.points.roles == Role.OUTLIER))
    words = (
        f"From the fit on the {len(clean):,} clean points to the fit with the "
        f"{counted(count, 'outlined one')} as well. Shift is measured at the centre of the clean "
        "points."
    )
    if not context.settings.outliers.outliers_on:
        words = "The outliers are switched off."
    table = Table(["", "rotation", "shift", "errors on clean points"], rows)
    notes = [f"{words if count else NEEDS_OUTLIERS} {context.units_remark}"]
    notes += [no_rotation(curved)]
    notes += [
        _by_order(context, fit)
        for _, fit in pairs
        if fit.can(MistakeDriven) and fit.line is not None
    ]
    return [html(table, *map(markup.note, filter(None, notes)))]


def _length(value: float, context: Context) -> Cell:
    return Cell(markup.length(value, context.visible.measured_in(context.unit)), value)


def _by_order(context: Context, fit: Fit) -> str:
    words = (
        f"{fit.method.name}: its line depends on the order of the points, and so does its rotation."
    )
    if not (fit.sample.roles == Role.OUTLIER).any() or len(fit.sample) > MOST_REFITTED:
        return words
    try:
        angles = context.run_job(outliers.rotations_by_order, fit, context.unit)
    except NotReady:
        return words
    if not len(angles := angles[np.isfinite(angles)]):
        return words
    return (
        f"{words} In {len(angles)} other orders it turns {angles.min():.0f}° to "
        f"{angles.max():.0f}°."
    )


def _before_the_pull(fit: Fit) -> Array:
    """Each point's margin and loss. Under the full fit, the outliers have already had their way."""
    clean = outliers.without_outliers(fit)
    if clean is None:
        raise CannotShow("The losses are those under a fit to the clean points: add both classes.")
    margins = clean.margins(fit.sample)
    return np.column_stack([margins, fit.using(MinimisesLoss).margin_loss(margins)])


def loss_curves(context: Context) -> list[Block]:
    require(context.lead.is_binary, "Margins need two classes.")
    fits = {fit.model.method: fit for fit in context.fits if fit.can(MinimisesLoss)}
    require(fits, "No method on the board minimises a loss for each point. Add least squares.")
    is_outlier = context.sample.roles == Role.OUTLIER
    shown = np.argsort(~is_outlier, kind="stable")[:MOST_ON_CURVES]
    places = {slug: _before_the_pull(fit)[shown] for slug, fit in fits.items()}
    every = np.vstack([np.array([[-2.5, 0], [3, 4]]), *places.values()])
    # A far point may have any margin at all; past these limits it waits at the edge.
    low, high = every.min(axis=0).clip(-12), every.max(axis=0).clip(None, 12)
    margins = np.linspace(low[0] - 1, high[0] + 1, 200)

    step = [[margins[0], 1], [0, 1], [0, 0], [margins[-1], 0]]
    traces = [line(step, faded(MUTED, 0.6), 1.2, legend="counting mistakes")]
    for fit in fits.values():
        loss, method = fit.using(MinimisesLoss), fit.method
        path, name = np.c_[margins, loss.margin_loss(margins)], loss.loss_name
        traces.append(line(path, method.colour, 2.2, method.dash, legend=name, series=name))
    for slug, where in places.items():
        colour, inside = fits[slug].method.colour, where.clip(low, high)
        traces.append(markers(inside[~is_outlier[shown]], faded(colour, 0.6), 6, edge_width=0))
        traces.append(markers(inside[is_outlier[shown]], colour, 12, "diamond"))
    traces.append(markers([], INK, 12, "diamond", legend="outliers"))
    x = axis("margin t·y(x): wrong side ← 0 → right side", low[0] - 0.5, high[0] + 0.5)
    words = (
        "Points lie where the fit without the outliers puts them. A point's pull is the slope "
        "there times its leverage, which grows with its distance from the other points."
    )
    words += " Points past 12 are drawn at the edge." if np.abs(every).max() > 12 else ""
    roles = [ROLE_NAMES[role] for role in context.sample.roles[shown]]
    rows = (
        [escape(fits[slug].method.name), role, *place]
        for slug, where in places.items()
        for role, place in zip(roles, where, strict=True)
    )
    return [
        chart(traces, x, axis("loss", -0.04 * high[1], 1.06 * high[1])),
        html(markup.note(words), values=[Table(["method", "point", "margin", "loss"], rows)]),
    ]


def method_switch(context: Context) -> Widget:
    methods = {each.model.method: each.method.name for each in context.fits}
    return switch("focus", "Method", focus(context).model.method, methods)


def influence(context: Context) -> list[Block]:
    """The switches stay whatever happens, since they are the way to a method that works."""
    sizes: dict[object, str] = {
        "none": "Plain points",
        "loss": "Size by loss",
        "influence": "Size by influence",
    }
    choice = method_switch(context)
    try:
        body = _influence_table(context)
    except CannotShow as cause:
        body = html(markup.note(escape(f"{focus(context).method.name}: {cause}")))
    except NotReady:
        if not context.seconds:
            raise
        body = html(markup.note("Working it out."))
    sizing = switch("size_by", "Size of points", context.settings.outliers.size_by, sizes)
    return [controls(choice), body, controls(sizing)]


def _influence_table(context: Context) -> Block:
    fit = focus(context)
    moves, sample = point_influences(context), fit.sample
    rows = [
        [
            f"{rank}. {markup.class_name(sample, sample.labels[n])} at "
            + markup.place(sample, sample.X[n]),
            "outlier" if sample.roles[n] == Role.OUTLIER else "",
            _length(moves[n], context) if np.isfinite(moves[n]) else "no line without it",
        ]
        for rank, n in enumerate(most_influential(context), 1)
    ]
    if (sample.roles == Role.OUTLIER).any() and (clean := outliers.clean_fit(fit)):
        together = outliers.displacement(fit, clean, clean.sample.X, context.unit)
        rows.append(["<b>All outliers together</b>", "", _length(together, context)])
    words = markup.note(
        "Each point is left out in turn and the line refitted; the move is the root mean square "
        "over the clean points. Points in a cluster cover for one another, which is called "
        f"masking. {context.units_remark}"
    )
    return html(Table(["The points that matter most", "", "line moves by"], rows), words)


def sweep(context: Context) -> list[Block]:
    points, names = context.points, {"distance": "By distance", "number": "By number"}
    by, ways = context.switch("sweep.by", "Sweep", names)
    require((points.roles == Role.OUTLIER).any(), NEEDS_OUTLIERS)
    require_few_points(context)
    clean = tuple(before for before, _ in _before_and_after(context))
    rows = context.run_job(outliers.sweep, clean, points, by, context.unit)
    now = (
        outliers.outlier_distance(points, context.unit)
        if by == "distance"
        else np.sum(points.roles == Role.OUTLIER)
    )
    x = axis(f"{by} of the outliers (dotted: now)", 0, rows[-1, 0])

    def plot(columns: Array, title: str) -> Block:
        top = 1.08 * np.nan_to_num(columns).max() or 1.0
        traces = [now_mark(now, [-top, top])]
        for fit, column in zip(clean, columns.T, strict=True):
            method = fit.method
            traces.append(
                curve(rows[:, 0], column, method.colour, dash=method.dash, series=method.name)
            )
        return chart(traces, x, axis(title, -0.05 * top, top))

    curved = [fit.method for fit in context.fits if not outliers.clean_fit(fit)]
    words = f"{no_rotation(curved)} {context.units_remark}".strip()
    return [
        controls(ways, download("CSV", "panel.csv")),
        plot(rows[:, 1::2], "rotation, °"),
        plot(100 * rows[:, 2::2], "clean errors, %"),
        *([html(markup.note(words))] if words else []),
    ]
