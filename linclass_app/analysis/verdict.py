"""What a check of the user's code is given, and what it finds."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

import numpy as np

from linclass_core.validation import Array

ZERO = np.zeros(3)
BIAS_LAST = "the weights are in the order [w₁, w₂, w₀], where the bias must come first"
NO_BIAS = "w₀ is never updated"


class Output(NamedTuple):
    """What the user's code gave for the rows φ = (1, x₁, x₂), whose targets t are ±1."""

    Phi: Array
    t: Array
    w: Array
    # A row for each yield. Code that only returns has the one row w.
    steps: Array
    # If so, w only stands for the line that the code predicts, and its length means nothing.
    is_line_only: bool = False


class Difference(NamedTuple):
    """The first step that departs from the rule. ``step`` counts the user's yields from 1."""

    step: int
    before: Array
    yours: Array
    expected: Array
    # The row of the point that causes the expected update, if a single one does.
    point: int | None = None

    @property
    def words(self) -> str:
        return (
            f"Step {self.step:,} is the first that differs. It adds {written(self.yours)} to w, "
            f"where the rule's next step adds {written(self.expected)}."
        )


class Verdict(NamedTuple):
    """How the code compares on one set of points. It is "open" if the numbers cannot tell."""

    state: Literal["agrees", "open", "differs"]
    words: str
    difference: Difference | None = None


# The usual slips, each in words, with a test of whether it gives the user's numbers.
Slips = Mapping[str, Callable[[Output], bool]]


def multiple(a: Array, b: Array, tolerance: float = 1e-6) -> float:
    """The k > 0 for which a = k b, to a relative tolerance, or 0 if there is none."""
    if not (a.any() and b.any()):
        return 0.0
    size_a, size_b = abs(a).max(), abs(b).max()
    a, b = a / size_a, b / size_b
    k = a @ b / (b @ b)
    return float(k * size_a / size_b) if k > 0 and abs(a - k * b).max() <= tolerance else 0.0


def directions(rows: Array) -> Array:
    """Each row divided by its length. A row of zeros stays as it is."""
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-300)


def written(values: Array) -> str:
    """A vector in plain text, which no line break parts."""
    numbers = ",\N{NO-BREAK SPACE}".join(f"{value + 0.0:.4g}" for value in values)
    return f"({numbers})".replace("-", "−")
