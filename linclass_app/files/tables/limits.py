"""A file's rows of text, collected only as far as the limits allow."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from linclass_core.validation import Refusal

from ...scene import MAX_POINTS
from ..table_choices import TableChoices

MAX_ROWS = MAX_POINTS
MAX_COLUMNS = 1_000
MAX_CELLS = 3_000_000
# Room for a title, a header and a footer.
SPARE_ROWS = 50
LONGEST_CELL = 200
MAX_UNPACKED_BYTES = 50 * 2**20
EXCEL_ROWS = 2**20


class TableError(Refusal):
    """Why a file cannot be used, as a sentence for the user."""


class Row(NamedTuple):
    """``cells`` stops at the last one that is filled; ``width`` counts the empty ones too."""

    number: int
    cells: list[str]
    width: int


class Sheet(NamedTuple):
    """``reading`` holds the choices that were made so far, and ``sheets`` a workbook's names."""

    rows: list[Row]
    reading: TableChoices
    # Without their marks. The one just above the rows is where NumPy writes a header.
    comments: Sequence[Row] = ()
    sheets: Sequence[str] = ()
    # Why the rows cannot be used, though they can be shown.
    fault: str = ""


def check_shape(rows: int, columns: int, spare: int = 0) -> None:
    sizes = {"rows": rows - spare, "columns": columns, "cells": (rows - spare) * columns}
    for what, most in {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "cells": MAX_CELLS}.items():
        if sizes[what] > most:
            raise TableError(f"The table has more than {most:,} {what}, which is the limit.")


def as_text(value: object) -> str:
    """With one more zero, the number 1.234 cannot be taken for a thousand and more."""
    text = "" if value is None else str(value)[:LONGEST_CELL]
    return (
        text + "0" if isinstance(value, float) and text[-4:-3] == "." and "e" not in text else text
    )


def filled_rows(numbered: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    rows, widest = [], 0
    for number, raw in numbered:
        if not any(raw):
            continue
        cells = list(map(str.strip, raw))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells, len(raw)))
        widest = max(widest, len(cells))
        if len(rows) % 256 == 1:
            check_shape(len(rows), widest, SPARE_ROWS)
    check_shape(len(rows), widest, SPARE_ROWS)
    return rows
