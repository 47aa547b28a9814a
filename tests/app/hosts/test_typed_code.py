"""Who may run code, and what is published with a site."""

import json
from itertools import count

import pytest

from linclass_app.courses.course import WrittenLesson
from linclass_app.exercises.code import CODE, RUN, CodeKind, Run
from linclass_app.exercises.words import Words
from linclass_app.hosts.publish import in_browser
from linclass_app.hosts.publish.shipped import problem_in
from linclass_app.hosts.server.engine import engine
from linclass_app.lessons.builtin.code import WELCOME
from linclass_app.lessons.exercises import CodeExercise
from linclass_app.methods.catalogue import BUILT_IN, using
from linclass_app.usercode import load
from linclass_app.writing.answers import NO_ANSWER
from tests.programs import RIGHT

SESSION = {"session": "a session for this test"}
LESSON = "answer//code/welcome/"


@pytest.fixture(autouse=True)
def keep_the_limiter(monkeypatch):
    monkeypatch.setattr(in_browser, "limit_with", lambda limiter: None)


def sender(handle):
    return lambda **message: json.loads(handle(json.dumps(SESSION | message)))


@pytest.mark.parametrize("on_the_site", [False, True])
def test_only_run_on_the_site_runs_code(tmp_path, on_the_site):
    trace = tmp_path / "ran"
    source = f"open({str(trace)!r}, 'w').close()"
    course = f"""format = "linclass-course"
version = 1
title = "T"
[[lessons]]
name = "mine"
title = "Mine"
page = "code"
[lessons.code]
starter = {json.dumps(source)}
"""
    send = sender(in_browser.handler() if on_the_site else engine().handle)
    documents = {f"{LESSON}code": {"text": source}, f"{LESSON}run": {"source": source}}
    send(ask="sync", open={"page": "code"}, documents=documents)
    assert "as it stands" not in send(ask="hand-in", index=0, address="")["html"]
    opening = {"op": "open", "name": "course.toml", "content": course}
    assert send(ask="sync", entries=[{"edit": opening}])["lesson"]["code"]["starter"] == source
    assert not trace.exists()
    reply = send(ask="run", source=source, lesson=send(ask="sync")["lesson"]["answer"]["prefix"])
    assert trace.exists() == ("error" not in reply) == on_the_site


def test_published_methods_load_at_the_start_and_outlast_a_run(tmp_path, monkeypatch):
    monkeypatch.setattr(in_browser, "CODE_FILE", tmp_path / "code.json")
    in_browser.CODE_FILE.write_text(json.dumps(["ours.py", WELCOME + "METHODS = {'Ours': fit}"]))
    send = sender(in_browser.handler())
    assert "user:Ours" in json.dumps(send(ask="sync", open={"page": "code"})["controls"])
    assert "error" in send(ask="file-as-answer")
    ran = send(ask="run", source=WELCOME, lesson=LESSON)
    assert ran["methods"] == ["user:fit", "least-squares"]
    assert "user:Ours" in json.dumps(send(ask="sync")["controls"])


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("def f():\n    import absent_a, absent_b.c", "imports absent_a, absent_b.c, which"),
        ("def fit(X, t):\n    return 1 / 0", "ZeroDivisionError"),
        ("def f(:", "SyntaxError"),
        ("if __name__ == '__main__':\n    import absent", ""),
        ("try:\n    import absent\nexcept ImportError:\n    pass", ""),
    ],
)
def test_what_stops_a_file_from_being_published(more, words):
    code = load(WELCOME + more)
    with using(BUILT_IN.with_code(code)):
        problem = problem_in(code)
    assert words in problem and bool(problem) == bool(words)


def test_a_verdict_is_only_for_the_code_that_ran():
    def handed_in(text):
        run = Run(source="a", checks=(("<i>", True, ""),))
        answer = NO_ANSWER.with_parts({CODE: Words(text=text), RUN: run})
        return CodeKind().handed_in(CodeExercise(), None, answer)

    assert "✓ &lt;i&gt;" in handed_in("a")
    assert "&lt;b&gt;" in handed_in("<b>") and "not been run as it stands" in handed_in("<b>")
    assert "✓" not in handed_in("<b>")


def test_a_students_fit_does_not_replace_the_lecturers(tmp_path, monkeypatch):
    monkeypatch.setattr(in_browser, "CODE_FILE", tmp_path / "code.json")
    in_browser.CODE_FILE.write_text(json.dumps(["ours.py", "def fit(X, t): return [1, 2, 3]"]))
    send, numbers = sender(in_browser.handler()), count(1)

    def edit(**edit):
        return send(ask="sync", first=next(numbers), entries=[{"edit": edit}])

    send(ask="sync", open={"page": "playground"})
    before = edit(op="ran", methods=["user:fit"])["picture"]["blocks"]
    assert "lecturer" in str(before) and "Your" not in str(before)
    edit(op="visit", to="code")
    ran = send(ask="run", source=WELCOME, lesson=LESSON)
    assert edit(op="ran", methods=ran["methods"])["picture"]["summary"].count("fit (yours)") == 1
    assert edit(op="visit", to="playground")["picture"]["blocks"] == before


def test_a_solved_lesson_keeps_its_ticks_after_a_reload():
    prefix, source = "answer//code/fisher/", RIGHT["fisher"][0]
    send = sender(in_browser.handler())
    edits = [{"edit": {"op": "jump", "to": "code/fisher"}}]
    first = send(ask="sync", open={"page": "code"}, entries=edits)
    ran = send(ask="run", source=source, lesson=prefix)
    edits = [{"edit": {"op": "ran", "methods": ran["methods"]}}]
    last = send(ask="sync", first=2, entries=edits)
    kept = {"page": "code", "root": last["roots"][0], "records": first["records"] | last["records"]}

    def reloaded(text):
        send = sender(in_browser.handler())
        documents = {f"{prefix}code": {"text": text}, f"{prefix}run": ran["run"]}
        picture = send(ask="sync", open=kept, documents=documents)["picture"]
        lessons = [each for group in send(ask="outline")["groups"] for each in group["lessons"]]
        return picture, [each["key"] for each in lessons if each["isAnswered"]]

    picture, ticked = reloaded(source)
    assert "Goal reached" in picture["exerciseStatus"] and ticked == ["code/fisher"]
    assert not picture["notes"]
    picture, ticked = reloaded(source + "1 / 0")
    assert "✓" not in picture["exerciseStatus"] and not ticked


def test_a_courses_own_check_is_compared_with_its_own_reference():
    lesson = WrittenLesson(page="code", title="T", code=CodeExercise(check="perceptron"))
    assert lesson.page_lesson.lesson.start.settings.value_of("compare.reference") == "perceptron"
