"""A plane from which to look at points with many features."""

import numpy as np

from linclass_core import FisherDiscriminant
from linclass_core.base import class_means
from linclass_core.validation import Array, Refusal


def fisher_plane(X: Array, labels: Array) -> Array:
    """Two directions (D, 2) to view many features from, scaled to unit spread within the classes.

    Two classes have only one Fisher direction. The second is then that of the widest spread
    that is uncorrelated with the first.
    """
    directions = FisherDiscriminant().fit(X, labels).directions_[:2].T
    if directions.shape[1] == 0:
        raise Refusal("the features are constant")
    if directions.shape[1] == 1:
        scale = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
        Z = (X - X.mean(axis=0)) / scale
        first = Z @ (directions * scale[:, None])
        removal = np.eye(len(scale)) - directions * scale[:, None] @ (first.T @ Z) / np.sum(
            first**2
        )
        rest = Z @ removal
        directions = np.c_[directions, removal @ np.linalg.eigh(rest.T @ rest)[1][:, -1] / scale]
    projected = X @ directions
    within = (projected - class_means(projected, labels)[labels]).std(axis=0)
    return directions / np.where(within > 1e-9 * projected.std(axis=0), within, 1)
