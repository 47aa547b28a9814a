"""The study of outliers over repeated samples, as it fills in."""

from html import escape

import numpy as np

from linclass_core.outlier_samples import BAYES_ERROR
from linclass_core.validation import Array, Refusal

from ...analysis.experiment import Design, Results, design_of, knobs_of, run
from ...controls import Button, Choice, setting
from ...datasets.knobs import Reading, all_outliers_read
from ...palette import MUTED, faded
from ...words import counted
from ..blocks import Block, Pick, axis, axis_around, button, chart, controls, download, html
from ..context import CannotShow, Context, NotReady, require, require_two_features
from ..markup import note
from ..traces import CLEAR, Trace, curve, fill, markers, now_mark
from .outliers import no_rotation

KNOB_NAMES = {
    "count": "number of outliers",
    "distance": "distance",
    "direction": "direction, °",
    "sample_size": "clean points",
}
KIND_NAMES = {
    "too-correct": "too-correct point",
    "wrong-label": "wrong label",
    "label-flips": "random label flip",
}
NO_OUTLIERS = "There are no outliers on the board to repeat. Raise their number under Set up."


def experiment(context: Context) -> list[Block]:
    require_two_features(context)
    require(context.lead.features.is_identity, "The experiment fits the two features as they are.")
    try:
        design = design_of(context.scene)
    except Refusal as error:
        cause = str(error)
        raise CannotShow(f"{cause[0].upper()}{cause[1:]}.") from None
    require(design.setups, "Fewer than half of the labels can be flipped. Lower the number.")
    is_clean = not any(setup.count for setup in design.setups)
    # Without outliers nothing turns, and only the size of the sample changes the error.
    if is_clean and design.vary != "sample_size":
        return [_switches(context, design, None), html(note(NO_OUTLIERS))]
    try:
        results = context.run_job(run, design) if design.repeats else None
    except NotReady:
        results = None
    if not isinstance(results, Results):
        waiting = "Working it out." if design.repeats else "Stopped. Press Run."
        words = f"A method cannot run on these samples. {results}" if results else waiting
        return [_switches(context, design, None), html(note(escape(words)))]
    has_no_line = [np.isnan(each).all() for each in results.measure("rotation").T]
    curved = [model.entry for model, none in zip(design.models, has_no_line, strict=True) if none]
    turns = not (is_clean or all(has_no_line))
    return [
        _switches(context, design, results),
        *([_chart(context, results, "rotation")] if turns else []),
        _chart(context, results, "error"),
        html(note(f"{no_rotation([] if is_clean else curved)} {_words(context, results)}".strip())),
    ]


def _switches(context: Context, design: Design, results: Results | None) -> Block:
    knobs, names = context.settings.experiment, knobs_of(context.scene, design.kind)
    sweeps = {name: f"By {KNOB_NAMES[name].partition(',')[0]}" for name in names}
    repeats = {n: counted(n, "sample") for n in sorted({10, 30, 100, knobs.repeats})}
    widgets = [
        Choice(key, label, value, options, "menu", quiet=True).widget(value, setting(key))
        for key, label, value, options in (
            ("vary", "Knob to sweep", design.vary, sweeps),
            ("repeats", "Samples", knobs.repeats, repeats),
        )
    ]
    if not knobs.running:
        widgets.append(button("Run", "running", True))
    elif not results or len(results.seeds) < design.repeats:
        widgets.append(Button("Stop", "Stop").widget(None, {"op": "stop"}))
    if results and not context.unfinished:
        widgets += [download("CSV", "experiment.csv"), download("Script", "experiment.py")]
    return controls(*widgets)


def _chart(context: Context, results: Results, measure: str) -> Block:
    design, is_error = results.design, measure == "error"
    x, quantiles = np.array(design.values), results.quantiles(measure) * (100 if is_error else 1)
    now = getattr(all_outliers_read(context.scene).knobs, design.vary)
    top = 1.08 * np.nan_to_num(quantiles).max() or 1.0
    traces: list[Trace] = [now_mark(now, [-top, top])]
    for model, (low, median, high) in zip(design.models, quantiles.transpose(2, 0, 1), strict=True):
        method, known = model.entry, ~np.isnan(median)
        if not known.any():
            continue
        at, low, median, high = x[known], low[known], median[known], high[known]
        traces += [
            fill([np.r_[np.c_[at, low], np.c_[at, high][::-1]]], faded(method.colour, 0.16)),
            curve(
                at, median, method.colour, 2.2, dash=method.dash, series=f"{method.name}, median"
            ),
            curve(at, low, CLEAR, 0, series=f"{method.name}, 10th percentile"),
            curve(at, high, CLEAR, 0, series=f"{method.name}, 90th percentile"),
            markers(np.c_[at, median], method.colour, 5, edge_width=0),
        ]
    if is_error and design.own is None:
        name = "Bayes error"
        traces.append(curve(x[[0, -1]], 100 * BAYES_ERROR, MUTED, 1.5, legend=name, series=name))
    y = axis("test error, %" if is_error else "rotation, °", -0.05 * top, top)
    picks = _picks(design, quantiles[1], results.typical_seeds(measure))
    return chart(traces, axis_around(KNOB_NAMES[design.vary], x, 0.03), y, picks=picks)


def _picks(design: Design, medians: Array, seeds: Array) -> list[list[Pick]]:
    """For each curve, its points, each with the edit that loads its typical sample."""
    return [
        [
            (value, median, {"op": "knob", "name": design.vary, "value": value, "seed": seed})
            for value, median, seed in zip(design.values, heights, their_seeds, strict=True)
            if not np.isnan(median)
        ]
        for heights, their_seeds in zip(medians.T.tolist(), seeds.T.tolist(), strict=True)
    ]


def _words(context: Context, results: Results) -> str:
    done = len(results.seeds)
    so_far = "" if done == context.settings.experiment.repeats else " so far"
    source = counted(done, "fresh sample") + so_far
    if results.design.own is not None:
        source = (
            f"{counted(done, 'resample')} of your own points{so_far}, "
            "each tested on those that it left out"
        )
    sentences = (
        f"Median and middle 80% of {source}.",
        _what_was_run(results.design),
        _what_stands_for_them(all_outliers_read(context.scene)),
        "Click a curve to load its middle sample.",
        context.units_remark,
    )
    return " ".join(filter(None, sentences))


def _what_was_run(design: Design) -> str:
    def span(knob: str, suffix: str = "") -> str:
        values = [getattr(setup, knob) for setup in design.setups]
        ends = dict.fromkeys((min(values), max(values)))
        return " to ".join(f"{end:g}{suffix}".replace("-", "−") for end in ends)

    count = span("count")
    if count == "0":
        return "They have no outliers."
    words = f"Each has {count} {KIND_NAMES[design.kind]}{'' if count == '1' else 's'}"
    if design.kind == "label-flips":
        return f"{words}."
    unit = "" if design.own is None else " standard deviations"
    return f"{words} at distance {span('distance')}{unit}, direction {span('direction', '°')}."


def _what_stands_for_them(reading: Reading) -> str:
    if not (reading.is_mixed or reading.is_scattered):
        return ""
    faults = ["are of mixed kinds"] * reading.is_mixed
    faults += ["lie in several places"] * reading.is_scattered
    stand_in = "flips alone stand"
    if reading.knobs.kind != "label-flips":
        kind = " of the commoner kind" if reading.is_mixed else ""
        stand_in = f"one cluster{kind}, at their mean, stands"
    return f"<b>The board's outliers {' and '.join(faults)}: {stand_in} for them all.</b>"
