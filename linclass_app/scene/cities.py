"""The two-cities example. While its days are on the board, they follow its settings."""

from typing import Any

import numpy as np

from .points import Points
from .scene import Scene
from .settings import Settings

CITIES = ("Vancouver", "Honolulu")


def shows_cities(scene: Scene) -> bool:
    return scene.points.class_names == CITIES


def with_city_settings(scene: Scene, **changes: Any) -> Scene:
    scene = scene.with_settings(**changes)
    if not shows_cities(scene):
        return scene
    settings = scene.settings
    if "temperature" in changes:
        height = (settings.probe or scene.view.at(0.5, 0.85))[1]
        return scene.with_settings(probe=(settings.temperature, height))
    if "city_prior" not in changes:
        scene = scene.but(points=_rescaled(scene.points, settings))
    method = "gaussian" if len(set(settings.city_spreads)) == 1 else "gaussian-separate"
    return scene.with_methods([method]).with_options(
        method, set_prior=True, prior=settings.city_prior
    )


def _rescaled(points: Points, settings: Settings) -> Points:
    """Each city's temperatures, given exactly its mean and spread."""
    x, wanted = points.x.copy(), zip(settings.city_means, settings.city_spreads, strict=True)
    for k, (mean, spread) in enumerate(wanted):
        days = points.labels == k
        if len(np.unique(x[days])) > 1:
            x[days] = ((x[days] - x[days].mean()) / x[days].std() * spread + mean).round(4)
    return points.but(x=x)
