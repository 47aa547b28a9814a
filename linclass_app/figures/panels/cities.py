"""Bayes' rule in one dimension: the fitted model, seen along the first axis alone."""

from html import escape

import numpy as np

from linclass_core.activations import softmax

from ...analysis.densities import is_gaussian, log_likelihoods
from ...fitting.capabilities import Gaussian
from ...palette import ACCENT, CLASS_COLOURS, faded
from ...scene import handles
from ..blocks import Block, axis, chart, html
from ..context import Context, require
from ..markup import number
from ..traces import curve, fill, markers
from .bayes import NO_DENSITY, worked_rule
from .probe_fields import probe_fields


def along_one_axis(context: Context) -> list[Block]:
    fit, now = context.lead, float(handles.probe(context.scene)[0])
    require(is_gaussian(fit), "This view is for a Gaussian model of the features as they are.")
    require(not fit.is_singular, NO_DENSITY)
    priors, means = fit.using(Gaussian).priors_, fit.using(Gaussian).means_[:, 0]
    reach = 3 * np.sqrt(fit.using(Gaussian).covariances_[:, 0, 0])
    # Each class gets places of its own, so that a narrow one is not stepped over.
    own = np.linspace(means - reach, means + reach, 60).ravel()
    xs = np.unique(np.r_[own, np.linspace(min(now, own.min()), max(now, own.max()), 160)])
    logs, here = (log_likelihoods(fit, np.reshape(x, (-1, 1)), [0]) for x in (xs, now))
    densities, posteriors = np.exp(logs), softmax(logs + np.log(priors)[:, None])
    here, names = here[:, 0], [context.points.class_names[label] for label in fit.classes]

    top = 1.1 * densities.max()
    upper = [curve(now, [0, top], ACCENT, 1.5, dash=(3, 3))]
    lower = [curve(now, [0, 1], ACCENT, 1.5, dash=(3, 3))]
    for k, label in enumerate(fit.classes):
        colour = CLASS_COLOURS[label]
        area = np.r_[[[xs[0], 0]], np.c_[xs, priors[k] * densities[k]], [[xs[-1], 0]]]
        upper += [
            curve(xs, densities[k], colour, legend=names[k], series=names[k]),
            fill([area], faded(colour, 0.25), legend="× prior"),
            markers([now, np.exp(here[k])], colour),
        ]
        lower += [
            curve(xs, posteriors[k], colour, series=names[k]),
            markers([now, softmax(here + np.log(priors))[k]], colour),
        ]
    x = axis(f"{context.points.axis_names[0]} alone, read at {number(now)}", xs[0], xs[-1])
    return [
        chart(upper, x | {"title": ""}, axis("density", 0, top)),
        chart(lower, x, axis("posterior", -0.04, 1.04)),
        html(worked_rule([*map(escape, names)], fit.classes.tolist(), here, priors)),
        probe_fields(context),
    ]
