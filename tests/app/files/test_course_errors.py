"""What an author types in a course file is read as it was meant, or refused in plain words."""

import json
import random
import tomllib

import pytest
from pydantic_core._pydantic_core import list_all_errors

from linclass_app.courses.course import Course
from linclass_app.files.backslashes import with_backslashes_kept
from linclass_app.files.courses import EXAMPLE_COURSES, course_file, read_course
from linclass_app.files.saved_work import read_saved_work
from linclass_app.files.scenes import SceneError, read_scene
from linclass_app.files.toml_source import entries
from linclass_app.scene.value import in_plain_words
from tests.scenes import RELEASED

TEXT = (RELEASED / "course-1.toml").read_text(encoding="utf-8")
TASK = '"Drag a student."'


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ("$.\n'''", "$.", "line 8, lesson 1, text", "''' that opens here is not closed"),
        (f"'''\ntask = {TASK}", "task = '''\nIt's\n'''", "line 8, lesson 1, text", "not closed"),
        ("text = '''", 'text = """', "line 8, lesson 1, text", '""" that opens here'),
        (TASK, '"Drag\nit."', "line 12, lesson 1, task", "not closed on its line"),
        (TASK, "“Drag.”", "line 12, lesson 1, task", "curly"),
        (TASK, '"Drag.”', "line 12, lesson 1, task", "curly"),
        (TASK, "'It's so'", "line 12, lesson 1, task", "three single quotes"),
        (TASK, "3", "line 12, lesson 1, task", "must be text"),
        (TASK, f'"{"x" * 4001}"', "line 12, lesson 1, task", "limit of 4,000 characters"),
        ("[[lessons]]", "[[lesson]]", "line 5, lesson 1", "[[lessons]]"),
        ("[[lessons]]", "[[lessons]", "line 5, lesson 1", "[[lessons]]"),
        ("[[lessons]]\nuse", "[lessons]\nuse", "line 26, lesson 2", "[[lessons]]"),
        ("[lessons.question]", "[question]", "line 30, lesson 2", "write [lessons.question]"),
        ("[lessons.question]", "[[lessons.question]]", "line 30, lesson 2", "write [lessons.q"),
        ("[lessons.scene.points]", "[lessons.points]", "line 19, lesson 1", "lessons.scene.points"),
        ("task =", "tsak =", "line 12, lesson 1, tsak", "did you mean 'task'?"),
        ("task =", "\u200btask =", "line 12, lesson 1, \u200btask", "U+200B"),
        ('["alpha"]', '"alpha"', "line 13, lesson 1, controls", "a list, in square brackets"),
        ('["alpha"]', '["alpha"', "line 13, lesson 1, controls", "no closing ]"),
        ('["alpha"]', '["alhpa"]', "line 13, lesson 1, controls", "did you mean 'alpha'?"),
        ("0.1", "0,1", "line 16, lesson 1, scene.models", "decimal point"),
        ("true", "True", "line 17, lesson 1, scene.settings", "small letters"),
        ('"Stop", ', "", "line 31, lesson 2, question.choices", "2 or more"),
        ('answer = "Cycle"', 'answer = "x"', "line 32, lesson 2, question", "one of"),
        ('answer = "Cycle"', "", "line 30, lesson 2, question.answer", "missing"),
        ('"guess"', '"My Guess"', "line 36, lesson 3, name", "'my-guess'"),
        ("below = 2", "below = 'x'", "line 54, lesson 4, goal.conditions[3].below", "a number"),
        ("version = 1", "version = true", "line 2, version", "write version = 1"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_has_its_line_lesson_and_field(old, new, place, words, newline):
    with pytest.raises(SceneError) as refusal:
        read_course(TEXT.replace(old, new, 1).replace("\n", newline), "week.toml")
    assert str(refusal.value).startswith(f"week.toml, {place}: ") and words in str(refusal.value)


@pytest.mark.parametrize("version", ['"1"', "1.0", "'1.0'"])
def test_a_version_is_read_however_it_is_typed(version):
    assert read_course(TEXT.replace("version = 1", f"version = {version}")) == read_course(TEXT)


@pytest.mark.parametrize("path", [RELEASED / "course-1.toml", *EXAMPLE_COURSES.values()])
def test_each_place_that_is_found_is_one_that_the_parser_has(path):
    typed = path.read_text("utf-8")
    for text in (typed, course_file(read_course(typed))):
        content, lines = tomllib.loads(text), text.split("\n")
        for line, place, _ in entries(text):
            value = content
            for part in place:
                value = value[part]
            assert isinstance(place[-1], int) or place[-1] in lines[line - 1]


def test_a_course_copied_from_a_web_page():
    copied = TEXT.replace("\ntask = ", "\n\xa0task\xa0=\xa0")
    assert read_course(f"```toml\n{copied}```\n") == read_course(TEXT)


def test_none_of_pydantics_words_come_through():
    for each in list_all_errors():
        error = {"type": each["type"], "loc": (), "input": 1, "ctx": each["example_context"] or {}}
        words = in_plain_words(error)
        assert not any(word in words for word in ("Input", " valid", "tuple", "{"))


def test_a_limit_or_a_wrong_field_is_not_called_damage():
    scene = json.loads((RELEASED / "scene-1.json").read_bytes())
    scene["scene"]["basis"]["degree"] = 9
    work = {"format": "linclass-work", "version": 1, "documents": [{"key": "k" * 4001}]}
    for read, text, words in [
        (read_scene, json.dumps(scene).encode(), "cannot be opened.*degree: it must be less .* 8"),
        (read_scene, b"[" * 1000 + b"]" * 1000, "too deeply"),
        (read_saved_work, json.dumps(work), "cannot be opened.*limit of 4,000 characters"),
    ]:
        with pytest.raises(SceneError, match=words):
            read(text)


def read_text(typed):
    return tomllib.loads(with_backslashes_kept(f"text = {typed}"))["text"]


FORMULAS = [
    r"As $x \to y$, it shrinks.",
    r"$\theta$ $\sigma$ $\nu$ $\beta\frac12\rho$ $a \ne b$ $\nabla E$ $\underline{u}$",
    r"\(a\) and \[\tau \times b\]",
    r"$$\begin{pmatrix}a\\bc \\[2pt] \nu\end{pmatrix}$$",
    r"\begin{align} a &= \tan b \\ c &= \text{d} \end{align}",
    r"$$m_1 = \bar x \\ m_2 = 5$$ and $$a \\ b$$",
    r"$\{a\} \, \| b \| \ c$ for \$5",
    r"\newcommand{\tw}{\tilde w} \def\n{N} $\tw + \n$",
    r"An unclosed $x \to \theta",
]


@pytest.mark.parametrize("quotes", ['"', '"""'])
@pytest.mark.parametrize("text", FORMULAS)
def test_a_formula_in_double_quotes_keeps_its_backslashes_doubled_or_not(text, quotes):
    assert read_text(quotes + text + quotes) == text
    assert read_text(quotes + text.replace("\\", "\\\\") + quotes) == text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"One\ntwo $\nu$\nnot\tso \u00e9 \"q\""', 'One\ntwo $\\nu$\nnot\tso é "q"'),
        (r'"$$\nx = \sigma\n$$"', "$$\nx = \\sigma\n$$"),
        (r'"$$\nu = 1\n$$"', "$$\nu = 1\n$$"),
        (r'"$\\sigma \to \u03b1$"', r"$\sigma \to α$"),
        (r'"Tea $5\nu-bend $6"', "Tea $5\nu-bend $6"),
        ('"""\n$$\n\\theta \\\\\n\\nu\n$$ a \\\n  b"""', "$$\n\\theta \\\\\n\\nu\n$$ a b"),
        (r"''' " + '"' + r"$\to$ ''' # \to", ' "$\\to$ '),
    ],
)
def test_the_escapes_of_toml_still_hold(typed, meant):
    assert read_text(typed) == meant


def test_whatever_we_write_is_read_back():
    chance = random.Random(0)
    pieces = [*"$$$\\\\\n\t\"' {}()[]uen\f\b\r", "$$", "to", "theta", "abla", r"\begin{a}", "rac"]
    for _ in range(500):
        text, title = ("x" + "".join(chance.choices(pieces, k=12)) for _ in range(2))
        question = {"choices": [title, "y"], "answer": title}
        lesson = {"use": "perceptron/xor", "text": text, "title": title, "question": question}
        course = Course.model_validate({"lessons": [lesson]})
        course = Course.model_validate(course.model_dump())
        assert read_course(course_file(course)) == course
