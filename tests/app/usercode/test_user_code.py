"""A user's file: its forms, its mistakes, and what becomes of the work when it changes."""

import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

from linclass_app.analysis.experiment import design_of
from linclass_app.figures.picture import draw
from linclass_app.files.experiment import results_csv, results_of, results_script
from linclass_app.files.opening import read_start
from linclass_app.files.scenes import link, read_scene, scene_file
from linclass_app.files.script import python_script
from linclass_app.fitting.capabilities import HasSteps
from linclass_app.fitting.fits import fit_scene
from linclass_app.hosts.server.user_file import UserFile
from linclass_app.hosts.watchdog import TimeLimit
from linclass_app.lessons.lesson import sample, scene
from linclass_app.methods.catalogue import BUILT_IN, using
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import PAGES
from linclass_app.protocol.engine import Engine
from linclass_app.usercode import guard, load
from linclass_app.usercode.estimators import MOST_STEPS
from tests.browsing import NAME, Browser

POINTS = sample("overlapping", 40)
FUNCTION = """import numpy as np
def fit(X, t):
    return np.linalg.lstsq(np.c_[np.ones(len(X)), X], t)[0]
"""
CLASS = """from __future__ import annotations
import dataclasses, numpy as np
@dataclasses.dataclass
class Perceptron:
    scale: float = 2
    def fit(self, X, y):
        self.w = np.linalg.lstsq(np.c_[np.ones(len(X)), X], self.scale * y - 1)[0]
    def predict(self, X):
        return (self.w[0] + X @ self.w[1:] > 0).astype(int)
if __name__ == "__main__":
    1 / 0
"""
PIPELINE = """from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
METHODS = {"p": make_pipeline(StandardScaler(), LogisticRegression(C=1e9, tol=1e-10))}
"""
CURVED = "from sklearn.neighbors import *\nMETHODS = {'<b>k': KNeighborsClassifier(1)}"


@pytest.fixture(autouse=True)
def host(monkeypatch):
    monkeypatch.setattr(guard, "_limiter", TimeLimit)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)


def fit_of(source, points=POINTS, **limit):
    code = load(source, **limit)
    assert not code.error
    with using(BUILT_IN.with_code(code)):
        return fit_scene(scene(points, code.methods[0].slug), points)[0]


def body(lines):
    return "import numpy as np, sys\ndef fit(X, t):\n" + "".join(
        f" {s}\n" for s in lines.split("\n")
    )


def slugs(tab):
    return [model.method for model in tab.scene.models]


@pytest.mark.parametrize("source", [FUNCTION, CLASS])
def test_a_straight_boundary_is_exact(source):
    oracle = LinearRegression().fit(POINTS.X, 2 * POINTS.labels - 1)
    expected, line = np.r_[oracle.intercept_, oracle.coef_], fit_of(source).line
    assert line / np.linalg.norm(line) == pytest.approx(expected / np.linalg.norm(expected))


def test_a_pipeline_has_its_posteriors():
    oracle = LogisticRegression(C=1e9, tol=1e-10).fit(POINTS.X, POINTS.labels)
    expected = oracle.predict_proba(POINTS.X)
    assert pytest.approx(expected, abs=1e-4) == fit_of(PIPELINE).posteriors(POINTS.X).T


def test_steps_are_copied_and_printing_is_kept():
    fit = fit_of(body("w = np.zeros(3)\nfor n in range(3):\n w += 1; print(n, np.log(0)); yield w"))
    assert fit.using(HasSteps).steps_.tolist() == [[1] * 3, [2] * 3, [3] * 3]
    assert fit.printed == "0 -inf\n1 -inf\n2 -inf\n"


def test_an_endless_generator_keeps_its_steps():
    fit = fit_of(body("while True: print('x'); yield [0, 1, 2]"))
    assert fit.estimator.steps_.shape == (MOST_STEPS, 3)
    assert "not ended" in fit.estimator.cut_off_ and len(fit.printed) < 9000
    stuck = fit_of(body("yield [0, 1, 2]\nwhile True: pass"), time_limit=0.1)
    assert stuck.line.tolist() == [0, 1, 2] and "stopped" in stuck.estimator.cut_off_


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("return w", "NameError: name 'w' is not defined (mine.py, line 3: return w)"),
        ("np.linalg.inv(np.zeros((2, 2)))", "LinAlgError: Singular matrix (mine.py, line 3"),
        ("return [1, 2]", "shape (2,)"),
        ("pass", "return missing"),
        ("return np.zeros(3) / 0", "NaN"),
        ("X -= 1; return [1, 2, 3]", "in place"),
        ("input()", "no keyboard"),
        ("sys.exit()", "called exit()"),
        ("return fit(X, t)", "calls itself"),
        ("while True: pass", "stopped after"),
        ("while True:\n try:\n  while True: pass\n except: pass", "stopped after"),
        (
            "while True:\n try:\n  while True:\n   try:\n    while True:\n     n = 1\n"
            "   except:\n    n = 2\n except BaseException:\n  n = 3",
            "stopped after",
        ),
    ],
)
def test_a_mistake_gets_a_sentence(lines, words):
    reason = fit_of(body(lines), time_limit=0.3).reason
    assert words in reason and "linclass" not in reason


@pytest.mark.parametrize(
    ("source", "words", "line"),
    [
        ("\ndef fit(", "SyntaxError", 2),
        ("print(1)\nimport nothing_of_this_name", "ModuleNotFoundError", 2),
        ("while True: pass", "stopped", 1),
        ("x = 1", "no classifier", None),
        ("METHODS = {'a': 1}", "fit and predict", None),
    ],
)
def test_loading_never_raises(source, words, line):
    code = load(source, time_limit=0.2)
    assert words in code.error and code.line == line and not code.methods


@pytest.mark.parametrize("strategy", ["argmax", "rest", "vote"])
@pytest.mark.parametrize(
    ("result", "words"), [("X[:, 0] * 0 - 1", "labels that fit"), ("X", "shape"), ("z", "line 3")]
)
def test_a_mistake_in_predict_is_shown_under_any_strategy(strategy, result, words):
    code = load(f"class A:\n def fit(self, X, y): pass\n def predict(self, X): return {result}")
    points = POINTS.but(labels=np.arange(40) % 3, class_names=("a", "b", "c"))
    with using(BUILT_IN.with_code(code)):
        picture = draw(scene(points, "user:A", strategy=strategy), PAGES["multiclass"].layout)
    assert words in " ".join([*picture["notes"], picture["output"]])


def test_stopped_code_rests_until_the_points_are_edited():
    code = load(body("print('ran')\nwhile len(X) % 2 == 0: pass\nreturn [0, 1, 1]"), time_limit=0.1)
    with using(BUILT_IN.with_code(code)):
        tab, work = Browser(), scene(POINTS, "user:fit")
        tab.do("open", content=scene_file(PageScene(page="playground", scene=work)).decode())
        more = POINTS.plus([[0, 0]], 0)
        assert fit_scene(work, more)[0].printed == ""
        tab.do("add", at=[[0, 0]], label=0)
        assert fit_scene(work, more)[0].printed == "ran\n"


def test_a_mistake_in_long_work_is_shown_and_not_drawn_as_no_damage():
    page = PAGES["outliers"]
    work = page.lessons[0].scene().with_methods(["user:fit"]).with_settings(fit_hidden=False)
    code = load(body(f"assert len(X) <= {len(work.points)}, 'too many'\nreturn [0, 1, 1]"))
    with using(BUILT_IN.with_code(code)):
        picture = draw(work.with_settings(damage_map=True), page.layout)
    assert "too many" in " ".join(picture["notes"])


@pytest.mark.parametrize("source", [FUNCTION, CLASS, CURVED, body("1 / 0"), "def ("])
def test_every_page_and_panel_draws(source):
    code = load(source)
    with using(BUILT_IN.with_code(code)):
        for page in PAGES.values():
            work = page.lessons[0].scene().with_methods(["user:"]).with_methods_here()
            assert page.widgets(work)
            for panel in page.layout.panels:
                picture = draw(work.with_settings(panel=panel.name), page.layout)
                assert ("Error" in picture["output"]) == ("return" not in source != CURVED)


@pytest.mark.parametrize("source", [FUNCTION, CLASS])
def test_exported_scripts_carry_the_code(source):
    def printed(script):
        return subprocess.check_output([sys.executable, "-c", script], text=True)

    code = load(source)
    with using(BUILT_IN.with_code(code)):
        work = scene(POINTS.but(labels=2 * POINTS.labels, class_names=("a", "b", "c")), "user:")
        work = work.with_methods_here()
        right = 1 - fit_scene(work, work.points)[0].errors(work.points) / len(POINTS)
        assert float(printed(python_script(work)).split()[-1]) == pytest.approx(right)
        lab = PAGES["outliers"].lessons[0].scene().with_methods([code.methods[0].slug])
        lab = lab.with_settings(running=False, stopped_after=1)
        assert design_of(lab).repeats == 1
        results = results_of(lab)
        texts = results_csv(results), printed(results_script(results))
        ours, theirs = (pd.read_csv(io.StringIO(text))[["rotation", "error"]] for text in texts)
        assert ours.to_numpy() == pytest.approx(theirs.to_numpy()) and ours.rotation.max() > 10


def test_saving_the_file_keeps_the_points_and_the_choice(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("def (")
    file = UserFile(path)

    def save(text, name="mine.py"):
        (tmp_path / "new").write_text(text)
        (tmp_path / "new").replace(tmp_path / name)
        with using(file.catalogue()):
            return tab.sync().session.update()["picture"]

    with using(file.catalogue()):
        tab = Browser(start=read_start(str(path))).do("add", at=[[0, 0]], label=0)
    points = tab.scene.points
    assert save(FUNCTION)["output"] == "" and slugs(tab) == ["user:fit"]
    assert "SyntaxError" in save("def (")["output"] and slugs(tab) == ["user:fit"]
    assert "ModuleNotFound" in save("from beside_mine import fit")["output"]
    assert save(FUNCTION, "beside_mine.py")["output"] == ""
    assert "ZeroDivision" in save(body("1 / 0"), "beside_mine.py")["output"]
    save(CLASS)
    assert slugs(tab) == ["user:Perceptron"] and tab.scene.points == points
    with using(file.catalogue()):
        assert slugs(tab.do("visit", to="outliers"))[:2] == ["user:Perceptron", "least-squares"]


def test_kept_work_opens_without_a_missing_method_and_gets_it_back():
    mine = BUILT_IN.with_code(load(FUNCTION))
    with using(mine):
        tab = Browser().do("add", at=[[0, 0]], label=0).do("method", value="user:fit")
    points = tab.scene.points
    assert slugs(tab.load()) == ["logistic"] and tab.scene.points == points
    assert "without fit" in " ".join(tab.session.update()["picture"]["notes"])
    with using(mine):
        assert slugs(tab.load()) == ["user:fit"] and not tab.scene.chosen


def test_a_scene_opens_without_any_unknown_method():
    content = json.loads(scene_file(PageScene(page="playground", scene=scene(POINTS, "fisher"))))
    content["scene"]["models"].insert(0, {"method": "knn", "options": {"k": 3}})
    work = read_scene(json.dumps(content).encode()).scene
    assert [model.method for model in work.models] == ["fisher"]
    assert "without knn" in " ".join(draw(work, PAGES["playground"].layout)["notes"])


def test_nothing_from_a_browser_runs_on_the_server(tmp_path, monkeypatch):
    from linclass_app.hosts.server import engine as server

    monkeypatch.chdir(tmp_path)
    source = "open('ran', 'w').close()"
    (tmp_path / "mine.py").write_text(FUNCTION)
    (tmp_path / "other.py").write_text(source)
    requests = (server.AskFigure, server.AskCodeVersion)
    engine = Engine(None, UserFile(tmp_path / "mine.py").catalogue, requests)
    names = [f"user:{name}" for name in (source, "other", "other.py")]
    work = PageScene(page="playground", scene=scene(POINTS, *names))
    course = f'title = "C"\n[[lessons]]\ntitle = "L"\n[lessons.code]\nstarter = "{source}"\n'
    edits = [
        {"op": "open", "content": scene_file(work).decode()},
        {"op": "link", "scene": link(work, "").partition("=")[2]},
        {"op": "method", "value": names[0]},
        {"op": "open", "content": course},
        *({"op": op, "source": source} for op in ("run", "run-code")),
    ]
    sync = {"ask": "sync", "session": NAME, "open": {"page": "playground"}}
    sync |= {"documents": {"code/playground": source}, "entries": [{"edit": e} for e in edits]}
    assert json.loads(engine.handle(json.dumps(sync)))["acknowledged"] == len(edits)
    asks = engine._messages._models
    assert "code-version" in asks
    for ask in [*asks.keys() - {"close"}, "run", "run-code"]:
        for field in ("source", "code", "content", "text", "entries"):
            value = [] if field == "entries" else source
            engine.handle(json.dumps({"ask": ask, "session": NAME, field: value}))
    assert not (tmp_path / "ran").exists()
    load(source)
    assert (tmp_path / "ran").exists()
