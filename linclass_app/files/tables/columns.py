"""Guesses which columns are the features, the class and the split."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np

from ...scene import MAX_CLASSES
from ..cells import spelling
from ..points_csv import CLASS_NUMBER
from ..table_choices import TableChoices
from .classes import is_measurement, levels_of, median_of, name_of
from .layout import UNNAMED
from .limits import TableError
from .split import SPLIT_NAME, can_split, split_value, stated_roles
from .values import Column

NONE_CHOSEN = TableChoices()
# These patterns are for a name in small letters, with a space between its words.
UNIT = (
    "subj(ect)?|patient|participant|respondent|student|person|customer|user|passenger|case|"
    "sample|specimen|record|row|obs(ervation)?|serial|seq|item|id"
)
ID_NAME = re.compile(
    "(.* )?(id|idx|uid|pid)( .*)?|index|year|no|nr|#|unnamed 0|(zip|post) ?code|"
    f"({UNIT}) ?(id|no|nr|num|number|code|names?|#)?"
)
LABEL_NAME = re.compile(r"(.* )?(class|label|target|species|outcome|diagnosis|survived)|category")
OUTCOME_NAME = re.compile(
    r"(is|has) .*|(.* )?(default|churn|fraud|spam|admit|approv|pass|fail|died|dea[dt]|"
    r"disease|success|result|response|status|purchas|bought|click|conver|malignant)\w*( .*)?"
)
TRAIT_NAME = re.compile(
    r"(is )?(sex|gender|male|female|race|region|country|city|site|smoker|married)"
)


def _is_id(column: Column) -> bool:
    """Whether its name, or its lack of one, says that it only tells the rows apart."""
    name, count, size = column.words, len(column.counts), len(column.values)
    if column.name == CLASS_NUMBER or (SPLIT_NAME.fullmatch(name) and count <= MAX_CLASSES):
        return True
    if ID_NAME.fullmatch(name) and name != "year" and (count > 2 or count == size):
        return column.is_whole or not column.is_numeric or name.endswith("id")
    # R and pandas write their row names first, under no name.
    return column.is_nameless and not column.position and column.is_whole and count > 0.85 * size


def _may_be_id(column: Column) -> bool:
    """Whether it is an id, a year, or a first column that counts up."""
    count, size = len(column.counts), len(column.values)
    if _is_id(column) or (column.words == "year" and column.is_whole):
        return True
    if column.position or not column.is_whole or size < 3:
        return False
    steps = np.diff(values := np.array(column.values, float))
    counts_up = values[0] in (0, 1) and np.isin(steps, (0, 1)).all() and count > MAX_CLASSES
    is_index = column.name == UNNAMED.format(1) and count > 0.85 * size
    return bool(
        (steps == 1).all() or counts_up or (is_index and ((steps >= 0).all() or values.min() > 999))
    )


def can_be_axis(column: Column) -> bool:
    return column.is_numeric or levels_of(column) is not None


def measurements(columns: Mapping[str, Column], *taken: str | None) -> list[str]:
    """The columns worth an axis. Doubtful ones are taken only to make two, and ids to make one."""
    usable = [each for name, each in columns.items() if can_be_axis(each) and name not in taken]
    no_ids = [each for each in usable if not _is_id(each)]
    numeric = [each for each in no_ids if each.is_numeric]
    measured = [each for each in numeric if not _may_be_id(each)]
    best = next((group for group in (measured, numeric) if len(group) > 1), no_ids or usable)
    return [each.name for each in best]


def guessed(
    columns: Mapping[str, Column],
    asked: TableChoices,
    usual: TableChoices = NONE_CHOSEN,
    known: Collection[str] = (),
) -> TableChoices:
    """The user's choices with the rest filled in, from ``usual`` as far as that has them.

    ``known`` are the classes to look for.
    """
    split = _split(columns, asked)
    split_at = split_value(columns[split], asked.split_at) if split else None
    # A column that is split at a value can be a feature too.
    names = [n for n in columns if n != CLASS_NUMBER and (n != split or split_at is not None)]
    if len(names) < 2 or not any(can_be_axis(columns[name]) for name in names):
        raise TableError("A table needs a column of numbers, and another of classes.")
    ranked = sorted(names, key=_promise_as_class(columns, names, known), reverse=True)
    first_guess = usual.label if usual.label in names else ranked[0]
    free = [name for name in (first_guess, *ranked) if name not in (asked.across, asked.up)]
    label = asked.label if asked.label and asked.label in columns else (free or ranked)[0]
    others = {name: columns[name] for name in names}
    across, up = _axes(others, asked, usual, first_guess, label, split)
    projected = usual.projected if asked.projected is None else asked.projected
    return asked.but(
        label=label,
        split=split,
        split_at=split_at,
        across=across,
        up=up,
        projected=[name for name in projected or () if name in columns and name != label],
        log_across=_first(asked.log_across, across == usual.across and usual.log_across, False),
        log_up=_first(asked.log_up, up == usual.up and usual.log_up, False),
        **_cut(columns, label, asked, usual if label == usual.label else NONE_CHOSEN),
    )


def _first(*choices: Any) -> Any:
    return next(choice for choice in choices if choice is not None)


def _split(columns: Mapping[str, Column], asked: TableChoices) -> str:
    chosen = asked.split
    if chosen == "" or (chosen and chosen in columns and can_split(columns[chosen])):
        return chosen
    # A flag that is only called "test" or "training" is as often a result or a treatment.
    stating = (name for name in columns if stated_roles(columns[name]) and name != asked.label)
    names = [name for name in stating if name.lower() not in ("test", "training", "valid")]
    return names[0] if names and len(columns) > 2 else ""


def _cut(
    columns: Mapping[str, Column], label: str, asked: TableChoices, usual: TableChoices
) -> dict[str, Any]:
    """Two columns of measurements more often lack their classes than hold them."""
    is_meant = label == asked.label or len(measurements(columns, label)) > 1
    is_cut = _first(asked.is_cut, usual.is_cut, is_meant and is_measurement(columns[label]))
    if not (is_cut and columns[label].is_numeric):
        return {"is_cut": False, "cut_at": None}
    return {"is_cut": True, "cut_at": _first(asked.cut_at, usual.cut_at, median_of(columns[label]))}


def _axes(
    columns: Mapping[str, Column],
    asked: TableChoices,
    usual: TableChoices,
    first_guess: str,
    label: str,
    split: str,
) -> tuple[str, str]:
    """A choice for one axis or for the class moves no other axis, unless it takes its column."""

    def best(class_column: str) -> list[str]:
        usable = measurements(columns, class_column, split)
        return sorted(usable, key=lambda name: -min(len(columns[name].counts), 3))

    chosen = [n if n in columns else None for n in (asked.across, asked.up)]
    if asked.up == "":
        chosen[1] = ""
    before = [usual.across, usual.up] if usual.across else [*best(first_guess), None, None][:2]
    for j, name in enumerate(before):
        is_usable = not name or (name in columns and can_be_axis(columns[name]))
        if chosen[j] is None and is_usable and name not in (label, split or None, *chosen):
            chosen[j] = name
    spare = iter([name for name in best(label) if name not in chosen])
    across, up = (next(spare, "") if name is None else name for name in chosen)
    return (across, up) if across else (up, "")


def _promise_as_class(
    columns: Mapping[str, Column], names: list[str], known: Collection[str]
) -> Callable[[str], tuple[object, ...]]:
    numeric = [name for name in names if columns[name].is_numeric]
    worded = [columns[name] for name in names if name not in numeric]
    has_categories = any(len(each.counts) < len(each.values) for each in worded)
    has_trait = any(TRAIT_NAME.fullmatch(each.words) for each in worded)

    def promise(name: str) -> tuple[object, ...]:
        column, words = columns[name], columns[name].words
        is_text, count, size = name not in numeric, len(column.counts), len(column.values)
        is_discrete = count > 1 and (is_text or column.is_whole)
        spelt = {spelling(name_of(each)) for each in list(column.counts)[:50]}
        is_named_so = bool(LABEL_NAME.fullmatch(words))
        is_outcome = len(spelt) <= 3 and bool(OUTCOME_NAME.fullmatch(words))
        # One of only two columns of numbers needs a reason not to be a feature.
        is_spare = is_text or len(numeric) > 2
        return (
            bool(known) and len(spelt & set(map(spelling, known))) / max(1, len(spelt)) > 0.5,
            is_text or len(numeric) > 1,
            is_spare or (is_discrete and (is_named_so or count == 2 or not has_categories)),
            is_discrete and (len(spelt) <= MAX_CLASSES or (count <= size / 2 and is_named_so)),
            is_named_so or (not _may_be_id(column) and count < size),
            is_named_so,
            is_spare or is_outcome or (count == 2 and has_trait),
            count <= size / 2,
            is_outcome,
            count <= MAX_CLASSES and min(column.counts.values(), default=0) > 1,
            not TRAIT_NAME.fullmatch(words),
            words == "y" and "x" not in map(str.lower, names),
            (is_text or count == 2) and name in (names[0], names[-1]),
            name == names[-1],
            is_text,
            -count,
        )

    return promise
