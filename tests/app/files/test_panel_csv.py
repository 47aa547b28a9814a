"""A panel's numbers are saved as values, at full precision."""

import csv
import io

import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

from linclass_app.analysis.outliers import clean_fit, rotation
from linclass_app.files.panel_csv import panel_csv
from linclass_app.navigation.site_map import PAGES
from tests.scenes import fits_of, layout_of, lesson


def tables(page, scene, **settings):
    text = panel_csv(scene.with_settings(**settings), layout_of(page))
    return [io.StringIO(part) for part in text.removeprefix("\ufeff").split("\r\n\r\n")]


def test_a_table_is_not_rounded():
    work = lesson("outliers", "too-correct")[0]
    table, fit = pd.read_csv(tables("outliers", work)[0]), fits_of(work)[0]
    assert table.rotation[0] == pytest.approx(rotation(clean_fit(fit), fit), rel=1e-14)
    assert table["errors on clean points [2]"][0] == fit.errors(clean_fit(fit).sample)


def test_an_equation_gives_its_weights():
    work = lesson("playground", "drag")[0]
    oracle = LogisticRegression(C=1e12, tol=1e-12).fit(work.points.X, work.points.labels)
    row = pd.read_csv(tables("playground", work)[0]).iloc[0, 1:].to_numpy(float)
    assert_allclose(row, [*oracle.intercept_, *oracle.coef_[0]], rtol=1e-5)


def test_a_chart_gives_its_data_and_none_of_its_marks():
    turns, _ = map(pd.read_csv, tables("outliers", lesson("outliers", "cure")[0]))
    assert set(turns.series) == {"Noisy-label logistic", "Logistic regression"}
    assert turns["rotation, °"].min() >= 0


def test_a_loss_past_the_edge_of_its_chart_keeps_its_value():
    _, points = map(
        pd.read_csv, tables("outliers", lesson("outliers", "too-correct")[0], panel="losses")
    )
    squares = points[points.method == "Least squares"]
    assert squares.loss.max() > 12
    assert_allclose(squares.loss, (1 - squares.margin) ** 2)


@pytest.mark.parametrize("page", [name for name, page in PAGES.items() if not page.is_tour])
def test_every_lessons_panel_has_numbers(page):
    for each in PAGES[page].lessons:
        panel = {"panel": "fit"} if each.code else {}  # the editor has none
        parts = tables(page, each.scene(), repeats=1, **panel)
        rows = [row for part in parts for row in csv.reader(part, quoting=csv.QUOTE_NONNUMERIC)]
        assert any(isinstance(cell, float) for row in rows for cell in row), each.slug
