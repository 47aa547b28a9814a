"""A course as a room and its students meet it, in both hosts."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.driver import FileServer, Server
from linclass_app.exercises.prediction import NO_LINE
from linclass_app.files.courses import read_course
from linclass_app.hosts.publish.editions import lessons_losing_answers
from tests.scenes import ROOM, require

SPILLS = """() => [...document
  .querySelectorAll('html, .lc-stage, .lc-main, .lc-lesson, .lc-panels')]
  .filter((e) => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2)
  .map((each) => each.className)"""


@pytest.fixture(scope="module")
def room_site(made_once, installed):
    """It is published by a wheel's command, outside the checkout."""
    require(shutil.which("node"), "Node.js is not installed.")
    command, packages = installed

    def publish(folder):
        folder.mkdir()
        variables = os.environ | {"PYTHONPATH": str(packages)}
        subprocess.run([command, "publish", "a/site", ROOM], cwd=folder, env=variables, check=True)

    return made_once("room", publish) / "a" / "site"


@pytest.fixture(scope="module", params=["app", "site"])
def host(request, browser):
    if request.param == "site":
        server = FileServer(request.getfixturevalue("room_site"))
    else:
        server = Server(command=[sys.executable, "-m", "linclass_app.command", str(ROOM)])
    with server:
        yield server


@pytest.mark.parametrize(
    ("host", "width", "height"), [("app", 700, 640), ("site", 400, 600)], indirect=["host"]
)
def test_every_exercise_works_in_an_embed(tab, host, width, height):
    tab.page.set_viewport_size({"width": width, "height": height})
    page = tab.open(f"{host.url}/?embed=true").page
    card = page.get_by_role("region", name="Lesson")

    def reach(part):
        part.scroll_into_view_if_needed()
        expect(part).to_be_in_viewport(ratio=0.95)
        assert tab.settle().page.evaluate(SPILLS) == []
        return part

    def go_on(place):
        page.keyboard.press("PageDown")
        expect(card).to_contain_text(f"{place} of 7")

    reach(card.get_by_role("button", name="Cycle for ever")).click()
    reach(card.get_by_text("No line parts these points."))
    go_on(2)
    reach(card.get_by_role("button", name="Reveal the fit")).click()
    reach(card.get_by_text(NO_LINE))
    go_on(3)
    reach(card.locator(".lc-goal"))
    go_on(4)
    reach(card.get_by_role("textbox", name="Your answer")).fill("It ignores the spread.")
    go_on(5)
    reach(card.get_by_label("Your number")).fill("0.5")
    reach(card.get_by_role("button", name="Check")).click()
    go_on(6)
    page.get_by_role("tab", name="Results").click()
    if isinstance(host, FileServer):
        reach(page.get_by_role("button", name="Run", exact=True))
        reach(page.locator(".lc-code textarea")).fill("# my code")
    go_on(7)
    page.get_by_role("tab", name="Results").click()
    reach(page.locator(".lc-chart").first)
    page.get_by_role("tab", name="Lesson").click()
    reach(card.get_by_role("button", name="Hand in")).click()
    reach(page.get_by_label("Your name")).fill("Ada")
    handed_in = tab.download("Hand in").read_text(encoding="utf-8")
    assert "It ignores the spread." in handed_in
    assert ("# my code" in handed_in) == isinstance(host, FileServer)


def test_only_the_course_shows_and_q_shows_a_code(tab, host):
    tab.open(f"{host.url}/outliers")
    page, card = tab.page, tab.page.get_by_role("region", name="Lesson")
    expect(card).to_contain_text("1 of 7")
    for name in ("Overview", "Course", "Playground"):
        expect(page.get_by_text(name, exact=True).locator("visible=true")).to_have_count(0)
    page.keyboard.press("q")
    expect(page.get_by_role("dialog")).to_contain_text("week-4/perceptron/?lesson=question")
    expect(page.get_by_role("img", name="QR code").locator("svg")).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(card).to_contain_text("1 of 7")
    page.set_viewport_size({"width": 390, "height": 800})
    tab.press("Menu")
    expect(page.get_by_role("button", name="Share")).to_be_visible()
    for name in ("Overview", "Course", "Playground"):
        expect(page.get_by_role("button", name=name, exact=True)).to_have_count(0)


def test_the_clicker_leaves_a_number_in_the_sidebar_with_its_lesson(tab, host):
    tab.open(f"{host.url}/")
    page, card = tab.page, tab.page.get_by_role("region", name="Lesson")
    card.get_by_role("button", name="Stop", exact=True).click()
    field = page.get_by_label("Start w₀")
    field.fill("3")
    page.keyboard.press("PageDown")
    expect(card).to_contain_text("2 of 7")
    tab.settle().page.keyboard.press("PageUp")
    expect(card).to_contain_text("1 of 7")
    expect(field).to_have_value("3")


def test_answers_come_back_by_themselves_and_travel_in_a_file(new_tab, host, tmp_path):
    tab, address = new_tab(locale="en"), f"{host.url}/fisher?lesson=words"
    tab.open(address).page.get_by_label("Your answer").fill("Because it is far.")
    context = tab.page.context
    tab.page.close()
    tab.page = context.new_page()
    tab.page.goto(address)
    expect(tab.page.get_by_label("Your answer")).to_have_value("Because it is far.")
    tab.press("My work")
    saved = tab.download("Save my work").rename(tmp_path / "work.json")
    tab.press("Start over")
    tab.press("Erase everything")
    tab.settle().page.goto(address)
    expect(tab.page.get_by_label("Your answer")).to_have_value("")
    tab.press("Import")
    tab.page.locator("input[type=file]").set_input_files(saved)
    tab.press("Add them to my work")
    expect(tab.page.get_by_label("Your answer")).to_have_value("Because it is far.")


def test_the_next_edition_is_told_which_lessons_would_lose_their_answers(room_site):
    text = ROOM.read_text(encoding="utf-8")
    course = read_course(text)
    assert lessons_losing_answers(room_site, course) == []
    renamed = read_course(text.replace('name = "words"', 'name = "essay"'))
    (title,) = (each.lesson.title for each in course.page_lessons.values() if each.lesson.write)
    assert lessons_losing_answers(room_site, renamed) == [title]
    assert len(lessons_losing_answers(room_site, None)) == 6  # the last lesson asks nothing
