"""Which points are kept from training: the user's test set, or else a share of every class.

A scene never has both. While there is a test set, a percentage holds out nothing.
"""

import numpy as np

from .points import GOLDEN, Origin, Points, Role


def with_share_held_out(points: Points, share: float) -> Points:
    """The same share of every class, spread evenly over the rows, is kept from training."""
    if points.is_test.any():
        return points
    roles = np.where(points.is_picked, Role.TRAINING, points.restored.roles)
    origins = np.where(points.origins == Origin.PICKED, Origin.USER, points.origins)
    is_eligible = (roles == Role.TRAINING) & (origins != Origin.REPEAT)
    for label in np.unique(points.labels):
        rows = np.flatnonzero((points.labels == label) & is_eligible)
        scattered = rows[np.argsort(np.arange(len(rows)) * GOLDEN % 1)]
        roles[scattered[: min(round(share * len(rows)), len(rows) - 1)]] = Role.HELD_OUT
    origins[(roles == Role.HELD_OUT) & (origins != Origin.GENERATED)] = Origin.PICKED
    roles[np.isin(origins, (Origin.LEFT_OUT, Origin.SET_ASIDE))] = Role.HELD_OUT
    return points.but(roles=roles, origins=origins)


def with_test_set(points: Points, test_set: Points) -> Points:
    """The points with more test rows. Those that a percentage held out train again."""
    return with_share_held_out(points, 0).plus(test_set.X, test_set.labels, Role.HELD_OUT)


def with_test_set_merged(points: Points) -> Points:
    return points.but(roles=np.where(points.is_test, Role.TRAINING, points.roles))
