"""Logistic regression's iterations: the model's own, or a race between the three solvers."""

from typing import NamedTuple

from linclass_core import LogisticRegression

from ...analysis.race import Runner, race
from ...fitting.capabilities import Descending
from ...fitting.fit import Fit
from ...fitting.fits import Failure
from ...palette import ACCENT, INK
from ..context import CannotShow, Context, require
from ..markup import coloured, number
from ..panels import derivation
from ..partition import Partition
from ..traces import line, markers
from .frames import Frame, Playback, frame, playback, thinned, tween

MOST_RACE_POINTS = 1_000


class Look(NamedTuple):
    name: str
    colour: str
    dash: tuple[int, ...]


LOOKS = {
    "irls": Look("IRLS", INK, ()),
    "gd": Look("Gradient descent", ACCENT, (10, 5)),
    "sgd": Look("SGD", "#00707f|#5fd4e3", (3, 4)),
}


def look_of(runner: Runner) -> Look:
    return LOOKS[runner.solver]


def runners_of(context: Context) -> list[Runner]:
    fit = context.lead
    require(fit.can(LogisticRegression), "This view is for logistic regression.")
    if fit.model not in (racers := context.scene.racers):
        return [Runner.of(fit)]
    require(
        len(fit.sample) <= MOST_RACE_POINTS, f"The race takes up to {MOST_RACE_POINTS:,} points."
    )
    rate = context.settings.logistic.race_rate
    fits = context.run_job(race, racers, fit.sample, fit.features, rate)
    for each in fits:
        if isinstance(each, Failure):
            raise CannotShow(each.reason)
    return [Runner.of(each) for each in fits]


def error_name(fit: Fit) -> str:
    return "cross-entropy + penalty" if fit.using(Descending).alpha else "cross-entropy"


def iterations(context: Context) -> Playback:
    runners = runners_of(context)
    recorded = max((runner.step for runner in runners), key=len)
    steps = recorded[thinned(len(recorded), context.lead)]
    frames = [_frame(context, runners, step, steps[-1]) for step in steps]
    return playback(frames, len(steps) <= steps[-1])


def _frame(context: Context, runners: list[Runner], step: int, last: int) -> Frame:
    board, losses, weights, words = [], [], [], []
    racing = len(runners) > 1
    for runner in runners:
        now, look = runner.at(step), look_of(runner)
        before, after = (
            context.lead.at_weights(runner.weights[i]) for i in (runner.at(max(0, step - 1)), now)
        )
        path = Partition(after, context.window).boundary
        # At the end the board's own layers show the fitted model.
        if runner is not runners[0] or step < last:
            legend = look.name if racing else ""
            board.append(
                line(path, look.colour, 3, look.dash, tween=tween(before, after), legend=legend)
            )
        losses.append(markers([step, runner.loss[now]], look.colour, 11))
        if after.line is not None and after.features.is_identity:
            weights.append(markers(runner.weights[now][1:], look.colour, 11))
        loss, mean = runner.loss[now], runner.loss[now] / len(context.lead.sample)
        words.append(f"{coloured(look.name, look.colour)} {number(loss, 4)}")
        words[-1] += "" if racing else f" (mean {number(mean)})"
    error = error_name(context.lead).capitalize()
    if context.lead.sharpness != 1:
        error += ", before scaling"
    caption = f"<b>Pass {step}</b> of {last} through the data.<br>{error}: {', '.join(words)}"
    w = runners[0].weights[runners[0].at(step)]
    shown = frame(board, caption, w, losses=losses, paths=weights)
    if context.settings.panel == derivation.PANEL and derivation.applies(context):
        shown["marks"][derivation.PANEL] = derivation.worked(context.lead, w)
        shown["sizes"] = derivation.point_sizes(context, w)
    return shown
