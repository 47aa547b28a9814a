"""What a newcomer is shown and can find."""

import re

import pytest

from linclass_app.navigation.site_map import BUILT_IN
from linclass_app.scene import Points
from linclass_app.sidebar.parts import editing
from tests.browsing import Browser
from tests.scenes import fits_of

LABELS = [0, 0, 1, 1]


def methods(tab):
    return dict(next(w for w in editing(tab.state["controls"]) if w["id"] == "method")["options"])


def test_the_first_screen_has_no_options_of_a_method_and_offers_the_tour():
    state = Browser().state
    sections = (each["members"] for each in state["controls"] if "members" in each)
    unfolded = [w["id"] for members in sections for w in members if w["kind"] != "fold"]
    assert "method" in unfolded and not {"alpha", "solver", "basis"} & set(unfolded)
    assert state["lesson"]["isFirstScreen"]


def test_the_menu_has_the_names_of_other_books():
    names = methods(Browser())
    assert names["gaussian"].startswith("LDA") and names["gaussian-separate"].startswith("QDA")
    assert names["gaussian-diagonal"].startswith("Naive Bayes")


@pytest.mark.parametrize(
    ("X", "family"),
    [
        ([[0, 1], [0, 0], [1, 1], [1, 0]], "bernoulli"),
        ([[0, 4], [1, 3], [5, 1], [7, 0]], "poisson"),
        ([[0.5, 4], [1, 3], [5, 1], [7, 0]], "exponential"),
        ([[-1, 4], [1, 3], [5, 1], [7, 0]], None),
    ],
)
def test_the_exponential_family_is_offered_where_it_fits(X, family):
    tab = Browser().do("import", points=Points.of(X, LABELS))
    assert ("exponential-family" in methods(tab)) == bool(family)
    if family:
        scene = tab.do("method", value="exponential-family").scene
        assert fits_of(scene)[0].estimator.family == family


def test_a_lessons_words_leave_the_users_own_points():
    tab = Browser("logistic").do(
        "import", points=Points.of([[0, 1], [1, 0], [5, 5], [6, 4]], LABELS)
    )
    card = tab.state["lesson"]
    assert (card["title"], card["text"], card["exercises"]) == ("Your own points", "", {})
    assert tab.do("lesson").state["lesson"]["exercises"]["question"]


def test_the_outline_knows_topics_and_answers():
    tab = Browser("logistic").choose("Both")
    entries = [each for group in tab.ask("outline")["groups"] for each in group["lessons"]]
    assert [each["key"] for each in entries if each["isAnswered"]] == ["logistic/probability"]
    assert "generative/truth" in [each["key"] for each in entries if "QDA" in each["words"]]


@pytest.mark.parametrize(
    ("words", "key"), [("regularization", "basis/penalty"), ("one vs rest", "multiclass/rest")]
)
def test_the_outline_knows_the_names_of_other_books(words, key):
    entries = [each for group in Browser().ask("outline")["groups"] for each in group["lessons"]]
    assert key in [each["key"] for each in entries if words in each["words"]]


def test_next_builds_each_idea_on_the_earlier_ones():
    tab, path = Browser(), ["playground/drag"]
    while not tab.state["lesson"]["isLast"]:
        path.append(tab.do("walk", by=1).state["lesson"]["key"])
    pages = list(dict.fromkeys(key.partition("/")[0] for key in path))
    assert path[1] == "geometry/normal" and "start" not in pages
    assert pages.index("outliers") > max(map(pages.index, ("least-squares", "logistic")))
    assert pages.index("bayesian") > pages.index("basis")
    assert sum(key.startswith("outliers/") for key in path) == 6
    further = tab.do("jump", to="outliers/penguins").state["lesson"]["further"]
    tab.do("jump", to=further["key"])
    for _ in range(11):
        assert tab.state["lesson"]["place"].startswith("further study")
        tab.do("walk", by=1)
    assert tab.state["lesson"]["key"] == "basis/xor"


def test_use_my_points_brings_the_table_and_never_a_lessons_points():
    table = Points.of([[0, 1], [1, 0], [5, 5], [6, 4]], LABELS)
    tab = Browser().do("import", points=table).do("jump", to="fisher/means")
    tab.do("move", rows=[0], to=[[0, 0]]).do("jump", to="perceptron/xor").do("use-mine")
    assert tab.scene.points.X.tolist() == table.X.tolist()
    assert not tab.state["lesson"]["myPoints"]
    assert len(tab.do("visit", to="start").scene.points) == 40


def test_no_lesson_or_note_points_to_a_side_of_the_screen():
    for page_lesson in BUILT_IN.values():
        words = f"{page_lesson.lesson.text} {page_lesson.lesson.task}"
        assert not re.search(r"on the (left|right)\b(?! side)|\b(below|above)\b", words), words


def test_a_bird_that_was_moved_in_the_tour_is_not_offered_as_my_points():
    tab = Browser().do("jump", to="start/mistype").do("move", rows=[0], to=[[80, 17]])
    assert not tab.do("jump", to="geometry/normal").state["lesson"]["myPoints"]
