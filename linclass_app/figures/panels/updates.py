"""The perceptron's progress by update, and its path through weight space."""

import numpy as np

from ...analysis.perceptron import mistake_bound
from ...fitting.capabilities import MistakeDriven
from ...fitting.fit import Fit
from ...palette import CLASS_COLOURS, INK, MUTED, TRUTH, faded
from ..blocks import Block, axis, chart, html
from ..context import Context, require, require_two_features
from ..geometry import Window, chord, split
from ..markup import note, number
from ..playback.perceptron import leading_one, margin_name, shown_run
from ..tables import Table
from ..traces import curve, fill, joined, line, markers

MOST_HALF_PLANES = 150


def progress(context: Context) -> list[Block]:
    fit, run = context.lead, shown_run(context.lead)
    last = max(1, run.step[-1])
    steps = axis("update", -0.02 * last, 1.02 * last, ticks=run.step if last < 8 else None)
    mistakes = [curve(run.step, run.mistakes, fit.method.colour, series=fit.method.name)]
    if fit.using(MistakeDriven).pocket:
        best = np.sum(fit.margins(fit.sample) <= 0)
        mistakes.append(
            curve([0, last], best, MUTED, 1.5, dash=(5, 4), legend=f"in the pocket: {best}")
        )
    criterion = [curve(run.step, run.criterion, fit.method.colour, series=fit.method.name)]
    tops = max(1, run.mistakes.max()), run.criterion.max() or 1
    ranges = [(-0.06 * top, 1.08 * top) for top in tops]
    end = run.criterion[-1]
    words = (
        "The sum runs over the mistakes only. An update can spoil other points, so both can rise."
    )
    if end:
        words += f" The sum ends at {number(end)}, or {number(end / len(fit.sample))} per point."
    if not fit.is_binary:
        words += " A margin is a point's own score minus the best other."
    return [
        chart(mistakes, steps, axis("mistakes", *ranges[0]), "mistakes"),
        chart(
            criterion, steps, axis(f"−Σ {margin_name(fit)} of mistakes", *ranges[1]), "criterion"
        ),
        html(note(f"{words} {leading_one(fit)}"), *_bound(fit)),
    ]


def _bound(fit: Fit) -> tuple[Table, str]:
    *numbers, reason = fit.derived(mistake_bound)
    row = [fit.using(MistakeDriven).n_updates_, *("—" if n is None else n for n in numbers)]
    vector = "φ" if not fit.features.is_plain else "x"
    vector = f"(1, {vector})" if fit.has_bias else vector
    words = (
        f"No bound is given: {reason}."
        if reason
        else f"Novikoff's bound: R is the longest {vector}, and γ the widest margin of these "
        "vectors from a plane through their origin."
    )
    return Table(["updates", "R", "γ", "bound R²/γ²"], [row]), note(words)


def weight_space(context: Context) -> list[Block]:
    fit, run = context.lead, shown_run(context.lead)
    require_two_features(context)
    require(fit.line is not None, "Weight space needs two classes.")
    require(
        not fit.using(MistakeDriven).fit_intercept,
        "With a bias, weight space has three dimensions. Switch off Bias w₀ to see it in two.",
    )
    sample, path = fit.sample, run.weights[:, 1:]
    reach = 1.15 * np.abs(path).max() or 1.0
    window = Window(-reach, reach, -reach, reach).grown(3)
    signs = np.where(sample.labels == fit.classes[1], 1, -1)
    demands = np.column_stack([np.zeros(len(sample)), signs[:, None] * sample.X])

    wedge = window.polygon
    for demand in demands.tolist():
        wedge = split(wedge, demand)[0]
    drawn, labels = demands[:MOST_HALF_PLANES], sample.labels[:MOST_HALF_PLANES]
    shade = faded(MUTED, max(0.01, min(0.08, 0.5 / len(drawn))))
    traces = [fill([split(window.polygon, w)[1]], shade) for w in drawn[:40].tolist()]
    traces += [
        line(joined(chord(window, w) for w in drawn[labels == k]), faded(CLASS_COLOURS[k], 0.55), 1)
        for k in fit.classes
    ]
    traces += [
        fill([wedge], faded(TRUTH, 0.35), legend="every point right" if wedge else ""),
        line(path, INK, 1.5, legend="path of w", series="path of w"),
        markers(path, INK, 5, edge_width=0),
    ]
    words = "Each point allows the half-plane t·wᵀx > 0 and shades the other."
    words += "" if wedge else " No w lies in all of them."
    words += f" The first {len(drawn)} are drawn." if len(drawn) < len(sample) else ""
    axes = axis("w₁", -reach, reach), axis("w₂", -reach, reach)
    return [chart(traces, *axes, "weights", equal=True), html(note(words))]
