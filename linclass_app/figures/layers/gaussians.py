"""Class means and covariance ellipses."""

import numpy as np

from linclass_core.validation import Array

from ...analysis.densities import covariance_root, is_gaussian, is_generative
from ...fitting.capabilities import Gaussian, Generative
from ...palette import CLASS_COLOURS, INK, faded
from ..context import Context
from ..traces import Trace, fill, joined, line, markers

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
    if fit is None or not context.settings.generative.ellipses:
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
