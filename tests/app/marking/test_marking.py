"""A class with known answers, marked by the engine and by the command."""

import csv
import io
import json
import subprocess
import sys

import numpy as np
import pytest

from benchmarks.hand_ins import hand_in, predicted
from linclass_app import command
from linclass_app.exercises.charts import dot_plot
from linclass_app.exercises.choice import Chosen
from linclass_app.files.start import Start
from linclass_app.marking.folders import marked_in
from linclass_app.marking.limits import LIMITS
from linclass_app.marking.marks import Marker
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import BUILT_IN
from linclass_app.writing.answers import Part
from tests import marked_class as known
from tests.browsing import Browser
from tests.marked_class import CHOICE, COURSE, PREDICT


def ask(what, files, course=COURSE):
    browser = Browser(start=Start(page_scene=PageScene.of_lesson("playground"), course=course))
    sent = [{"name": name, "text": data.decode()} for name, data in files.items()]
    return browser.ask(what, marked=browser.ask("mark", files=sent)["marked"])


def rows_of(text):
    return {
        row["name"]: row
        for row in csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline=""))
    }


@pytest.fixture(scope="module")
def results():
    return ask("results", known.files())


def test_each_file_that_is_not_counted_is_named_with_its_reason(results):
    reasons = {each["name"]: each["text"] for each in results["skipped"]}
    expected = {"Bo/first.html": "second copy", "cut.html": "damaged", "notes.pdf": "not a"}
    expected |= {"earlier.html": "earlier release", "other.html": "another course, “Week 2”"}
    assert reasons.keys() == expected.keys()
    assert all(words in reasons[name] for name, words in expected.items())
    assert results["students"] == 3
    assert not results["flagged"]


def test_the_screens_count_by_the_course_and_not_by_the_files_claims(results):
    choice, number, lines, goal, words, code = (
        screen["exercises"][0]["answers"] for screen in results["lessons"]
    )
    assert [(b["count"], b["isRight"]) for b in choice["bars"]] == [(1, 1), (2, 0), (0, 0)]
    assert "Right: 1 at first, 2 at last" in number["summary"]
    band, _, right, wrong, far = number["chart"]["traces"]
    assert sorted(set(band["x"])) == pytest.approx([0.2, 0.4])
    assert (right["x"], wrong["x"], far["text"]) == ([0.4], [0.7], ["1 far above →"])
    bo, ada = sorted(lines["chart"]["traces"][:2], key=lambda trace: -abs(trace["x"][0]))
    assert ada["x"] == pytest.approx([0, 0]) and bo["x"] == pytest.approx(bo["y"])
    assert lines["chart"]["traces"][-1]["x"] == pytest.approx([0, 0], abs=1e-9)
    assert goal["summary"] == "1 of 3 students reached the goal. 1 more tried."
    assert [t["x"] for t in goal["chart"]["traces"] if len(t["x"]) == 1] == [[3], [-1.8]]
    assert [each["text"] for each in words["entries"]] == [known.MARKUP, "Because."]
    note = "The student's own run: not run as it stands"
    assert code["entries"] == [{"name": "Ada Å", "text": known.CODE, "note": note}]


def test_the_marks_are_right_and_students_text_stays_text():
    rows = rows_of(ask("marks", known.files())["text"])
    totals = {n: [r["right at first"], r["right at last"], r["out of"]] for n, r in rows.items()}
    assert totals == {"Ada Å": ["3", "3", "3"], "Bo": ["0", "2", "3"], "'=Eve": ["0", "0", "3"]}
    assert rows["Bo"]["3. Predict: line's degrees from the fit"] == "45.0"
    assert rows["Ada Å"]["3. Predict: line's errors"] == "0"
    assert rows["Bo"]["4. Reach: goal reached"] == ""
    assert rows["'=Eve"]["5. Explain: words"] == f"'{known.MARKUP}"


def test_a_line_is_judged_on_the_lessons_points_and_not_on_the_files():
    line = predicted(COURSE, PREDICT, (0, 0), (1, 1))
    other = line.scene.scene.but(points=BUILT_IN["outliers/too-correct"].lesson.points)
    parts = {f"{PREDICT}/prediction": line.but(scene=line.scene.but(scene=other))}
    marked = Marker(COURSE).mark(hand_in(COURSE, "Ada", parts), "a.html")
    assert marked.lessons[PREDICT]["predict"]["degrees"] == pytest.approx(45)


def test_an_earlier_edition_and_a_damaged_answer_are_counted_with_a_flag():
    parts = {
        "fisher/choose/choice": Chosen(
            asked=COURSE.lessons[0].question.but(text="Which?"), last="Squared"
        ),
        f"{PREDICT}/prediction": Part(),
    }
    row = rows_of(ask("marks", {"a.html": hand_in(COURSE, "Ada", parts)})["text"])["Ada"]
    assert (row["1. Choose: last choice right"], row["out of"]) == ("", "2")
    assert "“Choose” has changed" in row["flags"] and "“Predict” is damaged" in row["flags"]


def test_with_no_course_the_built_in_lessons_judge():
    key, (_, lesson) = next(item for item in BUILT_IN.items() if item[1].lesson.question)
    right = Chosen(first=lesson.question.answer, last=lesson.question.answer)
    files = {"a.html": hand_in(None, "Ada", {f"{key}/choice": right})}
    files["b.html"] = hand_in(COURSE, "Bo", {CHOICE: right})
    results = ask("results", files, None)
    assert "“Week 1”" in results["skipped"][0]["text"] and not results["flagged"]
    assert (
        results["lessons"][0]["exercises"][0]["answers"]["verdict"]
        == "Right: 1 at first, 1 at last."
    )


@pytest.mark.parametrize("values", [[], [0.3], [1e308, -1e308, 0.3], [5.0] * 300, [0.3, 1e-320]])
def test_a_dot_plot_shows_the_band_and_accounts_for_every_value(values):
    chart = dot_plot(COURSE.lessons[1].number, values)
    low, high = chart["x"]["range"]
    dots = np.concatenate([t["x"] for t in chart["traces"] if t["mode"] == "markers"])
    words = " ".join(t["text"][0] for t in chart["traces"] if t["mode"] == "text").split()
    assert low < 0.2 and high > 0.4 and np.all((low < dots) & (dots < high))
    assert len(dots) + sum(int(word) for word in words if word.isdigit()) == len(values)
    json.dumps([low, high], allow_nan=False)


def test_the_command_prints_the_engines_marks_in_utf_8(tmp_path, monkeypatch):
    for name, data in known.files().items():
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_bytes(data)
    (tmp_path / "week.toml").write_text(known.TOML, encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    arguments = ["-m", "linclass_app.command", "marks", tmp_path / "class", tmp_path / "week.toml"]
    done = subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
    assert done.stdout.decode() == ask("marks", known.files())["text"]
    assert done.stderr.count(b"Not counted") == 5


def test_a_platforms_zip_is_searched_to_its_depth(tmp_path):
    (tmp_path / "a.zip").write_bytes(known.platform_zip())
    (tmp_path / "broken.zip").write_bytes(b"PK")
    found = {file.file: file for file in marked_in(tmp_path, Marker(COURSE))}
    assert len(found) == 9 and found["broken.zip"].reason == LIMITS.unreadable
    assert found["a.zip/Ada/work.zip/answers.html"].name == "Ada Å"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "takes a folder"),
        (["nowhere"], "Cannot open nowhere"),
        (["class.zip", "class.zip"], "not a course file"),
        (["class.zip"], "name its file after the folder"),
        (["class.zip", "--output", "marks.pdf"], "must end in .xlsx or .csv"),
    ],
)
def test_the_command_says_why_it_marks_nothing(arguments, words, tmp_path, monkeypatch):
    (tmp_path / "class.zip").write_bytes(known.platform_zip())
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=words):
        command.print_marks(arguments)
