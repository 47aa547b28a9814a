"""The parts that a page can name in its layout."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .blocks import Block
from .context import Context
from .layers import decision, gaussians, probes, solutions
from .panels import bayes, cities, learning_curves, posterior, race, summary, surface, updates
from .layers import outliers as outlier_layers
from .panels import outliers as outlier_panels
from .playback import descent, perceptron
from .traces import Trace


class Layer(NamedTuple):
    draw: Callable[[Context], list[Trace]]
    # A layer that shows the finished fit is hidden while the player is at an earlier step.
    final: bool = False


class Panel(NamedTuple):
    title: str
    draw: Callable[[Context], list[Block]]


LAYERS = {
    "regions": Layer(decision.regions, final=True),
    "shading": Layer(decision.shading, final=True),
    "contours": Layer(decision.contours, final=True),
    "boundaries": Layer(decision.boundaries, final=True),
    "points": Layer(decision.points),
    "mistakes": Layer(decision.mistakes, final=True),
    "fan": Layer(solutions.fan, final=True),
    "widest-margin": Layer(solutions.widest_margin, final=True),
    "margins": Layer(solutions.margins),
    "probe": Layer(probes.probe),
    "missing-feature": Layer(probes.missing_feature),
    "ellipses": Layer(gaussians.ellipses),
    "plain-regions": Layer(outlier_layers.regions),
    "damage": Layer(outlier_layers.damage),
    "ghosts": Layer(outlier_layers.ghosts),
    "angles": Layer(outlier_layers.angles),
    "sized-points": Layer(outlier_layers.sized_points),
    "size-legend": Layer(outlier_layers.size_legend),
}

PANELS = {
    "fit": Panel("Fit", summary.equations),
    "confusion": Panel("Confusion", summary.confusion),
    "surface": Panel("3D", surface.posterior_surface),
    "updates": Panel("Updates", updates.progress),
    "weight-space": Panel("Weight space", updates.weight_space),
    "probe": Panel("Probe", posterior.at_probe),
    "race": Panel("Race", race.losses),
    "loss-contours": Panel("Weights", race.paths),
    "parameters": Panel("Model", bayes.parameters),
    "bayes": Panel("Bayes", bayes.rule_at_probe),
    "cities": Panel("1D", cities.temperatures),
    "learning-curves": Panel("Against logistic", learning_curves.comparison),
    "effect": Panel("Effect", outlier_panels.effect),
    "losses": Panel("Loss", outlier_panels.loss_curves),
    "influence": Panel("Influence", outlier_panels.influence),
    "sweep": Panel("Sweep", outlier_panels.sweep),
}

PLAYBACKS: dict[str, Callable[[Context], dict[str, Any]]] = {
    "perceptron": perceptron.updates,
    "descent": descent.iterations,
}
