"""An exported script runs and repeats the fit."""

import contextlib
import io
import os
import runpy
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from linclass_app.analysis.multiclass import STRATEGY_NAMES, MulticlassRule
from linclass_app.analysis.projection import Projection
from linclass_app.files.script import python_script
from linclass_app.lessons.lesson import sample, scene
from linclass_app.methods.catalogue import BUILT_IN
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import PAGES
from linclass_app.scene import Basis, Model, Points, Scene
from linclass_app.scene.holding_out import with_share_held_out
from tests.samples import blobs
from tests.scenes import AWKWARD_NAMES, fits_of


def script():
    method = next(key for key, each in BUILT_IN.items() if "Σ" in each.name)
    return python_script(Scene(points=Points.of(*blobs(0)), models=(Model.of(method),)))


def test_the_script_prints_to_a_file_in_windows_encoding(tmp_path):
    (tmp_path / "fit.py").write_text(script(), encoding="utf-8")
    environment = os.environ | {
        "PYTHONIOENCODING": "cp1252",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    printed = subprocess.check_output([sys.executable, tmp_path / "fit.py"], env=environment)
    assert "training accuracy" in printed.decode("cp1252")


def test_the_script_prints_in_a_notebook():
    with contextlib.redirect_stdout(io.StringIO()) as cell:
        exec(script(), {})
    assert "Σ" in cell.getvalue()


STEPS = [(page, step.slug) for page, topic in PAGES.items() for step in topic.lessons]


def run_script(example, tmp_path):
    (tmp_path / "fit.py").write_text(python_script(example), encoding="utf-8")
    return runpy.run_path(tmp_path / "fit.py")


@pytest.mark.parametrize("method", sorted(set(BUILT_IN) - {"by-hand"}))
@pytest.mark.parametrize(
    ("kind", "K", "strategy"),
    [
        ("none", 2, "argmax"),
        ("terms", 3, "vote"),
        ("polynomial", 3, "argmax"),
        ("gaussian", 2, "rest"),
    ],
)
def test_the_script_repeats_the_fit(method, kind, K, strategy, tmp_path):
    points = with_share_held_out(sample("blobs", 40, blobs=K, noise=3), 0.2)
    points = points.but(x=abs(points.x) / 3, y=abs(points.y), class_names=AWKWARD_NAMES)
    example = scene(points, method, basis=Basis(kind=kind), strategy=strategy).with_centres(3)
    example = example.with_options("exponential-family", family="exponential", set_prior=True)
    made, (fit,) = run_script(example, tmp_path), fits_of(example)
    (model,) = made["models"].values()
    assert made["class_names"] == list(AWKWARD_NAMES) and len(made["y_held_out"]) > 5
    Phi, model = made["features"](points.X), getattr(model, "committee", model)
    assert_array_equal(model.decision_function(Phi), fit.estimator.decision_function(Phi))
    assert_array_equal(getattr(model, "coef_", 0), getattr(fit.estimator, "coef_", 0))


ADJUSTED = [
    ("logistic", "probability", {"threshold": 0.9, "sharpness": 4}),
    ("logistic", "softmax", {"sharpness": 0.1}),
    *(("multiclass", "duels", {"strategy": name}) for name in STRATEGY_NAMES),
]


@pytest.mark.parametrize(("page", "step", "settings"), [*((*s, {}) for s in STEPS), *ADJUSTED])
def test_each_pages_script_predicts_as_its_board(page, step, settings, tmp_path):
    example = PageScene.of_lesson(page, step).scene.with_settings(**settings)
    made, low, high = run_script(example, tmp_path), *np.transpose([example.view.x, example.view.y])
    places = np.random.RandomState(0).uniform(low, high, (500, 2))
    if any(model.method == "exponential-family" for model in example.models):
        places = abs(places.round())  # it refuses what is outside its support
    places = np.r_[example.points.X, places]
    shown = {
        f.method.name: MulticlassRule(f, f.strategy).decisions(places) for f in fits_of(example)
    }
    if example.settings.fisher.angle is not None:
        rule = Projection(fits_of(example)[0], example.settings.fisher.angle).rule
        shown["Your direction"] = rule.predict(places)
    assert made["models"].keys() == shown.keys()
    for name, model in made["models"].items():
        assert_array_equal(model.predict(made["features"](places)), shown[name].clip(-1))


def test_the_script_runs_when_nothing_is_fitted(tmp_path):
    example = scene(sample("xor", 10), "exponential-family")
    assert run_script(example, tmp_path)["models"] == {}
