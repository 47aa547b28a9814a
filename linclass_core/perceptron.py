"""The perceptron algorithm (PRML 4.1.7)."""

from copy import deepcopy
from fractions import Fraction
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .base import Classifier, LinearClassifier, with_bias
from .decimals import LARGEST_WHOLE, linear_scores, times, whole_numbers
from .history import History
from .validation import Array, Refusal, check_count, check_number

# Points are tested this many at a time: one array operation finds the next mistake among them.
LOOKAHEAD = 128


class _TwoClassRule:
    """A point is a mistake when t wᵀφ ≤ 0, and then w ← w + η t φ."""

    def __init__(self, Phi: Array, labels: Array, eta: float) -> None:
        self.signed = np.ascontiguousarray((2 * labels - 1)[:, None] * Phi)
        self.steps = eta * self.signed

    def mistakes(self, w: Array, rows: slice) -> Array:
        return self.signed[rows].dot(w) <= 0

    def update(self, w: Array, n: int) -> Array:
        return w + self.steps[n]


class _ManyClassRule:
    """When another class scores as high, add ηφ to the right class and take it from that one."""

    def __init__(self, Phi: Array, labels: Array, eta: float) -> None:
        self.Phi, self.labels, self.eta = np.ascontiguousarray(Phi), labels, eta
        self.own = labels[:, None] == np.arange(labels.max() + 1)

    def mistakes(self, W: Array, rows: slice) -> Array:
        scores = self.Phi[rows].dot(W.T)
        return (scores >= scores[self.own[rows]][:, None]).sum(axis=1) > 1

    def update(self, W: Array, n: int) -> Array:
        scores = W.dot(self.Phi[n])
        scores[self.labels[n]] = -np.inf
        step, W = self.eta * self.Phi[n], W.copy()
        W[self.labels[n]] += step
        W[scores.argmax()] -= step
        return W


class Perceptron(LinearClassifier):
    """Visits the points in turn and corrects each mistake, on the features as given.

    ``initial_weights`` is [w₀, w₁, ...], without w₀ if there is no intercept, and one such row
    per class for more than two. It can also be a linear classifier, of which a copy is fitted to
    the same points first. ``pocket`` returns the weights that made the fewest mistakes.
    ``history_`` has, by update: step, epoch, point, and the weights before and after.

    A score of exactly zero is a mistake, so rounding could change the whole run. Short decimals
    are therefore counted in whole numbers, and give the updates of a calculation by hand.
    """

    loss_name = "perceptron"

    def __init__(
        self,
        *,
        learning_rate: float = 1.0,
        max_epochs: int = 1000,
        initial_weights: ArrayLike | Classifier | None = None,
        fit_intercept: bool = True,
        shuffle: bool = False,
        pocket: bool = False,
        random_state: int | None = None,
    ) -> None:
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.initial_weights = initial_weights
        self.fit_intercept = fit_intercept
        self.shuffle = shuffle
        self.pocket = pocket
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:  # type: ignore[override]
        """There is no ``sample_weight``, because the result depends on the order of the points."""
        return super().fit(X, y)

    def _fit(self, X: Array, labels: Array, weights: Array | None) -> None:
        check_number("learning_rate", self.learning_rate)
        check_count("max_epochs", self.max_epochs)
        Phi, phi_unit = whole_numbers(with_bias(X) if self.fit_intercept else X)
        w, eta, unit = self._in_one_unit(self._start(X, labels), phi_unit)
        make_rule = _TwoClassRule if len(self.classes_) == 2 else _ManyClassRule
        rule, order = make_rule(Phi, labels, eta), np.arange(len(X))
        random = np.random.default_rng(self.random_state) if self.shuffle else None

        best = w
        fewest = np.count_nonzero(rule.mistakes(w, slice(None)))
        history = History("epoch", "point", "before", "weights")
        history.add(0, -1, w, w)
        for epoch in range(1, self.max_epochs + 1):
            if random:
                order = random.permutation(len(X))
                rule = make_rule(Phi[order], labels[order], eta)
            n, updates_before = 0, history.steps
            while n < len(X):
                wrong = rule.mistakes(w, slice(n, n + LOOKAHEAD))
                first = int(wrong.argmax())
                if not wrong[first]:
                    n += LOOKAHEAD
                    continue
                before, w = w, rule.update(w, n + first)
                history.add(epoch, order[n + first], before, w)
                n += first + 1
                if self.pocket:
                    count = np.count_nonzero(rule.mistakes(w, slice(None)))
                    if count < fewest:
                        best, fewest = w, count
            if history.steps == updates_before:
                break

        self.converged_ = not rule.mistakes(w, slice(None)).any()
        self.n_updates_, self.history_ = history.steps, history.arrays()
        for name in ("before", "weights"):
            self.history_[name] = times(self.history_[name], unit)
        W = np.atleast_2d(times(best if self.pocket else w, unit))
        if self.fit_intercept:
            self._set_weights(W[:, 1:], W[:, 0])
        else:
            self._set_weights(W, np.zeros(len(W)))

    def margin_loss(self, margins: Array) -> Array:
        """The perceptron criterion: only a mistake costs anything."""
        return np.maximum(0, -margins)

    def _scores(self, X: Array) -> Array:
        scores = linear_scores(self.coef_, self.intercept_, X)
        return scores[0] if len(scores) == 1 else scores.T

    def _in_one_unit(self, start: Array, phi_unit: Fraction) -> tuple[Array, float, Fraction]:
        """The starting weights and the rate, in a unit that divides both them and every step."""
        step_unit = Fraction(repr(float(self.learning_rate))) * phi_unit
        if not start.any():
            return start, 1.0, step_unit
        whole, start_unit = whole_numbers(start)
        unit = step_unit / (start_unit / step_unit).denominator  # their greatest common divisor
        if max(start_unit, step_unit) / unit > LARGEST_WHOLE:
            return start, float(step_unit), Fraction(1)
        return whole * float(start_unit / unit), float(step_unit / unit), unit

    def _start(self, X: Array, labels: Array) -> Array:
        K, size = len(self.classes_), X.shape[1] + bool(self.fit_intercept)
        shape = (size,) if K == 2 else (K, size)
        if self.initial_weights is None:
            return np.zeros(shape)
        if isinstance(self.initial_weights, Classifier):
            fitted = deepcopy(self.initial_weights).fit(X, labels).linear_weights()
            if fitted is None:
                raise Refusal("The classifier to start from has no linear weights here.")
            w = fitted[:, -size:]
        else:
            w = np.array(self.initial_weights, dtype=float)
        if w.shape not in (shape, (1, *shape)) or not np.isfinite(w).all():
            layout = "the intercept first" if self.fit_intercept else "no intercept"
            raise Refusal(f"initial_weights must be finite, of shape {shape}, with {layout}.")
        return w.reshape(shape)
