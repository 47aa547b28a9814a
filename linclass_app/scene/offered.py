"""Which of a method's options do anything in a scene."""

from ..options import TWO_CLASSES, Option
from .scene import Model, Scene


def offered_options(scene: Scene, model: Model) -> list[Option]:
    in_pairs = len(set(scene.training_points.labels)) <= 2 or scene.settings.strategy != "argmax"
    facts = model.options | {TWO_CLASSES[0]: in_pairs}
    options = model.entry.options
    if scene.settings.race and "solver" in facts:
        facts["solver"] = "irls"
        options = tuple(option for option in options if option.key != "solver")
    return [each for each in options if all(facts[name] == value for name, value in each.when)]
