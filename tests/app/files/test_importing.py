"""What Import asks of the engine: files, choices, test sets and the limits on their shape."""

import io
import sys

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook

from linclass_app.datasets.examples import EXAMPLES
from linclass_app.scene import Points
from tests.browsing import Browser
from tests.tables import ask, points_of

FRAME = pd.DataFrame({"a": [1.0, 10, 100, 1000], "b": [0.5, 3, 2, 7], "kind": list("ppqq")})


def points(data, **choices):
    return points_of(data, **choices).without_source


def saved(write):
    write(file := io.BytesIO())
    return file.getvalue()


def xlsx(rows, *merged):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    return saved(book.save)


ROWS = [list(FRAME), *FRAME.to_numpy().tolist()]
SAME = {
    "merged cells": xlsx(ROWS, "C2:C3", "C4:C5"),
    "a formula in the footer": xlsx([*ROWS, ["Total", "=SUM(B2:B5)"]]),
    "a named index": FRAME.set_index("kind").to_parquet(),
    "stata": saved(FRAME.to_stata),
    "new stata": saved(lambda file: FRAME.to_stata(file, version=118)),
    "records": saved(lambda file: np.save(file, FRAME.to_records(False, {"kind": "U1"}))),
    **{
        n: FRAME.assign(**{n: [7, 3, 9, 4]})[[n, *FRAME]] for n in ("idnum", "Subject", "PatientNo")
    },
    **{e: pd.concat([FRAME, FRAME[:1].assign(kind=e)]) for e in ("#REF!", "#¡VALOR!", "Err:502")},
}


@pytest.mark.parametrize("name", SAME)
def test_it_gives_the_same_points(name):
    assert points(SAME[name]) == Points.of(FRAME[["a", "b"]], [0, 0, 1, 1], "pq", ("a", "b"))


def test_spellings_of_a_name_are_one_class_unless_nothing_else_parts_them():
    frame = pd.concat([FRAME] * 2)
    offer = ask(
        frame.assign(kind=["raté", "Rate\u0301", "raté", "a b", "a b", "A_B", "a b", "raté"])
    )
    assert [(each["name"], each["count"]) for each in offer["classes"]] == [("a b", 4), ("raté", 4)]
    assert "“A_B” as “a b”" in offer["account"]
    assert points(frame.assign(kind=["AA", "Aa", "aa", "aa"] * 2)).class_names == ("AA", "Aa", "aa")


@pytest.mark.parametrize(("flag", "words"), [("churned", "plan"), ("flag", "sex")])
def test_a_column_of_0_and_1_is_the_class(flag, words):
    assert (
        ask(FRAME[["a", "b"]].assign(**{flag: [0, 1, 0, 1], words: list("uuvv")}))["choices"][
            "label"
        ]
        == flag
    )


@pytest.mark.parametrize(
    "split", [{"set": ["Train", "test"] * 2}, {"is_test": [0, 1] * 2}, {"train": list("TFTF")}]
)
def test_a_split_column_holds_rows_out(split):
    assert points(FRAME.assign(**split)).roles.tolist() == [0, 1, 0, 1]
    assert not points(FRAME.assign(**split), split="").roles.any()


def test_some_of_many_classes_are_kept():
    frame = pd.DataFrame(
        {"a": np.arange(24) / 7, "b": np.arange(24) / 9, "class": [*range(12)] * 2}
    )
    offer = ask(frame)
    assert "classes to keep" in offer["reason"] and len(offer["classes"]) == 12 and offer["rows"]
    assert points(frame, classes=["11", "2"]).class_names == ("2", "11")


def test_a_test_set_takes_the_boards_columns_classes_and_logarithms():
    tab = Browser()
    tab.do(**ask(FRAME, log_across=True)["edit"])
    test = pd.DataFrame({"kind": ["Q", "Q", "r"], "b": [1.5, 2, 3], "a": [0.1, 100, 1]})
    tab.do(**ask(test, tab, test_set=True)["edit"])
    board = tab.scene.points
    assert board.x.tolist() == [0, 1, 2, 3, -1, 2] and board.held_out.labels.tolist() == [1, 1]
    assert "“a”" in ask(test.rename(columns={"a": "c"}), tab, test_set=True)["reason"]
    assert "has no logarithm" in ask(test.assign(a=0), tab, test_set=True)["reason"]


def test_a_test_set_takes_the_boards_projection():
    tab, iris = Browser(), pd.read_csv(io.BytesIO(EXAMPLES["iris"].read()))
    tab.do(**ask(iris, projected=list(iris)[:4])["edit"])
    before = tab.scene.points.X
    tab.do(**ask(iris.iloc[90:110, ::-1], tab, test_set=True)["edit"])
    np.testing.assert_allclose(tab.scene.points.X[150:], before[90:110])


def test_a_digest_stands_for_a_file_that_was_sent():
    first = ask(FRAME)
    assert Browser().ask("table", digest=first["digest"])["edit"] == first["edit"]
    assert Browser().ask("table", digest="unknown") == {"again": True}


REFUSED = {
    "B2 of sheet “Sheet” holds a formula": xlsx([ROWS[0], [1, "=A2*2", "p"], *ROWS[2:]]),
    "line 2 has the byte 0xFF": "é,ü,k\n1,2,".encode() + b"\xff\n",
    "1,000 columns": saved(lambda file: np.save(file, np.zeros((1, 2000)))),
    "“c” holds lists": FRAME.assign(c=[[1]] * 4).to_parquet(),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_names_its_cause(words):
    assert words in ask(REFUSED[words])["reason"]


def test_without_pandas_only_its_formats_are_refused(monkeypatch):
    for module in ("pandas", "pyarrow"):
        monkeypatch.setitem(sys.modules, module, None)
    assert "edit" in ask(SAME["merged cells"])
    for name in ("stata", "a named index"):
        assert "read by the linclass app" in ask(SAME[name])["reason"]
