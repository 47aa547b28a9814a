"""A course as its author has it: whatever is typed is kept, and whatever is downloaded opens."""

import numpy as np
import pytest

from linclass_app.files.courses import EXAMPLE_COURSES, read_course
from linclass_app.scene import Points
from tests.app.writing.test_answers import TEXT, hosted
from tests.browsing import Browser
from tests.scenes import AWKWARD_NAMES


def typed(tab, lesson, **fields):
    prefix = f"course/{tab.state['draft']}/lesson/{lesson}/"
    return tab.write({prefix + name: value for name, value in fields.items()})


def in_a_new_draft():
    return Browser().write({"course/a/title": "Mine"}).do("use-draft", value="a")


def downloaded(tab):
    return tab.ask("file", name="course.toml")["text"]


def test_a_switch_that_was_put_back_to_all_is_captured_and_downloaded():
    tab = in_a_new_draft().do("visit", to="least-squares")
    for plane in (0, None):
        tab.do("set", name="planes.plane", value=plane)
    typed(tab, "x", **tab.ask("capture")["fields"] | {"position": 0})
    (page_lesson,) = read_course(downloaded(tab)).page_lessons.values()
    assert not tab.state["notice"]
    settings = page_lesson.lesson.scene().settings
    assert settings.panel == "planes" and settings.value_of("planes.plane") is None


@pytest.mark.parametrize(
    "text", [TEXT, *(p.read_text("utf-8") for p in EXAMPLE_COURSES.values())], ids=len
)
def test_an_opened_course_is_downloaded_with_its_lessons_unchanged_and_is_kept_once(text):
    tab = Browser().do("open", content=text)
    before, after = read_course(text), read_course(downloaded(tab))
    assert (
        after.identity == before.identity
        and after.page_lessons.keys() == before.page_lessons.keys()
    )
    for old, new in zip(before.lessons, after.lessons, strict=True):
        assert (old.wording, old.use) == (new.wording, new.use)
        assert old.page_lesson.lesson.scene() == new.page_lesson.lesson.scene()
    assert tab.state["draft"] == tab.do("open", content=text).state["draft"]


def test_a_lesson_is_captured_reworded_and_recaptured():
    points = Points.of([[1e9, 1], [2e9, 3], [3e9, 2]], [0, 1, 2], AWKWARD_NAMES[:3])
    tab = in_a_new_draft().do("import", points=points).do("set", name="panel", value="surface")
    text = '"""\\ $x$\n[\n 1,\n]'
    typed(tab, "x", **tab.ask("capture")["fields"] | {"position": 0, "text": text})
    (mine,) = (stop.lesson for stop in read_course(downloaded(tab)).page_lessons.values())
    assert mine.scene() == tab.scene and mine.text == text
    again = tab.do("visit", to="digits").ask("capture", replacing=f"playground/{mine.slug}")
    typed(tab, "x", **again["fields"]).do("jump", to=again["key"])
    assert (
        tab.workspace.page_lesson.key == f"digits/{mine.slug}"
        and tab.workspace.page_lesson.lesson.text == text
    )


def test_a_mistake_is_listed_and_left_out_and_goes_into_the_download():
    tab = Browser().do("open", content=TEXT)
    wrong = {"text": "Half\nwritten \x7f", "choices": ["Only"], "answer": "Only"}
    typed(tab, "perceptron.xor", question=wrong, task="Still here", title="")
    problems = tab.ask("course")["problems"]
    assert [each["field"] for each in problems] == ["title", "question"]
    lesson = read_course(downloaded(tab)).lessons[1]
    assert "written" in downloaded(tab) and lesson.task == "Still here" and not lesson.question


def test_a_course_stops_growing_while_its_download_still_opens(monkeypatch):
    for module in ("files.courses", "writing.drafts"):
        monkeypatch.setattr(f"linclass_app.{module}.MAX_COURSE_LENGTH", 100_000)
    whole = np.random.default_rng(0).integers(9, size=(2000, 3))
    tab = in_a_new_draft().do("import", points=Points.of(whole[:, :2], whole[:, 2] % 2))
    for position in range(20):
        if "error" in (reply := tab.ask("capture")):
            break
        typed(tab, position, **reply["fields"], position=position)
    assert "over the limit" in reply["error"]
    assert len(read_course(downloaded(tab)).lessons) == position > 1


def test_a_copy_of_the_hosts_course_gives_way_to_a_new_edition():
    tab = Browser(start=hosted())
    copy = tab.ask("hosted-course")["documents"] | {"title": "Touched"}
    tab.write({f"course/a/{key}": value for key, value in copy.items()}).do("use-draft", value="a")
    assert tab.new_tab().workspace.syllabus.course.title == "Touched"
    tab.start = hosted(TEXT.replace("Café talk", "Corrected"))
    assert (
        tab.load().workspace.syllabus.course.title
        == tab.new_tab().workspace.syllabus.course.title
        == "Corrected"
    )
    assert tab.do("use-draft", value="a").workspace.syllabus.course.title == "Touched"


def test_the_hosts_links_work_while_an_example_is_open():
    tab = Browser(start=hosted()).do("example", value="lecture")
    assert tab.new_tab().workspace.syllabus.course.title == "Café talk"
    assert tab.load("logistic", lesson="who-passes").state["lesson"]["heading"] == "Café talk"
