"""Figures in a real reveal.js deck, which is on another site than they are."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.driver import ROOT, WINDOW, FileServer
from tests.scenes import require

REVEAL = ROOT / "node_modules" / "reveal.js" / "dist"
DECK = """<!doctype html><link rel="stylesheet" href="reveal.css">
<div class="reveal"><div class="slides"><section>Title</section>{}</div></div>
<script src="reveal.js"></script><script>Reveal.initialize()</script>"""
STORED = """async () => [
  ...Object.keys(localStorage), ...Object.keys(sessionStorage),
  ...(await indexedDB.databases()).map(({name}) => name),
].filter((name) => !name.startsWith("stActiveTheme"))"""


@pytest.fixture
def deck(browser, tmp_path):
    """Opens a deck with a title, and then a slide for each piece of HTML."""
    require(REVEAL.exists(), "reveal.js is not installed. Run npm ci.")
    (folder := tmp_path / "talk" / "deck").mkdir(parents=True)
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(REVEAL / name, folder)
    page, errors = browser.new_context(viewport=WINDOW).new_page(), []
    page.on("pageerror", lambda error: errors.append(error.stack))

    def show(*slides):
        sections = "".join(f"<section>{each}</section>" for each in slides)
        (folder / "index.html").write_text(DECK.format(sections))
        page.goto(f"{other.url}/".replace("127.0.0.1", "localhost"))
        page.wait_for_function("Reveal.isReady()")
        return page

    with FileServer(folder) as other:
        yield show
    page.context.close()
    assert errors == []


def frame(url, size=(800, 500)):
    return f'<iframe src="{url}&embed=true&figure=true" width={size[0]} height={size[1]}></iframe>'


def live_board(page):
    board = page.frame_locator("section.present iframe").get_by_test_id("board")
    expect(board).to_have_attribute("data-ready", "true", timeout=60_000)
    return board


def on_slide(page, number):
    page.wait_for_function(f"Reveal.getIndices().h == {number}")


@pytest.mark.parametrize("host", ["server", "site"])
def test_a_figure_never_keeps_the_clicker_and_stores_nothing(deck, request, host):
    url = request.getfixturevalue(host).url
    page = deck(frame(f"{url}/outliers?lesson=too-correct"), "Last")
    page.keyboard.press("PageDown")
    board, inside = live_board(page), page.frame_locator("iframe")
    expect(inside.get_by_role("region", name="Lesson")).to_have_count(0)
    # The rest of the description depends on the shape of the board, which may still be settling.
    summary = board.get_by_role("img").first
    before = re.match(r".*misclassifies.*?\.", summary.get_attribute("aria-label"))[0]
    box = board.bounding_box()

    page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + 0.8 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + 0.7 * box["height"], steps=5)
    page.mouse.up()
    expect(board).to_have_attribute("data-points", "91")
    page.keyboard.press("ArrowRight")
    on_slide(page, 2)
    page.keyboard.press("PageUp")
    on_slide(page, 1)
    assert page.frames[1].evaluate(STORED) == []

    inside.get_by_role("button", name="Reset").click()
    expect(board).to_have_attribute("data-points", "90")
    expect(summary).to_have_attribute("aria-label", re.compile(f"^{re.escape(before)}"))
    for _ in range(8):
        if not board.evaluate("(e) => document.hasFocus() && e == document.activeElement"):
            page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(inside.locator(".lc-live-words")).to_contain_text("Cluster of 10 outliers")
    on_slide(page, 1)
    page.keyboard.press("PageDown")
    page.wait_for_function("document.activeElement.tagName != 'IFRAME'")


def test_a_menu_that_is_closed_unchanged_gives_the_clicker_back(deck, server):
    page = deck(frame(f"{server.url}/generative?lesson=covariance&controls=true"), "Last")
    page.keyboard.press("PageDown")
    live_board(page)
    page.frame_locator("iframe").get_by_role("combobox").click()
    page.keyboard.press("Escape")
    page.wait_for_function("document.activeElement.tagName != 'IFRAME'")
    page.keyboard.press("PageDown")
    on_slide(page, 2)


def test_a_deck_of_ten_starts_python_only_for_the_figure_that_is_seen(deck, site):
    page = deck(*[frame(f"{site.url}/perceptron/?theme=dark", (400, 300))] * 10)
    for each in page.frames[1:]:
        expect(each.get_by_test_id("board")).to_be_attached()
    assert len(page.frames) == 11 and page.workers == []
    page.keyboard.press("PageDown")
    live_board(page)
    assert len(page.workers) == 1
    inside = page.frame_locator("section.present iframe")
    expect(inside.locator(".lc-stage")).to_have_css("color-scheme", "dark")
    inside.get_by_role("button", name="Step forward").click()
    expect(inside.locator(".lc-caption")).to_contain_text("Update 1")
    expect(inside.locator(".lc-caption")).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")
    on_slide(page, 2)


def test_the_embed_code_of_a_changed_scene_shows_it_and_lets_the_wheel_by(visit, deck):
    tab = visit()
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.click(-4, -4)
    tab.wait_for_points(21)
    tab.press("Share")
    tab.press("Copy embed code")
    expect(tab.page.get_by_role("dialog")).to_contain_text("works only on this computer")
    code = tab.page.evaluate("navigator.clipboard.readText()")
    assert re.match("<iframe src=.*figure=true", code)

    page = deck()
    page.goto(f"{page.url}reveal.css")  # any page on that site will do
    page.evaluate("(code) => (document.body.innerHTML = code)", f"{code}<p style='height: 300vh'>")
    board = page.frame_locator("iframe").get_by_test_id("board")
    expect(board).to_have_attribute("data-points", "21")
    board.hover()
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY > 100")
