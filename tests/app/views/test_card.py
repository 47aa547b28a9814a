"""What a lesson shows when it opens and after the first edit."""

import pytest

from linclass_app.analysis.outliers import rotation
from linclass_app.figures.picture import Effort
from linclass_app.navigation.site_map import BUILT_IN, PAGES
from linclass_app.scene.edits import Move
from linclass_app.views.lesson_picture import picture_of
from linclass_app.workspace.workspace import Workspace
from tests.browsing import Browser
from tests.scenes import FOUR, fits_of


def test_the_first_drag_swings_the_line_and_ends_the_hint():
    stop = BUILT_IN["playground/drag"]
    (row, to), before = stop.lesson.hint, stop.lesson.scene()
    after = Move(rows=[row], to=[to]).apply(before)
    assert len(before.points) == 20 and rotation(fits_of(before)[0], fits_of(after)[0]) > 15
    work = Workspace.arriving("playground")
    shown = ["Drag me" in str(picture_of(work, each, 1.2, Effort())) for each in (before, after)]
    assert shown == [True, False]


def test_a_lesson_opens_at_the_start_of_its_run_and_an_edit_at_the_end():
    tab = Browser("perceptron")
    assert tab.state["picture"]["fromStart"]
    assert not tab.do("add", at=[[4, 4]], label=1).state["picture"]["fromStart"]


@pytest.mark.parametrize(
    ("page", "edit"),
    [
        ("outliers", {"op": "knob"}),
        ("geometry", {"op": "standardise"}),
        ("bayesian", {"op": "generate", "name": "size", "value": 20}),
        ("playground", {"op": "generate"}),
    ],
)
def test_only_the_users_own_points_are_called_other_points(page, edit):
    tab = Browser(page)
    before = tab.scene.points
    assert tab.do(**edit).scene.points != before and not tab.state["lesson"]["otherPoints"]
    assert tab.do("import", points=FOUR.points).state["lesson"]["otherPoints"]


@pytest.mark.parametrize("was_visited", [False, True])
def test_a_courses_lesson_has_its_own_scene_when_the_page_menu_leads_to_it(was_visited):
    course = f"""
format = "linclass-course"
version = 1
classes = ["C1", "C2"]
positive = "C1"
[[lessons]]
use = "playground/drag"
[[lessons]]
use = "fisher/{PAGES["fisher"].lessons[0].slug}"
predict = {{}}
"""
    tab = Browser("fisher" if was_visited else "playground").do("open", content=course)
    assert tab.do("visit", to="fisher").state["lesson"]["heading"] == "My course"
    assert tab.scene.points.first_is_positive and tab.scene.settings.predicting.fit_hidden
    assert tab.scene == tab.workspace.page_lesson.lesson.scene()
