"""The probe and the counts of errors beside the board."""

import numpy as np
import pytest
import statsmodels.api as sm

from linclass_app.analysis.remarks import remark
from linclass_app.analysis.standard_errors import standard_errors
from linclass_app.figures.context import Context
from linclass_app.figures.description import summary_of
from linclass_app.figures.geometry import Window
from linclass_app.files.courses import read_course
from linclass_app.lessons.lesson import sample, scene
from linclass_app.scene import Points
from linclass_app.scene.choices import PlaceProbe
from tests.scenes import (
    finished_picture,
    fits_of,
    lesson,
    notes,
    panel_text,
)

MIXED = sample("overlapping", 100, noise=1.3)


@pytest.mark.parametrize(
    ("page", "slug"),
    [
        ("logistic", "probability"),
        ("logistic", "softmax"),
        ("geometry", "normal"),
        ("bayesian", "predictive"),
        ("generative", "cities"),
        ("multiclass", "argmax"),
        ("least-squares", "codings"),
    ],
)
def test_the_probe_is_typed(page, slug):
    work = lesson(page, slug)[0]
    fields = finished_picture(page, work)["blocks"][-1]["widgets"][0]["members"]
    for field, value in zip(fields, (1.5, -2), strict=True):
        work = PlaceProbe(**field["edit"], value=value).apply(work)
    assert work.settings.board.probe == (1.5, -2)


def test_a_class_that_is_never_predicted_is_named():
    X = np.random.RandomState(0).randn(60, 2)
    X[:2] = [[0.1, 0], [-0.1, 0]]
    work = scene(Points.of(X, [1, 1] + [0] * 58, ("usual", "<rare>")), "logistic")
    words = "Logistic regression never predicts class <rare> on these points."
    assert words in notes("playground", work) and words in panel_text("playground", work)
    assert summary_of(Context(work, Window.showing(work.view, 1))).endswith(f"2. {words}")
    assert "never predict" not in notes("playground", scene(MIXED, "logistic"))


def test_confusion_opens_on_fit():
    text = (
        'title = "T"\n[[lessons]]\nuse = "playground/compare"\nscene.settings.panel = "confusion"'
    )
    (stop,) = read_course('format = "linclass-course"\nversion = 1\n' + text).page_lessons.values()
    work = stop.lesson.scene()
    assert finished_picture("playground", work)["panel"] == "fit"
    assert "recall" in panel_text("playground", work)


def test_class_weights_are_allowed_for():
    work = scene(MIXED, "logistic").with_settings(class_weights="costs", false_negative_cost=5)
    assert "class weights" in standard_errors(fits_of(work)[0])
    descent = work.with_options("logistic", solver="gd", until_converged=True)
    assert remark(fits_of(descent)[0]).startswith("Converged")
    W = fits_of(work)[0].weights[0]
    model = sm.GLM(
        MIXED.labels,
        sm.add_constant(MIXED.X),
        sm.families.Binomial(),
        freq_weights=1 + 4 * MIXED.labels,
    )
    limit = 2 / np.linalg.eigvalsh(-model.hessian(W))[-1]
    wild = descent.with_options("logistic", set_rate=True, rate=5, until_converged=False)
    assert f"η < {limit:.3g} is stable" in remark(fits_of(wild)[0])
