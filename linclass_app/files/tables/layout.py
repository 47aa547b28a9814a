"""Tells a sheet's header and data from its title, units and footer."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ...scene import MAX_CLASSES
from ..cells import is_number, is_word
from ..table_choices import TableChoices
from .limits import SPARE_ROWS, Row, Sheet, TableError, check_shape
from .values import Column, decimal_marks, typed

SAMPLE_ROWS = 200
UNNAMED = "column {}"
TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)


class Table(NamedTuple):
    columns: dict[str, Column]
    # Each row's number in the file, for messages.
    rows: list[int]
    # With the guesses filled in.
    reading: TableChoices
    # By number, why each other row that is not empty was left out.
    left_out: dict[int, str]


class _Shape:
    """What most rows look like, and how the others differ."""

    def __init__(self, sheet: Sheet) -> None:
        sample = [row for row in sheet.rows[:SAMPLE_ROWS] if _filled(row) > 1]
        if not sample:
            raise TableError("No table was found: it needs rows of numbers and a class.")
        with_numbers = [row for row in sample if any(map(is_number, row.cells))] or sample
        self.width = Counter(row.width for row in reversed(with_numbers)).most_common(1)[0][0]
        usual = [row.cells for row in with_numbers if row.width == self.width]
        columns = list(zip_longest(*usual, fillvalue=""))
        self.length, self.is_spaced = len(columns), sheet.reading.separator == " "
        self.numeric = [
            j
            for j, cells in enumerate(columns)
            if sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))
        ]
        self.usually_filled = Counter(map(_filled, with_numbers)).most_common(1)[0][0]

    def _count(self, cells: Sequence[str]) -> tuple[int, int]:
        """The numbers and the words where numbers belong."""
        own = [cells[j] for j in self.numeric if j < len(cells)]
        return sum(map(is_number, own)), sum(map(is_word, own))

    def is_complete(self, row: Row) -> bool:
        return self._count(row.cells)[1] == 0 and _filled(row) >= self.usually_filled

    def is_prose(self, row: Row) -> bool:
        numbers, words = self._count(row.cells)
        if self.is_spaced and len(row.cells) != self.length:
            return words > 0 or not numbers
        is_short = _filled(row) < self.usually_filled
        return words > (0 if is_short else numbers) or (_filled(row) == 1 and not numbers)

    def could_be_header(self, row: Row) -> bool:
        fits = not self.is_spaced or self.length - len(row.cells) in (0, 1)
        return fits and _filled(row) > 1 and self.is_prose(row)


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def table_from(sheet: Sheet) -> Table:
    if sheet.fault:
        raise TableError(sheet.fault)
    asked = sheet.reading.header
    shape = _Shape(sheet._replace(rows=[row for row in sheet.rows if row.number >= (asked or 0)]))
    if not shape.numeric:
        raise TableError(
            "No column holds numbers. A table needs one that does, and one of classes."
        )
    top = _guessed_header(sheet, shape) if asked is None else _row_numbered(sheet, asked)
    header, rows = _names_and_data(sheet, shape, top)
    while rows and (shape.is_prose(rows[-1]) or _is_total(rows)):
        rows.pop()
    if not rows:
        raise TableError("The table has no rows of data.")
    check_shape(len(rows), max(len(row.cells) for row in rows))
    length = max(shape.length, len(header), shape.width or max(len(row.cells) for row in rows))
    for row in rows:
        if len(row.cells) > length or (shape.is_spaced and len(row.cells) < length):
            raise TableError(
                f"Row {row.number:,} has {len(row.cells)} values where the others have {length}."
            )
    named = zip_longest(header, zip_longest(*(row.cells for row in rows), fillvalue=""))
    kept = [
        (j, name, cells or [""] * len(rows))
        for j, (name, cells) in enumerate(named)
        if name or any(cells or ())
    ]
    positions, names, texts = zip(*kept, strict=True)
    numbers, by_name = [row.number for row in rows], dict(zip(_distinct(names), texts, strict=True))
    reading = sheet.reading.but(header=top.number if top else 0)
    marks = decimal_marks(by_name, numbers, reading)
    columns = {
        name: Column(
            name, j, typed(by_name[name], mark, reading.na_is_a_name), bool(top and not given)
        )
        for name, given, j, mark in zip(by_name, names, positions, marks, strict=True)
    }
    return Table(columns, numbers, reading, _left_out(sheet, top, set(numbers)))


def _left_out(sheet: Sheet, header: Row | None, kept: set[int]) -> dict[int, str]:
    def why(row: Row) -> str:
        if header and row.number < header.number:
            return "above the header"
        return "the header again" if header and row.cells == header.cells else "not read as numbers"

    reasons = {row.number: why(row) for row in sheet.rows if row.number not in kept}
    reasons |= {row.number: "a comment" for row in sheet.comments}
    return {n: reasons[n] for n in sorted(reasons) if not (header and n == header.number)}


def _row_numbered(sheet: Sheet, number: int) -> Row | None:
    found = next((row for row in (*sheet.rows, *sheet.comments) if row.number == number), None)
    if number and not found:
        raise TableError(f"Row {number:,} is empty, so it cannot be the header.")
    return found


def _guessed_header(sheet: Sheet, shape: _Shape) -> Row | None:
    top = sheet.rows[:SPARE_ROWS]
    lead = top[: next((i for i, row in enumerate(top) if shape.is_complete(row)), len(top))]
    candidates = [row for row in lead if shape.could_be_header(row)]
    if candidates:
        # Of a title, a header and a row of units, the header is the fullest.
        return max(candidates, key=lambda row: (_filled(row), row.width == shape.width))
    # Prose stands at the two ends, and looking for it in every row is slow.
    middle = range(SPARE_ROWS, len(sheet.rows) - SPARE_ROWS)
    rows = [row for i, row in enumerate(sheet.rows) if i in middle or not shape.is_prose(row)]
    if _counts_columns(rows[:SPARE_ROWS]) or _heads_the_classes(rows):
        return rows[0]
    above = (row for row in sheet.comments if row.number == sheet.rows[0].number - 1)
    return next((row for row in above if len(row.cells) == shape.length), None)


def _names_and_data(sheet: Sheet, shape: _Shape, header: Row | None) -> tuple[list[str], list[Row]]:
    rows = [row for row in sheet.rows if not header or row.number > header.number]
    start = next((i for i, row in enumerate(rows) if not shape.is_prose(row)), len(rows))
    if header is None:
        return [], rows[start:]
    # R leaves its column of row names out of the header.
    lacks_the_first = header.width == shape.width - 1 == shape.length - 1
    names = ["", *header.cells] if lacks_the_first else header.cells
    return names, [row for row in rows[start:] if row.cells != header.cells]


def _heads_the_classes(rows: list[Row]) -> bool:
    """Whether the first row is like 2019, 2020, result: rising whole numbers, and a word that
    stands alone over a column of a few values that all repeat.
    """
    first = rows[0].cells if len(rows) > 4 else []
    numbers = list(filter(is_number, first))
    if not all(map(str.isdecimal, numbers)) or numbers != sorted(set(numbers), key=float):
        return False
    for j in (j for j, cell in enumerate(first) if is_word(cell)):
        below = Counter(row.cells[j] for row in rows[1:] if j < len(row.cells))
        if first[j] not in below and 1 < len(below) <= MAX_CLASSES and min(below.values()) > 1:
            return True
    return False


def _counts_columns(rows: list[Row]) -> bool:
    """Whether the first row is 0, 1, 2, ... over fractions, as pandas heads unnamed columns."""
    if len(rows) < 3:
        return False
    first, later = rows[0].cells, [cell for row in rows[1:] for cell in row.cells]
    numbers = list(filter(is_number, first))
    return (
        len(numbers) > 1
        and numbers == list(map(str, range(len(numbers))))
        and not set(filter(is_word, first)) & set(later)
        and sum("." in cell for cell in later) > 1.4 * (len(rows) - 1)
    )


def _is_total(rows: list[Row]) -> bool:
    word = next(filter(None, rows[-1].cells))
    return bool(TOTAL.fullmatch(word)) and not any(word in row.cells for row in rows[:-1])


def _distinct(names: Sequence[str | None]) -> list[str]:
    taken: dict[str, None] = {}
    for position, given in enumerate(names, 1):
        name = " ".join((given or UNNAMED.format(position))[:200].split())
        while name in taken:
            name = f"{name} ({position})"
        taken[name] = None
    return list(taken)
