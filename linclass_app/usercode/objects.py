"""Models that are given as objects, as in a notebook, in place of a file's text."""

import inspect
import linecache
import sysconfig
import traceback
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Any

from linclass_core import OneVsOne
from linclass_core.answers import is_built_in
from linclass_core.validation import Array, Refusal

from ..methods.catalogue import BUILT_IN
from ..methods.method import MOST_USER_METHODS, Method, UserCode
from .estimators import AsGiven, FunctionClassifier, GuardedEstimator
from .guard import Guard
from .loading import is_estimator, method_of

# Python's own code, the installed packages, and ours.
LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    *(str(Path(__file__).parents[2] / name) for name in ("linclass_app", "linclass_core")),
    "<frozen",
)


class CellGuard(Guard):
    """The user's code has no one file here, so the line to blame is the last outside a library."""

    def __init__(self) -> None:
        super().__init__("", "")

    def blame(self, trace: TracebackType | None) -> tuple[int | None, str]:
        for frame, line in reversed(list(traceback.walk_tb(trace))):
            code = frame.f_code
            if not code.co_filename.startswith(LIBRARIES):
                text = linecache.getline(code.co_filename, line).strip()[:200]
                return line, f" (in {code.co_name}, line {line}{text and ': '}{text})"
        return None, ""


def named_models(model: Any) -> dict[str, Any]:
    """One model or a mapping of them, by name. They are copies, so the caller's never change."""
    named = inspect.isclass(model) or inspect.isfunction(model)
    name = (model if named else type(model)).__name__
    models = dict(model) if isinstance(model, Mapping) else {name.strip("<>"): model}
    if not 0 < len(models) <= MOST_USER_METHODS:
        raise Refusal(f"The board takes 1 to {MOST_USER_METHODS} models.")
    for each in models.values():
        if not (is_estimator(each) or (callable(each) and not inspect.isclass(each))):
            raise Refusal(
                f"A model needs fit and predict, or must be a function fit(X, t), and {each!r:.80} "
                "is neither."
            )
    return deepcopy(models)


def code_of_objects(models: Mapping[str, Any], given: AsGiven) -> UserCode:
    code = UserCode("", "")
    methods = tuple(
        _method(name, model, number, code, given)
        for number, (name, model) in enumerate(models.items())
    )
    return replace(code, methods=methods, answer=methods[0])


def _method(name: str, model: Any, number: int, code: UserCode, given: AsGiven) -> Method:
    """Ours need no guard, and so keep all that the board can show of them."""
    method = method_of(name, model, number, CellGuard(), code, BUILT_IN, given)
    if is_built_in(model):
        return replace(method, builder=lambda values, problem: deepcopy(model))
    return method


def fitted_to(model: Any, X: Array, labels: Array, given: AsGiven) -> Any:
    """A copy of any model that ``named_models`` lets through, fitted as the board fits it."""
    y = given.labels[labels]
    if not is_estimator(model):
        classifier = FunctionClassifier(model, CellGuard())
        return (OneVsOne(classifier) if len(set(y)) > 2 else classifier).fit(X, y)
    if is_built_in(model):
        return deepcopy(model).fit(given.table(X), y)
    guard = CellGuard()
    made = guard.call(model) if inspect.isclass(model) else model
    return GuardedEstimator(made, guard, given).fit(X, labels).model
