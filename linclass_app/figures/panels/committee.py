"""The strategies for many classes compared, and the scores along a segment."""

import numpy as np

from linclass_core import LeastSquares
from linclass_core.strict import CLAIMED_TWICE, UNCLAIMED
from linclass_core.validation import Array

from ...analysis.least_squares import outputs
from ...analysis.multiclass import STRATEGY_NAMES, MulticlassRule
from ...fitting.capabilities import Duelling
from ...fitting.fit import Fit
from ...fitting.fits import remembered_fit
from ...palette import CLASS_COLOURS, faded
from ...scene import handles
from .. import markup
from ..blocks import Block, axis, axis_around, chart, html
from ..context import Context
from ..tables import Cell, Table, percent
from ..traces import curve
from .probe_fields import segment_fields

ALONG = np.linspace(0, 1, 201)
AREA_CELLS = 48


def strategies(context: Context) -> list[Block]:
    lead, sample, rows = context.lead, context.sample, []
    places = context.visible.cells(AREA_CELLS)[2]
    for strategy, name in STRATEGY_NAMES.items():
        # Strategies that share their classifiers share the fit.
        fitted_as = {"rest-but-last": "rest", "vote": "all-duels"}.get(strategy, strategy)
        fit = remembered_fit(lead.model, sample, lead.features, fitted_as)
        if isinstance(fit, Fit):
            committee = MulticlassRule(fit, strategy)
            missed = np.sum(committee.decisions(sample.X) != sample.labels)
            decisions = committee.decisions(places)
            shares = (percent(np.mean(decisions == kind)) for kind in (CLAIMED_TWICE, UNCLAIMED))
            button = markup.row_button(name, "strategy", strategy, strategy == lead.strategy)
            rows.append([button, missed, *shares])
    table = Table(["", "points missed", "area claimed twice", "area unclaimed"], rows)
    method = markup.method_name(lead.method)
    words = f"Each is built from {method}. Areas are shares of the board. A tied vote counts as "
    words = f"{words}claimed twice. {lead.method.multiclass_remark}".strip()
    return [html(table, markup.note(words))]


def _places(context: Context) -> Array:
    start, end = handles.probe(context.scene), handles.second_probe(context.scene)
    return start + ALONG[:, None] * (end - start)


def _curves(fit: Fit, values: Array, title: str, decisions: Array) -> Block:
    """Each class's curve, thick where that class is chosen."""
    traces = []
    for label, row in zip(fit.classes, values, strict=True):
        colour = CLASS_COLOURS[label]
        traces += [
            curve(ALONG, row, faded(colour, 0.7), 1.5, series=fit.sample.class_names[label]),
            curve(ALONG, np.where(decisions == label, row, np.nan), colour, 5),
        ]
    return chart(
        traces, axis("", 0, 1, ticks=(0, 1), labels=("P", "Q")), axis_around(title, values)
    )


def convexity(context: Context) -> list[Block]:
    fit, places = context.lead, _places(context)
    decisions = MulticlassRule(fit, context.settings.multiclass.strategy).decisions(places)
    if decisions[0] != decisions[-1] or decisions[0] < 0:
        words = "Put P and Q in the same class's region."
    else:
        name = markup.class_name(context.points, decisions[0])
        stays = (decisions == decisions[0]).all()
        words = f"P and Q are both in {name}, " + (
            "and so is every point between them."
            if stays
            else "but the segment leaves it: this region is <b>not convex</b>."
        )
    why = (
        "A straight line that is on top at both ends is on top all the way."
        if fit.planes is not None
        else ""
    )
    title = "votes" if fit.can(Duelling) else "score"
    scores = fit.scores(places).round() if title == "votes" else fit.scores(places)
    return [
        html(f"<p>{words}</p>"),
        _curves(fit, scores, title, decisions),
        html(markup.note(f"A curve is thick where its class is chosen. {why}")),
        segment_fields(context),
    ]


def masking(context: Context) -> list[Block]:
    """Each method's outputs from P to Q, and how many points of each class it recovers."""
    sample, places, blocks, rows = context.lead.sample, _places(context), [], []
    for fit in context.fits[:2]:
        if fit.can(LeastSquares):
            values, title = outputs(fit, places), "least squares"
        elif fit.is_probabilistic:
            values, title = fit.posteriors(places), "posterior"
        else:
            values, title = fit.scores(places), "score"
        blocks.append(_curves(fit, values, title, fit.predict(places)))
        right = fit.predict(sample.X) == sample.labels
        pairs = ((right[sample.labels == k].sum(), np.sum(sample.labels == k)) for k in fit.classes)
        counts = (Cell("{}/{}".format(*pair), pair) for pair in pairs)
        rows.append([markup.method_name(fit.method), *counts])
    names = (markup.class_name(sample, label) for label in context.lead.classes)
    return [*blocks, html(Table(["Recovered", *names], rows))]
