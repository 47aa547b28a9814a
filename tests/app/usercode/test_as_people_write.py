"""Code as people write it gets a method, or a sentence that leads to the cure."""

import pytest

from linclass_app.figures.picture import Effort, draw
from linclass_app.files.opening import read_start
from linclass_app.fitting.features import PLAIN
from linclass_app.fitting.fit import Fit
from linclass_app.fitting.fits import fit_model
from linclass_app.lessons.lesson import sample
from linclass_app.methods.catalogue import BUILT_IN, using
from linclass_app.navigation.site_map import PAGES
from linclass_app.scene import Model
from linclass_app.usercode import load

CLASS = """
import numpy as np
class Mine:
    def fit(self, X, y): self.middle = X[:, 0].mean()
    def predict(self, X): return np.where(X[:, 0] > self.middle, 1, 0)
"""
NEIGHBOURS = """
from sklearn.neighbors import KNeighborsClassifier
METHODS = {"Neighbours": KNeighborsClassifier(5)}
"""


def fitted(code):
    with using(BUILT_IN.with_code(code)):
        return fit_model(Model.of(code.answer.slug), sample("separable", 30), PLAIN)


def test_a_function_beside_a_class_joins_the_menu_and_is_the_answer():
    code = load(f"{CLASS}def fit(X, t): return [0, 1, 0]")
    assert [each.name for each in code.methods] == ["Mine", "fit"] and code.answer.name == "fit"
    assert load(f"{CLASS}def fit(X, t, rate): pass").answer.name == "Mine"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (CLASS.replace("def fit", "def train"), "Mine needs fit(X, y). It has train, predict"),
        (CLASS.replace("def predict", "def classify"), "Mine needs predict(X)"),
        (CLASS.replace("1, 0)", "1, -1)"), "labels 0 and 1"),
        ("import not_installed.part", "Install its package with pip"),
    ],
)
def test_the_sentence_leads_to_the_cure(source, words):
    code = load(source)
    assert words in (code.error or fitted(code).reason)


def test_a_notebook_is_not_taken_for_a_table(tmp_path):
    (path := tmp_path / "work.ipynb").write_text('{"cells": []}')
    with pytest.raises(ValueError, match=r"notebook.*\.py"):
        read_start(str(path))


def test_a_file_finds_what_lies_beside_it(tmp_path):
    (tmp_path / "data.txt").write_text("beside")
    source = f"print(open(__file__.replace('mine.py', 'data.txt')).read()){CLASS}"
    assert load(source, folder=tmp_path).printed == "beside\n"


def test_a_users_class_crosses_a_pool_of_processes():
    source = f"""from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import BaggingClassifier
{CLASS.replace("Mine:", "Mine(ClassifierMixin, BaseEstimator):")}
METHODS = {{"Bag": BaggingClassifier(Mine(), 2, n_jobs=2)}}"""
    assert isinstance(fitted(load(source, time_limit=60)), Fit)


def test_an_experiment_advances_in_no_time_and_gives_a_curve_no_rotation():
    page = PAGES["outliers"]
    with using(BUILT_IN.with_code(load(NEIGHBOURS))):
        scene = page.lessons[0].scene().with_methods(["user:Neighbours", "least-squares"])
        scene = scene.with_settings(panel="experiment", repeats=1, running=True)
        first, second = (draw(scene, page.layout, effort=Effort(1e-9)) for _ in range(2))
        assert 0 < first["progress"] < second["progress"]
        _, rotation, errors, words = draw(scene, page.layout, effort=Effort(60))["blocks"]
        assert "Neighbours" not in str(rotation) and "Neighbours" in str(errors)
        effect = draw(scene.with_settings(panel="effect"), page.layout)["blocks"][0]
        assert all("Neighbours has no straight boundary" in b["html"] for b in (words, effect))
