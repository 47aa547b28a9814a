"""The fitted planes over the 1-of-K targets, and the solution in numbers."""

import numpy as np

from linclass_core import LeastSquares
from linclass_core.base import with_bias

from ...analysis.least_squares import output_weights, outputs
from ...palette import CLASS_COLOURS, MUTED
from .. import markup
from ..blocks import Block, axis_around, controls, html
from ..context import Context
from ..layers.least_squares import chosen_row, least_squares_fit
from ..tables import Cell, Table, share
from ..traces import segments
from ..traces3d import class_dots, path
from .probe_fields import probe_fields
from .surface import Ground

MOST_RESIDUALS = 300


def planes(context: Context) -> list[Block]:
    fit, ground = least_squares_fit(context), Ground(context)
    sample, heights = fit.sample, outputs(fit, ground.places)
    names: dict[object, str] = {int(k): sample.class_names[k] for k in fit.classes}
    chosen, buttons = context.switch("planes.plane", "Plane", {None: "All planes"} | names)
    if chosen is None:
        traces = ground.class_sheets(heights) + ground.points(1.0)
        words = "Each plane aims for 1 at its own class's points and 0 at all others."
    else:
        row = list(names).index(chosen)
        targets = np.c_[sample.X, sample.labels == chosen]
        fitted = np.c_[sample.X, outputs(fit, sample.X)[row]]
        traces = [
            ground.sheet(heights[row], CLASS_COLOURS[chosen], opacity=0.45)
            | {"series": f"output for {names[chosen]}"},
            path(segments(targets[:MOST_RESIDUALS], fitted[:MOST_RESIDUALS]), MUTED, 2),
            *class_dots(targets, sample.labels, sample.class_names),
        ]
        total = markup.number(np.sum((targets - fitted) ** 2))
        words = f"The sticks are the residuals. Their squares sum to {total}."
    return [
        controls(buttons),
        ground.block(traces, axis_around("output", np.r_[heights.ravel(), 0, 1])),
        html(markup.note(words)),
    ]


def solution(context: Context) -> list[Block]:
    fit = least_squares_fit(context)
    X, T = with_bias(fit.sample.features), fit.sample.labels[:, None] == fit.classes
    if fit.using(LeastSquares).alpha:
        formula = "W = (XᵀX + αI′)⁻¹ XᵀT <small>(I′ spares the bias)</small>"
    else:
        formula = "W = (XᵀX)⁻¹ XᵀT = X<sup>†</sup>T"
    names = ", ".join(markup.class_name(fit.sample, label) for label in fit.classes)
    values = outputs(fit, fit.sample.X)
    outside = int(((values < -1e-9) | (values > 1 + 1e-9)).any(axis=0).sum())
    matrices = [["XᵀX", X.T @ X], ["XᵀT", X.T @ T], ["W", output_weights(fit).T]]
    standard = (X - X.mean(axis=0)) / np.maximum(X.std(axis=0), 1e-300)
    singular = np.linalg.matrix_rank(standard) < fit.sample.n_features
    shortest = "XᵀX has no inverse here, so this is the solution with the shortest w. "
    return [
        html(
            markup.equation(formula),
            Table([], ([f"{name} =", np.asarray(value)] for name, value in matrices)),
            markup.note(
                f"A row of X is (1, {', '.join(markup.feature_names(fit.sample))}). "
                f"T and W have a column for each of {names}. "
                + (shortest if singular and not fit.using(LeastSquares).alpha else "")
                + f"Outputs leave [0, 1] at {share(outside, len(X)).html} points."
            ),
        )
    ]


def codings(context: Context) -> list[Block]:
    """Three ways to write the chosen point's class as a target."""
    fit, row = context.lead, chosen_row(context)
    sample, position = fit.sample, int(fit.positions[row])
    order = np.sort(fit.classes)
    vector = 1 * (order == sample.labels[row])
    only_two = "<small>two classes only</small>"
    rows: list[list[object]] = [
        [
            "0 or 1",
            Cell(f"<b>{position}</b>", position) if fit.is_binary else only_two,
            "logistic regression",
        ],
        [
            "±1",
            Cell(f"<b>{'−+'[position]}1</b>", 2 * position - 1) if fit.is_binary else only_two,
            "perceptron, SVM",
        ],
        ["1-of-K", Cell(f"<b>{markup.vector(vector)}</b>", vector), "least squares, softmax"],
    ]
    name, place = markup.class_name(sample, sample.labels[row]), markup.place(sample, sample.X[row])
    names = ", ".join(markup.class_name(sample, label) for label in order)
    return [
        html(
            f"<p>The ringed point, at {place}, is in class {name}.</p>",
            Table(["Coding", "target t", "used by"], rows),
            markup.note(f"The places in the vector are {names}. Drag the ring to another point."),
        ),
        probe_fields(context),
    ]
