"""The shipped lecture on a projector."""

import pytest
from playwright.sync_api import expect

from linclass_app.navigation.site_map import PAGES

CLIPPED = """() => [...document.querySelectorAll(
  '.lc-caption, .lc-words, .lc-status, .lc-stage, .lc-side, .lc-panel, .lc-words .katex-display')]
  .filter((e) => e.checkVisibility({ visibilityProperty: true }))
  .filter((e) => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2)
  .map((each) => each.className)"""
# Subscripts and the insides of formulas and charts have sizes of their own.
SMALLEST_TYPE = """(selector) => Math.min(999, ...[...document.querySelectorAll(
  `${selector}, ${selector} *`)]
  .filter((e) => [...e.childNodes].some((node) => node.nodeType == 3 && node.data.trim()))
  .filter((e) => e.checkVisibility() && !e.closest('sub, sup, svg, .katex, .lc-chip, .lc-button'))
  .map((e) => parseFloat(getComputedStyle(e).fontSize)))"""
SIZES = {".lc-words": 34, ".lc-panel": 28, ".lc-words > h1": 48}


def open_lecture(tab, host):
    tab.open(f"{host.url}/").press("Course")
    tab.page.get_by_label("Open an example").select_option("lecture")
    expect(tab.page.get_by_label("Preview")).to_contain_text("QR code")
    return tab


def present(tab):
    tab.press("Show it")
    expect(tab.page.locator(".lc-words")).to_contain_text("QR code")
    tab.settle().page.evaluate("document.documentElement.classList.add('lc-presenting')")
    return tab.settle()


def screens(tab):
    """Each screen that PageDown leads through, by its lesson's title."""
    while True:
        yield tab.settle().page.locator(".lc-words > h1").inner_text()
        if tab.page.get_by_label("Next lesson").is_disabled():
            return
        tab.page.keyboard.press("PageDown")


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768)])
def test_the_lecture_is_large_and_whole(tab, server, width, height):
    page, titles = tab.page, []
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(reduced_motion="reduce")
    for title in screens(present(open_lecture(tab, server))):
        titles.append(title)
        assert page.evaluate(CLIPPED) == [], title
        for selector, size in SIZES.items():
            assert page.evaluate(SMALLEST_TYPE, selector) >= size * width / 1920, (title, selector)
    assert titles.count("Why is each region convex?") == 6
    assert titles.count(PAGES["perceptron"].lessons[0].title) >= 10  # the clicker steps its player
    expect(page.get_by_role("row", name="Logistic regression")).to_be_in_viewport(ratio=1)


def test_a_proof_comes_line_by_line_and_a_long_lesson_is_warned_of(tab, server):
    open_lecture(tab, server)
    page, by = tab.page, tab.page.get_by_role("dialog").get_by_label
    expect(by("To mend")).to_be_empty()
    by("Text, in Markdown").fill("A line.\n\n" * 20)
    expect(by("To mend")).to_contain_text("Lesson 1 will not fit")
    by("Text, in Markdown").fill("QR code $$x$$ then\n\n- last")
    by("Reveal the text line by line").check()
    expect(by("To mend")).to_be_empty()
    present(tab)
    card = page.get_by_role("region", name="Lesson")
    then, last = card.get_by_text("then"), card.get_by_text("last")
    expect(page.get_by_test_id("board")).to_be_hidden()
    place = last.bounding_box()
    for key, shown in [("Down", 0), ("Down", 1), ("Down", 2), ("Up", 1)]:
        page.keyboard.press(f"Page{key}")
        assert then.is_visible() + last.is_visible() == shown
    assert last.bounding_box() == place
    expect(page.locator(".lc-lesson > .lc-row")).to_have_css("opacity", "0")
    page.mouse.move(300, 300)
    expect(page.locator(".lc-lesson > .lc-row")).to_have_css("opacity", "1")
    page.keyboard.press("p")
    expect(last).to_be_visible()


def test_words_alone_are_handed_in_with_no_picture(tab, server, tmp_path):
    tab.open(f"{server.url}/")
    course = 'format = "linclass-course"\nversion = 1\n[[lessons]]\ntitle = "Proof"\n'
    course += 'words_only = true\n[lessons.write]\ntext = "Why?"\n'
    tab.press("Import")
    file = {"name": "proof.toml", "mimeType": "text/plain", "buffer": course.encode()}
    tab.page.locator("input[type=file]").set_input_files(file)
    tab.press("Open the course")
    tab.page.get_by_label("Your answer").fill("By linearity.")
    tab.press("Hand in")
    tab.page.get_by_label("Your name").fill("Ada")
    tab.page.goto(tab.download("Hand in").rename(tmp_path / "answers.html").as_uri())
    expect(tab.page.locator("section")).to_contain_text("By linearity.")
    expect(tab.page.locator("img")).to_have_count(0)
