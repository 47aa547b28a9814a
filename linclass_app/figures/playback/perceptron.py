"""The perceptron's updates, one to a frame."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.validation import Array

from ...analysis.perceptron import Run, run_of
from ...fitting.capabilities import MistakeDriven
from ...fitting.fit import Fit
from ...palette import ACCENT, CLASS_COLOURS, INK, MUTED, faded
from ...words import counted
from ..context import Context, require
from ..markup import class_name, is_exact, number, vector
from ..partition import Partition
from ..traces import Trace, arrow, arrow_name, fill, line, markers, method_line, rings, text
from .frames import Frame, Playback, frame, playback, thinned, tween

# Significant digits.
FULL, ROUNDED = 8, 4


def shown_run(fit: Fit) -> Run:
    require(fit.can(MistakeDriven), "This view is for the perceptron.")
    return fit.derived(_thinned_run)


def _thinned_run(fit: Fit) -> Run:
    return run_of(fit, thinned(len(fit.using(MistakeDriven).history_["step"]), fit))


def margin_name(fit: Fit) -> str:
    return "t·y" if fit.is_binary else "margin"


def leading_one(fit: Fit) -> str:
    if not fit.using(MistakeDriven).fit_intercept:
        return ""
    return "Each x gets a leading 1, whose weight is the bias w₀."


def updates(context: Context) -> Playback:
    fit, run = context.lead, shown_run(context.lead)
    film = _Film(context, fit, run)
    frames = [*map(film.update, range(len(run.step))), film.result()]
    return playback(frames, len(run.step) <= run.step[-1])


class _Film:
    def __init__(self, context: Context, fit: Fit, run: Run) -> None:
        self.context, self.fit, self.run = context, fit, run
        self.rows, window = context.scene.training_rows, context.visible
        self.has_bias = fit.using(MistakeDriven).fit_intercept
        # A run on typed decimals is written in full, so that it can be checked by hand.
        numbers = np.r_[np.ravel(run.weights), np.ravel(fit.features.of(fit.sample.X[run.point]))]
        self.digits, self.equals = (FULL, "=") if is_exact(numbers, FULL) else (ROUNDED, "≈")
        # Arrows start at the origin and are true to scale, unless they would leave the board.
        origin_shows = (np.abs(window.centre) < 0.4 * window.size).all()
        self.origin = np.zeros(2) if origin_shows else window.centre
        room = window.size / 2 - np.abs(self.origin - window.centre)
        # In unlike units they point as in standardised coordinates: at right angles to the line.
        self.stretch = context.scene.unit**2
        self.has_arrows = fit.line is not None and fit.features.is_identity
        arrows = np.r_[run.before, run.weights][:, 1:] if self.has_arrows else np.zeros(2)
        longest = float((np.abs(arrows) * self.stretch / room).max())
        if context.scene.view.equal_scale:
            self.shrink = max(1.0, np.ceil(longest))
            self.name = "w" if self.shrink == 1 else f"w / {number(self.shrink)}"
        else:
            self.shrink, self.name = 1.2 * longest or 1.0, "w, standardised"

    def update(self, index: int) -> Frame:
        run, context = self.run, self.context
        before, after = (self.fit.at_weights(w[index]) for w in (run.before, run.weights))
        partition = Partition(after, context.window)
        board = [
            fill(parts, faded(CLASS_COLOURS[label], 0.13), tween=tween(before, after, 2 * k - 1))
            for k, (label, parts) in enumerate(zip(after.classes, partition.regions, strict=True))
        ]
        board.append(method_line(partition.boundary, after, tween=tween(before, after)))
        if not run.weights[index].any():  # every score is 0, so no side is either class's
            board = []
        if index == 0:
            caption = f"<b>Start.</b> {self._weights(run.weights[0])} {self._mistakes(0)}"
            caption += f"<br>{leading_one(self.fit)}"
            return frame(
                board + self._arrow(run.weights[0]), caption, run.weights[0], **self._marks(0)
            )
        board.append(
            line(Partition(before, context.window).boundary, faded(MUTED, 0.6), 1.5, (4, 4))
        )
        board.append(rings(self.rows[[run.point[index]]], ACCENT, 26, 3))
        if self.has_arrows:
            board += self._head_to_tail(run.before[index], run.weights[index])
        return frame(
            board, self._arithmetic(index, before), run.weights[index], **self._marks(index)
        )

    def result(self) -> Frame:
        fit = self.fit
        assert fit.weights is not None
        source = (
            "from the pocket"
            if fit.using(MistakeDriven).pocket
            else f"after {counted(self.run.step[-1], 'update')}"
        )
        weights = fit.weights[0] if fit.is_binary else fit.weights
        caption = (
            f"<b>Result</b> {source}. {self._weights(weights)}<br>Press Play, or step through."
        )
        return frame(self._arrow(weights), caption, weights, **self._marks_of_the_result())

    def _written(self, values: Array) -> str:
        return vector(values if self.has_bias else values[1:], self.digits)

    def _weights(self, weights: Array) -> str:
        if weights.ndim > 1:
            return ""
        parts = "(w₀, w₁, w₂)" if self.has_bias else "(w₁, w₂)"
        named = f"= {parts} " if self.fit.features.is_identity else ""
        return f"<b>w</b> {named}{self.equals} {self._written(weights)}."

    def _mistakes(self, index: int) -> str:
        return (
            f"{counted(int(self.run.mistakes[index]), 'point')} with {margin_name(self.fit)} ≤ 0."
        )

    def _arithmetic(self, index: int, before: Fit) -> str:
        run, sample = self.run, self.fit.sample
        n, rate = run.point[index], self.fit.using(MistakeDriven).learning_rate
        phi = self._written(np.r_[1, self.fit.features.of(sample.X[[n]])[0]])
        head = f"<b>Update {run.step[index]:,}</b> of {run.step[-1]:,}, pass {run.epoch[index]}. "
        if not self.fit.is_binary:
            changed = (run.weights[index] != run.before[index]).any(axis=1)
            own = self.fit.classes == sample.labels[n]
            rival = "".join(class_name(sample, k) for k in self.fit.classes[changed & ~own])
            name = class_name(sample, sample.labels[n])
            return (
                f"{head}<br>{number(rate, FULL)} × {phi} is added to {name} and taken from {rival}."
            )
        t = 1 if sample.labels[n] == self.fit.classes[1] else -1
        margin = t * before.scores(sample.X[[n]])[1, 0]
        had = f"= {number(margin, FULL)}" if is_exact(margin, FULL) else f"≈ {number(margin)}"
        return (
            f"{head}The ringed point had t·y {had} ≤ 0, so add η·t·x:<br>"
            f"<b>w</b> {self.equals} {self._written(run.before[index])} + "
            f"{number(rate, FULL)}·({'+' if t > 0 else '−'}1)·{phi}"
            f" {self.equals} <b>{self._written(run.weights[index])}</b>"
        )

    def _tip(self, weights: Array) -> Array:
        return self.origin + weights[1:] * self.stretch / self.shrink

    def _arrow(self, weights: Array) -> list[Trace]:
        if not self.has_arrows or not weights[1:].any():
            return []
        tip, window = self._tip(weights), self.context.visible
        name = arrow_name(self.origin, tip, self.name, window, 0.012)
        return [*arrow(self.origin, tip, INK, window), name]

    def _head_to_tail(self, before: Array, after: Array) -> list[Trace]:
        old, new, window = self._tip(before), self._tip(after), self.context.visible
        return [
            *arrow(self.origin, old, MUTED, window, 2),
            *self._arrow(after),
            *arrow(old, new, ACCENT, window),
            text((old + new) / 2, ["  η·t·x"], ACCENT, "bottom right", 16),
        ]

    def _marks(self, index: int) -> dict[str, list[Trace]]:
        run = self.run
        return self._marks_at(
            run.step[index], run.mistakes[index], run.criterion[index], run.weights[index]
        )

    def _marks_of_the_result(self) -> dict[str, list[Trace]]:
        """With the pocket, the weights that are shown are those of an earlier update."""
        perceptron = self.fit.using(MistakeDriven)
        if not perceptron.pocket:
            return self._marks(len(self.run.step) - 1)
        kept, margins = np.asarray(self.fit.weights), self.fit.margins(self.fit.sample)
        past = perceptron.history_["weights"]
        own = kept[:, -past.shape[-1] :].ravel()
        row = np.abs(past.reshape(len(past), -1) - own).max(axis=1).argmin()
        wrong = margins[margins <= 0]
        return self._marks_at(perceptron.history_["step"][row], len(wrong), -wrong.sum(), kept[0])

    def _marks_at(
        self, step: int, mistakes: int, criterion: float, weights: Array
    ) -> dict[str, list[Trace]]:
        places: dict[str, ArrayLike] = {
            "mistakes": [step, mistakes],
            "criterion": [step, criterion],
        }
        if self.has_arrows:
            places["weights"] = weights[1:]
        return {name: [markers(place, ACCENT, 12)] for name, place in places.items()}
