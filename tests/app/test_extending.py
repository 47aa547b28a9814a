"""A method and a panel that are added from outside the package work wherever ours do."""

import json
import runpy
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from linclass_app.analysis.multiclass import MulticlassRule
from linclass_app.figures.picture import Effort, draw, encode
from linclass_app.files.experiment import results_csv, results_of, results_script
from linclass_app.files.scenes import link, read_link, read_scene, scene_file
from linclass_app.files.script import python_script
from linclass_app.fitting.fits import fit_scene
from linclass_app.lessons.lesson import sample, scene
from linclass_app.methods.catalogue import BUILT_IN, using
from linclass_app.methods.method import Method
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import PAGES
from linclass_app.protocol.engine import Engine
from linclass_app.scene import Basis, Model
from tests.neighbours import KNN, TALLY, Neighbours

THEIRS = Method("theirs", "Their logistic", LogisticRegression)
CATALOGUE = BUILT_IN.plus(replace(KNN, for_digits={}), THEIRS)
PLACES = np.random.RandomState(0).uniform(-5, 5, (300, 2))
NAME = "a session of a test"


@pytest.fixture
def extended():
    with using(CATALOGUE):
        yield


def fit_of(example):
    return fit_scene(example, example.training_points)[0]


def ask(engine, **message):
    return json.loads(engine.handle(json.dumps({"session": NAME} | message)))


def visit(engine, page, *edits):
    return ask(engine, ask="sync", open={"page": page}, entries=[{"edit": each} for each in edits])


def run(script, tmp_path):
    (tmp_path / "script.py").write_text(script, encoding="utf-8")
    return runpy.run_path(tmp_path / "script.py")


@pytest.mark.parametrize("page", PAGES)
def test_every_panel_shows_it_or_says_why_not(page, extended):
    layout, example = PAGES[page].layout, PAGES[page].lessons[0].scene().with_methods(["knn"])
    assert fit_of(example).method.name == KNN.name
    assert PAGES[page].widgets(example)
    for panel in layout.panels:
        picture = draw(example.with_settings(panel=panel.name), layout, effort=Effort(0.3))
        assert picture["blocks"] and "− ½ ln |Σ" not in encode(picture).decode()


@pytest.mark.parametrize("K", [2, 3])
def test_the_board_predicts_as_scikit_learn(K, extended):
    points = sample("blobs", 60, blobs=K, noise=2)
    fit = fit_of(scene(points, Model.of("knn", k=5)))
    oracle = KNeighborsClassifier(5).fit(points.X, points.labels)
    assert_array_equal(fit.predict(PLACES), oracle.predict(PLACES))
    assert fit.weights is None and not fit.is_probabilistic


def test_an_engine_offers_only_its_own_catalogue():
    engine, lead = Engine(None, CATALOGUE), {"op": "method", "value": "knn"}
    assert KNN.name in visit(engine, "playground", lead)["picture"]["summary"]
    assert KNN.name in str(engine.sidebar(engine.session(NAME)))
    assert KNN.name in str(visit(engine, "summary")["picture"]["blocks"])
    assert KNN.name not in str(visit(Engine(), "playground", lead))


def test_a_method_that_is_declared_again_is_fitted_again():
    class Contrary(Neighbours):
        def predict(self, X):
            return 1 - super().predict(X)

    methods, lead = [KNN], {"op": "method", "value": "knn"}
    engine = Engine(None, lambda: BUILT_IN.plus(*methods))
    before = visit(engine, "playground", lead)["picture"]["summary"]
    methods[0] = replace(KNN, factory=Contrary)
    assert ask(engine, ask="sync", first=2)["picture"]["summary"] != before


def test_a_fault_in_its_code_is_a_reason():
    with using(BUILT_IN.plus(Method("bad", "Bad", lambda: Neighbours("three")))):
        assert "Bad cannot run" in fit_of(scene(sample("xor", 20), "bad")).reason


def test_a_slug_is_taken_once():
    with pytest.raises(ValueError, match="no other has"):
        CATALOGUE.plus(KNN)


def test_it_travels_in_files_and_links():
    with using(CATALOGUE):
        example = scene(sample("xor", 20), Model.of("knn", k=7), *BUILT_IN)
        saved = PageScene.of_lesson("playground", "").but(scene=example)
        file, address = scene_file(saved), link(saved, "")
        assert read_scene(file) == read_link(address.partition("=")[2]) == saved
        file = scene_file(saved.but(scene=example.with_methods(["knn"])))
    without = read_scene(file).scene
    assert (without.models, without.chosen) == ((Model.of("logistic"),), ("knn",))


@pytest.mark.parametrize("method", ["knn", "theirs"])
@pytest.mark.parametrize(
    ("K", "kind", "settings"),
    [
        (2, "none", {"threshold": 0.8, "sharpness": 2}),
        (3, "polynomial", {}),
        (3, "none", {"strategy": "rest"}),
        (3, "none", {"strategy": "vote"}),
    ],
)
def test_its_script_predicts_as_the_board(method, K, kind, settings, extended, tmp_path):
    example = scene(
        sample("blobs", 60, blobs=K, noise=2), method, basis=Basis(kind=kind), **settings
    )
    fit, made = fit_of(example), run(python_script(example), tmp_path)
    shown = MulticlassRule(fit, fit.strategy).decisions(PLACES).clip(-1)
    assert_array_equal(made["models"][fit.method.name].predict(made["features"](PLACES)), shown)


def test_its_experiment_has_a_script(extended, tmp_path):
    example = PAGES["outliers"].lessons[0].scene().with_methods(["knn"])
    results = results_of(example.with_settings(running=True, repeats=5))
    made = run(results_script(results), tmp_path)
    assert (
        made["results"].to_csv(index=False).count(KNN.name)
        == results_csv(results).count(KNN.name)
        > 0
    )


def test_a_panel_with_a_switch_is_one_line(extended):
    layout = PAGES["playground"].layout
    layout = layout._replace(panels=(*layout.panels, TALLY))
    example = scene(sample("xor", 20), Model.of("knn", k=1), panel="tally")
    assert "20 right" in str(draw(example, layout)["blocks"])
    saved = PageScene.of_lesson("playground", "").but(
        scene=example.with_settings(**{"tally.kind": "wrong"})
    )
    assert "0 wrong" in str(draw(read_scene(scene_file(saved)).scene, layout)["blocks"])
