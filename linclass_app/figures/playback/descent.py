"""Logistic regression's iterations: the model's own, or a race between the three solvers."""

from copy import copy
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linclass_core import LogisticRegression
from linclass_core.validation import Array

from ...fit import Fit
from ...palette import ACCENT, INK
from ..context import Context, require
from ..jobs import Steps
from ..markup import coloured, number
from ..partition import Partition
from ..traces import line, markers
from .frames import Frame, Playback, frame, playback, swing, thinned

RACE_PASSES = 60
MOST_RACE_POINTS = 1_000
LOOKS: dict[str, tuple[str, str, tuple[int, ...]]] = {
    "irls": ("IRLS", INK, ()),
    "gd": ("Gradient descent", ACCENT, (10, 5)),
    "sgd": ("SGD", "#00707f|#5fd4e3", (3, 4)),
}


class Runner(NamedTuple):
    name: str
    colour: str
    dash: tuple[int, ...]
    step: Array
    weights: Array
    loss: Array

    @classmethod
    def of(cls, model: LogisticRegression) -> "Runner":
        history = model.history_
        return cls(*LOOKS[model.solver], history["step"], history["weights"], history["loss"])

    def at(self, step: int) -> int:
        """The last record up to this step; a solver that has finished stays where it is."""
        return int(np.searchsorted(self.step, step, side="right")) - 1


def _race(fit: Fit, rate: float) -> Steps:
    """The fit itself is the IRLS runner."""
    Phi, runners = fit.features.of(fit.sample.X), [Runner.of(fit.estimator)]
    for solver in ("gd", "sgd"):
        model = copy(fit.estimator).set_params(
            solver=solver, learning_rate=rate, max_iter=RACE_PASSES
        )
        model.most_separation_work = 0  # the fit has answered that already
        runners.append(Runner.of(model.fit(Phi, fit.sample.labels)))
        yield len(runners) / len(LOOKS), runners if len(runners) == len(LOOKS) else None


def runners_of(context: Context) -> list[Runner]:
    fit = context.lead
    require(isinstance(fit.estimator, LogisticRegression), "This view is for logistic regression.")
    if not context.settings.race:
        return [Runner.of(fit.estimator)]
    require(
        len(fit.sample) <= MOST_RACE_POINTS, f"The race takes up to {MOST_RACE_POINTS:,} points."
    )
    # The race does not depend on the threshold or the scale.
    return context.slowly(_race, replace(fit, sharpness=1.0, cut=0.0), context.settings.race_rate)


def error_name(fit: Fit) -> str:
    return "cross-entropy + penalty" if fit.estimator.alpha else "cross-entropy"


def iterations(context: Context) -> Playback:
    runners = runners_of(context)
    recorded = max((runner.step for runner in runners), key=len)
    steps = recorded[thinned(len(recorded), context.lead)]
    frames = [_frame(context, runners, step, steps[-1]) for step in steps]
    return playback(
        context, frames, len(steps) <= steps[-1], context.settings.race, context.settings.race_rate
    )


def _frame(context: Context, runners: list[Runner], step: int, last: int) -> Frame:
    board, losses, weights, words = [], [], [], []
    racing = len(runners) > 1
    for runner in runners:
        now = runner.at(step)
        before, after = (
            context.lead.at_weights(runner.weights[i]) for i in (runner.at(max(0, step - 1)), now)
        )
        path = Partition(after, context.window).boundary
        # At the end the board's own layers show the fitted model.
        if runner is not runners[0] or step < last:
            legend = runner.name if racing else ""
            board.append(
                line(path, runner.colour, 3, runner.dash, swing=swing(before, after), legend=legend)
            )
        losses.append(markers([step, runner.loss[now]], runner.colour, 11))
        if after.line is not None:
            weights.append(markers(runner.weights[now][1:], runner.colour, 11))
        words.append(f"{coloured(runner.name, runner.colour)} {number(runner.loss[now], 4)}")
    error = error_name(context.lead).capitalize()
    if context.lead.sharpness != 1:
        error += ", before scaling"
    caption = f"<b>Pass {step}</b> of {last} through the data.<br>{error}: {', '.join(words)}"
    return frame(board, caption, losses=losses, paths=weights)
