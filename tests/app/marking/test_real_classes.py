"""Classes as course platforms and students deliver them."""

import csv
import io
import json
import subprocess
import sys
import tracemalloc
from datetime import datetime

import pytest
from openpyxl import load_workbook

from benchmarks.hand_ins import NOON, attempt, hand_in
from linclass_app import command
from linclass_app.exercises.words import Words
from linclass_app.files.courses import read_course
from linclass_app.files.opening import CODE_VARIABLE, FILE_VARIABLE, start_file
from linclass_app.files.saved_work import read_saved_work
from linclass_app.lessons.builtin.code import WELCOME
from linclass_app.marking.folders import marked_in
from linclass_app.marking.marks import TOO_COSTLY, Marker
from linclass_app.marking.platforms import owners
from linclass_app.marking.register import Register
from linclass_app.marking.spreadsheet import marks_csv, marks_xlsx
from linclass_app.methods.catalogue import BUILT_IN, using
from linclass_app.scene import Points
from linclass_app.usercode import load
from tests import marked_class as known
from tests.marked_class import COURSE, REACH, WORDS, awkward_zip, zipped

FORMULAS = "=1+1;=2+2\t@SUM(1)\n-3;+4"


def register_of(files, folder):
    (folder / "class.zip").write_bytes(zipped(files))
    return Register.of(marked_in(folder / "class.zip", Marker(COURSE)), COURSE)


@pytest.mark.parametrize(
    "path",
    [
        "Week 1.zip/Ada Å_{}_assignsubmission_file/a.html",
        "Ada_{}_assignsubmission_file_/work.zip/x_9_assignsubmission_file/a.html",
        "Lab_3_{}_attempt_2026-09-30-10-00-00_a_b.html",
        "submissions/lovelaceada_LATE_{}_55501_Ada_Week-1.html",
        "{}-6789 - Ada Lovelace - Sep 30, 2026 1000 AM/a.html",
    ],
)
def test_the_id_is_taken_from_the_path(path):
    assert [each.id for each in owners([path.format(101), path.format(102)])] == ["101", "102"]


def test_a_student_is_known_by_the_id_and_not_by_the_typed_name(tmp_path):
    typed = [(101, "Ada", 0), (102, "Ada", 0), (103, "B", 0), (103, "Bo", 1)]
    files = {
        f"A_{id}_assignsubmission_file/{name}.html": hand_in(COURSE, name, {}, time=NOON + later)
        for id, name, later in typed
    }
    found = [(each.id, each.marked.name) for each in register_of(files, tmp_path).students]
    assert found == [("101", "Ada"), ("102", "Ada"), ("103", "Bo")]


def test_no_students_file_stops_the_others(tmp_path):
    (tmp_path / "class.zip").write_bytes(awkward_zip())
    register = Register.of(marked_in(tmp_path / "class.zip", Marker(COURSE)), COURSE)
    assert [each.marked.name for each in register.students] == ["Ada", "Bo", "Zoë"]
    assert len(register.skipped) < 8
    assert any("wrong-sum.zip" in line["name"] for line in register.skipped)


def test_a_costly_scene_gets_a_flag_and_no_mark(monkeypatch):
    monkeypatch.setattr("linclass_app.marking.marks.MOST_WORK", 10_000)
    rows = [[n % 97, n % 89] for n in range(2_000)]
    scene = COURSE.page_lessons[REACH].lesson.scene().with_methods(["svm"])
    scene = scene.but(points=Points.of(rows, [n % 2 for n in range(len(rows))]))
    file = hand_in(COURSE, "Ada", {f"{REACH}/goal": attempt(COURSE, REACH, scene)})
    assert Marker(COURSE).mark(file, "a.html").lessons[REACH] == {"goal": {"flag": TOO_COSTLY}}


def test_saved_work_full_of_mistakes_is_refused_at_the_first():
    text = json.dumps({"format": "linclass-work", "version": 1, "documents": [{}] * 400_000})
    tracemalloc.start()
    with pytest.raises(ValueError, match="documents"):
        read_saved_work(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100 * len(text)


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_separates(separator, tmp_path):
    files = {"a.html": hand_in(COURSE, "=Zoë", {WORDS: Words(text=FORMULAS)})}
    text = marks_csv(register_of(files, tmp_path))
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    assert text.startswith('\ufeff"name","id",')
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_the_workbook_has_typed_cells(tmp_path):
    files = known.files() | {"a.html": hand_in(COURSE, "=A", {WORDS: Words(text=FORMULAS)})}
    header, *rows = load_workbook(io.BytesIO(marks_xlsx(register_of(files, tmp_path)))).active
    eve, ada = (dict(zip((c.value for c in header), rows[n], strict=True)) for n in (0, 2))
    assert (eve["5. Explain: words"].value, eve["name"].data_type) == (FORMULAS, "s")
    assert (ada["2. Count: first number"].value, ada["right at last"].value) == (0.4, 3)
    assert isinstance(ada["handed in"].value, datetime)


@pytest.fixture
def own_method(tmp_path, monkeypatch):
    """A folder with a course whose goal is on the lecturer's method, its code and a hand-in."""
    methods = BUILT_IN.with_code(load(WELCOME))
    (key,) = methods.keys() - BUILT_IN.keys()
    text = known.TOML.replace('"least-squares"', f'"{key}"')
    with using(methods):
        course = read_course(text)
        parts = {f"{REACH}/goal": known.with_point(course, REACH, -1.8, 0, 1)}
        (tmp_path / "class.zip").write_bytes(zipped({"a.html": hand_in(course, "Ada", parts)}))
    (tmp_path / "week.toml").write_text(text, encoding="utf-8")
    (tmp_path / "mine.py").write_text(f"{WELCOME}\nprint('Loaded')", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    for name in (FILE_VARIABLE, CODE_VARIABLE):
        monkeypatch.setenv(name, "")
    start_file.cache_clear()
    yield
    start_file.cache_clear()


def test_a_goal_on_the_lecturers_method_is_marked_with_its_code(own_method):
    arguments = ["-m", "linclass_app.command", "marks", "class.zip", "week.toml", "mine.py"]
    done = subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
    (row,) = csv.DictReader(io.StringIO(done.stdout.decode("utf-8-sig")))
    assert (row["name"], row["4. Reach: goal reached"]) == ("Ada", "1")


@pytest.mark.parametrize("start", [[], ["publish", "out"], ["marks", "class.zip"]])
def test_a_course_whose_method_is_missing_is_refused(start, own_method, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["linclass", *start, "week.toml"])
    with pytest.raises(SystemExit, match="needs your own method"):
        command.main()
