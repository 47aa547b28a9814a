"""A two-class fit judged at its cut: ROC, precision and recall, costs, and rejection."""

from collections.abc import Callable
from functools import wraps

import numpy as np

from linclass_core.validation import Array

from ...analysis.decisions import curve_of, is_rejected, judged_points, reject_band
from ...fitting.fit import Fit
from ...fitting.thresholds import best_threshold, counts_of, posterior_at
from ...palette import INK, MUTED, TRUTH
from ...scene import Points
from .. import markup
from ..blocks import Block, axis, button, chart, controls, html, switch
from ..context import Context, require
from ..tables import Cell, Table, percent, share
from ..traces import CLEAR, curve, handle, line, markers
from .summary import confusion_table

GROUPS = {"training": "Training", "held-out": "Held out"}
# A curve is drawn through at most about this many points.
MOST_VERTICES = 1500
Judge = Callable[[Context, Fit, Points], list[Block]]


def _judging(panel: Judge) -> Callable[[Context], list[Block]]:
    """The panel under the switch between the groups, or a sentence if the group lacks a class."""

    @wraps(panel)
    def draw(context: Context) -> list[Block]:
        fit, decisions = context.lead, context.settings.decisions
        require(fit.is_binary, "This view needs two classes. Erase or relabel the others.")
        require(
            fit.has_one_score,
            "This method gives a class and no score, so there is no threshold to move. Give it "
            "decision_function or predict_proba, or choose another.",
        )
        widgets = [switch("judged_on", "Points", decisions.judged_on, GROUPS)]
        if decisions.cut is not None:
            widgets.append(button("Reset the cut", "cut", None))
        points = judged_points(context.scene, fit)
        if not len(context.points.held_out) and not len(points):
            offer = controls(button("Hold out 30%", "held_out_percent", 30))
            return [controls(*widgets), html(markup.note("No points are held out yet.")), offer]
        if absent := [k for k in fit.classes if not (points.labels == k).any()]:
            words = (
                f"No held-out point is in class {markup.class_name(points, absent[0])}, and this "
                "view needs both classes. Hold out more points, or choose Training."
            )
            return [controls(*widgets), html(markup.note(words))]
        return [controls(*widgets), *panel(context, fit, points)]

    return draw


def _on(context: Context, points: Points) -> str:
    return f"on the {len(points):,} {context.settings.decisions.judged_on} points"


def _names(fit: Fit) -> list[str]:
    """Of the negative class and of the positive one, as plain text."""
    return [fit.sample.class_names[label] for label in fit.classes]


def _rule(fit: Fit) -> str:
    name = markup.class_name(fit.sample, fit.classes[1])
    if fit.is_probabilistic:
        return f"{name} where <i>p</i> &gt; {markup.number(posterior_at(fit, fit.cut)[0])}"
    return f"{name} where score &gt; {markup.number(fit.cut)}"


def _thinned(path: Array) -> Array:
    """Both ends of each step that crosses a mark, with the marks set evenly along the path."""
    if len(path) <= MOST_VERTICES:
        return path
    along = np.abs(np.diff(path, axis=0) / (np.ptp(path, axis=0) + 1e-300)).sum(axis=1).cumsum()
    steps = np.searchsorted(along, np.linspace(0, along[-1], MOST_VERTICES // 2))
    return path[np.unique(np.r_[0, steps, steps + 1, len(path) - 1])]


def _confusion(context: Context, fit: Fit, points: Points) -> Block:
    """The confusion matrix, with each class's recall and precision beside its row."""
    predicted = fit.predict(points.X)
    matrix = confusion_table(points, points.labels, predicted, "")[0]
    rows = []
    for row, k in zip(matrix.rows, np.sort(fit.classes), strict=True):
        is_right = predicted[points.labels == k] == k
        called = np.sum(predicted == k)
        precision = percent(is_right.sum() / called, 1) if called else Cell("none", np.nan)
        rows.append([*row, percent(is_right.mean(), 1), precision])
    table = Table(
        ["true ↓ called →", *matrix.head[1:], "recall", "precision"], rows, "lc-confusion lc-rates"
    )
    accuracy = np.mean(predicted == points.labels)
    words = (
        f"Accuracy {accuracy:.1%} on {context.settings.decisions.judged_on} points. {_rule(fit)}."
    )
    return html(table, markup.note(words))


def _area(name: str, value: float, fit: Fit, where: str) -> Block:
    where = f"for {markup.class_name(fit.sample, fit.classes[1])} {where}"
    values = [Table([], [(f"{name} {where}", value)])]
    return html(f"<p><b>{name} {value:.3f}</b> {where}</p>", values=values)


@_judging
def roc(context: Context, fit: Fit, points: Points) -> list[Block]:
    counts = counts_of(fit, points)
    path, (negative, positive) = curve_of(counts, "roc"), _names(fit)
    traces = [
        line([(0, 0), (1, 1)], MUTED, 1, (2, 3)),
        line(_thinned(path), fit.method.colour, 2.5, series="ROC"),
        *handle(path[counts.entry_at(fit.cut)], "roc"),
    ]
    return [
        _area("AUC", counts.auc, fit, _on(context, points)),
        chart(
            traces,
            axis(f"false positive rate: {negative} called {positive}", -0.05, 1.03),
            axis(f"recall of {positive}", -0.07, 1.07),
        ),
        _confusion(context, fit, points),
    ]


@_judging
def precision_recall(context: Context, fit: Fit, points: Points) -> list[Block]:
    counts = counts_of(fit, points)
    path, positive = curve_of(counts, "precision-recall"), _names(fit)[1]
    # In steps, so that the area under it is the average precision.
    stairs = np.c_[path[:, 0].repeat(2)[:-1], path[:, 1].repeat(2)[1:]]
    traces = [
        curve([0, 1], path[-1, 1], MUTED, 1, (2, 3)),
        line(_thinned(stairs), fit.method.colour, 2.5, series="precision"),
        *handle(path[counts.entry_at(fit.cut)], "precision-recall"),
    ]
    return [
        _area("Average precision", counts.average_precision, fit, _on(context, points)),
        chart(
            traces,
            axis(f"recall of {positive}", -0.05, 1.05),
            axis(f"precision for {positive}", -0.07, 1.07),
        ),
        _confusion(context, fit, points),
    ]


def _theory(fit: Fit, costs: tuple[float, float]) -> str:
    if fit.is_probabilistic:
        words = (
            "Threshold <i>c</i><sub>FP</sub> / (<i>c</i><sub>FP</sub> + <i>c</i><sub>FN</sub>) = "
            f"<b>{markup.number(costs[0] / sum(costs))}</b>"
        )
        if fit.class_weights:
            words += f", or {markup.number(best_threshold(fit, costs))} with these class weights"
        return f"<p>{words}</p>"
    words = "This method has no posteriors, so theory gives no threshold."
    if not fit.class_weights:
        words += " Unequal costs choose the cut that is cheapest on the training points."
    return markup.note(words)


def _prices(fit: Fit, costs: tuple[float, float]) -> str:
    negative, positive = (markup.class_name(fit.sample, label) for label in fit.classes)
    return markup.note(
        f"{positive} called {negative} costs {markup.number(costs[1])}, and {negative} called "
        f"{positive} costs {markup.number(costs[0])}."
    )


@_judging
def costs(context: Context, fit: Fit, points: Points) -> list[Block]:
    prices, counts = context.settings.decisions.costs, counts_of(fit, points)
    cost, cuts = counts.cost(prices), counts.cuts

    def across(scores: float | Array) -> Array:
        return posterior_at(fit, scores) if fit.is_probabilistic else np.atleast_1d(scores)

    def place(cut: float) -> tuple[float, float]:
        return float(across(cut)[0].clip(low, high)), float(cost[counts.entry_at(cut)])

    low, high = (0.0, 1.0) if fit.is_probabilistic else (cuts[-1], cuts[0])
    stairs = np.c_[np.r_[high, across(counts.scores).repeat(2), low], cost.repeat(2)]
    now, cheapest = place(fit.cut), place(counts.cheapest_cut(prices))
    # The dearer of the two extremes would flatten the part where the choice is made.
    top = min(cost.max(), 2 * max(min(cost[0], cost[-1]), cost[counts.entry_at(0.0)])) or 1.0
    top = max(top, now[1])
    traces = [
        line(_thinned(stairs), fit.method.colour, 2.5, series="cost"),
        markers(cheapest, CLEAR, 11, "diamond", INK, 1.5, legend="cheapest here"),
    ]
    if fit.is_probabilistic:
        threshold = best_threshold(fit, prices)
        traces.append(curve(threshold, [0, 2 * top], TRUTH, 2, (5, 4), legend="theory"))
    title = "threshold on the probability of" if fit.is_probabilistic else "cut on the score for"
    group, pad = context.settings.decisions.judged_on, 0.04 * (high - low)
    words = f"Expected cost <b>{markup.number(now[1])}</b> per {group} point"
    values = [Table([], [(f"Expected cost {_on(context, points)}", now[1])])]
    return [
        html(_theory(fit, prices), f"<p>{words}</p>", _prices(fit, prices), values=values),
        chart(
            [*traces, *handle(now, "cost")],
            axis(f"{title} {_names(fit)[1]}", low - pad, high + pad),
            axis("cost per point", 0, 1.1 * top),
        ),
    ]


@_judging
def rejection(context: Context, fit: Fit, points: Points) -> list[Block]:
    band = reject_band(fit, context.settings.decisions)
    rejected = is_rejected(fit.scores(points.X)[1], band or (fit.cut, fit.cut))
    wrong = fit.predict(points.X) != points.labels
    rows = [
        ("Rejected", share(int(rejected.sum()), len(points))),
        ("Errors among the rest", share(int(wrong[~rejected].sum()), int((~rejected).sum()))),
        ("Errors with none rejected", share(int(wrong.sum()), len(points))),
    ]
    if band:
        ends = posterior_at(fit, np.array(band)) if fit.is_probabilistic else band
        what = "the probability of" if fit.is_probabilistic else "the score for"
        what += f" {markup.class_name(points, fit.classes[1])}"
        low, high = map(markup.number, ends)
        words = f"No decision is made where {what} is between {low} and {high}."
    else:
        words = "Raise Reject to leave the doubtful points undecided."
    words += " The other tabs, and the rings on the board, decide every point."
    return [html(f"<p>Counted {_on(context, points)}</p>", Table([], rows), markup.note(words))]
