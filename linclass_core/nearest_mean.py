"""The nearest class mean."""

import numpy as np

from .base import LinearClassifier, class_means
from .validation import Array
from .whitening import Centred


class NearestMean(LinearClassifier):
    """Picks the class whose mean is closest: y_k(x) = m_kᵀx - ½‖m_k‖², about the data's centre."""

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        centred = Centred(X, weights)
        m = class_means(centred.points, labels, weights)
        self.means_ = centred.pad(m) + centred.mean
        self._set_weights(*centred.restore(m, -0.5 * np.sum(m**2, axis=1)))
