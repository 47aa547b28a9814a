"""Edits reach the right scene, say why they are refused, and stay small."""

import gc
import tracemalloc

import numpy as np
import pytest

from linclass_app.files.scenes import link
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import PAGES
from linclass_app.workspace.undo import MOST_UNDO_STEPS
from tests.browsing import Browser
from tests.scenes import FOUR


def test_waiting_edits_go_to_the_scene_that_they_were_made_on():
    tab = Browser()
    first = tab.rows()
    tab.make("erase", rows=[0])
    packed = link(PageScene(page="playground", scene=FOUR), "").partition("=")[2]
    assert tab.load("playground", scene=packed).scene == FOUR
    assert tab.do("undo").rows() == first[1:]

    tab.make("erase", rows=[0])
    tab.pending.insert(0, {"edit": {"op": "visit", "to": "fisher"}})
    assert tab.sync().scene == PAGES["fisher"].lessons[0].scene()
    assert tab.do("visit", to="playground").rows() == first[2:]

    tab.make("erase", rows=[0])
    tab.pending.insert(0, {"edit": {"op": "generate", "name": "size", "value": 50}})
    assert len(tab.sync().rows()) == 50 and "other points" in tab.state["notice"]


def test_the_table_changes_removes_and_adds_rows_and_an_outlier_cluster_is_one_edit():
    names = {"class_names": ["a", "b"], "axis_names": ["u", "v"]}
    tab = Browser().do("import", points=FOUR.points)
    tab.do("table", rows=[0, 1], values=[[0.5, 1e-3, 1, 0], None, [9, 9, 0, 2]], **names)
    assert tab.rows() == [(0.5, 1e-3, 1), (2, 0, 1), (2, -2, 1), (9, 9, 0)]
    tab.do("set", name="cluster_size", value=5).do("outliers", x=3, y=3, label=1)
    assert len(set(tab.rows()[4:])) == 5 and np.abs(tab.scene.points.X[4:] - 3).max() < 0.2


def test_a_refused_edit_says_why_and_holds_up_no_other():
    tab = Browser()
    tab.make("erase", rows=[9999])
    assert "no longer on the board" in tab.sync().state["notice"]
    assert tab.do("clear").rows() == [] and not tab.state["notice"]


def test_an_edit_of_many_points_costs_about_its_own_size():
    tab = (
        Browser()
        .do("method", value="nearest-mean")
        .do("generate", name="size", value=100_000)
        .sync()
    )
    random, sizes = np.random.RandomState(0), []
    tracemalloc.start()
    for n in range(100):
        row, place = int(random.randint(90_000)), random.randn(1, 2).tolist()
        edits = [
            ("add", {"at": place, "label": 0}),
            ("move", {"rows": [row], "to": place}),
            ("erase", {"rows": [row]}),
        ]
        tab.make(edits[n % 3][0], **edits[n % 3][1])
        sizes.append(len(tab.message().model_dump_json()) + tab.sync().received)
    gc.collect()
    grown = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert (
        max(sizes) < 100_000 and grown < 30e6 and len(tab.workspace.history.past) == MOST_UNDO_STEPS
    )


@pytest.mark.parametrize("page", PAGES)
def test_every_control_sends_an_edit_that_it_then_shows(page):
    tab, tried = Browser(page), set()
    for lesson in PAGES[page].lessons:
        waiting = PAGES[page].widgets(lesson.scene())
        for each in waiting:
            waiting += each.get("members", []) if each["kind"] != "form" else []
            if "value" not in each or (name := str(each["edit"])) in tried:
                continue
            tried.add(name)
            offered = [value for value, _ in each.get("options", []) if value != each["value"]]
            value = {"toggle": [not each["value"]], "number": [0.25], "button": [None]}.get(
                each["kind"], offered
            )[0]
            value = [value] if each["kind"] in ("tags", "pills") else value
            edit = each["edit"] | ({} if value is None else {"value": value})
            assert (
                not tab.do("visit", to=page)
                .do("lesson", value=lesson.slug)
                .do(**edit)
                .state["notice"]
            )
            shown = PAGES[page].widgets(tab.scene)
            for other in shown:
                shown += other.get("members", [])
            assert value is None or value in [
                w["value"] for w in shown if w.get("edit") == each["edit"]
            ]


def test_typed_points_come_into_view_and_a_small_change_moves_no_axis():
    tab = Browser().do("clear")
    names, view = {"class_names": ("A", "B"), "axis_names": ("age", "pay")}, tab.scene.view
    assert tab.do("table", rows=[], values=[(1, 1, 0, 0)], **names).scene.view == view
    tab.do("table", rows=[0], values=[(30, 52_000, 0, 0), (45, 61_000, 1, 0)], **names)
    assert tab.scene.view.shows(tab.scene.points.X).all() and not tab.scene.view.equal_scale
