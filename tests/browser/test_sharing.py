"""Data in, work out, and the layout for a room."""

import csv
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.driver import Server
from linclass_app.files.scenes import read_scene
from linclass_app.lessons.lesson import sample, scene
from linclass_app.navigation.site_map import PAGES
from tests.scenes import AWKWARD_NAMES


def test_a_link_gives_a_fresh_browser_the_same_weights_and_a_reload_keeps_edits(visit, new_tab):
    tab = visit("/perceptron")
    tab.click(-4, 4)
    tab.wait_for_points(11)
    tab.open_panel("Fit")
    tab.press("Share")
    url = tab.page.locator(".lc-link code").text_content()
    assert read_scene(tab.download("Scene file, to open again").read_bytes()).scene == tab.scene

    fresh = new_tab(locale="de").open(url)
    assert fresh.scene == tab.scene
    expect(fresh.page.locator(".lc-equation")).to_have_text(
        tab.page.locator(".lc-equation").text_content()
    )
    fresh.click(4, 4)
    before = fresh.scene
    fresh.page.reload()
    fresh.wait_for_points(12)
    assert fresh.scene == before


def test_a_damaged_link_says_so_and_keeps_the_work(visit):
    tab = visit("/?scene=eNqrVg", scene=scene(sample("xor", 20), "logistic"))
    expect(tab.page.locator(".lc-status")).to_contain_text("The link is cut short")
    tab.wait_for_points(20)


def test_names_stay_text_everywhere_and_the_html_needs_no_server(
    tab, new_tab, spare_port, tmp_path
):
    points = sample("blobs", 60, blobs=6).but(
        class_names=AWKWARD_NAMES, axis_names=AWKWARD_NAMES[:2]
    )
    with Server(port=spare_port) as server:
        tab.open(f"{server.url}/logistic", scene(points, "logistic", shading=True), "logistic")
        for place in (".lc-classes span", ".lc-panel .lc-class"):
            expect(tab.page.locator(place)).to_have_text(list(AWKWARD_NAMES))
        expect(tab.page.locator("[data-testid=board] .xtitle")).to_have_text("<b>x</b>")
        tab.press("Share")
        files = {
            kind: tab.download(kind)
            for kind in ("Board as SVG", "Board as PNG", "Points as CSV", "HTML that works offline")
        }
    svg, png, table, html = files.values()
    assert set(AWKWARD_NAMES) <= set(ElementTree.parse(svg).getroot().itertext())
    assert Image.open(png).width == 3000 and len(Image.open(png).getcolors(2**24)) > 500
    rows = list(csv.reader(table.read_text("utf-8-sig").splitlines()))
    assert {row[2].lstrip("'") for row in rows[1:]} == set(AWKWARD_NAMES)

    offline = new_tab(offline=True)
    offline.page.goto(html.rename(tmp_path / "figure.html").as_uri())
    expect(offline.page.locator(".lc-toolbar .lc-class")).to_have_text(list(AWKWARD_NAMES))
    offline.press("Step forward")
    expect(offline.page.locator(".lc-caption")).to_contain_text("Pass 0")
    offline.page.get_by_role("tab", name="3D").click()
    expect(offline.page.locator(".lc-space canvas")).to_be_visible()
    assert {url[:5] for url in offline.asked} <= {"file:", "data:", "blob:"}


def test_names_stay_text_in_streamlits_markdown(visit):
    names = [" ".join(AWKWARD_NAMES), ":smile: [a](b) www.x.org http://x.org a@x.org"]
    tab = visit("/outliers", scene=scene(sample("xor", 20).but(axis_names=names), "logistic"))
    tab.press("Add")
    labels = tab.page.get_by_test_id("stPopoverBody").get_by_test_id("stNumberInput").locator("p")
    expect(labels).to_have_count(2)
    assert [text.replace("\u2060", "") for text in labels.all_text_contents()] == names


def test_presenting(visit):
    tab = visit("/perceptron")
    keys, title = tab.page.keyboard, tab.page.locator(".lc-lesson h1")
    size = "(node) => parseFloat(getComputedStyle(node).fontSize)"
    usual = title.evaluate(size)
    keys.press("p")
    expect(tab.page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(tab.page.get_by_test_id("stHeader")).to_be_hidden()
    assert title.evaluate(size) > 1.3 * usual
    for key in ("PageDown", "PageDown", "PageUp"):
        keys.press(key)
    tab.settle()
    expect(title).to_have_text(PAGES["perceptron"].lessons[1].title)
    tab.click(4, -4)
    tab.wait_for_points(9)
    keys.press("r")
    tab.wait_for_points(8)
    tab.settle()
    keys.press("ArrowRight")
    expect(tab.page.locator(".lc-caption")).to_contain_text("Update 1 of")
    keys.press("?")
    expect(tab.page.get_by_role("dialog")).to_contain_text("Reset the lesson")
    keys.press("Escape")
    keys.press("p")
    expect(tab.page.get_by_test_id("stSidebar")).to_be_visible()


def test_a_lesson_step_in_a_frame(new_tab, server, tmp_path):
    source = f"{server.url}/fisher?lesson=isotropic&embed=true"
    (tmp_path / "course.html").write_text(f'<iframe src="{source}" width=1000 height=640></iframe>')
    page = new_tab().page
    page.goto((tmp_path / "course.html").as_uri())
    frame = page.frame_locator("iframe")
    expect(frame.locator(".lc-lesson h1")).to_have_text(PAGES["fisher"].lessons[2].title)
    box = frame.get_by_test_id("board").bounding_box()
    assert box["width"] > 560 and box["y"] + box["height"] < 650


@pytest.mark.parametrize(
    ("file", "page", "count"),
    [
        ("linclass_app/datasets/data/penguins.csv", "", 342),
        ("tests/released/scene-1.json", "basis", 9),
    ],
)
def test_the_command_opens_a_file(tab, spare_port, file, page, count):
    command = [sys.executable, "-m", "linclass_app.command", file]
    with Server(command=command, port=spare_port) as server:
        tab.open(server.url)
        tab.wait_for_points(count)
        assert tab.page.url == f"{server.url}/{page}"


def test_an_exported_figure_keeps_its_names_and_its_legend_whole(visit, new_tab, tmp_path):
    names = ("A class whose name is long enough to need a good deal of room", "B", "C")
    work = scene(sample("blobs", 30, blobs=3).but(class_names=names), "fisher", strategy="rest")
    tab = visit("/multiclass", scene=work, page="multiclass")
    tab.press("Share")
    svg, html = tab.download("Board as SVG"), tab.download("HTML that works offline")
    page = new_tab().page
    page.goto(html.rename(tmp_path / "figure.html").as_uri())
    expect(page.get_by_text("One against one: vote")).to_be_visible()
    page.goto(svg.rename(tmp_path / "board.svg").as_uri())
    ends = (
        "[...document.querySelectorAll('.legendtext')].map((t) => t.getBoundingClientRect().right)"
    )
    assert max(page.evaluate(ends)) <= page.evaluate("document.documentElement.width.baseVal.value")
