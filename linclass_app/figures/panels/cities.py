"""Bayes' rule in one dimension: which city had this temperature?"""

import numpy as np

from linclass_core.activations import softmax
from linclass_core.validation import Array

from ...densities import log_normal
from ...palette import ACCENT, CLASS_COLOURS, faded
from ...scene import Settings
from ...scene.cities import CITIES
from ..blocks import Block, axis, chart, html
from ..context import Context
from ..traces import curve, fill, markers
from .bayes import worked_rule


def log_densities(settings: Settings, temperatures: Array) -> Array:
    pairs = zip(settings.city_means, settings.city_spreads, strict=True)
    return np.array(
        [log_normal(temperatures[:, None], np.array([m]), np.array([[s**2]])) for m, s in pairs]
    )


def temperatures(context: Context) -> list[Block]:
    settings = context.settings
    priors, now = np.array([settings.city_prior, 1 - settings.city_prior]), settings.temperature
    means, spreads = np.array(settings.city_means), np.array(settings.city_spreads)
    xs = np.linspace(
        min(now - 1, *(means - 3 * spreads)), max(now + 1, *(means + 3 * spreads)), 240
    )
    logs, here = log_densities(settings, xs), log_densities(settings, np.array([now]))[:, 0]
    densities, posteriors = np.exp(logs), softmax(logs + np.log(priors)[:, None])

    top = 1.1 * densities.max()
    upper = [curve(now, [0, top], ACCENT, 1.5, dash=(3, 3))]
    lower = [curve(now, [0, 1], ACCENT, 1.5, dash=(3, 3))]
    for k, (city, colour) in enumerate(zip(CITIES, CLASS_COLOURS, strict=False)):
        area = np.r_[[[xs[0], 0]], np.c_[xs, priors[k] * densities[k]], [[xs[-1], 0]]]
        upper += [
            fill([area], faded(colour, 0.25), legend="× prior"),
            curve(xs, densities[k], colour, legend=city),
            markers([now, np.exp(here[k])], colour),
        ][::-1]
        lower += [
            curve(xs, posteriors[k], colour),
            markers([now, softmax(here + np.log(priors))[k]], colour),
        ]
    x = axis(f"temperature, read at {now:g}°", xs[0], xs[-1])
    return [
        chart(upper, x | {"title": ""}, axis("density", 0, top)),
        chart(lower, x, axis("posterior", -0.04, 1.04)),
        html(worked_rule(CITIES, (0, 1), here, priors)),
    ]
