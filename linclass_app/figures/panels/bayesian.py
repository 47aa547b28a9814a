"""The posterior over two weights with Laplace's ellipse on it, the prediction, and the evidence."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from linclass_core.activations import sigmoid

from ...analysis.jobs import Steps
from ...analysis.posterior import drawn_weights, evidence_by_degree, level_holding, true_density
from ...fitting.capabilities import HasPosterior
from ...fitting.fit import Fit
from ...palette import ACCENT, CLASS_COLOURS, INK, TRUTH, faded
from ...scene import handles
from .. import markup
from ..blocks import Block, axis, axis_around, chart, html
from ..context import Context, require, require_two_features
from ..geometry import Window
from ..grid import Grid
from ..layers.bayesian import bayesian_fit
from ..layers.gaussians import ellipse
from ..markup import note, number
from ..tables import Table, bar
from ..traces import curve, fill, joined, line, markers, now_mark
from .probe_fields import probe_fields

# Up to this many points a panel follows a drag. With more it waits for the release.
MOST_LIVE = 300
# A Gaussian in the plane holds these shares within one and two standard deviations.
SHARES = (1 - np.exp(-0.5), 1 - np.exp(-2))
NO_EVIDENCE = (
    "No probability has a logarithm above 0, so this estimate cannot choose a degree. The points "
    "are too easy to separate in these units: add more, or press Standardise."
)


def _worked_out(context: Context, job: Callable[[Fit], Steps]) -> Any:
    if len(context.sample) > MOST_LIVE:
        return context.run_job(job, context.lead)
    return context.lead.derived(_all_at_once(job))


@cache
def _all_at_once(job: Callable[[Fit], Steps]) -> Callable[[Fit], Any]:
    return lambda fit: [*job(fit)][-1][1]


def over_weights(context: Context) -> list[Block]:
    fit = bayesian_fit(context)
    require_two_features(context)
    require(fit.features.is_identity, "This view shows two weights. Set the basis to None.")
    mode, root = np.asarray(fit.weights)[0, 1:], fit.using(HasPosterior).covariance_root_[1:, 1:]
    W, density = _worked_out(context, true_density)
    (left, bottom), (right, top) = W.min(axis=0), W.max(axis=0)
    grid = Grid(W.reshape(*density.shape, 2), Window(left, right, bottom, top))
    regions = [grid.where_positive(density - level_holding(density, share)) for share in SHARES]
    rings = [ellipse(mode, root @ root.T, deviations) for deviations in (1, 2)]
    traces = [
        fill(regions[1], faded(TRUTH, 0.25), legend="true posterior"),
        fill(regions[0], faded(TRUTH, 0.35)),
        line(joined(rings), ACCENT, 2, legend="Laplace"),
        markers(mode, ACCENT, 10, "cross", legend="mode", series="mode"),
    ]
    if context.settings.bayesian.drawn_lines:
        dots = drawn_weights(fit)[:, 1:]
        traces.append(
            markers(
                dots, fit.method.colour, 4, edge_width=0, legend="the lines", series="the lines"
            )
        )
    shown = np.vstack([rings[1], *regions[1], [[0, 0]]])
    x, y = (
        axis_around(name, column, 0.12) for name, column in zip(("w₁", "w₂"), shown.T, strict=True)
    )
    words = "The inner shapes hold 39% of each, and the outer ones 86%. w₀ is integrated out."
    values = [Table([], [["Laplace's covariance", root @ root.T]])]
    return [
        chart(traces, x, y, equal=context.scene.view.equal_scale),
        html(note(words), values=values),
    ]


def prediction(context: Context) -> list[Block]:
    fit, place = bayesian_fit(context), handles.probe(context.scene)[None]
    Phi, label = fit.features.of(place), fit.classes[1]
    (a,), (kappa,) = fit.estimator.decision_function(Phi), fit.using(HasPosterior).moderation(Phi)
    variance = 8 / np.pi * (kappa**-2 - 1)
    lines = markup.equation(
        f"score at the mode <i>a</i> = {number(a)}",
        f"its variance <i>s</i>² = φᵀ S<sub>N</sub> φ = {number(variance)}",
        f"κ = 1 / √(1 + π<i>s</i>²/8) = {number(kappa)}",
    )
    rows = [
        [name, bar(float(sigmoid(score)), CLASS_COLOURS[label])]
        for name, score in (("The mode alone, σ(a)", a), ("Averaged over w, σ(κa)", kappa * a))
    ]
    head = [
        f"At {markup.place(fit.sample, place[0])}",
        f"p({markup.class_name(fit.sample, label)} | x)",
    ]
    values = Table([], [["probe", place[0]], ["a", a], ["s²", variance], ["κ", kappa]])
    return [html(lines, Table(head, rows), values=[values]), probe_fields(context)]


def evidence(context: Context) -> list[Block]:
    bayesian_fit(context)
    basis = context.scene.basis
    rows = _worked_out(context, evidence_by_degree)
    require(len(rows), "No polynomial can be fitted to these values. Press Standardise.")
    degrees, evidences, likelihoods = rows.T
    y, best = axis_around("log-probability", rows[:, 1:]), rows[evidences.argmax()]
    traces = [now_mark(basis.degree, y["range"])] if basis.kind == "polynomial" else []
    for values, colour, name in (
        (likelihoods, INK, "likelihood at the mode"),
        (evidences, ACCENT, "evidence"),
    ):
        traces += [
            curve(degrees, values, colour, 2.5, legend=name, series=name),
            markers(np.c_[degrees, values], colour, 7),
        ]
    x = axis("degree of the polynomial", 0.7, degrees[-1] + 0.3, ticks=degrees)
    if evidences.max() > 0:
        return [chart(traces, x, y), html(note(NO_EVIDENCE))]
    traces.append(markers(best[:2], faded(ACCENT, 0.2), 20, edge=ACCENT, edge_width=2))
    words = f"The evidence is highest at degree {best[0]:.0f}, for this α and in these units."
    if likelihoods.max() > -np.log(2):  # so no point is on the wrong side
        words += " Where a fit separates the points, Laplace's estimate can be far too high."
    return [chart(traces, x, y), html(note(words))]
