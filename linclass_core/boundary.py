"""The weights of any fitted classifier on two features whose boundaries are straight."""

from collections.abc import Iterator

import numpy as np

from .answers import Answers
from .base import with_bias
from .validation import Array

CROSSINGS = 32
HALVINGS = 45
# As a share of the places' extent, how far from a line the true boundary may be.
# It allows for models that round to 32 bits.
TOLERANCE = 1e-5


def places_over(low: Array, high: Array, count: int) -> Array:
    """A grid of count × count places that fills a box."""
    return np.stack(np.meshgrid(*np.linspace(low, high, count).T), axis=-1).reshape(-1, 2)


def straight_weights(answers: Answers, places: Array) -> Array | None:
    """Rows [w₀, w₁, w₂] that give the model's predictions among these places, if any do.

    There is a row for each class, or for two classes one row that is positive for the second.
    """
    W = own_weights(answers, places)
    return predicted_line(answers, places) if W is None else W


def own_weights(answers: Answers, places: Array) -> Array | None:
    """The straight weights that follow from the model's coefficients, scores or posteriors."""
    truth = answers.positions(places)
    candidates = (W for W in _candidates(answers, places) if W is not None)
    return next((W for W in candidates if _agrees(W, answers, places, truth)), None)


def predicted_line(answers: Answers, places: Array) -> Array | None:
    """The straight weights of two classes, at an arbitrary scale, from the predictions alone."""
    truth = answers.positions(places)
    W = _bisected(answers, places, truth == 1) if len(answers.classes) == 2 else None
    return W if W is not None and _agrees(W, answers, places, truth) else None


def _candidates(answers: Answers, places: Array) -> Iterator[Array | None]:
    K = len(answers.classes)
    yield _stated(answers.model, K if K > 2 else 1)
    if (scores := answers.decisions(places)) is not None:
        yield _affine(places, scores)
    if (scores := answers.log_odds(places)) is not None:
        # Within a millionth of 0 or 1, a posterior has too few digits left.
        sound = np.abs(scores).max(axis=1) < np.log(1e6)
        yield _affine(places[sound], (scores - scores[:, :1] if K > 2 else scores)[sound])


def _stated(model: object, rows: int) -> Array | None:
    W = np.atleast_2d(np.asarray(getattr(model, "coef_", ())))
    w0 = np.ravel(getattr(model, "intercept_", np.zeros(rows)))
    if W.shape != (rows, 2) or len(w0) not in (1, rows):
        return None
    return np.c_[np.broadcast_to(w0, rows), W].astype(float)


def _frame(places: Array) -> tuple[Array, Array]:
    """The places' centre and extent."""
    extent = np.ptp(places, axis=0)
    return places.mean(axis=0), np.where(extent > 0, extent, 1)


def _affine(places: Array, scores: Array) -> Array | None:
    if len(places) < 4:
        return None
    centre, extent = _frame(places)
    Phi = with_bias((places - centre) / extent)
    V, _, rank, _ = np.linalg.lstsq(Phi, scores)
    if rank < 3 or np.abs(Phi @ V - scores).max() > TOLERANCE * np.abs(scores).max():
        return None
    W = V[1:].T / extent
    return np.c_[V[0] - W @ centre, W]


def _pairs(places: Array, positive: Array) -> tuple[Array, Array]:
    """A seeded draw of places on the negative side and on the positive, each (CROSSINGS, 2)."""
    random = np.random.RandomState(0)
    below, above = (
        random.choice(np.flatnonzero(side), CROSSINGS) for side in (~positive, positive)
    )
    return places[below], places[above]


def _bisected(answers: Answers, places: Array, positive: Array) -> Array | None:
    """The line nearest to where the prediction changes between pairs of places."""
    if positive.all() or not positive.any():
        return None
    below, above = _pairs(places, positive)
    for _ in range(HALVINGS):
        middle = (below + above) / 2
        is_above = answers.positions(middle)[:, None] == 1
        below, above = np.where(is_above, below, middle), np.where(is_above, middle, above)
    centre, extent = above.mean(axis=0), _frame(places)[1]
    w = np.linalg.svd((above - centre) / extent, full_matrices=False)[2][-1] / extent
    w *= np.sign((places[positive].mean(axis=0) - centre) @ w)
    return np.r_[-w @ centre, w][None]


def _agrees(W: Array, answers: Answers, places: Array, truth: Array) -> bool:
    """Whether W predicts as the model does, at the places and on both sides of its boundaries."""
    if len(W) == 1:
        W = np.r_[np.zeros_like(W), W]
    scores = with_bias(places) @ W.T
    winners, extent = scores.argmax(axis=1), _frame(places)[1]
    margin = TOLERANCE * np.abs(np.ptp(W[:, 1:], axis=0)) @ extent
    if not (scores.max(axis=1) - scores[np.arange(len(truth)), truth] <= margin).all():
        return False
    if (winners == winners[0]).all():
        return bool((truth == winners[0]).all())
    beside = np.vstack([_beside(W, places, winners == k) for k in np.unique(winners)])
    scores = with_bias(beside) @ W.T
    chosen = scores[np.arange(len(beside)), answers.positions(beside)]
    return bool((scores.max(axis=1) - chosen <= margin).all())


def _beside(W: Array, places: Array, inside: Array) -> Array:
    """Places at several small distances on either side of the border of one class's region."""
    outer, inner = _pairs(places, inside)
    start, end = with_bias(inner) @ W.T, with_bias(outer) @ W.T
    own = start[0].argmax()
    lead, later = start[:, [own]] - start, end[:, [own]] - end
    crosses = (later <= 0) & (lead > later)
    share = np.divide(lead, lead - later, out=np.ones_like(lead), where=crosses).min(axis=1)
    shares = (share + TOLERANCE * np.array([[-100], [-5], [5], [100]])).clip(0, 1)
    return (inner + shares[..., None] * (outer - inner)).reshape(-1, 2)
