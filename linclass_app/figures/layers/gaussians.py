"""Class means and covariance ellipses."""

import numpy as np

from linclass_core.validation import Array

from ...analysis.densities import covariance_root, draw_points, is_gaussian, is_generative
from ...fitting.capabilities import Gaussian, Generative
from ...palette import CLASS_COLOURS, INK, MUTED, faded
from ..context import Context, require, require_two_features
from ..traces import Trace, class_markers, fill, joined, line, markers

MOST_SAMPLED = 500
_TURN = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def ellipse(mean: Array, covariance: Array, deviations: float) -> Array:
    return mean + deviations * CIRCLE @ covariance_root(covariance).T


def mean_markers(means: Array, labels: Array) -> list[Trace]:
    return [
        markers(
            mean, CLASS_COLOURS[label], 17, "cross", INK, 1.5, legend="" if index else "class mean"
        )
        for index, (mean, label) in enumerate(zip(means, labels, strict=True))
    ]


def ellipses(context: Context) -> list[Trace]:
    """Contours of each class's density, one and two standard deviations from its mean."""
    fit = next(filter(is_generative, context.fits), None)
    if fit is None or not context.settings.generative.ellipses or context.points.has_one_feature:
        return []
    model, traces = fit.using(Generative), []
    for index, label in enumerate(fit.classes if is_gaussian(fit) else []):
        inner, outer = (
            ellipse(model.means_[index], fit.using(Gaussian).covariances_[index], r) for r in (1, 2)
        )
        colour, legend = CLASS_COLOURS[label], "" if index else "density at 1σ and 2σ"
        traces += [
            fill([inner], faded(colour, 0.14)),
            line(joined([inner, outer]), colour, 1.6, legend=legend),
        ]
    return traces + mean_markers(model.means_, fit.classes)


def model_samples(context: Context) -> list[Trace]:
    """As many points as there are real ones, made up by the fitted model. They are never fitted."""
    if not context.settings.generative.model_samples:
        return []
    require_two_features(context)
    require(is_generative(context.lead), "Only a generative model can make up points.")
    # The same seed every time, so that the points glide during a drag.
    count, random = min(len(context.sample), MOST_SAMPLED), np.random.default_rng(0)
    X, labels = draw_points(context.lead, count, random)
    return [*class_markers(X, labels, 7), markers([], MUTED, legend="made up by the fitted model")]
