"""What a lecturer types in the Course dialog is what the course holds."""

import pytest
from playwright.sync_api import expect

from linclass_app.files.courses import read_course
from linclass_app.navigation.site_map import BUILT_IN
from tests.browser.people import commit, count, course_dialog, download, press


def add_lesson(tab, title):
    dialog = course_dialog(tab)
    lessons = dialog.locator(".lc-lessons li")
    before = lessons.count()
    press(tab, "Add to my course")
    expect(lessons).to_have_count(before + 1)
    dialog.get_by_label("Title").fill(title)
    expect(dialog.get_by_label("Preview")).to_contain_text(title)
    return dialog


def saved_course(tab):
    return read_course(download(tab, "Download the course").read_text(encoding="utf-8"))


def saved_lesson(tab):
    (page_lesson,) = saved_course(tab).page_lessons.values()
    return page_lesson.lesson


def test_setting_up_the_second_lesson_leaves_the_first_as_it_was(people):
    tab = people().tab()
    at_first = count(tab)
    add_lesson(tab, "First")
    press(tab, "Close")
    commit(tab, "add", at=[[1, 1]], label=0)
    dialog = add_lesson(tab, "Second")
    dialog.get_by_role("button", name="1. First").click()
    press(tab, "Show it")
    expect(tab.locator(".lc-lesson h1")).to_have_text("First")
    assert count(tab) == at_first


def test_retyping_moves_neither_the_right_choice_nor_the_positive_class(people):
    tab = people().tab()
    by = add_lesson(tab, "Retyped").get_by_label
    by("A question with choices").check()
    by("Choices, one to a line").fill("Stop\nCylce")
    by("Right answer").select_option("Cylce")
    by("Choices, one to a line").press("Control+End")
    for _ in "Cylce":
        tab.keyboard.press("Backspace")
    tab.keyboard.type("Cycle")
    by("Names for classes").fill("ill, well")
    by("Positive class").select_option("ill")
    by("Names for classes").fill("")
    by("Names for classes").press_sequentially("sick, healthy")
    course = saved_course(tab)
    assert course.positive == "sick" and saved_lesson(tab).question.answer == "Cycle"


@pytest.mark.parametrize("key", ["code/perceptron", "outliers/too-correct"])
def test_a_captured_lesson_keeps_its_code_exercise_and_its_finding(people, key):
    tab, built_in = commit(people().tab(), "jump", to=key), BUILT_IN[key].lesson
    by = add_lesson(tab, "Captured").get_by_label
    expect(by("Finding")).to_have_value(built_in.finding)
    by("Finding").fill("Mine.")
    expect(by("Preview")).to_contain_text("Mine.")
    lesson = saved_lesson(tab)
    assert (lesson.code, lesson.finding) == (built_in.code, "Mine.")


def test_a_finding_is_not_captured_with_a_scene_of_which_it_may_be_false(people):
    tab = commit(people().tab(), "jump", to="outliers/too-correct")
    commit(tab, "erase", rows=list(range(80, 90)))
    add_lesson(tab, "No outliers")
    assert saved_lesson(tab).finding == ""
