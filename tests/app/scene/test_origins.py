"""Where each point comes from, and what the Outliers lab may therefore do with it."""

import json

import numpy as np
import pytest

from linclass_app.courses.written_scene import WrittenScene
from linclass_app.datasets.lab import own_points
from linclass_app.files.scenes import SceneError, read_scene, scene_file
from linclass_app.lessons.lesson import sample, scene
from linclass_app.navigation.page_scene import PageScene
from linclass_app.scene import Origin, Role
from linclass_app.scene.choices import Standardise
from linclass_app.scene.edits import AddOutliers, EditTable, Erase, Mark, Move, Relabel
from linclass_app.workspace.edits import TurnKnob
from linclass_app.workspace.snapshots import Snapshot
from tests.browsing import Browser
from tests.scenes import lesson

LAB = lesson("outliers", "luck")[0]
PLAIN = scene(sample("moons", 40).but(recipe=None), "least-squares")
MARKED = Mark(rows=[3, 30], role=Role.OUTLIER).apply(
    Mark(rows=[7], role=Role.HELD_OUT).apply(PLAIN)
)
TURNS = [
    {},
    {"name": "count", "value": 0},
    {"name": "count", "value": 6},
    {"name": "count", "value": 4, "seed": 5},
    {"name": "distance", "value": 3},
    *({"name": "kind", "value": kind} for kind in ("label-flips", "wrong-label")),
]


def saved(work):
    return json.loads(scene_file(PageScene(page="outliers", scene=work)))


def test_marked_rows_outlast_a_new_sample_on_every_page():
    tab = Browser().do("import", points=PLAIN.points).do("visit", to="outliers")
    tab.do("mark", rows=[3, 30], role=Role.OUTLIER).do("mark", rows=[7], role=Role.HELD_OUT)
    assert tab.do("knob").scene.points.outliers == MARKED.points.outliers
    assert tab.do("visit", to="logistic").scene.points == MARKED.points


@pytest.mark.parametrize("seed", range(5))
def test_no_turns_of_the_knobs_change_the_users_points(seed):
    work = MARKED
    for turn in np.random.RandomState(seed).choice(TURNS, 12):
        work = TurnKnob(**turn).apply(work)
        assert work.points.without_additions == MARKED.points
        role = Role.HELD_OUT if "seed" in turn else Role.OUTLIER
        assert work.points.roles[[3, 30, 7]].tolist() == [role, role, Role.HELD_OUT]
        assert len(own_points(work)) == 37


def test_placed_outliers_travel_until_a_knob_replaces_them():
    work = AddOutliers(x=9, y=0, label=1).apply(TurnKnob().apply(PLAIN))
    assert work.points.without_additions.outliers.X.tolist() == [[9, 0]]
    work = TurnKnob(name="count", value=3).apply(work)
    assert len(work.points.outliers) == 3 and work.points.without_additions == PLAIN.points


def test_a_share_that_is_held_out_of_a_resample_is_a_share_of_the_users_points():
    work = TurnKnob().apply(PLAIN).holding_out(25)
    assert work.points.without_additions == PLAIN.holding_out(25).points


NAMES = {"class_names": ("A", "B"), "axis_names": ("x", "y")}


@pytest.mark.parametrize(
    "edit",
    [
        Move(rows=[0], to=[[1, 1]]),
        Relabel(rows=[0], label=1),
        Mark(rows=[0], role=Role.OUTLIER),
        Erase(rows=[0]),
        Standardise(),
        EditTable(rows=[0, 1], values=[(1, 1, 0, 0), None, (2, 2, 1, 2)], **NAMES),
    ],
    ids=lambda edit: edit.op,
)
def test_a_changed_sample_of_the_labs_becomes_the_users(edit):
    edited = edit.apply(LAB)
    after = TurnKnob().apply(edited).points
    assert own_points(LAB) is None and len(after.only(after.origins == Origin.GENERATED)) == 10
    assert np.array_equal(after.X[:79], edited.points.X[:79])


def test_origins_are_stored_unless_all_are_the_users():
    assert "origins" not in saved(MARKED)["scene"]["points"]
    work = TurnKnob(name="count", value=4, seed=5).apply(MARKED)
    page_scene = PageScene(page="outliers", scene=AddOutliers(x=9, y=0, label=1).apply(work))
    assert set(page_scene.scene.points.origins) == set(Origin) - {Origin.PICKED}
    assert read_scene(scene_file(page_scene)) == page_scene
    assert Snapshot(Snapshot.of(page_scene, "user").record).page_scene == page_scene


@pytest.mark.parametrize("origins", [[0], [9] * 40, "many"])
def test_bad_origins_are_refused(origins):
    content = saved(PLAIN)
    content["scene"]["points"]["origins"] = origins
    with pytest.raises(SceneError, match="origins"):
        read_scene(json.dumps(content).encode())


@pytest.mark.parametrize(
    ("work", "own_rows"),
    [
        (LAB, 0),
        (TurnKnob(name="kind", value="label-flips").apply(LAB), 0),
        (MARKED, 0),
        (TurnKnob(name="count", value=4, seed=5).apply(PLAIN), 40),
    ],
)
def test_older_scenes_and_courses_get_their_origins(work, own_rows):
    old = saved(work) | {"version": 2}
    old["scene"]["points"].pop("origins", None)
    old["scene"]["settings"]["experiment"]["own_rows"] = own_rows
    assert read_scene(json.dumps(old).encode()).scene == work
    assert WrittenScene.model_validate(old["scene"]).over(PLAIN) == work
