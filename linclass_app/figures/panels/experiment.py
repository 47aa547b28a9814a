"""The study of outliers over repeated samples, as it fills in."""

from html import escape

import numpy as np

from linclass_core.outlier_samples import BAYES_ERROR

from ...analysis.experiment import Design, Results, design_of, knobs_of, run
from ...controls import Choice, setting
from ...datasets.lab import knobs_on_the_board
from ...palette import MUTED, faded
from ...words import counted
from ..blocks import Block, axis, axis_around, button, chart, controls, download, html
from ..context import CannotShow, Context, NotReady, require
from ..markup import note
from ..traces import Trace, curve, fill, markers, now_mark

KNOB_NAMES = {
    "count": "number of outliers",
    "distance": "distance",
    "direction": "direction, °",
    "sample_size": "clean points",
}
NO_OUTLIERS = "There are no outliers on the board to repeat. Raise their number under Set up."


def experiment(context: Context) -> list[Block]:
    require(context.lead.features.is_identity, "The experiment fits the two features as they are.")
    try:
        design = design_of(context.scene)
    except ValueError as error:
        cause = str(error)
        raise CannotShow(f"{cause[0].upper()}{cause[1:]}.") from None
    require(design.setups, "Fewer than half of the labels can be flipped. Lower the number.")
    if not any(setup.count for setup in design.setups):
        return [_switches(context, design, None), html(note(NO_OUTLIERS))]
    is_running = context.settings.experiment.running
    try:
        results = context.slowly(run, design) if is_running else context.so_far(run, design)
    except NotReady:
        results = None
    if not isinstance(results, Results):
        waiting = "Working it out." if is_running else "Stopped. Press Run."
        words = f"A method cannot run on these samples. {results}" if results else waiting
        return [_switches(context, design, None), html(note(escape(words)))]
    return [
        _switches(context, design, results),
        _chart(context, results, "rotation"),
        _chart(context, results, "error"),
        html(note(_words(context, results))),
    ]


def _switches(context: Context, design: Design, results: Results | None) -> Block:
    knobs, names = context.settings.experiment, knobs_of(context.scene)
    sweeps = {name: f"By {KNOB_NAMES[name].partition(',')[0]}" for name in names}
    repeats = {n: counted(n, "sample") for n in sorted({10, 30, 100, knobs.repeats})}
    widgets = [
        Choice(key, label, value, options, "menu", quiet=True).widget(value, setting(key))
        for key, label, value, options in (
            ("vary", "Knob to sweep", design.vary, sweeps),
            ("repeats", "Samples", knobs.repeats, repeats),
        )
    ]
    if not knobs.running or not results or len(results.seeds) < design.repeats:
        widgets.append(button("Stop" if knobs.running else "Run", "running", not knobs.running))
    if results and not context.unfinished:
        widgets += [download("CSV", "experiment.csv"), download("Script", "experiment.py")]
    return controls(*widgets)


def _chart(context: Context, results: Results, measure: str) -> Block:
    design, is_error = results.design, measure == "error"
    x, quantiles = np.array(design.values), results.quantiles(measure) * (100 if is_error else 1)
    now = getattr(knobs_on_the_board(context.scene), design.vary)
    top = 1.08 * np.nan_to_num(quantiles).max() or 1.0
    traces: list[Trace] = [now_mark(now, [-top, top])]
    for model, (low, median, high) in zip(design.models, quantiles.transpose(2, 0, 1), strict=True):
        method = model.entry
        traces += [
            fill([np.r_[np.c_[x, low], np.c_[x, high][::-1]]], faded(method.colour, 0.16)),
            curve(x, median, method.colour, 2.2, dash=method.dash, series=method.name),
            markers(np.c_[x, median], method.colour, 5, edge_width=0),
        ]
    if is_error and design.own is None:
        traces.append(curve(x[[0, -1]], 100 * BAYES_ERROR, MUTED, 1.5, legend="Bayes error"))
    y = axis("test error, %" if is_error else "rotation, °", -0.05 * top, top)
    picks = [
        (value, {"op": "knob", "name": design.vary, "value": value, "seed": seed})
        for value, seed in zip(design.values, results.typical_seeds(), strict=True)
    ]
    return chart(traces, axis_around(KNOB_NAMES[design.vary], x, 0.03), y) | {"picks": picks}


def _words(context: Context, results: Results) -> str:
    done = len(results.seeds)
    so_far = "" if done == results.design.repeats else " so far"
    source = counted(done, "fresh sample") + so_far
    if results.design.own is not None:
        source = (
            f"{counted(done, 'resample')} of your own points{so_far}, "
            "each tested on those that it left out"
        )
    return (
        f"Median and middle 80% of {source}. "
        f"Click a curve to load its middle sample. {context.units_remark}"
    )
