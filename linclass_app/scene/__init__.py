"""The one value that a user edits, saves and shares."""

from .columns import MAX_POINTS
from .model import Model
from .points import MAX_CLASSES, Origin, Points, Role
from .recipe import Recipe
from .scene import Basis, Scene
from .settings import Settings
from .view import View

__all__ = [
    "MAX_CLASSES",
    "MAX_POINTS",
    "Basis",
    "Model",
    "Origin",
    "Points",
    "Recipe",
    "Role",
    "Scene",
    "Settings",
    "View",
]
