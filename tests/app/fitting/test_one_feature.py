"""Points with one feature are spread upward for the eye, and nothing depends on that height."""

import io
import re
from contextlib import redirect_stdout

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from linclass_app.figures.picture import encode
from linclass_app.files.points_csv import points_as_csv
from linclass_app.files.script import python_script
from linclass_app.methods.catalogue import BUILT_IN as METHODS
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import BUILT_IN, PAGES
from linclass_app.scene import View
from linclass_app.scene.choices import SetBasis, Standardise
from linclass_app.scene.edits import Clear, EditTable
from tests.scenes import assert_sound, finished_picture, fits_of, imported, panel_text
from tests.tables import points_of


def doses(classes=2):
    random, y = np.random.RandomState(0), np.arange(45) % classes
    x = (12 * random.randn(45) + 15 * y + 50).round(1)
    return points_of("dose,died\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))


def shuffled(points):
    return points.but(y=np.random.RandomState(1).permutation(points.y))


def test_the_fits_are_those_of_the_one_column():
    points = doses()
    logistic, gaussian = fits_of(imported(points, "logistic", "gaussian"))
    oracle = sm.Logit(points.labels, sm.add_constant(points.x)).fit(disp=0)
    assert_allclose(logistic.line, [*oracle.params, 0], rtol=1e-6)
    words = panel_text("playground", imported(points, "logistic"))
    assert f"Standard errors: {oracle.bse[1]:.3g} for dose, {oracle.bse[0]:.3g} for w₀." in words
    lda = LinearDiscriminantAnalysis(solver="lsqr").fit(points.x[:, None], points.labels)
    assert_allclose(gaussian.line, [*lda.intercept_, *lda.coef_[0], 0])


def said(picture):
    """A surface shows the points where they are drawn."""
    blocks = [block for block in picture["blocks"] if block["kind"] != "space"]
    captions = [frame["caption"] for frame in (picture["playback"] or {"frames": []})["frames"]]
    return encode([blocks, picture["notes"], picture["summary"], captions])


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("page", [slug for slug in PAGES if not PAGES[slug].fixed_points])
def test_no_lesson_or_panel_depends_on_the_heights(page, classes):
    points = doses(classes).but(roles=[2, 2] + [0] * 35 + [1] * 8)
    lessons = [each for each in BUILT_IN.values() if each.page == page]
    cases = [(lessons[0], {"panel": panel.name}) for panel in PAGES[page].layout.panels]
    for lesson, settings in cases + [(each, {}) for each in lessons[1:] if classes == 2]:
        if settings.get("panel", lesson.lesson.start.settings.panel) == "learning-curves":
            continue  # it is slow, and has points of its own
        pictures = [
            finished_picture(
                page,
                PageScene.of_page_lesson(lesson).with_data(each, View.around(points), True).scene,
                **settings,
            )
            for each in (points, shuffled(points))
        ]
        assert_sound(pictures[0])
        assert said(pictures[0]) == said(pictures[1]), (lesson.key, settings)


@pytest.mark.parametrize("basis", ["none", "terms", "polynomial", "gaussian"])
def test_no_method_or_script_depends_on_the_heights_in_any_basis(basis):
    points, methods = doses(), [slug for slug in METHODS.fitted if slug != "exponential-family"]
    first, second = (
        SetBasis(name="kind", value=basis).apply(imported(each, *methods))
        for each in (points, shuffled(points))
    )
    assert_sound(finished_picture("playground", first))
    for fit, other in zip(fits_of(first), fits_of(second), strict=True):
        assert np.array_equal(fit.scores(points.X), other.scores(shuffled(points).X))
    with redirect_stdout(io.StringIO()) as output:
        exec(python_script(first), {})
    printed = [*map(float, re.findall("training accuracy: (.*)", output.getvalue()))]
    assert_allclose(printed, [1 - fit.errors(points) / 45 for fit in fits_of(first)])


def test_standardising_and_saving_leave_the_heights_out():
    points = Standardise().apply(imported(doses(), "logistic")).points
    assert np.array_equal(points.y, doses().y) and points.x.std() == pytest.approx(1)
    assert points_as_csv(points).decode("utf-8-sig").split()[:2] == [
        '"dose,',
        'standardised","class"',
    ]


def test_the_height_counts_once_none_is_left_that_was_for_the_eye():
    start, names = (
        imported(doses(), "logistic"),
        doses().model_dump(include={"class_names", "axis_names"}),
    )
    rows = [(x, 2 + n, n % 2, 0) for n, x in enumerate(start.points.x)]
    some = EditTable(rows=[0, 1], values=rows[:2], **names).apply(start)
    every = EditTable(rows=[*range(45)], values=rows, **names).apply(start)
    assert some.points.has_one_feature
    for scene in (every, Clear().apply(start)):
        assert not scene.points.has_one_feature and scene.points.axis_names == ("dose", "x₂")
