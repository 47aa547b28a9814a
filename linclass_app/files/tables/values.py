"""Cells of text as numbers, names or missing values."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..cells import DECORATION, GROUPING, MISSING, MISSING_NUMBER, OTHER_MARK, PATTERNS
from .limits import Reading, TableError


class AmbiguousNumbers(TableError):
    """The file reads two ways until the user names its decimal mark."""


class _Column:
    def __init__(self, name: str, cells: Sequence[str]) -> None:
        self.name, self.text = name, pd.Series(cells, dtype="str")
        self.bare = self.text.str.replace(DECORATION, "", regex=True).str.replace("−", "-")
        self.reads_with = {mark: self.bare.str.fullmatch(PATTERNS[mark]) for mark in PATTERNS}

    def shows(self, mark: str) -> int:
        """How many cells are numbers only if this is the decimal mark."""
        return int((self.reads_with[mark] & ~self.reads_with[OTHER_MARK[mark]]).sum())

    def open_rows(self, mark: str) -> pd.Index:
        """Where a cell such as 1,234 has this mark in a place that fits either reading."""
        either = self.reads_with["."] & self.reads_with[","]
        return self.bare.index[either & self.bare.str.contains(mark, regex=False)]

    def values(self, point: str, na_is_a_name: bool | None) -> pd.Series:
        numeric, lower = self.reads_with[point], self.text.str.lower()
        digits = self.bare[numeric].str.replace(f"[{OTHER_MARK[point]}{GROUPING}]", "", regex=True)
        numbers = pd.Series(np.nan, self.text.index)
        numbers[numeric] = digits.str.replace(point, ".").to_numpy(object).astype(float)
        words = ~numeric & ~lower.isin(MISSING_NUMBER)
        if numeric.any() and not words.any():
            return numbers
        is_missing = lower.isin(MISSING)
        if na_is_a_name is None:  # among codes such as EU and AS, or where it is common
            are_codes = self.text[~is_missing].str.fullmatch("[A-Z]{2,5}").all()
            na_is_a_name = bool(are_codes or (self.text == "NA").mean() > 0.2)
        text = self.text.mask(is_missing & ~((self.text == "NA") & na_is_a_name))
        if numeric.sum() <= words.sum():
            return text
        # Mostly numbers: the stray words are kept, so that they can be pointed at.
        return numbers.astype(object).mask(words, text)


def typed_frame(
    columns: dict[str, Sequence[str]], rows: Sequence[int], reading: Reading
) -> pd.DataFrame:
    parsed = [_Column(name, cells) for name, cells in columns.items()]
    evidence = [{mark: column.shows(mark) for mark in PATTERNS} for column in parsed]
    seen = {mark for counts in evidence for mark in counts if counts[mark]}
    frame = {}
    for column, counts in zip(parsed, evidence, strict=True):
        if reading.decimal:
            point = reading.decimal
        elif any(counts.values()):
            point = max(counts, key=counts.__getitem__)
        else:
            point = min(seen) if len(seen) == 1 else _usual(column, rows, reading.separator)
        frame[column.name] = column.values(point, reading.na_is_a_name)
    return pd.DataFrame(frame)


def _usual(column: _Column, rows: Sequence[int], separator: str | None) -> str:
    """Semicolons go with decimal commas, and all else with points. The other mark is unclear."""
    point = "," if separator == ";" else "."
    unclear = column.open_rows(OTHER_MARK[point])
    if len(unclear):
        index = unclear[0]
        raise AmbiguousNumbers(
            f"Row {rows[index]:,}, column “{column.name}”: the mark in {column.text[index]} could "
            "be a decimal one or could group thousands. Say which is the decimal mark."
        )
    return point
