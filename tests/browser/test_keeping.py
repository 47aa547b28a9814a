"""Work comes back after whatever a browser does."""

import random

import pytest
from playwright.sync_api import expect

from benchmarks.driver import Server
from linclass_app.files.scenes import link
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import PAGES
from tests.scenes import FOUR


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
            if action == "control":
                tab.more_controls()
                control.click()
            else:
                tab.page.keyboard.press("g")
                tab.page.get_by_role("dialog").get_by_text("Do the methods agree?").click()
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


def test_a_link_outlives_leaving_the_site_and_coming_back(visit, server):
    tab = visit(f"/{link(PageScene(page='playground', scene=FOUR), '')}")
    tab.page.goto("data:text/html,Elsewhere")
    tab.page.go_back()
    assert tab.scene == FOUR


def test_next_goes_on_after_the_lessons_link_was_copied(visit):
    tab = visit("/fisher")
    tab.page.get_by_label("Link to this lesson").click()
    tab.press("Next lesson")
    tab.settle().page.wait_for_timeout(500)
    assert (
        tab.workspace.page_lesson.lesson is PAGES["fisher"].lessons[1]
        and "lesson=" not in tab.page.url
    )


def test_a_new_tab_offers_to_continue(new_tab, server):
    first = new_tab(locale="en").open(f"{server.url}/fisher", FOUR, "fisher")
    first.click(0, 4)
    before, context = first.scene, first.page.context
    first.page.close()
    first.page = context.new_page()
    first.page.goto(server.url)
    first.press("Continue where you left off")
    first.page.wait_for_url("**/fisher")
    assert first.scene == before


def test_after_a_restart_the_sidebar_and_share_work_with_no_edit_before(tab, spare_port):
    with Server(port=spare_port) as server:
        before = tab.open(f"{server.url}/fisher", FOUR, "fisher").scene
        server.stop()
        expect(tab.page.get_by_role("button", name="Standardise")).to_be_disabled()
        server.start()
        expect(tab.page.get_by_role("button", name="Standardise")).to_be_enabled()
        tab.press("Standardise")
        assert tab.scene_after(before) == before.standardised()
        server.stop()
        server.start()
        tab.press("Share")
        expect(tab.page.locator(".lc-link code")).to_contain_text("?scene=")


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


def test_an_embedded_lesson_is_the_same_after_back(new_tab, server):
    page = new_tab(locale="en").page
    frame = '<iframe src="/fisher?lesson=optimum&embed=true" width=900 height=600></iframe>'
    page.route("**/course", lambda route: route.fulfill(content_type="text/html", body=frame))
    page.goto(f"{server.url}/course")
    title = page.frame_locator("iframe").locator(".lc-lesson h1")
    expect(title).to_have_text(PAGES["fisher"].lesson("optimum").title)
    page.goto("data:text/html,Elsewhere")
    page.go_back()
    expect(title).to_have_text(PAGES["fisher"].lesson("optimum").title)
