"""Every lesson and panel can be drawn, also on awkward points."""

import pytest

from linclass_app.lessons.lesson import sample, scene
from linclass_app.navigation.site_map import PAGES
from linclass_app.scene import Basis, Points
from tests.scenes import (
    DEGENERATE,
    assert_sound,
    finished_picture,
    imported,
    layout_of,
)

SWITCHED_ON = {
    "outliers": [{"damage_map": True, "size_by": "influence", "sweep.by": "number"}],
    "multiclass": [{"strategy": "rest-but-last"}, {"strategy": "vote"}],
    "perceptron": [{"fan": True, "widest_margin": True}],
    "generative": [{"missing": "first", "surface.height": "densities"}],
    "logistic": [{"threshold": 0.9, "sharpness": 10, "surface.height": "scores"}],
}


@pytest.mark.parametrize("page", [page for page in PAGES if not PAGES[page].fixed_points])
@pytest.mark.parametrize("name", DEGENERATE)
def test_every_lesson_and_panel_survives(page, name):
    layout = layout_of(page)
    starts = [step.scene().with_points(*DEGENERATE[name]) for step in PAGES[page].lessons]
    starts += [starts[0].with_settings(**more) for more in SWITCHED_ON.get(page, [])]
    # Every start and every panel meets every scene. They pair up differently on each scene, so
    # every start also meets every panel.
    panels, shift = [panel.name for panel in layout.panels], list(DEGENERATE).index(name)
    assert len(panels) <= len(DEGENERATE)
    for n in range(max(len(starts), len(panels))):
        start, panel = starts[n % len(starts)], panels[(n + shift) % len(panels)]
        assert_sound(finished_picture(page, start, panel=panel, repeats=1))


@pytest.mark.parametrize("page", PAGES)
def test_every_lesson_opens_on_a_fitted_example(page):
    for step in PAGES[page].lessons:
        picture = finished_picture(page, step.scene())
        assert "misclassifies" in picture["summary"] and picture["progress"] is None
        assert all(layer["traces"] is not None for layer in picture["boards"][0]["layers"])


@pytest.mark.parametrize(
    ("page", "work"),
    [
        (
            "multiclass",
            imported(
                Points.of([[0, 0], [1, 2], [2, 1]], [0, 1, 2]),
                "exponential-family",
                strategy="vote",
                panel="convexity",
            ),
        ),
        ("logistic", scene(sample("xor", 9), "logistic", basis=Basis(kind="terms", terms=["x1"]))),
        (
            "perceptron",
            scene(
                sample("xor", 9),
                "perceptron",
                basis=Basis(kind="gaussian", centres=[(0, 0)], width=0.06),
            ),
        ),
    ],
)
def test_scenes_at_the_edge_of_a_method_are_drawn(page, work):
    assert_sound(finished_picture(page, work))
