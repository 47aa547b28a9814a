"""The two cities' temperatures, whose means and spreads are read from the points."""

from typing import NamedTuple

import numpy as np

from linclass_core.validation import Refusal

from .scene import Scene

CITIES = ("Vancouver", "Honolulu")


def shows_cities(scene: Scene) -> bool:
    return scene.points.class_names == CITIES


class Climate(NamedTuple):
    mean: float
    spread: float


def climate(scene: Scene, city: int) -> Climate:
    """The mean and the standard deviation of a city's temperatures."""
    sample = scene.training_points
    x = sample.x[sample.labels == city]
    return Climate(float(x.mean()), float(x.std())) if len(x) else Climate(0, 0)


def with_climate(scene: Scene, city: int, mean: float, spread: float) -> Scene:
    """The city's days moved to this mean and spread. Unequal spreads need a Σ for each class."""
    old_mean, old_spread = climate(scene, city)
    if not old_spread:
        raise Refusal(f"{CITIES[city]} needs days of different temperatures")
    if spread <= 0:
        raise Refusal("σ must be positive")
    points = scene.points
    moved = ((points.x - old_mean) / old_spread * spread + mean).round(4)
    scene = scene.but(points=points.but(x=np.where(points.labels == city, moved, points.x)))
    lead = scene.models[0]
    if lead.entry.unshared and abs(spread - climate(scene, 1 - city).spread) > 0.05:
        return scene.but(models=(lead.but(method=lead.entry.unshared),))
    return scene
