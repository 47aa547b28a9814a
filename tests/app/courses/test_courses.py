"""Course files, and what a lecturer and a student do with a course."""

import random
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from linclass_app.courses.course import Course, WrittenLesson
from linclass_app.exercises.choice import CHOICE, Chosen
from linclass_app.figures.picture import Effort
from linclass_app.figures.readout import readout
from linclass_app.files.courses import EXAMPLE_COURSES, course_file, read_course
from linclass_app.files.opening import read_document, read_start
from linclass_app.files.scenes import SceneError
from linclass_app.files.script import python_script
from linclass_app.files.start import Start
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import BUILT_IN, PAGES
from linclass_app.prose.markdown import paragraphs
from linclass_app.scene import Scene
from linclass_app.views.lesson_picture import picture_of
from linclass_app.workspace.workspace import Workspace
from tests.browsing import Browser
from tests.scenes import RELEASED, assert_sound, fits_of, panel_text

SAMPLE = RELEASED / "course-1.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")
HEAD = 'format = "linclass-course"\nversion = 1\n'


def in_course(text=TEXT):
    return Browser().do("open", content=text)


@pytest.mark.parametrize("path", [SAMPLE, *EXAMPLE_COURSES.values()], ids=lambda path: path.stem)
def test_a_course_opens_draws_and_is_saved_whole(path):
    course = read_course(path.read_text(encoding="utf-8"))
    assert read_course(course_file(course)) == course
    for stop in course.page_lessons.values():
        work = Workspace.arriving(
            "playground", Start(page_scene=PageScene.of_page_lesson(stop), course=course)
        )
        work = work.resume(stop).with_answer(stop, {CHOICE: Chosen(revealed=True)})
        assert_sound(picture_of(work, work.now.scene, 1.2, Effort(600)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_course_from_a_windows_editor(encoding):
    saved = TEXT.replace("\n", "\r\n").encode(encoding)
    assert read_document(saved, "week.toml.txt") == read_course(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('page = "logistic"', 'page = "logit"', "lesson 1, page: there is no page 'logit'.*fisher"),
        ("perceptron/xor", "perceptron/or", "lesson 2, use: .*perceptron/xor"),
        ("explanation =", "why =", "lesson 2, question.why: .*explanation, choices, answer"),
        ('answer = "Cycle"', 'answer = "No"', "lesson 2, question: .*'Stop', 'Cycle'"),
        ("alpha = 0.1", "C = 1", r"lesson 1, scene.models\[1\]: .*alpha, solver"),
        ('["alpha"]', '["beta"]', "lesson 1, controls: .*alpha"),
        ('panel = "fit"', 'panel = "x"', "lesson 1, scene.settings.panel: .*probe, surface"),
        ("shading =", "shade =", "lesson 1, scene.settings: .*shading"),
        ('"rotation"', '"turn"', r"lesson 4, goal.conditions\[2\].measure: .*rotation"),
        ("labels = [0, 0,", "labels = [0,", "lesson 1, scene.points: .*same length"),
        ('title = "Café', "title = Café", "line 3"),
        ("version = 1", "version = 2", "newer linclass"),
        ("version = 1", "version = 1\npositive = 'x'", "positive: .*fail, pass"),
        ("version = 1", "version = 1\nx = " + "[" * 5000, "more than 10 deep"),
        ("version = 1", "version = 1\n" + "a." * 99_999 + "a = 1", "more than 10 deep"),
        ("version = 1", "version = 1\n#" + "x" * 6_000_000, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_and_the_work_stays(old, new, words):
    assert old in TEXT
    tab = Browser().do("add", at=[[0, 0]], label=0)
    before = tab.scene
    tab.do("open", content=TEXT.replace(old, new, 1))
    assert re.search(words, tab.state["notice"]) and tab.scene == before


def test_garbled_courses_get_a_sentence():
    chance = random.Random(0)
    values = [
        "[]",
        "{}",
        "-1",
        "1e999",
        "nan",
        '""',
        "true",
        "[[1]]",
        "1979-05-27",
        "[{a=1}]",
        "99",
    ]
    refused = 0
    for _ in range(150):
        lines = TEXT.splitlines()
        for n in chance.sample(range(len(lines)), 2):
            lines[n] = chance.choice(["", re.sub("=.*", f"= {chance.choice(values)}", lines[n])])
        try:
            assert read_course("\n".join(lines)).page_lessons
        except SceneError as error:
            assert not re.search("valid tuple|Input should|validation|damaged", str(error))
            assert re.search(r"line \d|version|newer|no lessons", str(error))
            refused += 1
    assert 60 < refused < 150


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=alert(1)> ![p](https://example.org/p.png)",
        "[a](javascript:alert(1)) [b](//example.org) <ftp://example.org>",
    ],
)
def test_words_stay_words(text):
    assert not re.search(r'<img|href="(?!https:)', paragraphs(text))


def test_the_clicker_reveals_and_then_goes_on_across_pages():
    tab, seen = in_course(), []
    for _ in range(7):
        card = tab.state["lesson"]
        seen.append(
            (
                tab.state["page"],
                int(card["place"].split()[0]) - 1,
                "no mistake" in card["exercises"].get("question", {}).get("verdict", ""),
            )
        )
        tab.do("walk", by=1, reveals=True)
    assert seen == [
        ("logistic", 0, False),
        ("perceptron", 1, False),
        ("perceptron", 1, True),
        ("playground", 2, False),
        ("playground", 2, False),
        ("outliers", 3, False),
        ("outliers", 3, False),
    ]


def test_the_built_in_lessons_have_their_controls_on_the_card():
    tab = Browser()
    for key, stop in BUILT_IN.items():
        card = tab.do("jump", to=key).state["lesson"]
        assert card["key"] == key and len(card["controls"]) == len(stop.lesson.controls) <= 3
        assert "<code>" not in card["text"] and "$" not in card["text"] + card["task"]


def test_a_prediction_hides_all_that_would_give_the_fit_away():
    tab = in_course().do("jump", to="playground/guess")
    picture = tab.session.update()["picture"]
    assert [layer["name"] for layer in picture["boards"][0]["layers"]] == ["points", "guess"]
    assert "misclassifies" not in picture["summary"] and readout(tab.scene, (0, 0)) == ""
    w0, w1, w2 = fits_of(tab.scene)[0].line
    for end, x in enumerate((-1, 1)):
        tab.do("drag", handle=f"guess:{end}", to=[x, -(w0 + w1 * x) / w2])
    tab.do("walk", by=1, reveals=True)
    assert re.search(r"misclassifies (\d+) points?, and the fit \1. They are 0°", standing_in(tab))


def standing_in(tab):
    return picture_of(tab.workspace, tab.scene, 1.2, Effort(0))["exerciseStatus"]


def test_a_goal_follows_the_scene_and_is_not_met_by_moving_the_given_points():
    tab = in_course().do("jump", to="outliers/one-point")
    assert "Goal reached" not in standing_in(tab)
    before = tab.scene.training_points
    after = tab.do("add", at=[[28, -2]], label=1).scene.training_points
    v, w = (LinearRegression().fit(each.X, each.labels).coef_ for each in (before, after))
    angle = np.degrees(np.arccos(v @ w / np.linalg.norm(v) / np.linalg.norm(w)))
    assert f"turns: {angle:.1f}°" in standing_in(tab) and "Goal reached" in standing_in(tab)
    assert "moved or erased: 1" in standing_in(tab.do("move", rows=[0], to=[[0, 0]]))
    assert "Goal reached" not in standing_in(tab)


def test_a_course_asks_again_what_was_answered_outside_it():
    tab = Browser().do("jump", to="outliers/parallel").do("walk", by=1, reveals=True)
    assert tab.state["lesson"]["exercises"]["question"]["revealed"]
    tab.do("open", content=HEAD + '[[lessons]]\nuse = "outliers/parallel"')
    assert not tab.state["lesson"]["exercises"]["question"]["revealed"]


@pytest.mark.parametrize("stop", BUILT_IN.values(), ids=BUILT_IN)
def test_any_lesson_is_captured_whole_and_holds_under_bishops_signs(stop):
    scene, page = stop.lesson.scene(), PAGES[stop.page]
    scene = scene.with_settings(panel=page.layout.open_panel(scene).name)
    captured = WrittenLesson.capturing(PageScene(page=stop.page, scene=scene), title="T")
    saved = read_course(course_file(Course(lessons=(captured,))))
    assert saved.lessons[0].page_lesson.lesson.scene() == scene
    course = Course(classes=("C₁", "C₂"), positive="C₁", lessons=(WrittenLesson(use=stop.key),))
    turned = course.page_lessons[stop.key].lesson.scene()
    for ours, his in zip(fits_of(scene), fits_of(turned), strict=True):
        assert_allclose(his.scores(scene.points.X), ours.scores(scene.points.X), atol=1e-6)
        assert his.errors(his.sample) == ours.errors(ours.sample)


def test_signs_formulas_and_the_script_follow_the_positive_class(capsys):
    usual, turned = (
        PageScene.of_page_lesson(next(iter(read_course(text).page_lessons.values()))).scene
        for text in (TEXT, TEXT.replace("version = 1", "version = 1\npositive = 'fail'"))
    )
    assert_allclose(fits_of(turned)[0].line, -fits_of(usual)[0].line)
    assert "p ( fail | x )" in panel_text("logistic", turned)
    exec(python_script(turned), found := {})
    assert_allclose(found["model"].coef_[0], fits_of(turned)[0].line[1:])
    text = HEAD + 'classes = ["C₁", "C₂"]\npositive = "C₁"\n[[lessons]]\nuse = "generative/prior"'
    bishops: Scene = in_course(text).scene
    assert "Σ⁻¹(μ 1 − μ 2 )" in panel_text("generative", bishops, panel="parameters")


def test_a_host_starts_on_the_course_and_each_lesson_has_a_link():
    start = read_start(str(SAMPLE))
    tab = Browser(start=start)
    assert tab.workspace.page_lesson.key == "logistic/who-passes"
    assert tab.load("outliers", lesson="one-point").state["lesson"]["place"].startswith("4 of")


def test_a_link_to_a_lesson_of_a_course_that_is_not_open_says_so():
    tab = Browser().load("logistic", lesson="who-passes")
    assert re.search("no lesson “who-passes”.*course", tab.state["notice"])
    assert tab.workspace.page_lesson.key == "logistic/probability"


def test_a_prediction_outlives_standardising_and_not_a_reset():
    def verdict():
        return re.search(r"Your line misclassifies \d+", standing_in(tab))[0]

    tab = in_course().do("jump", to="playground/guess").do("drag", handle="guess:0", to=[-3, -2])
    assert tab.do("standardise").scene.settings.predicting.fit_hidden
    tab.do("walk", by=1, reveals=True)
    standardised = verdict()
    tab.do("undo").do("undo").do("walk", by=1, reveals=True)
    assert verdict() == standardised
    tab.do("lesson").do("walk", by=1).do("walk", by=-1)
    assert tab.scene.settings.predicting.fit_hidden


def test_the_chart_of_a_run_waits_for_the_answer():
    def kinds():
        return [block["kind"] for block in tab.session.update()["picture"]["blocks"]]

    tab = in_course().do("jump", to="perceptron/xor")
    assert "chart" not in kinds()
    tab.choose("Stop")
    assert "chart" in kinds()


def test_closing_an_example_takes_its_scene_away():
    tab = Browser("outliers")
    before = tab.scene
    assert tab.do("example", value="outliers-lab").scene != before
    assert tab.do("use-draft", value="").scene == before


def test_the_preview_shows_what_a_lesson_asks():
    tab = in_course()
    lessons = tab.workspace.syllabus.open_draft.lessons
    previews = [tab.ask("course", lesson=each)["lesson"]["sample"] for each in lessons]
    assert ">Cycle<" in previews[1] and "two handles" in previews[2]
    assert "✗ Least squares turns" in previews[3]


def test_the_shipped_goals_can_be_reached():
    lab = Browser().do("example", value="outliers-lab").do("jump", to="playground/one-point")
    assert "Goal reached" in standing_in(lab.do("add", at=[[14, -5]], label=1))
    lecture = Browser().do("example", value="lecture").do("jump", to="geometry/your-turn")
    sample, turns = lecture.scene.points, np.radians(np.arange(360))
    along = sample.X @ [np.cos(turns), np.sin(turns)]
    fewest = ((along[:, None] > along) != sample.labels[:, None, None]).sum(axis=0).min()
    assert fewest <= lecture.workspace.page_lesson.lesson.goal.conditions[0].at_most, fewest


def test_a_lesson_of_words_alone_needs_no_page_and_refuses_what_needs_a_board():
    text = 'format = "linclass-course"\nversion = 1\n[[lessons]]\ntitle = "Proof"\n'
    text += "words_only = true\n"
    (page_lesson,) = read_course(text).page_lessons.values()
    assert page_lesson.lesson.words_only and not page_lesson.lesson.line_by_line
    with pytest.raises(ValueError, match="predict: it needs the board"):
        read_course(text + "[lessons.predict]\n")
