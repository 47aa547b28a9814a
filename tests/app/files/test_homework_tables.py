"""Tables as courses set them: one predictor, yes and no, a number for a class, a year to test."""

import io
import re
import zipfile

import numpy as np
import pandas as pd
import pytest

from tests.browsing import Browser
from tests.tables import ask, points_of, put

random = np.random.RandomState(0)
FRAME = pd.DataFrame(
    {
        "Year": np.repeat(np.arange(2001, 2011), 4),
        "default": random.choice(["No", "No", "No", "Yes"], 40),
        "student": random.choice(["No", "Yes"], 40),
        "balance": random.uniform(0, 2000, 40).round(1),
        "income": random.uniform(1e4, 7e4, 40).round(1),
        "mpg": random.uniform(9, 46, 40).round(1),
    }
)


def test_a_workbook_with_no_calculation_properties_opens():
    FRAME.to_excel(whole := io.BytesIO())
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(bare := io.BytesIO(), "w") as packed:
        for name in source.namelist():
            packed.writestr(name, re.sub(b"<calcPr[^>]*>", b"", source.read(name)))
    assert b"<calcPr" in zipfile.ZipFile(whole).read("xl/workbook.xml")
    assert points_of(bare.getvalue()).X.tolist() == FRAME[["balance", "income"]].values.tolist()


@pytest.mark.parametrize(
    ("columns", "features"),
    [
        (["balance", "default"], ["balance"]),
        (["default", "balance"], ["balance"]),
        (["id", "balance", "died"], ["balance"]),
        (["name", "balance", "died"], ["balance"]),
        (["balance", "student", "default"], ["balance", "student = Yes"]),
        (["sex", "balance", "died"], ["balance", "sex = m"]),
        (["Year", "balance", "default"], ["Year", "balance"]),
        (["student", "balance", "income", "default"], ["balance", "income"]),
    ],
)
def test_the_features_that_are_guessed(columns, features):
    more = {"id": np.arange(40), "name": [f"n{n}" for n in range(40)], "sex": ["f", "m"] * 20}
    points = points_of(FRAME.assign(died=1 * (FRAME.default == "Yes"), **more)[columns])
    assert list(points.axis_names[: points.n_features]) == features
    assert points.labels.tolist() == (FRAME.default == "Yes").tolist()


def test_a_column_of_words_that_leaves_one_feature_is_named():
    offer = ask("pay,age,kind\n1 kr,2,a\n3 kr,4,b\n5 kr,5,a\n6 kr,7,b\n")
    assert "“age” is the one feature" in offer["notice"]
    assert "Column “pay” holds “1 kr”, which is no number" in offer["notice"]


def test_two_words_are_0_and_1_also_in_a_test_set():
    tab = put(Browser(), FRAME[:30], across="student")
    test = FRAME[30:].assign(student=FRAME.student.str.upper())
    assert put(tab, test, test_set=True).scene.points.x.tolist() == list(FRAME.student == "Yes")
    refusal = ask(FRAME.assign(student="?!"), tab, test_set=True)["reason"]
    assert "“?!” is neither “No” nor “Yes”" in refusal


def test_a_column_of_numbers_is_cut_at_its_median_or_at_a_given_value():
    points, median = points_of(FRAME, label="mpg"), FRAME.mpg.median()
    assert points.class_names == (f"mpg ≤ {median:g}", f"mpg > {median:g}")
    assert points.labels.tolist() == list(FRAME.mpg > median)
    assert points_of(FRAME, label="mpg", cut_at=20).labels.tolist() == list(FRAME.mpg > 20)
    assert "Every row has mpg ≤ 99" in ask(FRAME, label="mpg", cut_at=99)["reason"]
    assert len(points_of(FRAME, label="Year").class_names) == 10
    assert len(points_of(FRAME, label="Year", is_cut=True).class_names) == 2


def test_a_test_set_is_cut_where_the_training_file_was():
    tab = put(put(Browser(), FRAME[:25], label="mpg"), FRAME[25:], test_set=True)
    assert tab.scene.points.labels.tolist() == list(FRAME.mpg > FRAME.mpg[:25].median())


def test_rows_are_held_out_by_a_columns_value():
    assert points_of(FRAME, split="Year").is_test.tolist() == list(FRAME.Year >= 2009)
    offer = ask(FRAME, split="Year", split_at=2010, across="Year")
    assert "Column “Year” from 2010 holds out 4 points." in offer["notice"]
    assert points_of(FRAME, split="student", split_at="No").is_test.tolist() == list(
        FRAME.student == "No"
    )
    assert "holds out every row" in ask(FRAME, split="Year", split_at=1990)["reason"]


def test_a_choice_for_one_menu_moves_no_other():
    for asked, expected in [
        ({"across": "mpg"}, ["mpg", "income", "default"]),
        ({"up": "balance"}, ["income", "balance", "default"]),
        ({"label": "student"}, ["balance", "income", "student"]),
        ({"label": "balance"}, ["mpg", "income", "balance"]),
        ({"up": ""}, ["balance", "", "default"]),
    ]:
        choices = ask(FRAME, **asked)["choices"]
        assert [choices[key] for key in ("across", "up", "label")] == expected


def test_points_know_their_rows_in_the_file():
    text = "A title\na,b,kind\n1,2,p\n2,,p\n3,5,q\n\n4,1,q\n"
    tab = put(Browser(), text).do("erase", rows=[0]).do("add", at=[[0, 0]], label=0).load()
    assert tab.scene.points.file_rows.tolist() == [5, 7, 0]
