"""The whole job by keyboard, with what a screen reader is told."""

import re
import sys
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from benchmarks.driver import ROOT, Server
from linclass_app.files.courses import read_course
from linclass_app.navigation.site_map import PAGES
from tests.app.marking.test_marking import ask, rows_of

COMMAND = [sys.executable, "-m", "linclass_app.command"]
LAB_FILE = ROOT / "linclass_app/courses/outliers-lab.toml"
LAB = read_course(LAB_FILE.read_text(encoding="utf-8"))
NAME = """() => { const e = document.activeElement;
  return e == document.body ? "" : e.ariaLabel ?? e.labels?.[0]?.textContent ?? e.textContent }"""
TINY = {"width": 320, "height": 256}


class Typist:
    """Someone with no pointer, who hears the live region."""

    def __init__(self, page):
        self.page, self.press = page, page.keyboard.press

    def keys(self, *keys, hears=None):
        for key in keys:
            self.press(key)
        if hears:
            expect(self.page.locator(".lc-live-words")).to_have_text(re.compile(hears))
        return self

    @property
    def heard(self):
        return self.page.locator(".lc-live-words").text_content()

    def tab_to(self, name, most=40, key="Tab"):
        for _ in range(most + 1):
            if re.match(name, self.page.evaluate(NAME).strip()):
                return self
            self.press(key)
        raise AssertionError(f"{name} is more than {most} presses away.")

    def back_to(self, name):
        return self.tab_to(name, key="Shift+Tab")

    def to_the_card(self):
        return self.tab_to("Skip to the lesson", 90, "Shift+Tab").keys("Enter")

    def carry(self, *arrows):
        return self.keys("Enter", hears="^Grabbed").keys(*arrows, "Enter", hears="^Dropped")


def test_the_tour(visit):
    tab = visit()
    user, card = Typist(tab.page), tab.page.get_by_role("region", name="Lesson")
    user.tab_to("Skip to the lesson", 1).keys("Enter")
    expect(card).to_be_focused()
    user.tab_to("Start here", 6).keys("Enter", hears="Can a line tell two penguins apart")
    expect(card).to_be_focused()  # since the button has gone
    user.tab_to("Next$", 8).keys("Enter", hears="Lesson 2 of 7: How good is a line")

    user.back_to("Board").keys("ArrowRight", "ArrowRight", hears="^The handle “turn”, at 37")
    expect(tab.page.locator(".lc-board-keys")).to_contain_text("Enter grabs")
    user.carry(*["Shift+ArrowRight"] * 2, "ArrowRight", "ArrowRight")
    assert re.search(r"wrong about [012] of the 40", user.heard) and "Goal reached" in user.heard

    user.keys("PageDown", hears="Lesson 3 of 7").tab_to("Step forward")
    user.keys("Enter", hears=r"^Correction 1 of \d.*mistakes")
    user.keys("PageDown", hears="Lesson 4 of 7").tab_to("Board", key="Shift+Tab")
    user.keys("ArrowRight", hears="a new bird").carry("Shift+ArrowRight", "Shift+ArrowRight")
    assert re.search(r"\d+% sure that it is Chinstrap", user.heard)
    user.keys("PageDown", hears="Lesson 5 of 7").keys("m", hears="^Held-out point.*misclassified")
    user.keys("PageDown", hears="Lesson 6 of 7")
    user.keys("ArrowRight", hears="^Outlier of class Adelie at 38.1")
    user.carry(*["Shift+ArrowRight"] * 9)
    swung, held = map(int, re.findall(r"(\d+)°", user.heard))
    assert "Least squares turned" in user.heard and swung > 3 * held
    user.keys("PageDown", hears="Lesson 7 of 7").tab_to("Playground.*Any points").keys("Enter")
    expect(card).to_have_attribute("data-page", "playground")


def test_the_outliers_lab_from_start_to_hand_in(tab, spare_port):
    with Server(command=[*COMMAND, str(LAB_FILE)], port=spare_port) as server:
        do_the_lab(tab.open(server.url).page)


def do_the_lab(page):
    user = Typist(page)
    expect(page.locator(".lc-predict")).to_be_visible()

    user.tab_to("Skip to the board", 2).keys("Enter")
    user.keys("ArrowRight", hears="^An end of your line")
    user.carry("Shift+ArrowDown")
    assert "°" not in user.heard and "misclassifies" not in user.heard
    user.tab_to("Reveal the fit").keys("Enter", hears="Your line misclassifies")

    user.keys("PageDown", hears="Lesson 2 of 15").tab_to("Both").keys(
        "Enter", hears="^Not right. The answer is: Squared error"
    )
    user.tab_to("Ask again").keys("Enter")
    expect(page.get_by_role("button", name="Squared error")).to_be_enabled()
    user.tab_to("Squared error", 12)
    user.keys("Enter", hears="^Right. A score of 5 misses")

    user.keys("PageDown", hears="Lesson 3 of 15").back_to("Board")
    user.keys("2", "a", hears="^Grabbed a new point. Point of class B at 0, 0")
    user.keys(*["Shift+ArrowRight"] * 16, "Enter", hears="Goal reached")

    for number, lesson in list(enumerate(LAB.page_lessons.values(), 1))[3:]:
        user.keys("PageDown", hears=f"Lesson {number} of 15")
        if question := lesson.lesson.question:
            user.to_the_card().tab_to(question.answer, 20).keys(
                "Enter", hears=question.explanation[:20]
            )
        if lesson.lesson.write:
            user.to_the_card().tab_to("Your answer", 20)
            page.keyboard.type(f"Answer {number}")
    user.to_the_card().tab_to("Hand in", 3).keys("Enter")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Ada")
    with page.expect_download(timeout=120_000) as started:
        user.keys("Enter")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Saved as Ada_")
    row = rows_of(ask("marks", {"a.html": started.value.path().read_bytes()}, LAB)["text"])["Ada"]
    assert (row["right at first"], row["right at last"], row["out of"]) == ("3", "4", "4")
    assert "Answer 15" in row.values() and row[next(k for k in row if "line's errors" in k)]


@pytest.mark.parametrize("host", ["server", "site"])
def test_a_grab_is_one_step_and_can_be_put_back_in_an_embed(tab, request, host):
    tab.open(f"{request.getfixturevalue(host).url}/outliers?embed=true")
    user, before = Typist(tab.page), tab.scene
    user.tab_to("Skip to the board", 2).keys("Enter")
    expect(tab.page.get_by_role("application", name="Board")).to_be_focused()
    user.keys("ArrowRight", hears="^Cluster of 10 outliers")
    user.keys("Enter", "Shift+ArrowUp", hears=r"Least squares turned \d+°, Logistic regression 0°")
    user.keys("Escape", hears="^Put back.*turned 27°")
    assert tab.scene == before
    user.carry("ArrowUp", "ArrowUp", "Alt+ArrowUp")
    moved = tab.scene.points.X - before.points.X
    assert moved[-10:, 1] == pytest.approx(0.42, abs=0.011) and not moved[:-10].any()
    user.keys("Control+z", hears="By the outliers, Least squares turned 27°")
    assert tab.scene == before
    user.keys("m", hears="misclassified").keys("x", hears="^Marked as an outlier")
    user.keys("l", hears="^Outlier of class B").keys("Delete", hears="^Erased")
    tab.wait_for_points(89)


def test_quick_keys_and_the_news_that_was_waiting_are_both_told_truly(visit):
    tab = visit("/outliers")
    user = Typist(tab.page).tab_to("Skip to the board", 2).keys("Enter")

    def heard_after(*keys):
        """They come in one turn of the page, so that the last is there before any news is due."""
        press = """(keys) => keys.forEach((key) => document.activeElement.dispatchEvent(
          new KeyboardEvent("keydown", { key, bubbles: true })))"""
        tab.page.evaluate(press, keys)
        tab.settle().page.wait_for_timeout(500)
        return user.heard

    # The cluster is dropped, and then a single point is chosen.
    heard = heard_after("ArrowRight", "Enter", "ArrowUp", "Enter", "End")
    assert "Least squares turned 26°" in heard and "Dropped. Point" not in heard
    assert re.match(r"Lesson 2 of .*[.?] Point of class", heard_after("PageDown", "End"))


def test_charts_the_3d_view_the_pad_and_sliders(visit):
    tab = visit("/decisions?lesson=rare")
    user, before = Typist(tab.page), tab.scene
    tab.page.get_by_role("tab", name="ROC").focus()
    user.tab_to("Chart of").keys("Shift+ArrowUp", "Shift+ArrowUp", hears="recall .*precision").keys(
        "Enter"
    )
    assert tab.scene.settings.decisions.cut != before.settings.decisions.cut
    user.tab_to(".*numbers").keys("Enter")
    expect(tab.page.get_by_role("dialog").get_by_role("table").first).to_be_visible()

    tab = visit("/logistic?lesson=surface")
    eye = "document.querySelector('.lc-space .lc-graph')?._fullLayout?.scene"
    tab.page.get_by_role("tab", name="3D").focus()
    first = tab.page.wait_for_function(f"{eye}?.camera.eye").json_value()
    user.tab_to("Surface of").keys("ArrowLeft")
    tab.page.wait_for_function(f"Math.abs({eye}.camera.eye.x - {first['x']}) > 0.01")
    user.keys("r")
    tab.page.wait_for_function(f"Math.abs({eye}?.camera.eye.x - {first['x']}) < 0.01")

    tab = visit("/digits")
    tab.press("Wipe")
    tab.settle().page.get_by_role("application", name="Drawing pad").focus()
    user.keys("Enter", *["ArrowDown"] * 6, "Enter", hears="^Read as 1")
    assert tab.scene.settings.digits.strokes[-1][-1] == (0.5, 0.8)

    tab = visit("/basis?lesson=overfitting")
    for place, key, degree in ((".lc-lesson", "Left", 2), ("[data-testid=stSidebar]", "Right", 8)):
        before = tab.scene
        tab.page.locator(place).get_by_role("slider", name="Degree").focus()
        for pause in (0, 30, 120, 220, 260, 0):
            user.keys(f"Arrow{key}")
            tab.page.wait_for_timeout(pause)
        for slider in tab.page.get_by_role("slider", name="Degree").all():
            expect(slider).to_have_attribute("aria-valuetext", str(degree))


def test_letter_shortcuts_can_be_switched_off_and_a_mouse_keeps_its_arrows(visit):
    tab = visit("/perceptron")
    user = Typist(tab.page)
    tab.click(3, 4)
    tab.settle().page.keyboard.press("Home")
    expect(tab.page.get_by_role("img", name="an earlier step is on show. Start.")).to_be_visible()
    user.keys("ArrowRight")
    expect(tab.page.locator(".lc-caption")).to_contain_text("Update 1")
    expect(tab.page.locator(".lc-board-keys")).to_be_hidden()
    user.keys("?").tab_to("Shortcuts of one letter").keys("Space", "Escape")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    user.keys("g")
    assert tab.settle().page.get_by_role("dialog").count() == 0


def test_at_400_percent_zoom_nothing_overlaps_and_nothing_scrolls_sideways(tab, server):
    tab.page.set_viewport_size(TINY)
    parts = ".lc-board, .lc-player:not([hidden]), .lc-status, .lc-lesson"
    for page in ("perceptron", "start", "outliers"):
        tab.open(f"{server.url}/{page}")
        boxes = tab.page.locator(parts).evaluate_all("e => e.map((x) => x.getBoundingClientRect())")
        boxes = sorted((box for box in boxes if box["height"]), key=lambda box: box["top"])
        assert all(a["bottom"] <= b["top"] + 1 for a, b in pairwise(boxes)), page
        assert max(box["right"] for box in boxes) <= TINY["width"]
        words = tab.page.locator(".lc-words")
        assert words.evaluate("(e) => e.scrollHeight - e.clientHeight") <= 1
        title = tab.page.get_by_role("heading", name=PAGES[page].lessons[0].title)
        title.scroll_into_view_if_needed()
        expect(title).to_be_in_viewport()
