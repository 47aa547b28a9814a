"""Checks a lecturer's file before it is published. This runs under Pyodide, as the site will."""

import ast
from collections.abc import Iterator
from importlib import import_module

from ...fitting.features import PLAIN
from ...fitting.fits import Failure, fit_model
from ...lessons.lesson import sample
from ...methods.method import UserCode
from ...scene import Model
from .limits import GIVES

CATCH_A_MISSING_MODULE = ("ImportError", "ModuleNotFoundError")
ONLY_ELSEWHERE = ("__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING")


def imports(node: ast.AST) -> Iterator[str]:
    """The modules that the code needs, also inside its functions."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Import(names):
            yield from (each.name for each in names)
        case ast.ImportFrom(module, _, level):
            yield "." * level + (module or "")
        case ast.If(test, _, otherwise) if ast.unparse(test) in ONLY_ELSEWHERE:
            children = [*otherwise]
        case ast.Try(body, handlers):
            caught = " ".join(ast.unparse(each.type) for each in handlers if each.type)
            if any(name in caught for name in CATCH_A_MISSING_MODULE):
                children = [child for child in children if child not in body]
    for child in children:
        yield from imports(child)


def _can_import(name: str) -> bool:
    try:
        return not name.startswith(".") and bool(import_module(name))
    except ImportError:
        return False


def problem_in(code: UserCode) -> str:
    """Why the site cannot use this file, or nothing. Its methods must be in the catalogue."""
    try:
        needed = dict.fromkeys(imports(ast.parse(code.source)))
    except (SyntaxError, ValueError):
        return code.error
    if missing := [name for name in needed if not _can_import(name)]:
        return f"{code.filename} imports {', '.join(missing)}, which the site cannot give. {GIVES}"
    points = sample("separable", 30)
    fits = (fit_model(Model.of(method.slug), points, PLAIN) for method in code.methods)
    return next((each.reason for each in fits if isinstance(each, Failure)), code.error)
