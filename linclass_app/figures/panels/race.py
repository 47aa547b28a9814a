"""The solvers' cross-entropy by iteration, and their paths over its contours."""

import numpy as np

from ...analysis.race import Runner, errors_at, stable_rate
from ...analysis.remarks import remark
from ...fitting.capabilities import Descending
from ...palette import MUTED, faded
from ...words import counted
from ..blocks import Block, axis, button, chart, controls, html
from ..context import Context, require, require_two_features, straight_line
from ..geometry import Window
from ..grid import contour_generator
from ..markup import note, number
from ..playback.descent import MOST_RACE_POINTS, error_name, look_of, runners_of
from ..traces import Trace, joined, line, markers


def _invitation(context: Context) -> list[Block]:
    if context.scene.racers or not context.lead.method.solver_option:
        return []
    return [controls(button("Race the three solvers", "race", True))]


def _path(runner: Runner, points: np.ndarray, width: float) -> Trace:
    name, colour, dash = look_of(runner)
    return line(points, colour, width, dash, legend=name, series=name)


def losses(context: Context) -> list[Block]:
    runners = runners_of(context)
    traces = [_path(each, np.c_[each.step, each.loss.clip(1e-12)], 2) for each in runners]
    every = np.concatenate([runner.loss for runner in runners]).clip(1e-12)
    last = max(runner.step[-1] for runner in runners)
    low, high = every.min() / 1.15, min(every.max(), 1e4 * every[0]) * 1.15
    leading = (1, 1.5, 2, 3, 5, 7) if high / low < 12 else (1, 2, 5)
    ticks = [m * 10.0**p for p in range(-12, 12) for m in leading] if high / low < 300 else None
    y = axis(error_name(context.lead), low, high, log=True, ticks=ticks)
    below = [html(note(_outcome(context, runners)))] if len(runners) > 1 else _invitation(context)
    return [chart(traces, axis("pass through the data", 0, 1.02 * last), y, "losses"), *below]


def _outcome(context: Context, runners: list[Runner]) -> str:
    """A loss that rises proves nothing: only a rate past the stable one rules out convergence."""
    fit, (newton, gradient, stochastic) = context.lead, runners
    has_optimum, words = fit.using(Descending).converged_, []
    limit = stable_rate(fit, newton.weights[-1]) if has_optimum else np.inf
    late = gradient.loss[len(gradient.loss) // 2 :]
    if context.settings.logistic.race_rate > limit:
        words.append("<b>Gradient descent does not converge:</b> its steps jump over the valley.")
    elif (np.diff(late) > 1e-9 * late[-1]).any():
        words.append("<b>Gradient descent still overshoots</b> late in the race.")
    if stochastic.loss[-1] > stochastic.loss[0]:
        words.append("<b>SGD ends worse than it began:</b> its steps are too long.")
    if not has_optimum:
        return " ".join([*words, remark(fit).replace("Stopped", "IRLS stopped")])
    passes = counted(newton.step[-1], "pass", "passes")
    words = words or [
        f"IRLS uses the curvature and is done in {passes}. The others see only the slope."
    ]
    words.append(f"Near the optimum a gradient step is stable only for η &lt; {number(limit)}.")
    return " ".join(words)


def paths(context: Context) -> list[Block]:
    fit, runners = context.lead, runners_of(context)
    require_two_features(context)
    straight_line(fit)
    sample = fit.sample
    require(
        len(sample) <= MOST_RACE_POINTS, f"The contours take up to {MOST_RACE_POINTS:,} points."
    )
    final = runners[0].weights[-1]
    limit = 6 * np.abs(final[1:]).max()
    visited = np.vstack([runner.weights[:, 1:] for runner in runners]).clip(-limit, limit)
    middle = (visited.min(axis=0) + visited.max(axis=0)) / 2
    reach = 0.7 * np.ptp(visited, axis=0).max() or 1.0
    window = Window(middle[0] - reach, middle[0] + reach, middle[1] - reach, middle[1] + reach)

    xs, ys, grid = window.grown(2).cells(56)
    errors = errors_at(fit, final[0], grid)
    contours = contour_generator(xs, ys, errors.reshape(len(ys), -1), line_type="Separate")
    levels = errors.min() + np.ptp(errors) * np.geomspace(0.002, 0.9, 14)
    traces = [
        line(
            joined(np.asarray(path) for level in levels for path in contours.lines(level)),
            faded(MUTED, 0.45),
            1,
        )
    ]
    traces += [_path(runner, runner.weights[:, 1:], 1.8) for runner in runners]
    traces.append(markers(runners[0].weights[:, 1:], look_of(runners[0]).colour, 6))
    axes = axis("w₁", window.left, window.right), axis("w₂", window.bottom, window.top)
    words = note(
        f"Contours of the {error_name(fit)} at the final w₀ = {number(final[0])}. "
        "The paths also move in w₀."
    )
    return [chart(traces, *axes, "paths", equal=True), html(words), *_invitation(context)]
