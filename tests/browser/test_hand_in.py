"""A student answers, hands in, and gets the work back from the file."""

import csv
import io

from playwright.sync_api import expect

from benchmarks.driver import Server
from linclass_app.files.courses import read_course
from linclass_app.files.hand_in import read_hand_in
from linclass_app.marking.folders import marked_in
from linclass_app.marking.marks import Marker
from linclass_app.marking.register import Register
from linclass_app.marking.spreadsheet import marks_csv
from tests.scenes import RELEASED

NAME = "李 <b>Zoë</b>"
WORDS = "</pre><script>alert(1)</script> &amp;  ü"


def test_first_answers_last_and_come_back_from_the_file(new_tab, tmp_path, monkeypatch):
    monkeypatch.setenv("LINCLASS_FILE", str(RELEASED / "course-2.toml"))
    course = read_course((RELEASED / "course-2.toml").read_text(encoding="utf-8"))
    with Server() as host:
        tab = new_tab(locale="de").open(f"{host.url}/")
        page, card = tab.page, tab.page.get_by_role("region", name="Lesson")
        tab.press("Stop")
        tab.press("Next lesson")
        box = card.get_by_label("Your number")
        for typed, words in [("lots", "Type one number"), ("12,5", "✗ 12.5 mm")]:
            box.fill(typed)
            box.press("Enter")
            expect(card).to_contain_text(words)
        card.locator(".lc-place").click()
        tab.press("Hand in")
        expect(page.get_by_role("dialog")).to_contain_text("needs your name")
        tab.press("Clear the answers")
        tab.press("Really clear them all?")
        expect(box).to_have_value("")
        tab.settle()
        box.fill("1.250,3 mm")
        tab.press("Check")
        expect(card).to_contain_text("✓ 1250.3 mm")
        card.get_by_label("Your answer").fill(WORDS)
        tab.press("Previous lesson")
        tab.press("Cycle")
        card.locator(".lc-place").click()
        page.get_by_label("Your name").fill(NAME)
        with page.expect_download() as started:
            tab.press("Hand in")
        assert started.value.suggested_filename == "李-b-Zoë-b_Week-3-lines-losses.html"
        file = started.value.path().rename(tmp_path / "answers.html")
        marked = marked_in(tmp_path, Marker(course))
        (row,) = csv.DictReader(io.StringIO(marks_csv(Register.of(marked, course))[1:]))
        assert [row[c] for c in ("name", "right at first", "right at last")] == [NAME, "0", "2"]

        page.goto(file.as_uri())
        for words in (NAME, WORDS):
            expect(page.locator("body")).to_contain_text(words, use_inner_text=True)
        expect(page.locator("tbody tr").nth(0)).to_contain_text("✗ Stop✓ Cycle")
        expect(page.locator("tbody tr").nth(1)).to_contain_text("✗ 12.5 mm✓ 1250.3 mm")
        assert page.locator("script").count() == 0
        assert page.get_by_alt_text("Part of the panel Loss").count()
        as_one_file = page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"]
        for saved in (page.content(), as_one_file):
            assert read_hand_in(saved.encode()) == read_hand_in(file.read_bytes())

        tab = new_tab(locale="en").open(f"{host.url}/")
        page, card = tab.page, tab.page.get_by_role("region", name="Lesson")
        tab.press("Cycle")
        tab.press("My work")
        page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)
        expect(page.get_by_role("dialog")).to_have_count(0)
        tab.press("Next lesson")
        expect(card.get_by_label("Your number")).to_have_value("1.250,3 mm")
        expect(card.get_by_label("Your answer")).to_have_value(WORDS)
        chosen = tab.settle().workspace.documents.value("answer/week-3/perceptron/xor/choice")
        assert (chosen["first"], chosen["last"]) == ("Stop", "Cycle")

        tab.press("Course")
        page.get_by_label("Right number").fill("-2,5")
        tab.press("Close")
        expect(card).to_contain_text("✗ 1250.3 mm is not right. The answer is −2.5")
        assert tab.settle().workspace.page_lesson.lesson.number.answer == -2.5
