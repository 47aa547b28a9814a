"""The points among their features, where the boundary is flat; and error against degree."""

from itertools import product

import numpy as np

from linclass_core.validation import Array

from ...analysis.learning_curves import errors_by_degree
from ...fitting.fit import Fit
from ...palette import ACCENT, INK, MUTED
from ...scene.scene import MAX_DEGREE
from ..blocks import Block, axis, axis_around, chart, html, space
from ..context import Context, require
from ..geometry import Window, argmax_regions
from ..markup import axis_key, note
from ..traces import class_markers, curve, line, markers, now_mark, region_fills
from ..traces3d import class_dots, flat_polygon, shown_rows


def feature_space(context: Context) -> list[Block]:
    fit = context.lead
    require(
        fit.own_weights is not None,
        "This method is not linear in the features, so its boundary is not flat there.",
    )
    weights, names = np.asarray(fit.weights), fit.features.names
    key = axis_key(fit.sample)
    shown = shown_rows(len(fit.sample))
    Phi, labels = fit.features.of(fit.sample.X[shown]), fit.sample.labels[shown]
    if len(names) == 2:
        return [
            _flat(fit, Phi, labels, weights, names),
            html(note(f"Among the features the boundary is straight. {key}")),
        ]
    require(
        fit.is_binary, "With more than two classes, feature space is drawn for two features only."
    )
    if len(names) == 3:
        axes = [axis_around(name, column) for name, column in zip(names, Phi.T, strict=True)]
        corners = _plane_in_box(weights[0], np.array([each["range"] for each in axes]))
        traces = [*class_dots(Phi, labels, fit.sample.class_names), flat_polygon(corners, MUTED)]
        return [
            space(traces, *axes),
            html(note(f"Among the features the boundary is a flat plane. Drag to turn it. {key}")),
        ]

    # Seen along the plane, with the direction of widest spread within it upright.
    w, centred = weights[0, 1:], Phi - Phi.mean(axis=0)
    within = centred - np.outer(centred @ w, w) / (w @ w or 1.0)
    upright = np.zeros(len(Phi))
    words = "There is one feature, and the boundary is a threshold on it."
    if len(w) > 1:
        upright = within @ np.linalg.svd(within, full_matrices=False).Vh[0]
        words = f"Feature space has {len(w)} dimensions. "
        words += "Here it is seen edge-on to the flat boundary."
    places = np.c_[weights[0, 0] + Phi @ w, upright]
    titles = ["score wᵀφ + w₀", "along the boundary"]
    return [_flat(fit, places, labels, np.array([[0, 1, 0]]), titles), html(note(words))]


def _flat(fit: Fit, places: Array, labels: Array, planes: Array, titles: list[str]) -> Block:
    x, y = (axis_around(title, column, 0.1) for title, column in zip(titles, places.T, strict=True))
    regions = argmax_regions(Window(*x["range"], *y["range"]).grown(2).polygon, planes)
    traces = region_fills(fit.classes, ([region] for region in regions), 0.13)
    traces += [line(region + region[:1], fit.method.colour, 2.5) for region in regions[1:]]
    return chart(traces + class_markers(places, labels, 7, fit.sample.class_names), x, y)


def _plane_in_box(weights: Array, box: Array) -> Array:
    """Where the plane cuts the box's edges, in order round the polygon."""
    corners = np.array(list(product(*box)))
    values = weights[0] + corners @ weights[1:]
    edges = [
        (i, i | bit)
        for i in range(8)
        for bit in (1, 2, 4)
        if (values[i] > 0) != (values[i | bit] > 0)
    ]
    cuts = np.array(
        [
            corners[i] + values[i] / (values[i] - values[j]) * (corners[j] - corners[i])
            for i, j in edges
        ]
    )
    if len(cuts) < 3:
        return np.empty((0, 3))
    offsets = (cuts - cuts.mean(axis=0)) / np.ptp(box, axis=1)
    flat = offsets @ np.linalg.svd(offsets)[2][:2].T
    return cuts[np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))]


def overfitting(context: Context) -> list[Block]:
    fit, basis = context.lead, context.scene.basis
    held_out = context.points.held_out
    require(
        len(held_out),
        "Hold out some points with the slider Held out, to see the error on points that the "
        "fit never saw.",
    )
    degrees, training, unseen = (
        context.run_job(errors_by_degree, fit.model, fit.sample, held_out) * [1, 100, 100]
    ).T
    top = 1.1 * max(5, training.max(initial=0), unseen.max(initial=0))
    traces = [now_mark(basis.degree, [-top, top])] if basis.kind == "polynomial" else []
    for errors, colour, name in ((training, INK, "training"), (unseen, ACCENT, "held out")):
        traces += [
            curve(degrees, errors, colour, 2.5, legend=name, series=name),
            markers(np.c_[degrees, errors], colour, 7),
        ]
    x = axis("degree of the polynomial", 0.7, MAX_DEGREE + 0.3, ticks=degrees)
    return [chart(traces, x, axis("errors, %", -0.04 * top, top))]
