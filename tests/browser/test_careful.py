"""A slip of the hand destroys nothing, and a corrected file can be chosen again."""

from playwright.sync_api import expect

from tests.browser.people import course_dialog, press, ready

KEY = "answer//playground/welcome/words"


def test_a_double_click_does_not_confirm_itself(people):
    tab = people().tab()
    tab.evaluate(f"stage.editor.store.documents.write({{'{KEY}': {{text: 'mine'}}}})")
    ready(tab).keyboard.press("g")
    tab.get_by_role("button", name="Clear the answers").dblclick()
    assert ready(tab).evaluate(f"stage.editor.store.documents.get('{KEY}')")
    press(tab, "Really clear them all?")
    tab.wait_for_function(f"!stage.editor.store.documents.get('{KEY}')")


def test_the_same_file_can_be_chosen_again(people, tmp_path):
    tab, file = people().tab(), tmp_path / "rows.csv"
    tab.evaluate("void stage.jobs.import()")
    for count in (4, 6):
        file.write_text("".join(f"{n}.5,{n * n}.5,{'ab'[n % 2]}\n" for n in range(count)))
        with tab.expect_file_chooser() as opened:
            tab.get_by_label("File").click()
        assert tab.get_by_label("File").evaluate("(input) => input.files.length") == 0
        opened.value.set_files(file)
        expect(tab.get_by_role("dialog").get_by_role("status")).to_contain_text(str(count))


def test_a_question_that_was_left_is_asked_again(people):
    tab = people().tab()
    for _ in range(2):
        ready(tab).keyboard.press("g")
        press(tab, "Clear the answers")
        tab.keyboard.press("Escape")
        expect(tab.get_by_role("dialog")).to_have_count(0)


def test_a_double_click_removes_one_lesson(people):
    tab = people().tab()
    dialog = course_dialog(tab)
    dialog.get_by_label("Open an example").select_option("outliers-lab")
    lessons = dialog.locator(".lc-lessons li")
    expect(lessons.nth(5)).to_be_visible()
    before = lessons.count()
    dialog.get_by_role("button", name="Remove the lesson").dblclick(delay=100)
    ready(tab)
    expect(lessons).to_have_count(before - 1)
