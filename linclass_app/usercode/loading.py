"""From the text of a user's file to its methods."""

import ast
import inspect
import sys
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from linclass_core import OneVsOne

from ..methods.catalogue import BUILT_IN
from ..methods.export import Code, users_code
from ..methods.method import (
    MOST_USER_METHODS,
    SPARE_COLOURS,
    SPARE_DASHES,
    USER_PREFIX,
    Catalogue,
    Method,
    UserCode,
    Values,
)
from ..methods.problem import Problem
from .estimators import AsGiven, FunctionClassifier, GuardedEstimator
from .guard import TIME_LIMIT, CodeError, Guard, Stopped, refuse_input
from .printing import captured_print, capturing

# Not the file's own name, which could hide an installed module.
MODULE = "your_code"
MOST_NAME_LENGTH = 60
NEEDED = {"fit": "fit(X, y)", "predict": "predict(X)"}
PICKLERS = ("cloudpickle", "joblib.externals.cloudpickle")


def load(
    source: str,
    filename: str = "mine.py",
    time_limit: float = TIME_LIMIT,
    *,
    folder: Path | None = None,
    is_the_lecturers: bool = False,
    lesson: str | None = None,
    beside: Catalogue = BUILT_IN,
) -> UserCode:
    """Runs the code. It never raises: what goes wrong is the result's ``error``.

    ``time_limit`` is in seconds, for this run and for each later call of a method. ``folder`` is
    where the file lies. Its methods get slugs and names that those ``beside`` them do not have.
    """
    code = UserCode(source, filename, is_the_lecturers=is_the_lecturers, lesson=lesson)
    path = str(folder / filename) if folder else filename
    with capturing() as output:
        try:
            code = Guard(source, filename, time_limit).call(_run, code, path, time_limit, beside)
        except CodeError as error:
            code = replace(code, error=str(error), line=error.line)
    return replace(code, printed=output.text)


def _run(code: UserCode, path: str, time_limit: float, beside: Catalogue) -> UserCode:
    source, filename = code.source, code.filename
    module = sys.modules[MODULE] = ModuleType(MODULE)  # where dataclasses and pickle look for it
    names = vars(module)
    names.update(__file__=path, print=captured_print, input=refuse_input, __stopped__=Stopped)
    exec(compile(_stoppable(source, filename), filename, "exec", dont_inherit=True), names)
    # A worker of joblib's pool cannot import this module, so its classes must be sent whole.
    for pickler in filter(None, map(sys.modules.get, PICKLERS)):
        pickler.register_pickle_by_value(module)
    found = _classifiers(names, filename)
    methods = {
        name: method_of(name, model, number, Guard(source, filename, time_limit), code, beside)
        for number, (name, model) in enumerate(found.items())
    }
    beside.plus(*methods.values())  # which refuses two of one name
    answer = "fit" if "fit" in methods and "METHODS" not in names else next(iter(methods))
    return replace(code, methods=tuple(methods.values()), answer=methods[answer])


def _stoppable(source: str, filename: str) -> ast.Module:
    """The code, with each ``try`` letting Stopped pass, which a bare ``except:`` would swallow."""
    tree = ast.parse(source, filename)
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            passing = ast.ExceptHandler(ast.Name("__stopped__", ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, passing)
    return ast.fix_missing_locations(tree)


def _classifiers(names: dict[str, Any], filename: str) -> Mapping[str, Any]:
    """METHODS, or else the classes that the file defines and its function ``fit``."""
    own = [v for v in names.values() if isinstance(v, type) and v.__module__ == MODULE]
    if "METHODS" in names:
        found = names["METHODS"]
        if not isinstance(found, Mapping) or not found:
            raise CodeError('METHODS must map names to estimators, as in {"Mine": Mine()}.')
    else:
        classes = {kind.__name__: kind for kind in own if is_estimator(kind)}
        functions = {"fit": names["fit"]} if callable(names.get("fit")) else {}
        # A base class or a helper that needs more arguments need not spoil the others.
        found = {name: each for name, each in classes.items() if _takes(each, 0)}
        found |= {name: each for name, each in functions.items() if _takes(each, 2)}
        found = found or classes or functions
    if not found:
        raise CodeError(_what_is_lacking(own, filename))
    if len(found) > MOST_USER_METHODS:
        raise CodeError(f"{filename} has more than {MOST_USER_METHODS} classifiers.")
    return found


def _what_is_lacking(classes: list[type], filename: str) -> str:
    """Why a file has no classifier, with the names of a class that may be meant as one."""
    for kind in sorted(classes, key=lambda kind: -len(NEEDED.keys() & dir(kind))):
        if has := [name for name in vars(kind) if name[0] != "_" and callable(getattr(kind, name))]:
            lacks = [call for name, call in NEEDED.items() if name not in dir(kind)]
            return (
                f"The class {kind.__name__} needs {' and '.join(lacks)}. It has "
                f"{', '.join(has[:6])}: rename the one that does that job."
            )
    return (
        f"{filename} has no classifier. Write a function fit(X, t), a class with fit and "
        "predict, or a dict METHODS of names and estimators."
    )


def is_estimator(model: Any) -> bool:
    return all(callable(getattr(model, name, None)) for name in NEEDED)


def _takes(function: Any, count: int) -> bool:
    """Whether it can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    return not inspect.isabstract(function)


def _estimator(
    name: str, model: Any, guard: Guard, given: AsGiven | None
) -> FunctionClassifier | GuardedEstimator:
    if is_estimator(model):
        if isinstance(model, type) and not _takes(model, 0):
            raise CodeError(
                f"{name} cannot be made without arguments. Give them defaults, or write "
                f'METHODS = {{"{name}": {model.__name__}(...)}}.'
            )
        return GuardedEstimator(model() if isinstance(model, type) else model, guard, given)
    if isinstance(model, type) or not callable(model):
        raise CodeError(
            f"METHODS[{name!r}] needs fit and predict, or must be a function of X and t."
        )
    if not _takes(model, 2):
        raise CodeError(f"{name} must take two arguments, X and t. Give any others defaults.")
    return FunctionClassifier(model, guard)


def method_of(
    name: Any,
    model: Any,
    number: int,
    guard: Guard,
    owner: UserCode,
    beside: Catalogue,
    given: AsGiven | None = None,
) -> Method:
    if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= MOST_NAME_LENGTH):
        raise CodeError(
            f"A method's name must be text of 1 to {MOST_NAME_LENGTH} characters, not {name!r:.80}."
        )
    estimator = _estimator(name, model, guard, given)
    is_function = isinstance(estimator, FunctionClassifier)

    def build(values: Values, problem: Problem) -> Any:
        if isinstance(estimator, GuardedEstimator):
            return deepcopy(estimator)
        fresh = FunctionClassifier(model, guard)
        return OneVsOne(fresh) if len(problem.class_sizes) > 2 else fresh

    def export(built: Any) -> Code:
        code = users_code(guard.source, guard.filename, name)
        return code.inside(OneVsOne) if isinstance(built, OneVsOne) else code

    apart = f"{name} (lecturer's)" if owner.is_the_lecturers else f"{name} (yours)"
    number += len(beside.where(lambda method: method.is_users))
    return Method(
        USER_PREFIX + (apart if USER_PREFIX + name in beside else name),
        apart if beside.where(lambda method: method.name == name) else name,
        builder=build,
        export=export,
        colour=SPARE_COLOURS[number % len(SPARE_COLOURS)],
        dash=SPARE_DASHES[number % len(SPARE_DASHES)],
        formula="The lecturer's code." if owner.is_the_lecturers else "Your own code.",
        multiclass_remark="The function takes two classes, so its last row is a vote of duels."
        if is_function
        else "",
        follows_order=lambda values: True,
        resume=guard.resume,
    )
