"""The solvers' cross-entropy by iteration, and their paths over its contours."""

import numpy as np
from contourpy import contour_generator

from linclass_core.activations import sigmoid, softplus
from linclass_core.base import with_bias

from ...fit import Fit
from ...palette import MUTED, faded
from ...remarks import counted, remark
from ..blocks import Block, axis, chart, html
from ..context import Context, require, straight_line
from ..geometry import Window
from ..markup import button, note, number
from ..playback.descent import MOST_RACE_POINTS, Runner, error_name, runners_of
from ..traces import curve, joined, line, markers


def _invitation(context: Context) -> list[Block]:
    return [] if context.settings.race else [html(button("Race the three solvers", {"race": True}))]


def losses(context: Context) -> list[Block]:
    runners = runners_of(context)
    traces = [
        curve(r.step, r.loss.clip(1e-12), r.colour, dash=r.dash, legend=r.name) for r in runners
    ]
    every = np.concatenate([runner.loss for runner in runners]).clip(1e-12)
    last = max(runner.step[-1] for runner in runners)
    low, high = every.min() / 1.15, min(every.max(), 1e4 * every[0]) * 1.15
    leading = (1, 1.5, 2, 3, 5, 7) if high / low < 12 else (1, 2, 5)
    ticks = [m * 10.0**p for p in range(-12, 12) for m in leading] if high / low < 300 else None
    y = axis(error_name(context.lead), low, high, log=True, ticks=ticks)
    blocks = [chart(traces, axis("pass through the data", 0, 1.02 * last), y, "losses")]
    return blocks + (_invitation(context) or [html(note(_verdict(context, runners)))])


def stable_rate(fit: Fit, weights: np.ndarray) -> float:
    """2 / λ for the Hessian's largest eigenvalue: past it, a gradient step overshoots for good."""
    Phi = with_bias(fit.features.of(fit.sample.X))
    y = sigmoid(Phi @ weights)
    H = (Phi.T * (y * (1 - y))) @ Phi + fit.estimator.alpha * np.diag(np.arange(len(weights)) > 0)
    return 2 / max(np.linalg.eigvalsh(H)[-1], 1e-300)


def _verdict(context: Context, runners: list[Runner]) -> str:
    fit, (newton, gradient, stochastic) = context.lead, runners
    words = []
    late = gradient.loss[len(gradient.loss) // 2 :]
    if (np.diff(late) > 1e-9 * late[-1]).any():
        words.append("<b>Gradient descent does not converge:</b> its steps jump over the valley.")
    if stochastic.loss[-1] > stochastic.loss[0]:
        words.append("<b>SGD ends worse than it began:</b> its steps are too long.")
    if not fit.estimator.converged_:
        return " ".join([*words, remark(fit).replace("Stopped", "IRLS stopped")])
    passes = counted(newton.step[-1], "pass", "passes")
    words = words or [
        f"IRLS uses the curvature and is done in {passes}. The others see only the slope."
    ]
    if fit.is_binary and not fit.estimator.label_noise:
        rate = number(stable_rate(fit, newton.weights[-1]), 2)
        words.append(f"Near the optimum a gradient step is stable only for η &lt; {rate}.")
    return " ".join(words)


def paths(context: Context) -> list[Block]:
    fit, runners = context.lead, runners_of(context)
    straight_line(fit)
    sample = fit.sample
    require(
        len(sample) <= MOST_RACE_POINTS, f"The contours take up to {MOST_RACE_POINTS:,} points."
    )
    final = runners[0].weights[-1]
    limit = 6 * np.abs(final[1:]).max()
    visited = np.vstack([runner.weights[:, 1:] for runner in runners]).clip(-limit, limit)
    middle, reach = (
        (visited.min(axis=0) + visited.max(axis=0)) / 2,
        0.7 * np.ptp(visited, axis=0).max() or 1.0,
    )
    window = Window(middle[0] - reach, middle[0] + reach, middle[1] - reach, middle[1] + reach)

    xs, ys, grid = window.grown(2).cells(56)
    signs = np.where(sample.labels == fit.classes[1], 1, -1)
    errors = softplus(-signs * (final[0] + grid @ sample.X.T)).sum(axis=1)
    errors += fit.estimator.alpha / 2 * np.sum(grid**2, axis=1)
    contours = contour_generator(xs, ys, errors.reshape(len(ys), -1), line_type="Separate")
    levels = errors.min() + np.ptp(errors) * np.geomspace(0.002, 0.9, 14)
    traces = [
        line(
            joined(np.asarray(path) for level in levels for path in contours.lines(level)),
            faded(MUTED, 0.45),
            1,
        )
    ]
    for runner in runners:
        traces.append(
            line(runner.weights[:, 1:], runner.colour, 1.8, runner.dash, legend=runner.name)
        )
    traces.append(markers(runners[0].weights[:, 1:], runners[0].colour, 6))
    axes = axis("w₁", window.left, window.right), axis("w₂", window.bottom, window.top)
    words = note(
        f"Contours of the {error_name(fit)} at the final w₀ = {number(final[0])}. "
        "The paths also move in w₀."
    )
    return [chart(traces, *axes, "paths", equal=True), html(words), *_invitation(context)]
