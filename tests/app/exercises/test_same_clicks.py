"""What a student does in a lesson gets the mark that it has earned, through any correction."""

import json
import re
from pathlib import Path

import pytest

from linclass_app.courses.warnings import course_warnings
from linclass_app.exercises.choice import Chosen
from linclass_app.files.courses import read_course
from linclass_app.lessons.exercises import Question
from tests.app.marking.test_marking import ask, rows_of
from tests.app.writing.test_answers import exercise_status, handed_in, hosted, republished
from tests.browsing import Browser
from tests.marked_class import LESSON, PREDICT, REACH, SCENE, TOML

QUESTIONS = json.loads((Path(__file__).parents[2] / "web" / "questions.json").read_text())
HEAD = TOML.partition("[[lessons]]")[0]
YES_OR_NO = 'question = { choices = ["Yes", "No"], answer = "Yes" }\n'


def student(text=TOML):
    return Browser(start=hosted(text))


def marks(tab):
    file = tab.ask("hand-in-data", name="Ada", time=1)["element"].encode()
    return rows_of(ask("marks", {"a.html": b"<html>" + file}, tab.start.course)["text"])["Ada"]


def titled(*titles):
    return HEAD + "".join(LESSON("playground", title) + YES_OR_NO for title in titles)


@pytest.mark.parametrize("case", QUESTIONS["cases"], ids=str)
def test_when_a_question_is_the_same(case):
    stored = Chosen(asked=Question(**QUESTIONS["asked"]), about="same", first="A")
    now = Question(**QUESTIONS["asked"] | case["now"])
    assert stored.answers(now, case["about"]) == case["isTheSame"]


def test_the_last_choice_counts_after_ask_again():
    row = marks(student().answer("choice", first="Hinge", last="Squared", revealed=False))
    assert (row["right at first"], row["right at last"]) == ("0", "1")


def test_a_corrected_key_judges_the_same_answer_anew():
    tab = republished(student().choose("Hinge"), TOML.replace('= "Squared"', '= "Hinge"'))[1]
    assert (marks(tab)["1. Choose: first choice right"], marks(tab)["flags"]) == ("1", "")


def test_a_changed_question_gets_an_empty_cell_and_a_flag():
    tab = republished(student().choose("Squared"), TOML.replace("Squared", "Square"))[1]
    row = marks(tab)
    assert row["1. Choose: last choice right"] == "" and "“Choose” has changed" in row["flags"]
    assert not tab.state["lesson"]["exercises"]["question"]["revealed"]


def test_a_line_that_was_never_moved_is_no_prediction():
    tab = student().do("jump", to=PREDICT).do("walk", by=1, reveals=True)
    assert marks(tab)["3. Predict: line's errors"] == ""
    tab.do("lesson").do("drag", handle="guess:0", to=[0, -2]).do("walk", by=1, reveals=True)
    assert marks(tab)["3. Predict: line's errors"] == ""
    assert "before a line was placed" in handed_in(tab, 2)


def test_only_the_first_line_is_a_prediction():
    def placed(tab, x):
        tab.do("lesson").do("drag", handle="guess:0", to=[x, -2])
        tab.do("drag", handle="guess:1", to=[0, 2]).do("walk", by=1, reveals=True)
        return marks(tab)["3. Predict: line's degrees from the fit"]

    tab = student().do("jump", to=PREDICT)
    assert [placed(tab, 4), placed(tab, 0)] == ["45.0", "45.0"]


def test_easy_held_out_points_do_not_meet_a_goal():
    goal = 'goal = { text = "Do.", conditions = [{ measure = "held-out-errors", at_most = 0.2 }] }'
    scene = SCENE.replace("1, 1, 1] }", "1, 1, 0], roles = [0, 0, 0, 0, 0, 1] }")
    tab = student(HEAD + LESSON("playground", "Reach") + goal + scene)
    before = exercise_status(tab)
    tab.do("add", at=[[5, n / 9] for n in range(9)], label=1, role=1)
    assert len(tab.rows()) == 15 and exercise_status(tab) == before
    assert tab.state["lesson"]["key"] == REACH and "Goal reached" not in before


def test_a_lesson_with_a_greek_title_keeps_its_answer_when_another_is_inserted():
    tab = republished(student(titled("Ευθεία")).choose("Yes"), titled("Κύκλος", "Ευθεία"))[1]
    row = marks(tab)
    assert (row["1. Κύκλος: last choice"], row["2. Ευθεία: last choice"]) == ("", "Yes")


def test_an_answer_that_was_stored_by_position_finds_its_lesson():
    (key,) = read_course(titled("Ευθεία")).former_keys
    stored = {f"answer/week-1/{key}/choice": {"lesson": "Ευθεία", "first": "No", "last": "No"}}
    row = marks(Browser(start=hosted(titled("Κύκλος", "Ευθεία")), documents=stored))
    assert (row["1. Κύκλος: last choice"], row["2. Ευθεία: last choice"]) == ("", "No")


def test_an_answer_to_a_lesson_that_has_gone_is_named():
    tab = republished(student(titled("Old", "Kept")).choose("Yes"), titled("Kept"))[1]
    assert marks(tab)["flags"] == "“Old” was answered, and has left the course."


def test_a_new_lesson_never_has_the_name_of_another():
    tab = student()
    assert len({tab.ask("capture")["key"] for _ in range(5)}) == 5


def test_capturing_a_code_lesson_keeps_its_starter_and_check():
    tab = Browser().do("jump", to="code/fisher")
    lesson, captured = tab.workspace.page_lesson.lesson, tab.ask("capture")["fields"]["code"]
    assert (captured["starter"], captured["check"]) == (lesson.code.starter, lesson.code.check)


def test_a_lesson_is_ticked_only_when_all_of_it_is_done_and_an_unchecked_number_is_named():
    tab = student(titled("Both") + "number = { text = 'How many?', answer = 2 }\n").choose("Yes")

    def entry():
        (only,) = tab.ask("outline")["groups"][0]["lessons"]
        return only["isAnswered"], only["open"]

    assert entry() == (False, ["number"])
    tab.answer("number", typed="2")
    assert entry() == (False, ["number (typed, but not checked)"])
    assert "typed and not checked" in marks(tab)["flags"] and marks(tab)["out of"] == "2"
    tab.answer("number", typed="2", first=2, last=2, revealed=True)
    assert entry() == (True, []) and marks(tab)["flags"] == ""


def test_a_prediction_keeps_its_numbers_and_its_picture_when_a_goal_is_reached_after_it():
    goal = 'goal = { text = "Add.", conditions = [{ measure = "added", at_least = 2 }] }\n'
    tab = student(HEAD + LESSON("playground", "Both") + 'predict = { text = "?" }\n' + goal + SCENE)
    tab.do("drag", handle="guess:0", to=[4, -2]).do("walk", by=1, reveals=True)
    verdict = re.search("Your line [^<]*apart", exercise_status(tab))[0]
    tab.do("add", at=[[5, 4], [4, 5]], label=0)
    assert verdict in exercise_status(tab) and "Goal reached" in exercise_status(tab)
    lesson = tab.ask("hand-in", index=0, address="")
    (earlier,) = lesson["earlier"]
    assert verdict in lesson["html"] and earlier["heading"] == "Prediction"
    assert len(earlier["scene"]["points"]["x"]) == len(lesson["scene"]["points"]["x"]) - 2
    assert lesson["scene"]["settings"]["predicting"]["guess"] is None


def test_a_question_with_no_text_is_named_to_its_author():
    assert course_warnings(read_course(titled("Blank"))) == [
        "Lesson 1, question: it has no text, and counts for a mark."
    ]
