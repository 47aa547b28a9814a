"""The board and the charts in words, for someone who cannot see them. All of it is plain text."""

from collections.abc import Iterator, Sequence

import numpy as np

from linclass_core.validation import Array

from ..analysis import outliers
from ..analysis.multiclass import MulticlassRule
from ..analysis.never_predicted import never_predicted
from ..analysis.projection import Projection
from ..fitting.fit import Fit
from ..scene import Role, handles
from ..words import counted
from .blocks import Axis
from .context import Context
from .geometry import chord
from .markup import number
from .traces import Trace

MOST_NAMED = 6
MOST_LISTED_ROWS = 2_000


def _at(context: Context, place: Array) -> str:
    """A place, with no more digits than a hundredth of the board is worth."""
    decimals = -np.floor(np.log10(context.visible.size / 50)).astype(int)
    rounded = map(round, place[: context.points.n_features].tolist(), decimals.tolist())
    return ", ".join(number(value, 12).replace(",", "") for value in rounded)


def _is_shown(context: Context) -> bool:
    return bool(context.fits) and not context.settings.predicting.fit_hidden


def _decisions(context: Context, fit: Fit, X: Array) -> Array:
    """By the rule that the board shows, under which a committee can leave a point undecided."""
    committee = MulticlassRule(fit, context.settings.multiclass.strategy)
    return committee.decisions(X) if committee.has_members else fit.predict(X)


def _lead_decisions(context: Context) -> Array:
    committee = MulticlassRule(context.lead, context.settings.multiclass.strategy)
    return committee.decisions(context.points.X) if committee.has_members else context.predictions


def classes_never_predicted(context: Context, fits: list[Fit]) -> list[str]:
    return never_predicted(fits, context.points.held_out, lambda *both: _decisions(context, *both))


def summary_of(context: Context) -> str:
    """How many points there are, and how many the lead gets wrong."""
    points = context.points
    sizes = zip(points.class_names, np.bincount(points.labels), strict=False)
    classes = "".join(f", {size:,} in class {name}" for name, size in sizes if size)
    words = f"{counted(len(points), 'point')}{classes}."
    if _is_shown(context):
        decided = _lead_decisions(context)
        words += f" {context.lead.method.name} misclassifies {np.sum(decided != points.labels):,}."
        if undecided := np.sum(decided < 0):
            words += f" Of those, it gives no class to {undecided:,}."
        words = " ".join([words, *classes_never_predicted(context, [context.lead])])
    return words


def misclassified_rows(context: Context) -> list[int]:
    if not _is_shown(context):
        return []
    rows = np.flatnonzero(_lead_decisions(context) != context.points.labels)
    return rows[:MOST_LISTED_ROWS].tolist()


def layout_of(context: Context) -> str:
    """Where the classes and the outliers lie."""
    points, words = context.points, []
    is_outlier = points.roles == Role.OUTLIER
    across, up = points.axis_names
    if len(points):
        words.append(
            f"Across is {across}" + ("." if points.has_one_feature else f", and up is {up}.")
        )
    for label in np.unique(points.labels[~is_outlier]):
        middle = np.median(points.X[~is_outlier & (points.labels == label)], axis=0)
        words.append(f"Class {points.class_names[label]} lies around {_at(context, middle)}.")
    for label in np.unique(points.labels[is_outlier]):
        X = points.X[is_outlier & (points.labels == label)]
        words.append(
            f"Class {points.class_names[label]} has {counted(len(X), 'outlier')}, around "
            f"{_at(context, np.median(X, axis=0))}."
        )
    return " ".join(words)


def boundaries_of(context: Context, drawn: Sequence[Trace]) -> str:
    """Where the finished fits' boundaries lie, and what else the legend names."""
    fits = context.fits[:MOST_NAMED] if _is_shown(context) else []
    said = {"", *(fit.method.name for fit in fits)}
    others = [f"Also drawn: {t['legend']}." for t in drawn if t.get("legend", "") not in said]
    return " ".join([*(_boundary(context, fit) for fit in fits), *others])


def _boundary(context: Context, fit: Fit) -> str:
    name = fit.method.name
    if not fit.is_binary:
        return f"{name} divides the board among {len(fit.classes)} classes."
    if fit.line is None:
        return f"{name} has no single straight line."
    if not (ends := chord(context.visible, fit.line)):
        return f"{name} has no line in view."
    across, up = fit.line[1:] * context.visible.screen_unit
    sides = ("left of", "right of") if abs(across) > abs(up) else ("below", "above")
    side = sides[int(max(across, up, key=abs) > 0)]
    start, end = (_at(context, np.array(place)) for place in sorted(map(tuple, ends)))
    course = f"stands at {start}" if start == end else f"runs from {start} to {end}"
    return (
        f"{name}: the line {course}, with {context.points.class_names[fit.classes[1]]} {side} it."
    )


def outcome_of(context: Context, drawn: Sequence[Trace]) -> str:
    """What to say after an edit: how the lines have fared, and what a probe that is drawn reads."""
    if not _is_shown(context):
        return ""
    fits, shown = context.fits[:MOST_NAMED], {trace.get("handle") for trace in drawn}
    if "direction" in shown and context.settings.fisher.angle is not None:
        rule = Projection(context.lead, context.settings.fisher.angle).rule
        return f"Along this direction, {counted(rule.errors(context.sample), 'mistake')}."
    words = _counts(context, fits)
    if "probe" in shown and context.lead.is_probabilistic:
        chances = context.lead.posteriors(handles.probe(context.scene)[None])[:, 0]
        name = context.points.class_names[context.lead.classes[chances.argmax()]]
        words = f"At the probe, {name} has probability {chances.max():.0%}. {words}"
    return words


def turns_of(context: Context) -> str:
    """How far the outliers turn each line."""
    if not (_is_shown(context) and (context.sample.roles == Role.OUTLIER).any()):
        return ""
    angles = [
        (fit.method.name, outliers.rotation(clean, fit, context.unit))
        for fit in context.fits[:MOST_NAMED]
        if (clean := outliers.clean_fit(fit))
    ]
    return _listed([(name, f"{angle:.0f}°") for name, angle in angles], "turned")


def _counts(context: Context, fits: list[Fit]) -> str:
    points = context.points
    wrong = (np.sum(_decisions(context, fit, points.X) != points.labels) for fit in fits)
    pairs = [(fit.method.name, f"{count:,}") for fit, count in zip(fits, wrong, strict=True)]
    return _listed(pairs, "misclassifies")


def _listed(pairs: list[tuple[str, str]], verb: str) -> str:
    """Such as "Least squares turned 27°, Logistic regression 0°." """
    parts = (
        f"{name} {verb} {value}" if not n else f"{name} {value}"
        for n, (name, value) in enumerate(pairs)
    )
    return f"{', '.join(parts)}." if pairs else ""


def chart_in_words(traces: Sequence[Trace], x: Axis, y: Axis) -> str:
    words = [f"Chart of {y['title'] or 'values'} against {x['title']}."]
    marks = [
        (abs(height), caption)
        for trace in traces
        for height, caption in zip(trace.get("y", ()), trace.get("captions", ()), strict=False)
    ]
    words += [f"A mark far from zero: {caption}." for _, caption in sorted(marks)[:-4:-1]]
    return " ".join([*words, *list(_series_in_words(traces))[: MOST_NAMED + 1]])


def _series_in_words(traces: Sequence[Trace]) -> Iterator[str]:
    for trace in sorted(traces, key=lambda each: "handle" not in each):
        name = "The marker" if "handle" in trace else trace.get("series", "")
        if not name or trace.get("line", {}).get("width") == 0:  # the edge of a band
            continue
        places = np.c_[trace["x"], trace["y"]]
        if not len(places := places[np.isfinite(places).all(axis=1)]):
            continue
        first, last, top = (
            f"{number(up)} at {number(across)}"
            for across, up in places[[0, -1, places[:, 1].argmax()]]
        )
        if len(places) == 1:
            yield f"{name} is {first}."
        elif trace["mode"] == "markers":
            low, high = number(places[:, 1].min()), number(places[:, 1].max())
            yield f"{name}: {len(places):,} points, with heights from {low} to {high}."
        else:
            peak = "" if places[:, 1].max() in places[[0, -1], 1] else f", and peaks at {top}"
            yield f"{name} runs from {first} to {last}{peak}."


def surface_in_words(traces: Sequence[Trace], x: Axis, y: Axis, z: Axis) -> str:
    words = f"Surface of {z['title']} over {x['title']} and {y['title']}."
    for trace in [each for each in traces if each.get("series")][:MOST_NAMED]:
        if len(heights := np.ravel(trace["z"])[np.isfinite(np.ravel(trace["z"]))]):
            words += f" {trace['series']}: from {number(heights.min())} to {number(heights.max())}."
    return words
