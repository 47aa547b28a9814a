"""Short labels for points that may crowd together."""

from collections.abc import Sequence

import numpy as np

from linclass_core.validation import Array

from .geometry import Window
from .traces import Trace, line, segments, text

# In screen units: from a point to its label, and the room that a label needs.
REACHES, ROOM = (0.045, 0.075), 0.04
# From straight up, so that a lone point's label stands above it.
_TURNS = np.radians(90 + 30 * np.array([0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, 6]))
_OFFSETS = np.vstack([reach * np.c_[np.cos(_TURNS), np.sin(_TURNS)] for reach in REACHES])


def label_places(points: Array, window: Window) -> Array:
    """For each point, the first place around it that is clear of the points and earlier labels."""
    unit, taken = window.screen_unit, points
    for point in points:
        around = point + _OFFSETS * unit
        room = np.linalg.norm((around[:, None] - taken) / unit, axis=2).min(axis=1)
        inside = (np.abs(around - window.centre) < (window.size - ROOM * unit) / 2).all(axis=1)
        taken = np.vstack([taken, around[np.argmax(np.minimum(room, ROOM) * inside)]])
    return taken[len(points) :]


def callouts(points: Array, words: Sequence[str], colour: str, window: Window) -> list[Trace]:
    """Each word near its point, with a stroke that leads to it."""
    places = label_places(points, window)
    offsets = places - points
    lengths = np.linalg.norm(offsets / window.screen_unit, axis=1, keepdims=True)
    leaders = segments(points, places - offsets / lengths * 0.4 * ROOM)
    return [line(leaders, colour, 1.5), text(places, words, colour, size=16)]
