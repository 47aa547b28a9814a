"""The many lines that separate two classes, and margins."""

import numpy as np

from linclass_core import LinearSVM, Perceptron
from linclass_core.validation import Array

from ...fit import Fit, weights_of
from ...methods import METHODS
from ...palette import faded
from ...remarks import separable
from ..context import Context, require, straight_line
from ..geometry import chord
from ..jobs import Steps
from ..traces import Trace, joined, line, rings
from .decision import MOST_RINGED

FAN_STARTS = 30
FAN_VISITS = 40_000
SVM = METHODS["svm"]


def _has_bias(fit: Fit) -> bool:
    return fit.model.options.get("bias", True)


def _require_separable(fit: Fit) -> None:
    straight_line(fit)
    require(separable(fit), "")


def _from_many_starts(fit: Fit) -> Steps:
    random, sample, found = np.random.RandomState(0), fit.sample, []
    for start in range(FAN_STARTS):
        weights = 2 * np.abs(sample.X).mean() * random.randn(3)
        perceptron = Perceptron(
            initial_weights=weights if _has_bias(fit) else weights[1:],
            fit_intercept=_has_bias(fit),
            max_epochs=max(1, min(300, FAN_VISITS // len(sample))),
            shuffle=True,
            random_state=start,
        ).fit(sample.X, sample.labels)
        if perceptron.converged_:
            found.append(weights_of(perceptron))
        yield (start + 1) / FAN_STARTS, [weights[0] for weights in found if weights is not None]


def fan(context: Context) -> list[Trace]:
    if not context.settings.fan:
        return []
    fit = context.lead
    _require_separable(fit)
    solutions = context.slowly(_from_many_starts, fit)
    lines = joined(chord(context.window, weights) for weights in solutions)
    legend = f"{len(solutions)} solutions from {FAN_STARTS} random starts"
    return [line(lines, faded(fit.method.colour, 0.35), 1.2, legend=legend)]


def widest_margin(context: Context) -> list[Trace]:
    if not context.settings.widest_margin:
        return []
    _require_separable(context.lead)
    require(_has_bias(context.lead), "The widest margin is drawn only with the bias on.")
    X = context.sample.X / context.unit
    # So high a cost, for the data's size, that no point enters the margin.
    machine = LinearSVM(C=1e9 / X.var(axis=0).sum()).fit(X, context.sample.labels)
    weights = np.r_[machine.intercept_, machine.coef_[0] / context.unit]
    legend = "widest margin (SVM)" + ("" if context.scene.view.equal_scale else ", standardised")
    middle = line(chord(context.window, weights), SVM.colour, 3, SVM.dash, legend=legend)
    return [*_margin_marks(context, weights, machine.support_), middle]


def margins(context: Context) -> list[Trace]:
    """The margins of any model that has them, and the support vectors if it leads."""
    return [
        trace
        for fit in context.fits
        if hasattr(fit.estimator, "support_")
        for trace in _margin_marks(
            context, fit, fit.estimator.support_[: None if fit is context.lead else 0]
        )
    ]


def _margin_marks(context: Context, model: Fit | Array, support: Array) -> list[Trace]:
    if isinstance(model, Fit) and model.line is None:
        partition = context.partition(model)
        edges = [
            path for side in (-1, 1) for path in partition.grid.level(partition.scores[1], side)
        ]
    else:
        weights = model.line if isinstance(model, Fit) else model
        edges = [
            np.array(chord(context.window, weights - np.array([side, 0, 0]))) for side in (-1, 1)
        ]
    traces = [line(joined(edges), faded(SVM.colour, 0.6), 1.2, (3, 3))]
    if len(support) and len(context.points) <= MOST_RINGED:
        rows = context.scene.training_rows[support]
        traces.append(
            rings(rows, faded(SVM.colour, 0.8), 15, 1.2, symbol="square", legend="support vector")
        )
    return traces
