"""The user's test rows stay exactly the test rows, on the board's own axes."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

from linclass_app.courses.written_scene import WrittenScene
from linclass_app.files.points_csv import points_as_csv
from linclass_app.files.scenes import link, read_scene, scene_file
from linclass_app.navigation.site_map import BUILT_IN, PAGES
from linclass_app.scene import Basis, Model, Role, Settings
from linclass_app.sidebar.parts import editing
from tests.browsing import Browser
from tests.scenes import fits_of, lesson, panel_text
from tests.tables import TEST, TRAIN, ask, put, table

COLUMNS = {"across": "age", "up": "income", "log_up": True, "label": "state"}
OPEN_PAGES = [slug for slug, page in PAGES.items() if not (page.fixed_points or page.is_tour)]
SHARING = ["decisions/costs", "basis/overfitting"]


def with_both(page="playground"):
    return put(put(Browser(page), TRAIN, **COLUMNS), TEST, test_set=True)


def renamed(tab, **names):
    points = tab.scene.points
    usual = {"class_names": points.class_names, "axis_names": points.axis_names}
    return tab.do("table", rows=[], values=[], **usual | names)


def in_the_files_units(points):
    """By the axes' records alone."""
    sources = zip(points.axis_sources, points.X.T, strict=True)
    return np.transpose([[source.value_at(x) for x in column] for source, column in sources])


def a_random_step(tab, random):
    scene = tab.scene
    row, test_row = (
        int(random.choice(np.flatnonzero(rows)))
        for rows in (~scene.points.is_test, scene.points.is_test)
    )
    place = list(scene.view.at(*random.rand(2)))
    lessons = [key for key, each in BUILT_IN.items() if each.page in OPEN_PAGES]
    shared = link(tab.workspace.now, "").partition("=")[2]
    steps = [
        lambda: tab.do("add", at=[place], label=random.randint(2)),
        lambda: tab.do("move", rows=[row], to=[place]),
        lambda: tab.do("erase", rows=[row]),
        lambda: tab.do("mark", rows=[row], role=Role.OUTLIER),
        lambda: tab.do("mark", rows=[test_row], role=Role.OUTLIER),
        lambda: tab.do("set", name="held_out_percent", value=5 * random.randint(16)),
        lambda: tab.do("standardise"),
        lambda: renamed(tab, axis_names=("u", "v")),
        lambda: tab.do("positive", value=random.randint(2)),
        lambda: tab.do("knob"),
        lambda: tab.do("knob", name="count", value=3, seed=random.randint(9)),
        lambda: tab.do("visit", to=str(random.choice(OPEN_PAGES))),
        lambda: tab.do("jump", to=str(random.choice(lessons))),
        lambda: tab.do("jump", to=str(random.choice(SHARING))),
        lambda: tab.do("send-home"),
        lambda: tab.load(),
        lambda: Browser().load("playground", scene=shared),
        lambda: Browser().do("open", content=scene_file(tab.workspace.now).decode()),
    ]
    tab = steps[random.randint(len(steps))]()
    return tab if tab.workspace.now.own else tab.do("use-mine")


@pytest.mark.parametrize("seed", range(12))
def test_no_test_row_ever_trains_and_the_errors_are_scikit_learns(seed):
    random, tab = np.random.RandomState(seed), with_both()
    expected = TEST[["age", "income"]].to_numpy()
    for _ in range(30):
        tab = a_random_step(tab, random)
        points = tab.scene.points
        test, training = points.only(points.is_test), tab.scene.training_points
        assert_allclose(in_the_files_units(test), expected)
        assert not np.isin(training.X @ [1, 1j], test.X @ [1, 1j]).any()
        assert points.without_additions.held_out == test
        usual = {"models": (Model.of("logistic"),), "basis": Basis()}
        settings = Settings(outliers=tab.scene.settings.outliers)
        (fit,) = fits_of(tab.scene.but(settings=settings, **usual))
        oracle = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
        wrong = oracle.fit(training.X, training.labels).predict(test.X) != (TEST.state == "well")
        assert fit.errors(test) == wrong.sum()


@pytest.mark.parametrize("key", SHARING)
def test_a_lessons_share_gives_way_to_a_test_set_and_comes_back_with_other_data(key):
    tab = put(Browser().do("jump", to=key), TRAIN, **COLUMNS)
    assert tab.scene.points.is_picked.sum() > 20
    assert len(put(tab, TEST, test_set=True).scene.points.held_out) == 25
    assert "of 25 (" in panel_text("playground", tab.scene, panel="fit")
    assert put(tab, TRAIN).scene.points.is_picked.sum() > 20


def test_the_slider_gives_way_to_a_button_that_merges():
    def control(tab):
        return next(w for w in editing(tab.state["controls"]) if w["id"] == "held_out_percent")

    tab = with_both()
    assert control(tab)["kind"] == "button"
    tab.do(**control(tab)["edit"])
    assert len(tab.scene.training_points) == 85 and control(tab)["value"] == 0
    assert tab.do("undo").scene.points.is_test.sum() == 25


def test_a_row_held_out_by_hand_keeps_the_picked_ones_held_out():
    tab = put(Browser(), TRAIN).do("set", name="held_out_percent", value=30)
    tab.do("mark", rows=[int(tab.scene.training_rows[0])], role=Role.HELD_OUT)
    assert tab.do("visit", to="fisher").scene.points.is_test.sum() == 19


AWKWARD_TEST_FILES = {
    "in another order": TEST[TEST.columns[::-1]],
    "with no header": TEST.to_csv(index=False, header=False),
    "with full stops": TEST.assign(state=TEST.state + "."),
    "in capitals": TEST.rename(columns=str.upper),
}


@pytest.mark.parametrize("name", AWKWARD_TEST_FILES)
@pytest.mark.parametrize("asked", [{}, {"label": "state"}, {"across": "pulse", "log_up": False}])
def test_a_test_file_gets_the_boards_columns_and_steps(name, asked):
    tab = put(Browser(), TRAIN, **COLUMNS).do("standardise").do("standardise")
    tab = renamed(tab, axis_names=("pulse", "pay"), class_names=("well", "other")).load()
    test = put(tab, AWKWARD_TEST_FILES[name], test_set=True, **asked).scene.points.held_out
    train, own = (np.c_[each.age, np.log10(each.income)] for each in (TRAIN, TEST))
    assert_allclose(test.X, (own - train.mean(axis=0)) / train.std(axis=0))
    assert test.labels.tolist() == list(TEST.state == "well")


def test_the_dialog_shows_the_boards_columns_and_steps():
    offer = ask(TEST, put(Browser(), TRAIN, **COLUMNS).do("standardise"))
    assert offer["choices"].items() >= COLUMNS.items()
    assert "“age, standardised” and “log₁₀ income, standardised”" in offer["asTestSet"]


def test_a_projection_outlasts_a_file():
    everything = ["pulse", "age", "income"]
    tab = put(Browser(), TRAIN, projected=everything, label="state").do("standardise")
    tab = Browser().do("open", content=scene_file(tab.workspace.now).decode())
    points = put(tab, TRAIN[9:14], test_set=True).scene.points
    assert_allclose(points.X[60:], points.X[9:14])


def test_points_that_were_saved_as_csv_take_no_step_twice():
    tab = put(Browser(), TRAIN, **COLUMNS).do("standardise")
    saved = points_as_csv(tab.scene.points)
    points = put(tab, saved, test_set=True).scene.points
    assert_allclose(points.X[60:], points.X[:60])


def test_a_column_that_is_lacking_must_be_chosen():
    tab, test = put(Browser(), TRAIN, **COLUMNS), TEST.rename(columns={"income": "pay"})
    offer = ask(test, tab, test_set=True, label="state")
    assert "column “income”" in offer["reason"] and offer["choices"]["up"] is None
    assert_allclose(put(tab, test, test_set=True, up="pay").scene.points.y[60:], np.log10(test.pay))


def test_doubtful_test_files_get_a_word():
    tab = with_both()
    assert "in the test set already" in ask(TEST, tab, test_set=True)["reason"]
    assert "60 equal a point that is on the board" in ask(TRAIN, tab, test_set=True)["notice"]
    assert "units" in ask(TEST.assign(age=12 * TEST.age), tab, test_set=True)["notice"]
    stopped = table(9, 2).assign(state=lambda frame: frame.state + ".")
    assert "full stop" in ask(stopped, tab, test_set=True)["notice"]
    both = ask(pd.concat([TRAIN, stopped]), label="state")
    assert "full stop" in both["notice"] and len(both["classes"]) == 2


def as_version_3(tab):
    content = json.loads(scene_file(tab.workspace.now)) | {"version": 3}
    for name in ("origins", "file_rows", "axis_sources", "class_source", "has_one_feature"):
        content["scene"]["points"].pop(name, None)
    return content


def test_an_older_scene_or_course_tells_a_share_from_a_test_set():
    for tab in (Browser().do("jump", to="decisions/costs"), with_both()):
        tab.do("set", name="held_out_percent", value=30)
        old, points = as_version_3(tab), tab.scene.points
        written = WrittenScene.model_validate(old["scene"]).over(lesson("playground", "drag")[0])
        for opened in (read_scene(json.dumps(old).encode()).scene, written):
            assert np.array_equal(opened.points.is_test, points.is_test)
            assert np.array_equal(opened.points.is_picked, points.is_picked)


def test_an_older_scene_takes_a_test_file_only_if_its_steps_are_known():
    tab = put(Browser(), TRAIN, **COLUMNS)
    old = put(Browser().do("open", content=json.dumps(as_version_3(tab))), TEST, test_set=True)
    assert np.array_equal(old.scene.points.X, with_both().scene.points.X)
    old = Browser().do("open", content=json.dumps(as_version_3(tab.do("standardise"))))
    assert "Import the training file again" in ask(TEST, old, test_set=True)["reason"]
