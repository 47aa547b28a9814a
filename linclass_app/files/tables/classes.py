"""The classes that a table's column gives: its names, or its numbers cut in two."""

from collections.abc import Iterable
from unicodedata import normalize

import numpy as np

from ...scene import MAX_CLASSES
from ..cells import spelling
from ..points_csv import CLASS_NUMBER, unguarded
from .limits import TableError
from .values import Cell, Column

MOST_LISTED = 200
YES, NO = ("1", "true", "t", "yes", "y"), ("0", "false", "f", "no", "n")


def name_of(value: Cell) -> str:
    words = f"{value + 0.0:.15g}" if isinstance(value, float) else unguarded(str(value))
    return " ".join(words.split())[:100]


def class_spelling(name: str) -> str:
    """As ``spelling``, and without the full stop that ends each row of some files."""
    return spelling(name).removesuffix(".") or name


def names_in(column: Column) -> dict[Cell, str]:
    """Each value's name, in the names' order. A name takes its commonest spelling."""
    order = sorted(column.counts, key=lambda value: (isinstance(value, str), value))
    names = {value: name_of(value) for value in order}
    key = class_spelling
    if len(set(map(key, names.values()))) < 2:  # capitals are all that tell AA, Aa and aa apart
        key = lambda name: normalize("NFC", name)  # noqa: E731
    usual = {
        key(names[value]): names[value] for value in sorted(order, key=column.counts.__getitem__)
    }
    return {
        value: usual[key(names[value])]
        for value in sorted(order, key=lambda value: names[value] != usual[key(names[value])])
    }


def levels_of(column: Column) -> tuple[str, str] | None:
    """Of a column with two words, the one that counts as 0 and the one that counts as 1."""
    if column.is_numeric or len(column.counts) > MAX_CLASSES:
        return None
    names = sorted(set(names_in(column).values()), key=lambda n: (n.lower() in YES, n.lower(), n))
    return (names[0], names[1]) if len(names) == 2 else None


def class_names(columns: dict[str, Column], label: str, cut: float | None) -> dict[Cell, str]:
    """Each value's class, in the classes' order."""
    column, numbers = columns[label], columns.get(CLASS_NUMBER)
    if cut is not None:
        return _cut_in_two(column, cut)
    if len(column.counts) > MOST_LISTED:
        raise too_many(column, len(column.counts), "another column for the class")
    if numbers and numbers.is_whole:
        rank = dict(zip(column.values, numbers.values, strict=True))
        return {each: name_of(each) for each in sorted(column.counts, key=lambda v: rank[v] or 0)}
    return names_in(column)


def _cut_in_two(column: Column, cut: float) -> dict[Cell, str]:
    if words := [value for value in column.counts if isinstance(value, str)]:
        raise TableError(f"Column “{column.name}” cannot be cut: “{words[0]}” is not a number.")
    low, high = (f"{column.name[:70]} {sign} {name_of(cut)}" for sign in "≤>")
    return {value: high if value > cut else low for value in sorted(numbers_in(column.counts))}


def numbers_in(values: Iterable[Cell]) -> list[float]:
    return [value for value in values if isinstance(value, float)]


def median_of(column: Column) -> float:
    finite = [value for value in numbers_in(column.values) if np.isfinite(value)]
    return float(name_of(float(np.median(finite or [0]))))


def is_measurement(column: Column) -> bool:
    """Whether its numbers are too many to be classes, and are not codes that count up."""
    if not column.is_numeric or len(column.counts) <= MAX_CLASSES:
        return False
    values = sorted(numbers_in(column.counts))
    counts_up = column.is_whole and values[0] in (0, 1) and values[-1] - values[0] < len(values)
    return not (counts_up and len(values) <= MOST_LISTED and min(column.counts.values()) > 1)


def too_many(column: Column, count: int, choice: str) -> TableError:
    return TableError(
        f"Column “{column.name}” has {count:,} different values, and the limit is {MAX_CLASSES} "
        f"classes. Choose {choice}{', or cut it at a value' * column.is_numeric}."
    )
