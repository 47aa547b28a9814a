"""Pen strokes made to look like the images of the digits data set.

Those stand upright, fill the height of a 32×32 bitmap, and all have about the same ink, even a 1.
"""

from collections.abc import Sequence

import numpy as np

from linclass_core.validation import Array

Strokes = Sequence[Sequence[tuple[float, float]]]

BITMAP, BLOCK = 32, 4
INK_PIXELS = 313
PEN_RADIUS = 2.2
USUAL_WIDTH, WIDEST_ONE = 14.0, 7.8
# Across per unit down. The data set's digits lean slightly backwards.
USUAL_SLANT, STEEPEST_SLANT = 0.05, 1.0
TRAIL_PLACES = 300


def prepare(strokes: Strokes) -> Array:
    """Strokes (y downwards) as 64 pixels: the share of ink in each 4×4 block of the bitmap."""
    trail = _in_bitmap(_upright(_evenly_spaced(strokes)))
    pixels = np.indices((BITMAP, BITMAP)).reshape(2, -1)[::-1].T + 0.5
    distances = np.linalg.norm(pixels[:, None] - trail, axis=2).min(axis=1)
    inked = distances <= max(np.sort(distances)[INK_PIXELS], PEN_RADIUS)
    return inked.reshape(8, BLOCK, 8, BLOCK).mean(axis=(1, 3)).ravel()


def _evenly_spaced(strokes: Strokes) -> Array:
    """Places along the ink, so that neither the pen's speed nor a stray dot counts."""
    paths = [np.array([stroke[0], *stroke]) for stroke in strokes if stroke]
    places = np.vstack(paths)
    # No length lies between strokes. A dot has a little, in case there is nothing else.
    steps = [np.r_[0, np.linalg.norm(np.diff(path, axis=0), axis=1) + 1e-9] for path in paths]
    travelled = np.concatenate(steps).cumsum()
    wanted = (np.arange(TRAIL_PLACES) + 0.5) / TRAIL_PLACES * travelled[-1]
    return np.column_stack([np.interp(wanted, travelled, column) for column in places.T])


def _upright(trail: Array) -> Array:
    """Sheared by the slope of the least-squares line of x on y."""
    x, y = (trail - trail.mean(axis=0)).T
    slant = np.clip(x @ y / max(y @ y, 1e-12), -STEEPEST_SLANT, STEEPEST_SLANT)
    return np.c_[x - (slant - USUAL_SLANT) * y, y]


def _in_bitmap(trail: Array) -> Array:
    width, height = np.ptp(trail, axis=0)
    down = (BITMAP - 2 * PEN_RADIUS) / max(height, width / 2, 1e-6)
    across = down if width * down < WIDEST_ONE else USUAL_WIDTH / width
    x, y = (trail.min(axis=0) + trail.max(axis=0)) / 2
    # Halfway to the centre of the ink reads better than either centre alone.
    middle = (x + trail[:, 0].mean()) / 2, y
    return (trail - middle) * (across, down) + BITMAP / 2
