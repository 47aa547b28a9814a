"""Which of a table's rows are its test set, by the values in one column."""

import re

import numpy as np

from ...scene.points import Role
from ..cells import spelling
from ..table_choices import TableChoices
from .classes import MOST_LISTED, NO, YES, name_of, names_in, numbers_in
from .values import Cell, Column

# For a name in small letters, with a space between its words.
SPLIT_NAME = re.compile(r"(is ?)?(test|train|training|valid|validation|split|fold)( ?set)?")
ROLES = dict.fromkeys(["train", "training"], Role.TRAINING) | {"outlier": Role.OUTLIER}
ROLES |= dict.fromkeys(["test", "testing", "val", "valid", "validation", "dev"], Role.HELD_OUT)
ROLES |= dict.fromkeys(["held out", "heldout", "hold out", "holdout"], Role.HELD_OUT)
# Unless the user gives a value, about this share of the rows lies before it.
TRAINING_SHARE = 0.8


def stated_roles(column: Column) -> dict[Cell, Role]:
    """Each value's role, if the column says train and test, or is a flag such as is_test."""
    roles, name = ROLES, column.words
    if SPLIT_NAME.fullmatch(name) and re.search("train|test|valid", name):
        yes, no = (
            (Role.TRAINING, Role.HELD_OUT) if "train" in name else (Role.HELD_OUT, Role.TRAINING)
        )
        roles = roles | dict.fromkeys(YES, yes) | dict.fromkeys(NO, no)
    found = {each: spelling(name_of(each)) for each in list(column.counts)[:50]}
    return (
        {each: roles[key] for each, key in found.items()} if {*found.values()} <= {*roles} else {}
    )


def can_split(column: Column) -> bool:
    is_listed = column.is_numeric or len(column.counts) <= MOST_LISTED
    return bool(stated_roles(column)) or (len(column.counts) > 1 and is_listed)


def words_to_hold_out(column: Column) -> list[str]:
    return [] if column.is_numeric else list(dict.fromkeys(names_in(column).values()))


def split_value(column: Column, asked: float | str | None) -> float | str | None:
    """The number from which rows are held out, or their word. None if the column states roles."""
    if stated_roles(column):
        return None
    if words := words_to_hold_out(column):
        return asked if asked in words else words[-1]
    if isinstance(asked, float):
        return asked
    values = np.sort(np.nan_to_num(numbers_in(column.values)))
    later = values[values > values[0]]
    return float(max(values[int(TRAINING_SHARE * len(values))], later.min(initial=values[-1])))


def roles_by_value(column: Column, at: float | str | None) -> dict[Cell, Role]:
    if at is None:
        return stated_roles(column)
    if isinstance(at, str):
        is_test = {value: name == at for value, name in names_in(column).items()}
    else:
        is_test = {value: value >= at for value in numbers_in(column.counts)}
    return {value: Role.HELD_OUT if is_so else Role.TRAINING for value, is_so in is_test.items()}


def split_words(choices: TableChoices) -> str:
    """Such as “Year” from 2009."""
    at = choices.split_at
    value = "" if at is None else f" at “{at}”" if isinstance(at, str) else f" from {name_of(at)}"
    return f"“{choices.split}”{value}"
