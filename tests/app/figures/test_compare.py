"""Is mine right? The user's method beside a built-in one, on the board's own points."""

import numpy as np
import pytest

from linclass_app import plot
from linclass_app.analysis.code_scenes import SCENES
from linclass_app.analysis.comparison import compare
from linclass_app.figures.context import FAILED
from linclass_app.figures.layout import Layout
from linclass_app.figures.panels import compare as panel
from linclass_app.figures.picture import draw
from linclass_app.figures.readout import readout
from linclass_app.fitting.features import PLAIN
from linclass_app.fitting.fits import fit_model
from linclass_app.lessons.lesson import sample, scene
from linclass_app.methods.catalogue import BUILT_IN, using
from linclass_app.navigation.site_map import PAGES
from linclass_app.scene import Model
from linclass_app.usercode import load
from tests.programs import RIGHT, function

PERCEPTRON = RIGHT["perceptron"][0]


def catalogue_of(source):
    code = load(source)
    assert not code.error
    return BUILT_IN.with_code(code)


def verdict_on(points, reference, source):
    with using(methods := catalogue_of(source)):
        slugs = methods.first_of_user, reference
        return compare(*(fit_model(Model.of(slug), points, PLAIN) for slug in slugs))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", ["separable", "xor"])
@pytest.mark.parametrize(
    ("check", "reference"),
    [("perceptron", "perceptron"), ("gradient-descent", "logistic"), ("fisher", "fisher")],
)
def test_right_code_never_differs_on_other_points(check, reference, shape, seed):
    for source in RIGHT[check]:
        if "while" not in source:
            verdict = verdict_on(sample(shape, 30, seed=seed), reference, source)
            assert verdict.state != "differs", (verdict, source)


def test_steps_beyond_the_check_are_not_accused():
    verdict = verdict_on(sample("xor", 200), "perceptron", PERCEPTRON.replace("30", "90"))
    assert verdict.state == "agrees" and "5,000 updates" in verdict.words


@pytest.mark.parametrize(
    ("result", "state", "words"),
    [
        ("3 * t", "agrees", "3 times"),
        ("-t", "differs", "swapped"),
        ("t > 0", "differs", "parallel"),
    ],
)
def test_only_the_line_of_least_squares_matters(result, state, words):
    source = function(f"return np.linalg.lstsq(P, {result}, rcond=None)[0]")
    verdict = verdict_on(sample("separable", 30), "least-squares", source)
    assert verdict.state == state and words in verdict.words


def test_curved_boundaries_are_compared_by_their_predictions():
    source = """
from linclass_core import GaussianClassifier
METHODS = {"fit": GaussianClassifier(covariance="separate")}
"""
    points = sample("xor", 60)
    assert verdict_on(points, "gaussian-separate", source).state == "agrees"
    assert verdict_on(points, "logistic", source).state == "differs"


def test_a_class_with_only_fit_and_predict_shows_no_weights():
    with using(catalogue_of(RIGHT["gradient-descent"][12])):
        shown = scene(SCENES["gradient-descent"][0].points, "user:Mine")
        fit, table = (
            draw(shown.with_settings(panel=name), PAGES["code"].layout)["blocks"][-1]["html"]
            for name in ("fit", "compare")
        )
        assert "no weights" in fit and "x₁" not in fit
        assert "It agrees" in table and table.count("—") == 5 and "times" not in table
        assert "score" not in readout(shown, (1, 1))


def test_the_panel_shows_the_first_difference_with_its_point():
    with using(catalogue_of(PERCEPTRON.replace("np.ones", "np.zeros"))):
        shown = scene(SCENES["perceptron"][0].points, "user:fit", panel="compare")
        shown = shown.with_settings(**{panel.SWITCH: "perceptron"})
        picture = draw(shown, Layout((panel.reference_line,), (panel.PANEL,)))
    html = picture["blocks"][1]["html"]
    assert all(
        words in html for words in ("Step 1 is", "point (3, −2)", "(0, 3, −2)", "(1, 3, −2)")
    )
    line, ring = picture["boards"][0]["layers"][0]["traces"]
    assert line["legend"] == "Perceptron" and ring["rows"].tolist() == [0]


@pytest.mark.parametrize("page", ["perceptron", "logistic"])
def test_yielded_steps_play_when_the_users_method_leads(page):
    with using(catalogue_of(function("yield from [[0, 0, 0], [1, 2, 3], [0, 1, 0]]"))):
        picture = draw(scene(sample("separable", 20), "user:fit"), PAGES[page].layout)
    weights = [frame["weights"][0].tolist() for frame in picture["playback"]["frames"]]
    assert weights == [[0, 0, 0], [1, 2, 3], [0, 1, 0]]


def test_plot_takes_weights_or_a_function():
    X = np.random.RandomState(0).randn(40, 2)
    y = np.where(X[:, 0] > 0, "yes", "no")
    wrong = X[(0.2 + X @ [1, 2] > 0) != (y == "yes")]
    for model in [0.2, 1, 2], lambda X: np.where(0.2 + X @ [1, 2] > 0, "yes", "no"):
        (rings,) = (trace for trace in plot(model, X, y).data if trace.name == "misclassified")
        np.testing.assert_allclose(np.c_[rings.x, rings.y], wrong, atol=1e-4)
    for weights in [1, 2], [1, 2, np.nan], np.eye(3), "line":
        with pytest.raises(ValueError, match=r"[Ww]eights"):
            plot(weights, X, y)


@pytest.mark.parametrize("page", ["perceptron", "logistic"])
def test_a_methods_own_page_offers_the_users_and_survives_it(page):
    layout, start = PAGES[page].layout, PAGES[page].lessons[0].scene()
    with using(catalogue_of(PERCEPTRON)):
        assert "user:fit" in dict(PAGES[page].card_controls(start)["method"]["options"])
        mine = start.with_lead("user:fit").with_settings(fan=True, widest_margin=True, race=True)
        for each in layout.panels:
            assert FAILED not in str(draw(mine.with_settings(panel=each.name), layout))
