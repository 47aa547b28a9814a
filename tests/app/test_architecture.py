"""Who may import what, and what has been promised."""

import ast
import re
import sys
import tomllib
from pathlib import Path

import pytest

import linclass_core

ROOT = Path(__file__).parents[2]


def imported(path, only_at_top=False):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for node in tree.body if only_at_top else ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


@pytest.mark.parametrize(
    "path", sorted((ROOT / "linclass_core").glob("*.py")), ids=lambda p: p.name
)
def test_the_core_needs_only_numpy(path):
    assert set(imported(path, only_at_top=True)) <= {"numpy", *sys.stdlib_module_names}


def test_only_the_outer_layer_imports_streamlit():
    package = ROOT / "linclass_app"
    users = {
        p.relative_to(package).parts[0] for p in package.rglob("*.py") if "streamlit" in imported(p)
    }
    assert users == {"ui", "board", "command.py"}


def test_every_import_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"\w+", line)[0] for line in project["dependencies"]}
    used = {name for path in (ROOT / "linclass_app").rglob("*.py") for name in imported(path)}
    assert used - sys.stdlib_module_names - declared == {"linclass_core"}


def test_released_names_are_still_offered():
    released = """ExponentialFamilyClassifier FisherDiscriminant GaussianBasis GaussianClassifier
        LeastSquares LinearSVM LogisticRegression NearestMean OneVsOne OneVsRest Perceptron
        PolynomialBasis"""
    assert set(released.split()) <= set(linclass_core.__all__)
