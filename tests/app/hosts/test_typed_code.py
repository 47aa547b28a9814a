"""Who may run code, and what is published with a site."""

import json

import pytest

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
    reply = send(ask="run", source=source, lesson=LESSON)
    assert trace.exists() == ("error" not in reply) == on_the_site


def test_published_methods_load_at_the_start_and_outlast_a_run(tmp_path, monkeypatch):
    monkeypatch.setattr(in_browser, "CODE_FILE", tmp_path / "code.json")
    in_browser.CODE_FILE.write_text(json.dumps(["ours.py", WELCOME + "METHODS = {'Ours': fit}"]))
    send = sender(in_browser.handler())
    assert "user:Ours" in json.dumps(send(ask="sync", open={"page": "code"})["controls"])
    assert "error" in send(ask="verdict")
    assert send(ask="run", source=WELCOME, lesson=LESSON) == {
        "methods": ["user:fit", "least-squares"]
    }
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
