"""What the models that maximise a likelihood share: the record of the run, and separation."""

from typing import Any

import numpy as np

from .base import LinearClassifier, ProbabilisticClassifier
from .cross_entropy import Loss, Weighted
from .newton import Descent, newton
from .separability import is_weakly_separable
from .validation import Array
from .whitening import Whitened


class MaximumLikelihood(LinearClassifier, ProbabilisticClassifier):
    """``separated_`` is true when no finite optimum exists. The weights are then finite, with
    probabilities near their limit under Newton's method, and ``converged_`` is false.
    ``history_`` has, by iteration: step, weights as [w₀, w₁, ...], and loss.
    """

    alpha: float
    # Internal. With a limit on the work of the test for separation, ``separated_`` can be None.
    most_separation_work = np.inf

    def _keep(self, run: Descent, space: Whitened | None) -> None:
        """``space`` is the one that the run's weights are in, unless they are the user's."""
        history = run.history.arrays()
        path = history["weights"]
        if space:
            W, w0 = space.restore(np.concatenate(path))
            path = np.column_stack([w0, W]).reshape(*path.shape[:2], -1)
        self._set_weights(path[-1, :, 1:], path[-1, :, 0])
        self.history_ = history | {"weights": path[:, 0] if path.shape[1] == 1 else path}
        self.n_iter_ = run.history.steps

    def _judge(self, run: Descent, X: Array, space: Whitened, labels: Array) -> None:
        self.separated_ = not (self.alpha or run.settled) and self._runs_off(X, space, labels, run)
        self.converged_ = run.converged and self.separated_ is False

    def _runs_off(self, X: Array, space: Whitened, labels: Array, run: Descent) -> bool | None:
        """Whether the error keeps falling as the weights grow without bound."""
        scores = self._scores(X)
        if scores.ndim == 1:
            scores = np.column_stack([-scores, scores])
        own = scores[np.arange(len(X)), labels]
        all_clearly_right = np.count_nonzero(scores > own[:, None] - 1e-3) == len(X)
        if all_clearly_right:
            return True
        return is_weakly_separable(space.Phi, labels, self.most_separation_work)


class TwoClassLikelihood(MaximumLikelihood):
    # Internal.
    most_steps = 100

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _maximise(self, loss: Loss, X: Array, labels: Array, weights: Array | None) -> Descent:
        if len(self.classes_) > 2:
            name = type(self).__name__
            raise ValueError(
                f"Only binary classification is supported. {name} takes two classes, and y has "
                f"{len(self.classes_)}: use OneVsRest({name}()) or OneVsOne({name}())."
            )
        space = Whitened(X, self.alpha)
        loss = loss if weights is None else Weighted(loss, weights)
        start = np.zeros((1, space.Phi.shape[1]))
        run = newton(loss, space.Phi, space.penalty, start, self.most_steps)
        self._keep(run, space)
        self._judge(run, X, space, labels)
        return run
