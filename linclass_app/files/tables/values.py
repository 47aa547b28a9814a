"""Cells of text as numbers, names or missing values."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from ..cells import ERROR, GROUPING, MISSING, MISSING_NUMBER, OTHER_MARK, PATTERNS, bare
from ..table_choices import TableChoices
from .limits import TableError

Cell = float | str | None


class Column:
    """A table's column. One that is mostly numbers keeps its stray words, to point at them.

    ``is_nameless`` says that the table has a header, and that it is empty here.
    """

    def __init__(self, name: str, position: int, values: list[Cell], is_nameless: bool) -> None:
        self.name, self.position, self.values = name, position, values
        self.is_nameless = is_nameless
        # The name in small letters, with a space between its words.
        parted = re.sub("([a-z])([A-Z])", r"\1 \2", name)
        self.words = " ".join(re.findall(r"[^\W_]+|#", parted)).lower()
        self.counts = Counter(values)
        del self.counts[None]
        self.is_numeric = any(isinstance(each, float) for each in self.counts)
        self.is_whole = all(isinstance(each, float) and each.is_integer() for each in self.counts)


def decimal_marks(
    columns: dict[str, Sequence[str]], rows: list[int], reading: TableChoices
) -> list[str]:
    """Each column's mark is the one that its cells show, or else the one that the others show."""
    if reading.decimal:
        return [reading.decimal] * len(columns)
    shown = [_marks_shown(cells, 100_000 // len(columns)) for cells in columns.values()]
    seen, usual = set().union(*shown), "," if reading.separator == ";" else "."
    for (name, cells), own in zip(columns.items(), shown, strict=True):
        for row, cell in zip(rows, cells if not own and len(seen) != 1 else (), strict=False):
            if OTHER_MARK[usual] in cell and all(
                p.fullmatch(bare(cell)) for p in PATTERNS.values()
            ):
                raise TableError(
                    f"Row {row:,}, column “{name}”: the mark in {cell} could be a decimal one or "
                    "could group thousands. Say which is the decimal mark."
                )
    common = min(seen) if len(seen) == 1 else usual
    return [own.most_common(1)[0][0] if own else common for own in shown]


def _marks_shown(cells: Sequence[str], most: int) -> Counter[str]:
    """For each mark, how many cells are numbers only if it is the decimal one."""
    marked = islice((bare(cell) for cell in cells if "." in cell or "," in cell), most)
    fitting = ([mark for mark in PATTERNS if PATTERNS[mark].fullmatch(cell)] for cell in marked)
    return Counter(marks[0] for marks in fitting if len(marks) == 1)


def typed(cells: Sequence[str], point: str, na_is_a_name: bool | None) -> list[Cell]:
    if not re.search(f"[^-+0-9eE{point}]", "".join(cells)):  # the usual case, and the quick one
        with suppress(ValueError):
            return [float(cell.replace(point, ".")) if cell else None for cell in cells]
    counts, digits = Counter(cells), str.maketrans(point, ".", OTHER_MARK[point] + GROUPING)
    matches = ((cell, PATTERNS[point].fullmatch(bare(cell))) for cell in counts)
    numbers = {cell: float(match[0].translate(digits)) for cell, match in matches if match}
    names = {
        c: c for c in counts if not (c in numbers or c.lower() in MISSING or ERROR.fullmatch(c))
    }
    words = {cell: cell for cell in names if cell.lower() not in MISSING_NUMBER}
    if sum(counts[cell] for cell in numbers) > sum(counts[cell] for cell in words):
        return list(map((numbers | words).get, cells))
    if na_is_a_name is None:  # among codes such as EU and AS, or where it is common
        are_codes = all(re.fullmatch("[A-Z]{2,5}", name) for name in names)
        na_is_a_name = bool(names) and (are_codes or counts["NA"] > 0.2 * len(cells))
    names |= {cell: cell for cell in numbers} | ({"NA": "NA"} if na_is_a_name else {})
    return list(map(names.get, cells))
