"""Holds the user's code against a code exercise, on each of the exercise's sets of points."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..analysis import descent_check, fisher_check, perceptron_check
from ..analysis.code_scenes import REFERENCES, SCENES
from ..analysis.comparison import compare, output_of
from ..analysis.verdict import Output, Slips
from ..fitting.features import PLAIN
from ..fitting.fit import Fit
from ..fitting.fits import fit_model
from ..methods.catalogue import BUILT_IN, using
from ..methods.method import Method, UserCode
from ..scene import Model

SLIPS: dict[str, Slips] = {
    "perceptron": perceptron_check.SLIPS,
    "gradient-descent": descent_check.SLIPS,
    "fisher": fisher_check.SLIPS,
}
HOLDS = {"agrees": True, "open": None, "differs": False}


class Outcome(NamedTuple):
    """The verdict on one set of points. ``holds`` is None if the numbers cannot tell."""

    scene: str
    holds: bool | None
    words: str


def code_outcomes(check: str | None, code: UserCode) -> tuple[Outcome, ...]:
    """One for each set of points, or none if there is no check or the code has no method."""
    return _outcomes(check, code.answer) if check and code.answer else ()


@lru_cache(maxsize=8)
def _outcomes(check: str, method: Method) -> tuple[Outcome, ...]:
    outcomes, outputs = [], []
    with using(BUILT_IN.plus(method)):
        for name, points in SCENES[check]:
            mine = fit_model(Model.of(method.slug), points, PLAIN)
            reference = fit_model(Model.of(REFERENCES[check]), points, PLAIN)
            assert isinstance(reference, Fit)
            if isinstance(mine, Fit):
                verdict = compare(mine, reference)
                outcomes.append(Outcome(name, HOLDS[verdict.state], verdict.words))
                outputs.append(output_of(mine, reference))
            else:
                outcomes.append(Outcome(name, False, mine.reason))
                outputs.append(None)
    hint = "" if all(each.holds for each in outcomes) else _hint(SLIPS[check], outputs)
    return tuple(
        each._replace(holds=False, words=f"{each.words} {hint}")
        if hint and not each.holds
        else each
        for each in outcomes
    )


def _hint(slips: Slips, outputs: list[Output | None]) -> str:
    """Names a slip only if it gives the user's numbers on every set, and no other slip does."""
    with np.errstate(all="ignore"):
        found = [
            words
            for words, gives in slips.items()
            if all(output is not None and gives(output) for output in outputs)
        ]
    return f"On every set, your numbers are what you get if {found[0]}." if len(found) == 1 else ""
