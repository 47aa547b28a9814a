"""The things on the board, other than points, that can be dragged: where they are, what they do."""

import numpy as np

from linclass_core.validation import Array, Refusal

from .scene import Scene


def probe(scene: Scene) -> Array:
    return np.array(scene.settings.board.probe or scene.view.at(0.62, 0.72))


def second_probe(scene: Scene) -> Array:
    return np.array(scene.settings.board.second_probe or scene.view.at(0.8, 0.55))


def guessed_weights(scene: Scene) -> Array:
    """[w₀, w₁, w₂] of the line that the user expects; zeros if there is none."""
    first, second = np.array(scene.settings.predicting.guess or np.zeros((2, 2)))
    w = (second - first)[::-1] * [-1, 1]
    return np.r_[-w @ first, w]


def pivot(scene: Scene) -> Array:
    """The point of the placed line at which its normal is drawn, and about which it turns."""
    weights = scene.placed_weights
    near = np.array(scene.settings.geometry.pivot or scene.view.at(0.5, 0.5))
    w, normal = weights[1:], weights[1:] * scene.unit**2
    return near - (w @ near + weights[0]) * normal / (w @ normal) if w @ normal else near


def drag(scene: Scene, handle: str, to: tuple[float, float]) -> Scene:
    match handle.split(":"):
        case ["probe" | "second_probe"]:
            return scene.with_settings(**{handle: to})
        case ["guess", end] if ends := scene.settings.predicting.guess:
            return scene.with_settings(guess=(to, ends[1]) if end == "0" else (ends[0], to))
        case ["line"]:
            return scene.with_line_placed(scene.placed_weights[1:], np.array(to))
        case ["normal"]:
            return scene.with_line_placed((to - pivot(scene)) / scene.unit**2, pivot(scene))
        case ["turn"] if (along := (to - pivot(scene)) / scene.unit).any():
            # The line goes through the handle, and its sides stay as near as they can.
            w = along[::-1] * [-1, 1] / np.hypot(*along)
            w *= np.copysign(1, w @ (scene.placed_weights[1:] * scene.unit))
            return scene.with_line_placed(w / scene.unit, pivot(scene))
        case ["direction"] if len(scene.training_rows):
            across, up = (to - scene.training_points.X.mean(axis=0)) / scene.unit
            return scene.with_settings(angle=float(np.degrees(np.arctan2(up, across))))
        case ["digit"] if len(scene.points):
            nearest = np.sum((scene.points.X - to) ** 2, axis=1).argmin()
            return scene.with_settings(digit=int(nearest))
        case ["centre", index] if index.isdecimal():
            centres = (to if j == int(index) else old for j, old in enumerate(scene.basis.centres))
            return scene.but(basis=scene.basis.but(centres=tuple(centres)))
    raise Refusal("there is no such handle on the board")
