"""Predictions, posteriors and scores of any fitted classifier. Only ``predict`` is required."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from .validation import Array, Refusal

# A posterior of zero counts as this one, so that its logarithm is finite.
LEAST_POSTERIOR = float(np.nextafter(0, 1))


def is_built_in(model: Any) -> bool:
    """Whether the model and its members are linclass's own classes, and not a user's subclasses."""
    is_ours = type(model).__module__.partition(".")[0] in ("linclass_core", "linclass_app")
    is_ours = is_ours and not hasattr(model, "wraps_foreign_code")
    return is_ours and (not hasattr(model, "estimator") or is_built_in(model.estimator))


def fitted_copy(model: Any, X: Array, y: Array, **arguments: Any) -> Any:
    """A copy of the model fitted to X and y, even if its ``fit`` returns None."""
    copy = deepcopy(model)
    fitted = copy.fit(X, y, **arguments)
    return fitted if hasattr(fitted, "predict") else copy


class Answers:
    """Calls a model on arrays (N, D), which ``given`` first converts, as to a data frame.

    The classes are the model's ``classes_``, or else those in the labels y.
    """

    def __init__(self, model: Any, y: Array, given: Callable[[Array], Any] = np.asarray) -> None:
        self.model, self.given = model, given
        classes = getattr(model, "classes_", None)
        self.classes = np.unique(y) if classes is None else np.asarray(classes)

    def positions(self, X: Array) -> Array:
        """The predictions as positions in ``classes``, shape (N,)."""
        predicted = np.asarray(self.model.predict(self.given(X)))
        if predicted.shape not in ((len(X),), (len(X), 1)):
            raise Refusal(
                f"The model's predict must return one class for each of the {len(X)} rows, and "
                f"it returned shape {predicted.shape}."
            )
        matches = predicted.reshape(-1, 1) == self.classes
        strangers = predicted.ravel()[~matches.any(axis=1)].tolist()
        if strangers:
            raise Refusal(
                f"The model's predict returned {strangers[0]!r}, which is not one of the classes "
                f"{self.classes.tolist()}."
            )
        return matches.argmax(axis=1)

    def can_predict(self, X: Array) -> bool:
        """False outside the model's domain, such as a logarithm's or a count's."""
        predicted = self._try("predict", X)
        return predicted is not None and not np.any(predicted != predicted)  # only NaN differs

    def posteriors(self, X: Array) -> Array | None:
        """Shape (N, K), if the model has them."""
        P = self._numbers("predict_proba", X)
        if P is not None and P.shape[1] == 1:
            P = np.c_[1 - P, P]
        return P if P is not None and P.shape[1] == len(self.classes) else None

    def log_odds(self, X: Array) -> Array | None:
        """Scores from the posteriors: shape (N, K), or (N, 1) for two classes."""
        P = self.posteriors(X)
        return None if P is None else self._as_scores(np.log(P.clip(LEAST_POSTERIOR)))

    def decisions(self, X: Array) -> Array | None:
        """Scores from ``decision_function``, in the same shape."""
        scores = self._numbers("decision_function", X)
        return None if scores is None else self._as_scores(scores)

    def votes(self, X: Array) -> Array:
        """Scores from ``predict`` alone, in the same shape."""
        chosen = np.eye(len(self.classes))[self.positions(X)]
        return np.diff(chosen) if len(self.classes) == 2 else chosen

    def _as_scores(self, columns: Array) -> Array | None:
        K, count = len(self.classes), columns.shape[1]
        if K == count == 2:
            return np.diff(columns)
        return columns if count == (K if K > 2 else 1) else None

    def _numbers(self, method: str, X: Array) -> Array | None:
        values = self._try(method, X)
        if values is None or values.shape[:1] != (len(X),) or values.dtype.kind not in "fiu":
            return None
        return values.reshape(len(X), -1).astype(float) if np.isfinite(values).all() else None

    def _try(self, method: str, X: Array) -> Array | None:
        # The method may be missing, and a user's code may refuse a place with any exception.
        try:
            with np.errstate(all="ignore"):
                return np.asarray(getattr(self.model, method)(self.given(X)))
        except Exception:
            return None
