"""Making, giving and handing in a course."""

from playwright.sync_api import expect

from benchmarks.driver import Server
from linclass_app.exercises.prediction import NO_LINE
from linclass_app.files.courses import read_course
from linclass_app.files.scenes import read_link
from tests.scenes import FOUR, RELEASED


def test_a_course_is_walked_answered_and_handed_in(tab, installed, tmp_path, monkeypatch):
    """The app comes from a wheel, and runs outside the checkout."""
    command, packages = installed
    assert not {"app.py", "pages", "tests"} & {path.name for path in packages.iterdir()}
    monkeypatch.setenv("PYTHONPATH", str(packages))
    with Server(command=[str(command), str(RELEASED / "course-1.toml")], folder=tmp_path) as host:
        walk_the_course(tab.open(f"{host.url}/"), tmp_path)


def walk_the_course(tab, tmp_path):
    page, card = tab.page, tab.page.get_by_role("region", name="Lesson")
    expect(card.locator("math")).to_be_visible()
    assert page.get_by_text("Deploy").count() == 0  # so the packaged config was read
    card.get_by_label("Penalty α").fill("4")
    assert tab.scene.models[0].options["alpha"] == 1
    page.keyboard.press("p")
    for words in ["2 of 4", "no mistake", "two handles", NO_LINE, "4 of 4"]:
        expect(card).not_to_contain_text(words)
        page.keyboard.press("PageDown")
        expect(card).to_contain_text(words)
    expect(page.locator("html")).to_contain_class("lc-presenting")
    page.keyboard.press("p")

    page.wait_for_timeout(700)
    page.keyboard.press("2")
    tab.drag((2, -10), (28, -2), release=False)
    expect(card).to_contain_text("Goal reached")
    page.mouse.up()
    tab.settle()
    card.get_by_label("Your answer").fill("It is <b>far</b>.")
    page.reload()
    expect(card.get_by_label("Your answer")).to_have_value("It is <b>far</b>.")
    tab.press("Previous lesson")
    tab.press("Previous lesson")
    tab.press("Ask again")
    expect(card).not_to_contain_text("no mistake")
    card.get_by_role("button", name="Stop").click()
    expect(card).to_contain_text("✗ Stop")
    tab.settle().page.reload()
    tab.settle().page.keyboard.press("g")
    page.get_by_label("Your name").fill("A <student>")
    handed_in = tab.download("Hand in").rename(tmp_path / "answers.html")

    page.goto(handed_in.as_uri())
    for words in (
        "A <student>",
        "Stop (the answer is: Cycle)",
        "It is <b>far</b>.",
        "Goal reached",
    ):
        expect(page.locator("body")).to_contain_text(words)
    assert page.evaluate("[...document.images].every((each) => each.naturalWidth)")
    assert page.locator("section > img").count() == 4 <= page.locator(".lc-panel img").count()
    link = page.get_by_role("link").last.get_attribute("href")
    assert len(read_link(link.partition("=")[2]).scene.points) == 91
    page.goto(link)
    expect(card).to_contain_text("Goal reached")


def test_a_course_is_made_saved_and_opened_again(visit):
    tab = visit(scene=FOUR)
    by = tab.page.get_by_role("dialog").get_by_label
    tab.open_panel("3D")
    tab.press("Course")
    tab.press("Add to my course")
    by("Title").fill("Four points")
    by("Text, in Markdown").fill("So $w_0 = 0$, <i>here</i>.")
    expect(by("Preview").locator("math")).to_be_visible()
    expect(by("Preview")).to_contain_text("<i>here</i>")
    by("A question with choices").check()
    by("Choices, one to a line").fill("Left\nRight")
    by("Right answer").select_option("Right")
    tab.press("Add to my course")
    tab.press("Move up")
    saved = tab.download("Download the course").read_bytes()
    first, second = (stop.lesson for stop in read_course(saved.decode()).page_lessons.values())
    assert second.question.answer == "Right" and first.question is None
    assert second.scene() == FOUR.with_settings(panel="surface")

    tab = visit("/fisher")
    tab.press("Import")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": saved}
    tab.page.locator("input[type=file]").set_input_files(file)
    tab.press("Open the course")
    tab.wait_for_points(4)
    assert (
        tab.workspace.syllabus.course.page_lessons.keys()
        == read_course(saved.decode()).page_lessons.keys()
    )


def test_an_embed_is_the_board_and_the_card_in_a_narrow_column(tab, server):
    tab.page.set_viewport_size({"width": 700, "height": 640})
    page = tab.open(f"{server.url}/generative?lesson=prior&embed=true").page
    for part in (page.get_by_test_id("board"), page.get_by_role("region", name="Lesson")):
        expect(part).to_be_in_viewport(ratio=1)
    for name in ("Share", "Import", "Playground"):
        expect(page.get_by_text(name, exact=True).first).to_be_hidden()
