"""What a newcomer is shown and can find."""

import pytest

from linclass_app.scene import Points
from linclass_app.sidebar.parts import editing
from tests.browsing import Browser
from tests.scenes import fits_of

LABELS = [0, 0, 1, 1]


def methods(tab):
    return dict(next(w for w in editing(tab.state["controls"]) if w["id"] == "method")["options"])


def test_the_first_screen_has_no_options_of_a_method_and_counts_its_own_lessons():
    state = Browser().state
    sections = (each["members"] for each in state["controls"] if "members" in each)
    unfolded = [w["id"] for members in sections for w in members if w["kind"] != "fold"]
    assert "method" in unfolded and not {"alpha", "solver", "basis"} & set(unfolded)
    assert state["lesson"]["place"] == "1 of 3" and state["lesson"]["showsWaysOn"]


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
