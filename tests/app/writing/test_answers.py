"""An answer stays as it was given, in other tabs and through new editions of its course."""

import json

import pytest

from linclass_app.files.courses import read_course
from linclass_app.files.saved_work import read_saved_work
from linclass_app.files.scenes import link, read_link
from linclass_app.files.start import Start
from linclass_app.navigation.page_scene import PageScene
from tests.browsing import Browser
from tests.scenes import RELEASED

TEXT = (RELEASED / "course-1.toml").read_text(encoding="utf-8")
GOAL = "outliers/one-point"
SMALL = """format = "linclass-course"
version = 1
id = "small"
title = "Smal"
[[lessons]]
name = "add"
title = "Add"
page = "playground"
scene.points = { x = [0, 1, 2, 3], y = [0, 1, 0, 1], labels = [0, 0, 1, 1] }
goal = { text = "Add two.", conditions = [{ measure = "added", at_least = 2 }] }
write = { text = "Why?" }
"""


def hosted(text=TEXT):
    course = read_course(text)
    return Start(
        page_scene=PageScene.of_page_lesson(next(iter(course.page_lessons.values()))), course=course
    )


def republished(tab, text):
    """The same tab after a reload, and a new one."""
    tab.start = hosted(text)
    return tab.load(), tab.new_tab()


def handed_in(tab, index):
    return tab.ask("hand-in", index=index, address="")["html"]


def exercise_status(tab):
    return tab.session.update()["picture"]["exerciseStatus"]


def with_the_goal_reached():
    return Browser(start=hosted()).do("jump", to=GOAL).do("add", at=[[28, -2]], label=1)


def test_answers_and_scenes_come_back_and_are_handed_in():
    tab = with_the_goal_reached().answer("words", text="<b>far</b>")
    left = tab.scene
    tab = tab.do("jump", to="perceptron/xor").choose("Stop").new_tab()
    assert tab.do("jump", to=GOAL).scene == left
    assert "✗ Stop</span> (the answer is: Cycle)" in handed_in(tab, 1)
    assert "&lt;b&gt;far" in handed_in(tab, 3) and "Goal reached" in handed_in(tab, 3)
    address = tab.ask("hand-in", index=3, address="")["link"]
    assert read_link(address.partition("=")[2]).scene == left


def test_a_reached_goal_outlives_a_click_a_reset_and_somebodys_link():
    tab = with_the_goal_reached()
    reached = tab.scene
    other = tab.workspace.now.but(
        scene=tab.workspace.page_lesson.lesson.scene().with_methods(["svm"])
    )
    tab = tab.new_tab().load("outliers", scene=link(other, "").partition("=")[2])
    assert "Your own is kept" in tab.do("add", at=[[27, -3]], label=1).state["lesson"]["keptAnswer"]
    assert tab.new_tab().do("jump", to=GOAL).scene == reached
    tab = tab.new_tab().do("jump", to=GOAL).do("add", at=[[0, 0]], label=0)
    assert (
        "Goal reached" not in exercise_status(tab)
        and "earlier" in tab.state["lesson"]["keptAnswer"]
    )
    assert "Goal reached" in handed_in(tab.do("lesson"), 3)
    assert tab.do("show-answer").scene == reached


def test_a_prediction_is_handed_in_as_it_was_revealed():
    tab = Browser(start=hosted()).do("jump", to="playground/guess")
    verdict = exercise_status(
        tab.do("drag", handle="guess:0", to=[-3, -2]).do("walk", by=1, reveals=True)
    )
    tab = tab.new_tab().do("jump", to="playground/guess").do("clear")
    assert "misclassifies" in verdict and verdict in handed_in(tab, 2)


def test_an_answer_to_other_choices_is_shown_as_given_with_no_verdict():
    first = Browser(start=hosted()).do("jump", to="perceptron/xor").choose("Cycle")
    assert not first.state["lesson"]["changed"]
    for tab in republished(first, TEXT.replace("Cycle", "Go round")):
        assert "changed since" in tab.do("jump", to="perceptron/xor").state["lesson"]["changed"]
        assert "Last choice: Cycle" in handed_in(tab, 1) and "data-holds" not in handed_in(tab, 1)


@pytest.mark.parametrize("added", [0, 1, 2])
def test_a_corrected_point_is_not_held_against_the_student(added):
    first = Browser(start=hosted(SMALL))
    for n in range(added):
        first.do("add", at=[[n, 5]], label=0)
    for tab in republished(first, SMALL.replace("x = [0,", "x = [0.5,")):
        assert "moved" not in exercise_status(tab) + handed_in(tab, 0)
        assert tab.rows()[0][0] == 0.5 and "✗ not reached" not in handed_in(tab, 0)
        assert ("It was reached" in handed_in(tab, 0)) == (added == 2)
        assert ("changed since" in tab.state["lesson"]["changed"]) == (added > 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [('"Smal"', '"Small"'), ('"playground"', '"fisher"'), ('name = "add"', 'name = "other"')],
)
def test_words_outlive_a_new_title_another_page_and_the_end_of_their_lesson(old, new):
    first = Browser(start=hosted(SMALL)).answer("words", text="My reason")
    tab = republished(first, SMALL.replace(old, new))[1]
    count = len(tab.ask("outline")["handedIn"])
    assert "My reason" in handed_in(tab, count - 1) and count == 1 + ("name" in old)


def test_courses_without_an_id_are_told_apart_by_their_titles():
    first = with_the_goal_reached().answer("words", text="Far")
    tab = republished(first, TEXT.replace("Café talk", "Another"))[1]
    assert "Far" not in handed_in(tab, 3)


def test_a_reply_that_was_lost_brings_its_documents_again():
    tab = Browser(start=hosted()).do("jump", to=GOAL)
    tab.make("add", at=[[28, -2]], label=1)
    tab.session.receive(tab.message())
    assert any(key.endswith("/goal") for key in tab.sync().state["written"])
    assert tab.sync().state["written"] == {}


def test_a_damaged_document_costs_only_itself():
    tab = with_the_goal_reached().answer("words", text="Far")
    prefix = tab.state["lesson"]["answer"]["prefix"]
    tab.write({f"{prefix}scene": {"scene": 1}, f"{prefix}choice": [], "course/x/title": 1})
    assert "Far" in handed_in(tab.write({"open": "x"}).new_tab(), 3)


def test_work_of_version_1_comes_across_whole():
    kept = json.loads((RELEASED / "work-1-with-writing.json").read_text())
    edits = [entry["edit"] for entry in kept["pending"]]
    versions = Browser().ask("upgrade", root=kept["root"], records=kept["records"], edits=edits)
    tab = Browser(documents={each["key"]: each["value"] for each in versions["documents"]})
    assert "An earlier course." in str(versions) and "A lesson that was removed." in str(versions)
    assert [lesson.task for lesson in tab.workspace.syllabus.course.lessons][::3] == [
        "Typed last.",
        None,
    ]
    assert "✗ Stop" in handed_in(tab, 1) and "Your line" in handed_in(tab, 2)
    assert "It is far away." in handed_in(tab, 3) and "Goal reached" in handed_in(tab, 3)
    assert tab.do("jump", to="outliers/parallel").state["lesson"]["exercises"]["question"][
        "revealed"
    ]

    tab.root, tab.records, tab.pending = kept["root"], kept["records"], kept["pending"]
    assert len(tab.load().rows()) == 91 and not tab.scene.settings.board.mistakes
    assert not tab.state["notice"] and tab.state["canUndo"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "damaged"),
        ('{"version": 2}', "newer"),
        ('{"version": 1}', "format"),
        ("[]", "version"),
    ],
)
def test_saved_work_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_saved_work(text)
