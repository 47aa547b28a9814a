"""The many lines that separate two classes, and margins."""

import numpy as np

from linclass_core.validation import Array

from ...analysis.perceptron import FAN_STARTS, from_many_starts, widest_line
from ...analysis.remarks import separable
from ...fitting.capabilities import HasMargin
from ...fitting.fit import Fit
from ...methods.catalogue import BUILT_IN
from ...palette import faded
from ..context import Context, require, require_two_features, straight_line
from ..geometry import chord
from ..layout import of_the_finished_fit
from ..traces import Trace, joined, line, rings
from .decision import MOST_RINGED

SVM = BUILT_IN["svm"]


def _require_separable(context: Context) -> None:
    require_two_features(context)
    straight_line(context.lead)
    require(separable(context.lead), "")


@of_the_finished_fit
def fan(context: Context) -> list[Trace]:
    if not context.settings.perceptron.fan:
        return []
    fit = context.lead
    _require_separable(context)
    solutions = context.run_job(from_many_starts, fit)
    lines = joined(chord(context.window, weights) for weights in solutions)
    legend = f"{len(solutions)} solutions from {FAN_STARTS} random starts"
    return [line(lines, faded(fit.method.colour, 0.35), 1.2, legend=legend)]


@of_the_finished_fit
def widest_margin(context: Context) -> list[Trace]:
    if not context.settings.perceptron.widest_margin:
        return []
    _require_separable(context)
    require(context.lead.has_bias, "The widest margin is drawn only with the bias on.")
    weights, support = widest_line(context.sample, context.unit)
    legend = "widest margin (SVM)" + ("" if context.scene.view.equal_scale else ", standardised")
    middle = line(chord(context.window, weights), SVM.colour, 3, SVM.dash, legend=legend)
    return [*_margin_marks(context, weights, support), middle]


def margins(context: Context) -> list[Trace]:
    """The margins of any model that has them, and the support vectors if it leads."""
    traces = []
    for fit in context.fits:
        if fit.can(HasMargin):
            support = fit.using(HasMargin).support_ if fit is context.lead else np.empty(0, int)
            traces += _margin_marks(context, fit, support)
    return traces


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
