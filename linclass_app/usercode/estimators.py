"""A user's function or estimator as an estimator whose every call is guarded."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from inspect import signature
from itertools import islice
from typing import Any, NamedTuple, Self, cast

import numpy as np

from linclass_core.answers import fitted_copy
from linclass_core.base import LinearClassifier
from linclass_core.validation import Array

from .guard import CodeError, Guard, TimedOut

MOST_STEPS = 20_000
# Scores from larger weights could overflow.
LARGEST_WEIGHT = 1e100
ANSWERS = ("predict", "predict_proba", "decision_function")
LABELS = (
    "For two classes, a class's fit gets the labels 0 and 1. If yours is written for −1 and +1, "
    "begin fit with y = 2 * y - 1, and let predict return 0 or 1."
)


def takes_weights(estimator: Any) -> bool:
    """Whether its ``fit`` makes use of ``sample_weight``."""
    if isinstance(estimator, GuardedEstimator):
        return estimator.takes_weights
    is_function = isinstance(estimator, FunctionClassifier)
    try:
        return not is_function and "sample_weight" in signature(estimator.fit).parameters
    except (TypeError, ValueError):  # compiled code may have no signature
        return False


class FunctionClassifier(LinearClassifier):
    """Two classes, by a function ``fit(X, t)`` that returns or yields [w₀, w₁, ...], for t = ±1.

    One that yields has ``steps_``, shape (n, D + 1), and ``cut_off_``, a sentence if it was ended.
    """

    def __init__(self, function: Callable[[Array, Array], Any], guard: Guard) -> None:
        self.function, self.guard = function, guard

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        if labels.max() > 1:
            raise CodeError("A function fit(X, t) takes two classes.")
        steps: list[Array] = []
        try:
            w = self.guard.call_on("fit", partial(self._run, 2.0 * labels - 1, steps), X)
            cut_off = f"It had not ended after {MOST_STEPS:,} steps." if w is None else ""
        except TimedOut as timeout:
            if not steps:
                raise
            w, cut_off = None, str(timeout)
        if steps:
            self.steps_ = np.array(steps)
            self.cut_off_ = cut_off and f"{cut_off} These are its steps so far."
            _check_finite(self.steps_, "Step {} of fit")
        w = np.atleast_2d(steps[-1] if w is None else w)
        _check_finite(w, "The result of fit")
        self.intercept_, self.coef_ = w[:, 0], w[:, 1:]

    def _run(self, t: Array, steps: list[Array], X: Array) -> Array | None:
        """The last weights, or None if there are too many steps. It appends each to ``steps``."""
        count = X.shape[1] + 1
        result = self.function(X, t)
        if not isinstance(result, Iterator):
            return _as_weights(result, count, "returned")
        returned: list[Any] = []

        def yielded() -> Iterator[Any]:
            returned.append((yield from cast(Generator[Any, None, Any], result)))

        for step in islice(yielded(), MOST_STEPS + 1):
            steps.append(_as_weights(step, count, "yielded"))
        if not returned:
            del steps[MOST_STEPS:]
            return None
        if returned[0] is not None:
            last = _as_weights(returned[0], count, "returned")
            if not steps or not np.array_equal(last, steps[-1]):
                steps.append(last)
        if not steps:
            raise CodeError("fit ended without yielding any weights. Yield the first ones too.")
        return steps[-1]


def _real(values: Array) -> Array:
    """In newer NumPy, such as the site's, np.linalg.eig gives complex numbers that are all real."""
    return np.real_if_close(values) if values.dtype.kind == "c" else values


def _as_weights(value: Any, count: int, verb: str) -> Array:
    """A copy, since the code may go on to change its weights in place."""
    try:
        w = _real(np.array(value))
    except ValueError:  # its parts differ in length
        w = np.array(None)
    is_numbers = w.dtype.kind in "fiu"
    if is_numbers and w.size == count and count in w.shape:
        return w.astype(float).ravel()
    found = f"an array of shape {w.shape}" if is_numbers and w.ndim else f"{value!r:.80}"
    names = "w₀, w₁, w₂" if count == 3 else "w₀, then one for each column of X"
    advice = " Is a return missing?" if value is None and verb == "returned" else ""
    raise CodeError(
        f"fit {verb} {found}, but {count} weights are needed, the bias first: [{names}].{advice}"
    )


def _check_finite(rows: Array, subject: str) -> None:
    """``subject`` may have a place for the number of the first row that is not."""
    if len(bad := np.flatnonzero(~(np.abs(rows) < LARGEST_WEIGHT).all(axis=1))):
        values = ", ".join(f"{value:.3g}" for value in rows[bad[0]]).replace("nan", "NaN")
        raise CodeError(
            f"{subject.format(bad[0] + 1)} is [{values}], and weights must be finite numbers of a "
            "usable size. Print the values on the way, to find the first that is not."
        )


class AsGiven(NamedTuple):
    """The form in which a model gets its data, if that is not arrays and labels from 0 to K - 1."""

    labels: Array  # by the scene's label
    table: Callable[[Array], Any] = np.asarray


class GuardedEstimator:
    """Stands for any object with ``fit`` and ``predict``, which it never changes."""

    # See linclass_core.answers.is_built_in.
    wraps_foreign_code = True

    def __init__(self, model: Any, guard: Guard, given: AsGiven | None = None) -> None:
        self._model, self._guard, self._given = model, guard, given
        # Only an estimator in scikit-learn's style is sure to take a data frame.
        self._table = given.table if given and hasattr(model, "get_params") else np.asarray
        # Even to look for an attribute may run the user's code.
        self._answers = [name for name in ANSWERS if hasattr(model, name)]
        self.takes_weights = takes_weights(model)
        self._attributes: dict[str, Array] = {}

    @property
    def model(self) -> Any:
        """After ``fit``, the fitted copy."""
        return self._model

    def __deepcopy__(self, memo: object) -> Self:
        """``fit`` copies the model, under the guard."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def fit(self, X: Array, y: Array, **weights: Array) -> Self:
        classes, positions = np.unique(y, return_inverse=True)
        self._labels = self._given.labels[classes] if self._given else np.arange(len(classes))
        try:
            self._guard.call_on("fit", partial(self._fit, self._labels[positions], **weights), X)
        except TimedOut as timeout:
            if self._given:
                raise
            # A perceptron for ±1 never gets a label of 0 right, and so never ends.
            raise type(timeout)(f"{timeout} {LABELS}", timeout.line) from None
        self._attributes["classes_"] = classes
        return self

    def _fit(self, y: Array, X: Array, **weights: Array) -> None:
        model = self._model = fitted_copy(self._model, self._table(X), y, **weights)
        self._answers = [name for name in ANSWERS if hasattr(model, name)]
        found = {name: getattr(model, name, None) for name in ("coef_", "intercept_")}
        self._attributes = {name: _real(np.array(v)) for name, v in found.items() if v is not None}

    def __getattr__(self, name: str) -> Any:
        if name in ANSWERS and name in self._answers:
            return partial(self._answer, name)
        if not name.startswith("_") and name in self._attributes:
            return self._attributes[name]
        raise AttributeError(name)

    def _answer(self, name: str, X: Array) -> Array:
        def answer(X: Array) -> Array:
            return np.asarray(getattr(self._model, name)(self._table(X)))

        values = _real(self._guard.call_on(name, answer, X))
        if values.shape[:1] != (len(X),):
            found = f"shape {values.shape}" if values.ndim else f"{values.item()!r:.80}"
            raise CodeError(f"{name} must answer for each row of X, and it returned {found}.")
        # Scores that overflow only far from the points do not spoil the classes.
        is_nan = np.isnan(values) if values.dtype.kind == "f" else np.False_
        if is_nan.any() if name == "predict" else is_nan.size and is_nan.all():
            raise CodeError(f"{name} returned NaN. Print the values on the way, to find the first.")
        return self._as_classes(values) if name == "predict" else values

    def _as_classes(self, predicted: Array) -> Array:
        classes = self._attributes["classes_"]
        if predicted.size != len(predicted):
            raise CodeError(f"predict must return one class a row, not shape {predicted.shape}.")
        matches = predicted.reshape(-1, 1) == self._labels
        if strangers := predicted.ravel()[~matches.any(axis=1)].tolist():
            words = (
                f"predict returned {strangers[0]!r:.80}, which is not one of the labels that fit "
                f"was given: {self._labels.tolist()}."
            )
            raise CodeError(
                f"{words} {LABELS}" if strangers[0] == -1 and not self._given else words
            )
        return classes[matches.argmax(axis=1)]
