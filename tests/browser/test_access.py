"""Names, contrast, focus, a board in words, and no motion for those who ask for none."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from linclass_app.lessons import HOME, TOPICS
from tests.scenes import FOUR

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}


def violations(tab):
    found = Axe().run(tab.page, options=WCAG).response["violations"]
    return [
        (rule["id"], node["html"][:200], node["failureSummary"])
        for rule in found
        for node in rule["nodes"]
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_on_any_page(new_tab, server, theme):
    tab, found = new_tab(), []
    tab.page.emulate_media(color_scheme=theme)
    tab.open(server.url)
    for page in sorted(TOPICS, key=HOME.__eq__):
        tab.go_to(page)
        found += violations(tab)
    for button in ("List the keys", "Share", "Import"):
        tab.press(button)
        expect(tab.page.get_by_role("dialog")).to_be_visible()
        tab.page.wait_for_timeout(700)  # the dialog fades in
        found += violations(tab)
        tab.page.keyboard.press("Escape")
    assert found == []


def test_the_board_is_described_and_focus_shows(visit):
    tab = visit(scene=FOUR)
    words = "The board. 4 points, 2 in class A, 2 in class B. Least squares misclassifies 0."
    expect(tab.page.get_by_role("img", name=words)).to_be_visible()
    tab.page.get_by_role("button", name="Class A").focus()
    tab.page.keyboard.press("Tab")
    second = tab.page.get_by_role("button", name="Class B")
    expect(second).to_be_focused()
    expect(second).to_have_css("outline-width", "2px")


def test_the_line_swings_unless_motion_is_reduced(visit):
    tab, painted = visit("/perceptron"), {}
    tab.press("Jump to start")
    for motion in ("no-preference", "reduce"):
        tab.page.emulate_media(reduced_motion=motion)
        before = tab.settle().frames
        tab.press("Step forward")
        tab.page.wait_for_timeout(600)
        painted[motion] = tab.frames - before
    assert painted["reduce"] == 1 < painted["no-preference"]
