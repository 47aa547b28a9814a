"""On typed decimals the perceptron makes the updates of exact arithmetic."""

import random
from fractions import Fraction

import numpy as np
import pytest

from linclass_core import Perceptron

EPOCHS = 12


def dot(w, phi):
    return sum(a * b for a, b in zip(w, phi, strict=True))


def by_hand(rows, labels, eta, W):
    """The textbook loop in fractions. Two classes have one row of weights."""
    visited = []
    for _ in range(EPOCHS):
        for n, (phi, k) in enumerate(zip(([1, *x] for x in rows), labels, strict=True)):
            if len(W) == 1:
                t = 2 * k - 1
                signs = {0: t} if t * dot(W[0], phi) <= 0 else {}
            else:
                rival = max((j for j in range(len(W)) if j != k), key=lambda j: dot(W[j], phi))
                signs = {k: 1, rival: -1} if dot(W[rival], phi) >= dot(W[k], phi) else {}
            for j, sign in signs.items():
                W[j] = [w + sign * eta * x for w, x in zip(W[j], phi, strict=True)]
            visited += [n] * bool(signs)
    return visited, W


@pytest.mark.parametrize("seed", range(12))
def test_small_random_runs(seed):
    chance = random.Random(seed)
    for _ in range(50):
        K, unit = chance.choice([2, 2, 3]), Fraction(1, chance.choice([1, 10, 100]))
        labels = [*range(K), *(chance.randrange(K) for _ in range(4))]
        rows = [[chance.randint(-9, 9) * unit for _ in "xy"] for _ in labels]
        eta = Fraction(chance.choice(["0.01", "0.1", "0.3", "0.25", "1", "0.7", "10"]))
        reach = chance.choice([0, 9])
        start = [[Fraction(chance.randint(-reach, reach), 10) for _ in "012"] for _ in range(K)]
        start = start[: 1 if K == 2 else K]
        model = Perceptron(
            learning_rate=float(eta), max_epochs=EPOCHS, initial_weights=np.array(start, float)
        ).fit(np.array(rows, float), labels)
        visited, W = by_hand(rows, labels, eta, start)
        assert model.history_["point"][1:].tolist() == visited
        assert np.c_[model.intercept_, model.coef_].tolist() == np.array(W, float).tolist()
        scores = [[0] * (K == 2) + [dot(w, [1, *x]) for w in W] for x in rows]
        assert model.predict(np.array(rows, float)).tolist() == [s.index(max(s)) for s in scores]


@pytest.mark.parametrize("rate", [0.1, 1 / 3, 1e-9, np.pi])
def test_and_takes_eighteen_updates_at_any_rate(rate):
    model = Perceptron(learning_rate=rate).fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    assert model.history_["step"][-1] == 18 and model.converged_
