"""A place that the user drags about to ask the model a question."""

import numpy as np

from ...analysis.densities import is_gaussian, log_likelihoods
from ...fitting.capabilities import Generative
from ...palette import ACCENT, faded
from ...scene import handles
from ..context import Context
from ..layout import Layer
from ..traces import Trace, handle, line, segments, text

SEEN_FEATURES = {"none": (0, 1), "first": (1,), "second": (0,)}


def seen_features(context: Context) -> tuple[int, ...]:
    """Those that are not missing at the probe. Of one feature, none can be."""
    if context.points.has_one_feature:
        return (0,)
    return SEEN_FEATURES[context.settings.generative.missing]


def probe(context: Context) -> list[Trace]:
    place = handles.probe(context.scene)
    above = place + context.visible.screen_unit * [0, 0.028]
    return [*handle(place, "probe"), text(above, ["probe"], ACCENT, "top center")]


def probe_of(panel: str) -> Layer:
    """The probe, for as long as the panel that reads it is open."""

    def panel_probe(context: Context) -> list[Trace]:
        return probe(context) if context.settings.panel == panel else []

    return panel_probe


def missing_feature(context: Context) -> list[Trace]:
    """Where the probe could be with one coordinate unknown, and the boundary by the other alone."""
    seen = seen_features(context)
    if len(seen) == context.points.n_features:
        return []
    window, (axis,) = context.window, seen
    corners = np.array(window.polygon[::2])

    def across(values: np.ndarray) -> np.ndarray:
        ends = np.repeat(corners[:, None], len(values), axis=1)
        ends[:, :, axis] = values
        return segments(*ends)

    traces = [line(across(handles.probe(context.scene)[[axis]]), faded(ACCENT, 0.35), 6)]
    if context.fits and is_gaussian(context.lead) and not context.lead.is_singular:
        places = np.linspace(corners[0], corners[1], 2000)
        log_priors = np.log(context.lead.using(Generative).priors_)[:, None]
        winners = (log_likelihoods(context.lead, places, seen) + log_priors).argmax(axis=0)
        changes = places[np.flatnonzero(np.diff(winners)), axis]
        legend = f"boundary from {context.points.axis_names[axis]} alone"
        traces.append(line(across(changes), ACCENT, 2, (6, 5), legend=legend))
    return traces
