"""The Diagnose tab: a mark for each point, by which outliers can be told from the rest."""

from html import escape

import numpy as np

from linclass_core.validation import Array

from ...analysis import diagnostics, outliers
from ...analysis.diagnostics import Distances, Influence
from ...controls import setting
from ...fitting.fit import Fit
from ...fitting.fits import Failure
from ...palette import ACCENT, CLASS_COLOURS, CLASS_SYMBOLS, INK, MUTED, PAPER, faded
from ...scene import Points, Role
from ...words import counted
from .. import markup
from ..blocks import Block, axis, chart, controls, html
from ..context import Context
from ..layers.diagnose import LEAVE_OUT, count_left_out, crosses
from ..layers.outliers import focus
from ..tables import Cell, Table
from ..traces import Trace, curve, joined, line, markers, text
from .outliers import method_switch

COOKS_LEVELS = (0.001, 0.005, 0.02, 0.1, 0.5, 1)
# Beyond the ends of an axis, as a share of it, so that no mark is cut.
MARGIN = 0.05
ROUND_ENDS = np.array([1, 1.5, 2, 3, 4, 6, 8, 10])


def diagnose(context: Context) -> list[Block]:
    """The switch stays whatever happens, since it is the way to a method that works."""
    fit, count = focus(context), count_left_out(context)
    choice = [controls(method_switch(context))] if len(context.fits) > 1 else []
    diagnosis = fit.derived(diagnostics.diagnose)
    if isinstance(diagnosis, Failure):
        return [*choice, html(markup.note(escape(f"{fit.method.name}: {diagnosis.reason}")))]
    rows = diagnostics.worst(diagnosis, count)
    if isinstance(diagnosis, Influence):
        columns = {
            "leverage": diagnosis.leverage,
            "standardised residual": diagnosis.residual,
            "Cook's distance": diagnosis.cooks_distance,
        }
        plot = _influence_chart(diagnosis, _marks(context, columns, rows))
        words = "The worst points have the largest Cook's distance: a residual with leverage."
    else:
        columns = {"ordinary distance": diagnosis.ordinary, "robust distance": diagnosis.robust}
        cut_offs = diagnostics.cut_offs(fit.sample)
        plot = _distance_chart(diagnosis, cut_offs, fit.sample, _marks(context, columns, rows))
        ordinary, robust = np.greater(diagnosis, cut_offs).sum(axis=1).tolist()
        words = (
            f"The robust distance puts {counted(robust, 'point')} past its "
            f"cut-off, and the ordinary distance puts {ordinary:,}."
        )
    said = _refit(context, fit, rows) if count else [markup.note(words)]
    return [
        *choice,
        controls(LEAVE_OUT.widget(count, setting(LEAVE_OUT.key))),
        plot,
        html(*said, values=[_values(context, columns, rows)]),
    ]


def _round_end(value: float) -> float:
    """A round number somewhat past the value, so that an axis seldom changes."""
    ends = ROUND_ENDS * 10 ** np.floor(np.log10(1.08 * value))
    return float(ends[ends >= 1.08 * value][0])


def _captions(context: Context, columns: dict[str, Array]) -> Array:
    """For each point, three lines: its row and class, its features, and its values on the chart."""
    sample = context.sample
    features = [_in_the_files_terms(sample, j) for j in range(sample.n_features)]
    values = [[f"{name} {value:.3g}" for value in column] for name, column in columns.items()]
    lines = zip(
        (
            f"{f'Row {row:,} of the file' if row else f'Point {point + 1:,}'}, class "
            f"{sample.class_names[label]}"
            for row, point, label in zip(
                sample.file_rows, context.scene.training_rows, sample.labels, strict=True
            )
        ),
        map(", ".join, zip(*features, strict=True)),
        map(", ".join, zip(*values[:2], strict=True)),
        strict=True,
    )
    return np.array(["\n".join(each) for each in lines], dtype=object)


def _in_the_files_terms(sample: Points, j: int) -> list[str]:
    """Each point's feature with its name, as it was before any logarithm or standardising."""
    source, coordinates = sample.axis_sources[j], sample.X[:, j].tolist()
    if len(source.columns) != 1 or not source.is_known:
        return [f"{sample.axis_names[j]} {value:,.7g}" for value in coordinates]
    column, values = source.columns[0], (source.value_at(x) for x in coordinates)
    words = {float(code): level for code, level in enumerate(column.levels or ())}
    return [f"{column.name} {words.get(value) or f'{value + 0.0:,.7g}'}" for value in values]


def _marks(context: Context, columns: dict[str, Array], left_out: Array) -> list[Trace]:
    """Each point at its first two values, in its class's colour and shape as on the board."""
    sample, rows = context.sample, context.scene.training_rows
    places = np.column_stack([*columns.values()][:2])
    captions = None if context.in_gesture else _captions(context, columns)
    traces = []
    for is_outlier, edge in ((False, PAPER), (True, INK)):
        for k in np.unique(sample.labels):
            own = (sample.labels == k) & ((sample.roles == Role.OUTLIER) == is_outlier)
            size, width = (9, 1.5) if is_outlier else (7, 0.5)
            trace = markers(places[own], CLASS_COLOURS[k], size, CLASS_SYMBOLS[k], edge, width)
            trace["marks"] = rows[own]
            if captions is not None:
                trace["captions"] = captions[own].tolist()
            traces.append(trace)
    return [*traces, crosses(places[left_out]) | {"marks": rows[left_out]}]


def _influence_chart(influence: Influence, marks: list[Trace]) -> Block:
    right = min(1.0, _round_end(max(influence.leverage.max(), 1e-4)))
    top = _round_end(max(np.abs(influence.residual).max(), 2.5))
    # The contours span every leverage, since the axes stay as they were during a drag.
    leverages = np.geomspace(1e-6, 1, 240)
    paths, names = [], []
    places: list[tuple[float, float]] = []
    for level in COOKS_LEVELS:
        at_the_edge = influence.residual_at(level, np.array(0.97 * right))
        room = at_the_edge - (places[-1][1] if places else 0)
        if room > 0.17 * top:
            residuals = np.minimum(influence.residual_at(level, leverages), 100 * top)
            paths += [np.c_[leverages, residuals], np.c_[leverages, -residuals]]
            if at_the_edge < 0.9 * top:
                places.append((0.97 * right, float(at_the_edge)))
            else:
                odds = level * influence.n_weights / (0.9 * top) ** 2
                places.append((odds / (1 + odds), 0.9 * top))
            names.append(f"{level:g}")
    traces = [
        line(joined(paths), faded(ACCENT, 0.6), 1.2, (4, 3), legend="Cook's distance"),
        *marks,
        text(places, names, ACCENT, "middle left", 12),
    ]
    x = axis("leverage", -MARGIN * right, (1 + MARGIN) * right)
    return chart(traces, x, axis("standardised residual", -(1 + MARGIN) * top, (1 + MARGIN) * top))


def _distance_chart(
    distances: Distances, cut_offs: Distances, sample: Points, marks: list[Trace]
) -> Block:
    """Classes of unlike sizes have unlike cut-offs, each drawn in its class's colour."""
    right, top = map(_round_end, np.maximum(distances, cut_offs).max(axis=1))
    far, (labels, firsts) = 10 * max(right, top), np.unique(sample.labels, return_index=True)
    corners, colours = np.transpose(cut_offs)[firsts], [CLASS_COLOURS[k] for k in labels]
    legend = "97.5% cut-off for the size of each class"
    if (corners == corners[0]).all():
        corners, colours, legend = corners[:1], [ACCENT], "97.5% cut-off"
    traces = [
        line(joined([[[0, y], [far, y]], [[x, 0], [x, far]]]), faded(colour, 0.8), 1.2, (4, 3))
        for (x, y), colour in zip(corners, colours, strict=True)
    ]
    traces += [
        line([], faded(ACCENT if len(corners) == 1 else MUTED, 0.8), 1.2, (4, 3), legend=legend),
        curve([0, far], [0, far], faded(MUTED, 0.6), 1, legend="equal"),
        *marks,
    ]
    x = axis("ordinary Mahalanobis distance from its class", -MARGIN * right, (1 + MARGIN) * right)
    return chart(traces, x, axis("robust distance", -MARGIN * top, (1 + MARGIN) * top))


def _refit(context: Context, fit: Fit, left_out: Array) -> list[str | Table]:
    refit = diagnostics.without(fit, left_out)
    if refit is None:
        return [markup.note("Too few points are left to fit every class. Leave out fewer.")]
    is_outlier = fit.sample.roles == Role.OUTLIER
    rows: list[list[str | Cell]] = []
    if refit.line is not None and refit.line[1:].any():
        clean = outliers.clean_fit(fit) if is_outlier.any() else None
        for name, other in (("the fit", fit), ("the clean fit", clean)):
            if other and other.line is not None and other.line[1:].any():
                angle = outliers.rotation(other, refit, context.unit)
                rows.append([f"Refit turned from {name}", Cell(f"<b>{angle:.1f}°</b>", angle)])
    if is_outlier.any():
        found = int(is_outlier[left_out].sum()), int(is_outlier.sum())
        rows.append(["Marked outliers left out", Cell("{} of {:,}".format(*found), found)])
    notes = [markup.note(context.units_remark)] if context.units_remark else []
    return [Table([], rows), *notes]


def _values(context: Context, columns: dict[str, Array], left_out: Array) -> Table:
    sample, names = context.sample, [escape(name) for name in context.sample.class_names]
    values = {
        "point": (context.scene.training_rows + 1).tolist(),
        "row in the file": [row or "" for row in sample.file_rows.tolist()],
        "class": [names[label] for label in sample.labels],
    }
    if not sample.file_rows.any():
        del values["row in the file"]
    features = map(escape, sample.axis_names[: sample.n_features])
    rows = zip(
        *values.values(),
        *(column.tolist() for column in (*sample.features.T, *columns.values())),
        np.where(np.isin(np.arange(len(sample)), left_out), "yes", "no").tolist(),
        strict=True,
    )
    return Table([*values, *features, *columns, "left out"], rows)
