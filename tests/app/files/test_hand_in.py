"""A hand-in holds its answers as data, and says which answer came first."""

import json

import pytest

from linclass_app.files import hand_in
from linclass_app.files.hand_in import file_name, read_hand_in
from linclass_app.files.saved_work import read_saved_work
from linclass_app.lessons.exercises import NumberQuestion
from tests.app.writing.test_answers import handed_in, hosted
from tests.browsing import Browser
from tests.scenes import RELEASED

COURSE = (RELEASED / "course-2.toml").read_text(encoding="utf-8")
FILE = (RELEASED / "hand-in-1.html").read_bytes()
CHOICE, NUMBER = "answer/week-3/perceptron/xor/choice", "answer/week-3/outliers/turn/number"
WITHOUT_DATA = b"""<!doctype html>\n<html lang="en"><head><meta http-equiv="Content-Security-Policy"
content="default-src 'none'; img-src data:; style-src 'unsafe-inline'"></head><body></body>"""


def student(documents=None, course=COURSE):
    return Browser(start=hosted(course), documents=documents)


def summary(tab, index):
    return " ".join(tab.ask("hand-in", index=index, address="")["summary"][0])


@pytest.mark.parametrize("name", ["hand-in-1.html", "saved-work-1.json"])
def test_released_work_is_imported_whole(name):
    text = (RELEASED / name).read_text(encoding="utf-8")
    offer = student().ask("table", name=name, text=text)
    versions = sorted(offer["documents"], key=lambda each: each["time"])
    tab = student({each["key"]: each["value"] for each in versions})
    assert tab.documents["name"] == "李 <b>Zoë</b>"
    assert summary(tab, 0).index("✗ Stop") < summary(tab, 0).index("✓ Cycle")
    assert summary(tab, 1).index("✗ 12.5 mm") < summary(tab, 1).index("✓ 1250.3 mm")
    assert "&lt;/pre&gt;&lt;script&gt;" in handed_in(tab, 1)


def test_the_data_is_saved_work_with_only_this_courses_answers():
    tab = student({"answer/other/playground/a/words": {"text": "No"}, "open": "x"}).choose("Stop")
    reply = tab.ask("hand-in-data", name=" A </pre> &amp; ", time=9, stamps={CHOICE: ["r", 4]})
    read = read_hand_in(reply["element"].encode())
    assert (read.name, read.course_id, read.time) == ("A </pre> &amp;", "week-3", 9)
    assert [(v.key, v.time) for v in read.documents] == [("name", 9), (CHOICE, 4)]
    text = reply["element"].partition(">")[2].removesuffix("</pre>")
    work = {name: value for name, value in json.loads(text).items() if name != "hand_in"}
    assert read_saved_work(json.dumps(work)).documents == read.documents


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (FILE[: FILE.index(b'"documents"')], hand_in.DamagedHandIn),
        (FILE[:600], hand_in.DamagedHandIn),
        (FILE.replace(b'"documents":[', b'"documents":[['), hand_in.DamagedHandIn),
        (FILE.replace(b'"course_id":"week-3"', b'"course_id":3'), hand_in.DamagedHandIn),
        (FILE.replace(b'_in":{"version":1', b'_in":{"version":2'), hand_in.NewerHandIn),
        (WITHOUT_DATA, hand_in.EarlierHandIn),
        (b"<html>An essay</html>", hand_in.NoHandIn),
        (b"", hand_in.NoHandIn),
    ],
    ids=range(8),
)
def test_a_file_without_answers_says_why(data, error):
    with pytest.raises(error, match=r"^ada\.html "):
        read_hand_in(data, "ada.html")


def test_another_encoding_changes_nothing():
    assert read_hand_in(FILE.decode().encode("utf-16")) == read_hand_in(FILE)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("../a\\b:c*?", "a-b-c"),
        ("अनु शर्मा", "अनु-शर्मा"),
        ("e\u0301\u202e", "é"),
        ("李" * 100, "李" * 26),
    ],
)
def test_the_files_name_is_safe_in_any_script(name, start):
    assert file_name(read_hand_in(FILE).but(name=name)) == f"{start}_Week-3-lines-losses.html"


@pytest.mark.parametrize(("value", "holds"), [(0.4, True), (0.2, True), (0.4000001, False)])
def test_the_tolerance_includes_its_ends(value, holds):
    assert NumberQuestion(answer=0.3, tolerance=0.1).accepts(value) is holds


def test_the_clicker_reveals_a_number_and_no_later_value_is_the_first():
    tab = student().do("jump", to="outliers/turn")
    assert "1250.25" not in tab.state["lesson"]["exercises"]["number"]["verdict"] + handed_in(
        tab, 1
    )
    tab.do("walk", by=1, reveals=True)
    assert "1250.25 ± 0.05 mm" in tab.state["lesson"]["exercises"]["number"]["verdict"]
    assert tab.documents[NUMBER]["seen"]
    tab.write({NUMBER: tab.documents[NUMBER] | {"last": 1250.25}})
    assert "none before the answer was shown" in summary(tab, 1)


def test_a_first_choice_that_a_new_edition_dropped_is_not_called_right():
    tab = student(course=COURSE.replace('"Stop"', '"Halt"'))
    tab.answer("choice", first="Stop", last="Cycle", revealed=True)
    assert "earlier edition" in summary(tab, 0) and "✗" not in summary(tab, 0)


def test_handing_in_does_not_show_the_run_that_answers_an_open_question():
    def kinds(tab):
        return {b["kind"] for b in tab.ask("hand-in", index=0, address="")["picture"]["blocks"]}

    assert "chart" not in kinds(student()) and "chart" in kinds(student().choose("Stop"))
