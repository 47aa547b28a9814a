"""A committee's regions, its members' lines, and the places it cannot decide."""

from itertools import combinations

import numpy as np

from linclass_core.strict import CLAIMED_TWICE, UNCLAIMED
from linclass_core.validation import Array

from ...analysis.multiclass import MulticlassRule
from ...fitting.capabilities import Duelling
from ...palette import ACCENT, CLASS_COLOURS, INK, MUTED, faded
from ...scene import handles
from ..context import Context, require
from ..geometry import arrangement, chord, hatching, middles
from ..traces import Trace, arrow, fill, handle, joined, line, text
from . import decision

MOST_IN_THE_LEGEND = 5
HATCHES = {CLAIMED_TWICE: (1, ACCENT), UNCLAIMED: (-1, MUTED)}


def committee_of(context: Context) -> MulticlassRule:
    return MulticlassRule(context.lead, context.settings.multiclass.strategy)


def committee_regions(context: Context) -> list[Trace]:
    committee = committee_of(context)
    require(not context.lead.is_binary, "With two classes all strategies agree. Add a third (N).")
    if not committee.has_members:
        return []
    window, classes = context.window, context.lead.classes
    if committee.lines is not None:
        cells = arrangement(window.polygon, committee.lines)
        decisions = committee.decisions(middles(cells))
        parts = {
            v: [cell for cell, own in zip(cells, decisions, strict=True) if own == v]
            for v in (*classes, *HATCHES)
        }
        fills = [fill(parts[k], faded(CLASS_COLOURS[k], 0.13)) for k in classes]
        strokes = {
            kind: joined(hatching(parts[kind], window, slope))
            for kind, (slope, _) in HATCHES.items()
        }
    else:
        fills = _curved_fills(context, committee)
        strokes = {kind: _curved_hatching(context, committee, kind) for kind in HATCHES}
    names = {
        CLAIMED_TWICE: "tied vote" if committee.strategy == "vote" else "claimed twice",
        UNCLAIMED: "unclaimed",
    }
    return fills + [
        line(strokes[kind], faded(colour, 0.6), 1, legend=names[kind], hatch=slope)
        for kind, (slope, colour) in HATCHES.items()
        if np.isfinite(strokes[kind]).any()
    ]


def _curved_fills(context: Context, committee: MulticlassRule) -> list[Trace]:
    if committee.strategy == "vote":
        return decision.regions(context)
    partition = context.partition(context.lead)
    holds = partition.on_grid(committee.holds)
    pairs = zip(context.lead.classes, holds, strict=True)
    return [
        fill(partition.grid.where_positive(field), faded(CLASS_COLOURS[k], 0.13))
        for k, field in pairs
    ]


def _curved_hatching(context: Context, committee: MulticlassRule, kind: int) -> Array:
    """Strokes across the whole window, cut wherever the decision is another."""
    ends = np.array(
        [s for s in hatching([context.window.polygon], context.window, HATCHES[kind][0]) if s]
    )
    places = np.linspace(ends[:, 0], ends[:, 1], 160, axis=1)
    inside = (committee.decisions(places.reshape(-1, 2)) == kind).reshape(places.shape[:2])
    changes = np.diff(inside, axis=1, prepend=False, append=False)
    strokes, at = changes.nonzero()
    at[1::2] -= 1
    return joined(places[strokes, at].reshape(-1, 2, 2))


def undivided(context: Context) -> list[Trace]:
    """The plain regions and boundaries, for a model that is no committee."""
    if committee_of(context).has_members:
        return []
    return decision.regions(context) + decision.boundaries(context)


def members(context: Context) -> list[Trace]:
    committee, fit = committee_of(context), context.lead
    if not committee.has_members:
        return []
    if committee.lines is not None:
        paths = [joined([chord(context.window, weights)]) for weights in committee.lines]
    else:
        partition = context.partition(fit)
        paths = [
            joined(partition.grid.level(field, 0))
            for field in partition.on_grid(committee.opinions)
        ]
    colours = [CLASS_COLOURS[label] for label in fit.classes]
    if not fit.can(Duelling):
        names = [f"{context.points.class_names[label]} or not" for label in fit.classes]
        if len(paths) > MOST_IN_THE_LEGEND:
            names = [""] * len(paths)
        return [
            line(path, colour, 2.5, legend=name)
            for path, colour, name in zip(paths, colours, names, strict=False)
        ]
    duels = [
        trace
        for path, (first, second) in zip(paths, fit.using(Duelling).pairs_, strict=True)
        for trace in (line(path, colours[first], 2.5), line(path, colours[second], 2.5, (10, 10)))
    ]
    return [*duels, line([], MUTED, 2.5, (10, 10), legend="a duel, in its two classes' colours")]


def zero_lines(context: Context) -> list[Trace]:
    """Where each class's own score is zero, with an arrow to its positive side."""
    fit, window = context.lead, context.visible
    if not context.settings.multiclass.zero_lines or committee_of(context).has_members:
        return []
    require(fit.planes is not None and not fit.is_binary, "Lines gᵢ = 0 need three linear scores.")
    planes = np.asarray(fit.planes)
    ties = joined(chord(window, first - second) for first, second in combinations(planes, 2))
    traces = [line(ties, faded(INK, 0.45), 1, legend="two scores tie")]
    for label, w in zip(fit.classes, planes, strict=True):
        if ends := chord(window, w):
            colour, name = CLASS_COLOURS[label], context.points.class_names[label]
            tail, up = np.array([0.85, 0.15]) @ ends, w[1:] * window.screen_unit
            tip = tail + 0.06 * window.screen_unit * up / np.linalg.norm(up)
            traces.append(line(ends, colour, 2, (3, 4), legend=f"g = 0 for {name}"))
            traces += arrow(tail, tip, colour, window, 2)
    return traces


def segment(context: Context) -> list[Trace]:
    """P and Q, while a panel shows the way between them."""
    if context.settings.panel not in ("convexity", "masking"):
        return []
    ends = np.array([handles.probe(context.scene), handles.second_probe(context.scene)])
    above = ends + context.visible.screen_unit * [0, 0.035]
    return [
        line(ends, faded(INK, 0.7), 1.5),
        *handle(ends[0], "probe", spoken="P"),
        *handle(ends[1], "second_probe", spoken="Q"),
        text(above, ["P", "Q"], ACCENT, "top center", 16),
    ]
