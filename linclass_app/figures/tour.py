"""What the tour shows: two handles on a line, and sentences with no term that it has not met."""

from html import escape

import numpy as np

from ..analysis import outliers
from ..palette import ACCENT, CLASS_COLOURS, MUTED, faded
from ..scene import handles
from ..words import counted
from . import markup
from .blocks import Block, html
from .context import CannotShow, Context, require
from .layout import Layer
from .partition import Partition
from .playback.frames import Playback, frame, playback, tween
from .playback.perceptron import shown_run
from .traces import Trace, fill, handle, line, method_line, rings, text

# How far the handle that turns the line is from the one that slides it, as a share of the board.
ARM = 0.25
NEEDS_TWO_CLASSES = "The tour needs two classes. Reset the lesson."


def _labelled(context: Context, place: np.ndarray, name: str, words: str) -> list[Trace]:
    beside = place + context.visible.screen_unit * [0.035, 0]
    return [
        *handle(place, name, spoken=f"The handle “{words}”"),
        text(beside, [words], ACCENT, "middle right", 16),
    ]


def line_handles(context: Context) -> list[Trace]:
    scene, screen = context.scene, context.visible.screen_unit
    if not (w := scene.placed_weights[1:] * screen).any():
        return []
    pivot, along = handles.pivot(scene), w[::-1] * [-1, 1] / np.hypot(*w)
    ends = (pivot + side * ARM * screen * along for side in (1, -1))
    in_view = [
        end
        for end in ends
        if (abs(end - context.visible.centre) < 0.47 * context.visible.size).all()
    ]
    turning = _labelled(context, in_view[0], "turn", "turn") if in_view else []
    return [*_labelled(context, pivot, "line", "slide"), *turning]


def new_bird(panel: str) -> Layer:
    def probe(context: Context) -> list[Trace]:
        if context.settings.panel != panel:
            return []
        return _labelled(context, handles.probe(context.scene), "probe", "a new bird")

    return probe


def _names(context: Context) -> list[str]:
    require(context.lead.is_binary, NEEDS_TWO_CLASSES)
    return [markup.class_name(context.points, label) for label in context.lead.classes]


def _said(*sentences: str) -> list[Block]:
    return [html(*(f'<p class="lc-plain">{each}</p>' for each in sentences))]


def sides(context: Context) -> list[Block]:
    first, second = _names(context)
    return _said(f"The line guesses {first} on the blue side, and {second} on the orange side.")


def mistakes(context: Context) -> list[Block]:
    wrong, birds = context.lead.errors(context.sample), len(context.sample)
    return _said(f"The line is wrong about <b>{wrong} of the {birds} birds</b>.")


def sureness(context: Context) -> list[Block]:
    require(context.lead.is_probabilistic, "This method gives no probabilities.")
    place = handles.probe(context.scene)
    chances = context.lead.posteriors(place[None])[:, 0]
    likelier = int(chances.argmax())
    percent = "over 99%" if chances.max() > 0.99 else f"{chances.max():.0%}"
    return _said(
        f"The new bird's bill is {place[0]:.0f} mm long and {place[1]:.0f} mm deep.",
        f"The model is <b>{percent} sure</b> that it is {_names(context)[likelier]}.",
    )


def unseen(context: Context) -> list[Block]:
    fit, seen, new = context.lead, context.sample, context.points.held_out
    return _said(
        f"Of the {len(seen)} birds that it learned from, the line gets "
        f"<b>{fit.errors(seen)}</b> wrong.",
        f"Of the {len(new)} birds that it never saw, it gets <b>{fit.errors(new)}</b> wrong.",
    )


def swing(context: Context) -> list[Block]:
    others = outliers.clean_points(context.sample)
    return _said(
        *(
            f"{markup.method_name(fit.method)} is wrong about <b>{fit.errors(others)}</b> of the "
            f"other {len(others)} birds."
            for fit in context.fits
        )
    )


def corrections(context: Context) -> Playback:
    """The perceptron's updates, with no arithmetic."""
    fit, run = context.lead, shown_run(context.lead)
    if fit.line is None or len(run.step) <= run.step[-1]:
        raise CannotShow("")
    frames, last = [], len(run.step) - 1
    for n in range(last + 1):
        before, after = fit.at_weights(run.before[n]), fit.at_weights(run.weights[n])
        parts = Partition(after, context.window)
        board = [
            fill(region, faded(CLASS_COLOURS[k], 0.13), tween=tween(before, after, 2 * side - 1))
            for side, (k, region) in enumerate(zip(after.classes, parts.regions, strict=True))
        ]
        board.append(method_line(parts.boundary, after, tween=tween(before, after)))
        left = f"It makes {counted(int(run.mistakes[n]), 'mistake')}."
        caption = f"<b>A first, poor line.</b> {left}"
        if n:
            old = Partition(before, context.window).boundary
            board += [line(old, faded(MUTED, 0.6), 1.5, (4, 4))]
            board += [rings(context.scene.training_rows[[run.point[n]]], ACCENT, 26, 3)]
            caption = (
                f"<b>Correction {n} of {last}.</b> The ringed bird was on the wrong side of the "
                f"old, thin line, so the line moved. {left}"
            )
        frames.append(frame(board, caption, run.weights[n]))
    done = f"<b>Done</b> after {counted(last, 'correction')}. {left}"
    return playback([*frames, frame([], done, run.weights[-1])], False)


def how_it_learns(context: Context) -> list[Block]:
    name = escape(context.lead.method.name.lower())
    return _said(f"The {name} stops as soon as it has looked at every bird and found no mistake.")
