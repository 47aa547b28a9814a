"""A generative model's parameters, and Bayes' rule worked with numbers."""

from collections.abc import Sequence

import numpy as np

from linclass_core.activations import softmax
from linclass_core.validation import Array

from ...analysis.densities import is_gaussian, is_generative, log_likelihoods, nearest_possible
from ...fitting.capabilities import FitsTheBulk, Gaussian, Generative
from ...fitting.fit import Fit
from ...palette import CLASS_COLOURS
from ...scene import handles
from .. import markup
from ..blocks import Block, html
from ..context import Context, require
from ..layers.probes import seen_features
from ..markup import number, vector
from ..tables import Cell, Table, bar, exponential
from .probe_fields import probe_fields
from .summary import fitted_equation, fitted_weights

NOT_GENERATIVE = "This view is for a generative model of the features as they are."
NO_DENSITY = "A singular covariance has no density. Add points that spread the classes out."


def parameters(context: Context) -> list[Block]:
    fit = context.lead
    require(is_generative(fit), NOT_GENERATIVE)
    model, head = fit.using(Generative), ["", "prior", "mean μ = ∑<b>x</b> / N<sub>k</sub>"]
    sizes, is_given = np.bincount(fit.positions), model.priors is not None
    head[1] += ", by hand" if is_given else " N<sub>k</sub> / N"
    if fit.can(FitsTheBulk):
        head[2] = "mean μ of the points kept"
    rows = [
        [
            markup.class_name(context.points, label),
            Cell(("" if is_given else f"{size:,} / {sizes.sum():,} = ") + f"{prior:.3f}", prior),
            mean,
        ]
        for label, size, prior, mean in zip(
            fit.classes, sizes, model.priors_, model.means_, strict=True
        )
    ]
    below, values = [], fitted_weights(fit)
    if is_gaussian(fit) and fit.using(Gaussian).covariance == "shared":
        below.append(_pooling(fit))
        values.append(Table([], [["Σ", fit.using(Gaussian).covariances_[0]]]))
        if fit.is_binary:
            below.append(_offset_formula(fit))
    elif is_gaussian(fit):
        head.append("Σ")
        for row, covariance in zip(rows, fit.using(Gaussian).covariances_, strict=True):
            row.append(covariance)
    if fit.can(FitsTheBulk):
        kept = fit.using(FitsTheBulk).inliers_
        words = (
            f"It keeps {kept.sum():,} of {len(kept):,} points. S<sub>k</sub> is the covariance of "
            "those kept, enlarged to make up for the tails that were cut off."
        )
        below.append(f"<p><small>{words}</small></p>")
    if not (below and fit.is_binary):  # else w and w₀ stand there already
        below.append(fitted_equation(fit, context))
    return [html(Table(head, rows), *below, values=values)]


def _pooling(fit: Fit) -> str:
    """The shared covariance as the classes' own, weighted by their shares of the points."""
    groups = [fit.sample.features[fit.sample.labels == label] for label in fit.classes]
    own = [np.atleast_2d(np.cov(X.T, bias=True)) for X in groups]
    if fit.can(FitsTheBulk):
        own = list(fit.using(FitsTheBulk).class_covariances_)
    terms = (
        f"{number(len(X) / len(fit.sample), 2)}&nbsp;{markup.matrix(S)}"
        for X, S in zip(groups, own, strict=True)
    )
    worked = [f"<small>= {' + '.join(terms)}</small>"] if len(groups) <= 3 else []
    shared = markup.matrix(fit.using(Gaussian).covariances_[0])
    return markup.equation(
        f"Σ = ∑<sub>k</sub> (N<sub>k</sub> / N) S<sub>k</sub> = {shared}", *worked
    )


def _offset_formula(fit: Fit) -> str:
    assert fit.weights is not None
    (mu, other_mu), (prior, other_prior) = (
        [markup.of_class(symbol, fit.sample, label) for label in fit.classes[::-1]]
        for symbol in "μP"
    )
    w0, *w = fit.weights[0]
    return markup.equation(
        f"<b>w</b> = Σ⁻¹({mu} − {other_mu}) = {vector(w)}",
        f"w₀ = −½ ({mu} + {other_mu})ᵀ<b>w</b> + ln({prior} / {other_prior}) = {number(w0)}",
    )


def worked_rule(names: Sequence[str], labels: Sequence[int], logs: Array, priors: Array) -> Table:
    """From log-likelihoods and priors to posteriors, one row per class."""
    log_joint = logs + np.log(priors)
    posteriors = softmax(log_joint)
    rows = [
        [
            name,
            exponential(logs[k]),
            priors[k],
            exponential(log_joint[k]),
            bar(posteriors[k], CLASS_COLOURS[label]),
        ]
        for k, (name, label) in enumerate(zip(names, labels, strict=True))
    ]
    rows.append(["Sum", "", "", exponential(np.logaddexp.reduce(log_joint)), Cell("1.000", 1.0)])
    return Table(["", "likelihood", "× prior", "= joint", "÷ sum = posterior"], rows)


def rule_at_probe(context: Context) -> list[Block]:
    fit = context.lead
    require(is_generative(fit), NOT_GENERATIVE)
    require(not fit.is_singular, NO_DENSITY)
    place = nearest_possible(fit, fit.features.of(handles.probe(context.scene)[None]))
    seen = seen_features(context)
    logs, priors = log_likelihoods(fit, place, seen)[:, 0], fit.using(Generative).priors_
    names = [markup.class_name(context.points, label) for label in fit.classes]
    known = ", ".join(number(value) if j in seen else "?" for j, value in enumerate(place[0]))
    parts: list[str | Table] = [
        f"<p>At the probe, <b>x</b> = ({known}):</p>",
        worked_rule(names, fit.classes.tolist(), logs, priors),
    ]
    if fit.is_binary:
        evidence, belief = logs[1] - logs[0], np.log(priors[1] / priors[0])
        parts.append(
            markup.equation(
                f"<small>log-odds of {names[1]} = ln(likelihood ratio) + ln(prior ratio)</small>",
                f"<i>a</i> = {number(evidence)} {'−' if belief < 0 else '+'} {number(abs(belief))}"
                f" = <b>{number(evidence + belief)}</b>",
            )
        )
    if len(seen) < len(place[0]):
        words = "The missing feature is integrated out of each density: nothing is guessed."
        parts.append(markup.note(words))
    return [html(*parts, values=[Table([], [["probe", place[0]]])]), probe_fields(context)]
