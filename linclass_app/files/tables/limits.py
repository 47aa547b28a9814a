"""A file's rows of text, collected only as far as the limits allow."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...scene import MAX_POINTS

MAX_ROWS = MAX_POINTS
MAX_COLUMNS = 1_000
MAX_CELLS = 3_000_000
# Room for a title, a header and a footer.
SPARE_ROWS = 50
SPARE_CELLS = SPARE_ROWS * MAX_COLUMNS
TOO_MANY_CELLS = f"The table has more than {MAX_CELLS:,} cells, which is the limit."
TOO_MANY_ROWS = f"The table has more than {MAX_ROWS:,} rows, which is the limit."


class TableError(ValueError):
    """Why a file cannot be used, as a sentence for the user."""


class Row(NamedTuple):
    """``cells`` stops at the last one that is filled; ``width`` counts the empty ones too."""

    number: int
    cells: list[str]
    width: int


class Reading(NamedTuple):
    """How a file is read. What is None is guessed. ``header`` is a row's number, or 0 for none."""

    header: int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    na_is_a_name: bool | None = None


class Sheet(NamedTuple):
    """``reading`` holds the choices that were made so far."""

    rows: list[Row]
    reading: Reading
    # Without their marks. The one just above the rows is where NumPy writes a header.
    comments: Sequence[Row] = ()


def filled_rows(numbered: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    rows, seen = [], 0
    for number, raw in numbered:
        if not any(raw):
            continue
        cells = list(map(str.strip, raw))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells, len(raw)))
        seen += len(cells)
        if len(cells) > MAX_COLUMNS:
            raise TableError(f"Row {number:,} has more than {MAX_COLUMNS:,} columns, the limit.")
        if len(rows) > MAX_ROWS + SPARE_ROWS:
            raise TableError(TOO_MANY_ROWS)
        if seen > MAX_CELLS + SPARE_CELLS:
            raise TableError(TOO_MANY_CELLS)
    return rows
