"""What the lead model says about the place under the pointer."""

import numpy as np

from ..fit import Fit
from ..fitting import fit_scene
from ..scene import Scene
from .markup import class_name, number, table


def readout(scene: Scene, at: tuple[float, float], board: int = 0) -> str:
    """``board`` counts the plots when the methods stand side by side."""
    results = fit_scene(scene, scene.training_points)[board:]
    fit = next((result for result in results if isinstance(result, Fit)), None)
    if fit is None:
        return ""
    place = np.array([at])
    names = [class_name(scene.points, label) for label in fit.classes]
    scores = fit.scores(place)[:, 0]
    if fit.is_probabilistic:
        posteriors = (f"{p:.3f}" for p in fit.posteriors(place)[:, 0])
        return table(["", "posterior"], zip(names, posteriors, strict=True))
    if fit.is_binary:
        return table(["", "score"], [(names[int(scores[1] > 0)], number(scores[1]))])
    return table(["", "score"], zip(names, map(number, scores), strict=True))
