"""Points dropped onto a direction, with the class histograms along it (PRML figure 4.6)."""

import numpy as np

from ...analysis.projection import Projection
from ...fitting.capabilities import Projecting
from ...palette import ACCENT, CLASS_COLOURS, INK, MUTED, faded
from ..context import Context, require, require_two_features
from ..partition import Partition
from ..traces import (
    Trace,
    arrow,
    arrow_name,
    class_markers,
    fill,
    handle,
    line,
    region_fills,
    segments,
    stretched,
)
from .gaussians import mean_markers

BINS = 36
MOST_DROPPED = 400


def projection_of(context: Context) -> Projection:
    fit = context.lead
    require_two_features(context)
    require(
        fit.can(Projecting) and fit.planes is not None,
        "This view is for Fisher's discriminant.",
    )
    require(
        len(fit.using(Projecting).directions_),
        "All points lie on one spot, so no direction tells them apart.",
    )
    return Projection(fit, context.settings.fisher.angle, context.unit)


def shadows(context: Context) -> list[Trace]:
    projection, size = projection_of(context), context.visible.measured_in(context.unit).size
    length, size = 3 * size.max(), size.min()
    sample, w = context.sample, projection.w
    outward = np.array([w[1], -w[0]])
    # The axis runs beside the points, so that the histograms do not cover them.
    origin = projection.centre + 0.27 * size * outward
    along = (projection.X - projection.centre) @ w
    feet = origin + np.outer(along, w)

    partition = Partition(projection.rule, context.window)
    traces: list[Trace] = []
    regions = region_fills(projection.rule.classes, partition.regions, 0.08)

    reach = 1.0001 * np.linalg.norm(projection.X - projection.centre, axis=1).max()
    edges = np.linspace(-reach, reach, BINS + 1)
    counts = np.array(
        [np.histogram(along[sample.labels == k], edges)[0] for k in context.lead.classes]
    )
    # A fixed scale, unless a bar would outgrow it, lets a narrower class look taller.
    heights = 0.17 * size * counts / max(counts.max(), 0.2 * counts.sum(axis=1).max())
    for label, bars in zip(context.lead.classes, heights, strict=True):
        colour, rows = CLASS_COLOURS[label], np.flatnonzero(sample.labels == label)[:MOST_DROPPED]
        outline = (
            origin
            + np.outer(np.repeat(edges, 2), w)
            + np.outer(np.r_[0, np.repeat(bars, 2), 0], outward)
        )
        traces += [
            line(segments(projection.X[rows], feet[rows]), faded(colour, 0.16), 1),
            fill([outline], faded(colour, 0.45)),
        ]
    return [
        *regions,
        *stretched([*traces, line(origin + length * np.array([-w, w]), MUTED, 1.5)], context.unit),
        line(partition.boundary, ACCENT, 2, legend="threshold on this direction"),
        *class_markers(feet[:MOST_DROPPED] * context.unit, sample.labels[:MOST_DROPPED], 6),
    ]


def direction(context: Context) -> list[Trace]:
    projection, window = projection_of(context), context.visible.measured_in(context.unit)
    step = window.size.min() * projection.w
    tip = projection.centre + 0.36 * step
    traces = [
        *mean_markers(projection.means, context.lead.classes),
        *handle(tip, "direction", INK),
        *arrow(projection.centre, tip, INK, window),
        arrow_name(projection.centre, tip, "w", window),
    ]
    return stretched(traces, context.unit)
