"""Work comes back after whatever a browser does."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.scenes import FOUR, RELEASED


@pytest.mark.parametrize("seed", range(2))
def test_random_sequences_leave_what_the_user_had(visit, server, seed):
    chance, tab = random.Random(seed), visit(scene=FOUR)
    steps = [tab.scene]
    actions = ["click", "click", "click", "control", "lesson", "undo", "reload", "away", "link"]
    chance.shuffle(actions)
    for action in actions:
        if action == "click":
            tab.click(chance.uniform(-1, 1) + len(steps) - 3, 4.8)
            steps.append(tab.scene)
            assert len(steps[-1].points) == len(steps[-2].points) + 1
        elif action in ("control", "lesson"):
            control = tab.page.get_by_text("Misclassified points")
            (control if action == "control" else tab.page.get_by_label("Next lesson")).click()
            steps.append(tab.scene_after(steps[-1]))
        elif action == "undo" and len(steps) > 1:
            tab.press("Undo")
            steps.pop()
        elif action == "reload":
            tab.page.reload()
        elif action == "away":
            tab.page.goto(f"{server.url}/fisher")
            tab.settle().page.goto(server.url)
        elif action == "link":
            tab.page.get_by_label("Link to this lesson").click()
            tab.page.go_back()
        tab.page.wait_for_selector("[data-testid=board] .main-svg")
        assert tab.scene == steps[-1], action
    for step in reversed(steps[:-1]):
        tab.press("Undo")
        assert tab.scene == step


def test_back_from_a_lessons_address_brings_the_points_back(visit, server):
    tab = visit(scene=FOUR)
    tab.page.goto(f"{server.url}/?lesson=curve")
    tab.wait_for_points(200)
    for _ in range(3):  # Streamlit adds an entry to the history when it takes the link off
        if "lesson=" in tab.settle().page.url or len(tab.scene.points) == 200:
            tab.page.go_back()
            tab.page.wait_for_timeout(1000)
    assert tab.scene == FOUR


def test_a_new_tab_offers_to_continue_and_starting_over_erases(new_tab, server):
    first = new_tab(locale="en").open(f"{server.url}/fisher", FOUR, "fisher")
    first.click(0, 4)
    before, context = first.scene, first.page.context
    first.page.close()
    first.page = context.new_page()
    first.page.goto(server.url)
    first.press("Continue where you left off")
    first.page.wait_for_url("**/fisher")
    assert first.scene == before
    first.page = context.new_page()
    first.page.goto(server.url)
    first.press("Start over")
    assert not any(
        "linclass" in key for key in first.settle().page.evaluate("Object.keys(localStorage)")
    )


def test_a_course_outlives_a_later_tab_that_did_not_take_it_up(new_tab, server):
    tab = new_tab(locale="en").open(server.url)
    context = tab.page.context

    def in_a_new_tab():
        tab.page.close()
        tab.page = context.new_page()
        tab.page.goto(server.url)
        tab.page.wait_for_selector("[data-testid=board] .main-svg")
        tab.settle()

    tab.press("Course")
    tab.press("Add to my course")
    tab.page.get_by_label("Title", exact=True).wait_for()
    course = tab.work.course
    in_a_new_tab()
    tab.click(0, 4)
    assert course.lessons and tab.work.course is None
    in_a_new_tab()
    tab.press("Earlier course and answers")
    assert tab.work.course == course
    tab.press("Share")
    tab.press("Start over")
    assert tab.work.course == course
    tab.press("Erase the course and answers too?")
    assert tab.work.course is None


def test_two_frames_keep_their_own_work(new_tab, server):
    page, frame = (
        new_tab().page,
        '<iframe src="/fisher?lesson=means&embed=true" width=900 height=360></iframe>',
    )
    page.route("**/course", lambda route: route.fulfill(content_type="text/html", body=frame * 2))
    page.goto(f"{server.url}/course")
    boards = [page.frame_locator("iframe").nth(n).get_by_test_id("board") for n in (0, 1)]
    for count, board in enumerate(boards, 1):
        expect(board).to_have_attribute("data-ready", "true")
        for n in range(count):
            board.click(position={"x": 300 + 40 * n, "y": 20})
        expect(board).to_have_attribute("data-points", str(160 + count))
    page.reload()
    for count, board in enumerate(boards, 1):
        expect(board).to_have_attribute("data-points", str(160 + count))


def test_a_blocked_store_gets_a_sentence_and_the_app_goes_on(new_tab, server):
    tab = new_tab()
    tab.page.add_init_script(
        """const setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, value) {
          if (key.startsWith('linclass')) throw new DOMException('', 'QuotaExceededError');
          setItem.call(this, key, value);
        };"""
    )
    tab.open(f"{server.url}/fisher").click(0, 5)
    tab.wait_for_points(161)
    expect(tab.page.locator(".lc-status")).to_contain_text("full or blocked")


def test_work_kept_by_the_first_release_comes_back(visit):
    tab, moment = visit("/basis"), json.loads((RELEASED / "scene-1.json").read_text())
    del moment["format"], moment["version"]
    kept = {"moment": moment, "pending": [{"op": "erase", "rows": [0]}]}
    tab.page.evaluate(
        "(kept) => { sessionStorage.clear(); sessionStorage['linclass-work-1'] = kept; }",
        json.dumps(kept),
    )
    tab.page.reload()
    tab.wait_for_points(8)
