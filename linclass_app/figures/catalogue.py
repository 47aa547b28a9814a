"""The parts that a page can name in its layout."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from . import layers, panels
from .blocks import Block
from .context import Context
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
    "regions": Layer(layers.decision.regions, final=True),
    "shading": Layer(layers.decision.shading, final=True),
    "contours": Layer(layers.decision.contours, final=True),
    "boundaries": Layer(layers.decision.boundaries, final=True),
    "points": Layer(layers.decision.points),
    "mistakes": Layer(layers.decision.mistakes, final=True),
    "fan": Layer(layers.solutions.fan, final=True),
    "widest-margin": Layer(layers.solutions.widest_margin, final=True),
    "margins": Layer(layers.solutions.margins),
    "probe": Layer(layers.probes.probe),
    "missing-feature": Layer(layers.probes.missing_feature),
    "ellipses": Layer(layers.gaussians.ellipses),
    "plain-regions": Layer(layers.outliers.regions),
    "damage": Layer(layers.outliers.damage),
    "ghosts": Layer(layers.outliers.ghosts),
    "angles": Layer(layers.outliers.angles),
    "sized-points": Layer(layers.outliers.sized_points),
    "ranks": Layer(layers.outliers.ranks),
    "size-legend": Layer(layers.outliers.size_legend),
    "construction": Layer(layers.construction.construction),
    "undivided": Layer(layers.committee.undivided),
    "committee-regions": Layer(layers.committee.regions),
    "members": Layer(layers.committee.members),
    "segment": Layer(layers.committee.segment),
    "overshoot": Layer(layers.least_squares.overshoot),
    "shadows": Layer(layers.projection.shadows),
    "direction": Layer(layers.projection.direction),
    "named-boundaries": Layer(partial(layers.decision.boundaries, always_named=True)),
    "bumps": Layer(layers.bumps.bumps),
    "chosen-digits": Layer(layers.digits.chosen_digits),
}

PANELS = {
    "fit": Panel("Fit", panels.summary.equations),
    "confusion": Panel("Confusion", panels.summary.confusion),
    "surface": Panel("3D", panels.surface.posterior_surface),
    "updates": Panel("Updates", panels.updates.progress),
    "weight-space": Panel("Weight space", panels.updates.weight_space),
    "probe": Panel("Probe", panels.posterior.at_probe),
    "race": Panel("Race", panels.race.losses),
    "loss-contours": Panel("Weights", panels.race.paths),
    "parameters": Panel("Model", panels.bayes.parameters),
    "bayes": Panel("Bayes", panels.bayes.rule_at_probe),
    "cities": Panel("1D", panels.cities.along_one_axis),
    "learning-curves": Panel("Against logistic", panels.learning_curves.comparison),
    "effect": Panel("Effect", panels.outliers.effect),
    "losses": Panel("Loss", panels.outliers.loss_curves),
    "influence": Panel("Influence", panels.outliers.influence),
    "sweep": Panel("Sweep", panels.outliers.sweep),
    "distances": Panel("Distances", panels.geometry.distances),
    "activation": Panel("Activation", panels.geometry.activation),
    "importance": Panel("Importance", panels.geometry.importance),
    "strategies": Panel("Strategies", panels.committee.strategies),
    "convexity": Panel("From P to Q", panels.committee.convexity),
    "masking": Panel("From P to Q", panels.committee.masking),
    "planes": Panel("Planes", panels.least_squares.planes),
    "solution": Panel("Solution", panels.least_squares.solution),
    "criterion": Panel("Criterion", panels.projection.criterion),
    "scatter": Panel("Scatter", panels.projection.scatter),
    "feature-space": Panel("Feature space", panels.feature_space.feature_space),
    "overfitting": Panel("By degree", panels.feature_space.overfitting),
    "draw": Panel("Draw", panels.digits.drawing),
    "digit": Panel("Image", panels.digits.as_vector),
    "digit-weights": Panel("Weights", panels.digits.weights),
    "accuracy": Panel("Accuracy", panels.digits.accuracy),
    "digit-confusion": Panel("Confusion", panels.digits.confusion),
}

PLAYBACKS: dict[str, Callable[[Context], dict[str, Any]]] = {
    "perceptron": perceptron.updates,
    "descent": descent.iterations,
}
