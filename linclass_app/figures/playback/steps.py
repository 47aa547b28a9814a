"""The weights that the user's code yielded, one to a frame."""

from collections.abc import Callable

import numpy as np

from linclass_core.validation import Array

from ...analysis.comparison import steps_of
from ...fitting.fit import Fit
from ...palette import CLASS_COLOURS, MUTED, faded
from ...words import counted
from ..context import CannotShow, Context
from ..markup import vector
from ..partition import Partition
from ..traces import fill, line, method_line
from .frames import Frame, Playback, frame, playback, thinned, tween

Player = Callable[[Context], Playback]


def yielded(context: Context) -> Playback:
    steps = steps_of(context.lead)
    if steps is None or len(steps) < 2:
        raise CannotShow("Yield the weights to play them.")
    shown = thinned(len(steps), context.lead)
    return playback([_frame(context, steps, n) for n in shown], len(shown) < len(steps))


def yielded_or(built_in: Player) -> Player:
    """The user's steps while their method leads, and else the page's own."""

    def steps(context: Context) -> Playback:
        return yielded(context) if context.lead.method.is_users else built_in(context)

    return steps


def _frame(context: Context, steps: Array, n: int) -> Frame:
    fit = context.lead
    before, after = fit.at_weights(steps[max(0, n - 1)]), fit.at_weights(steps[n])
    board = []
    if n < len(steps) - 1:  # at the end the board's own layers show the fit
        partition = Partition(after, context.window)
        board = [
            fill(parts, faded(CLASS_COLOURS[label], 0.13), tween=tween(before, after, 2 * k - 1))
            for k, (label, parts) in enumerate(zip(after.classes, partition.regions, strict=True))
        ]
        board.append(method_line(partition.boundary, after, tween=tween(before, after)))
        if n:
            old = Partition(before, context.window).boundary
            board.append(line(old, faded(MUTED, 0.6), 1.5, (4, 4)))
    return frame(board, _caption(after, steps, n), steps[n])


def _caption(fit: Fit, steps: Array, n: int) -> str:
    """Steps are numbered by the user's yields, from 1."""
    wrong = counted(int(np.sum(fit.margins(fit.sample) <= 0)), "point")
    change = f", a change of {vector(steps[n] - steps[n - 1], 4)}" if n else ""
    return (
        f"<b>Step {n + 1:,}</b> of {len(steps):,} leaves {wrong} with t·y ≤ 0.<br>"
        f"<b>w</b> = {vector(steps[n], 4)}{change}"
    )
