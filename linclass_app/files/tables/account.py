"""What was guessed about a table and what was left out, in words."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from ...words import counted
from ..table_choices import ENCODINGS, SEPARATORS, TableChoices
from .classes import name_of
from .values import Cell

MOST_NAMED = 200


def how_read(reading: TableChoices) -> str:
    kind = f"from sheet “{reading.sheet}”, " if reading.sheet else ""
    if reading.encoding and reading.separator:
        kind = f"as {ENCODINGS[reading.encoding]} text parted by {SEPARATORS[reading.separator]}, "
    header = f"the header in row {reading.header:,}" if reading.header else "no header"
    cut = "" if reading.cut_at is None else f", cut at {name_of(reading.cut_at)}"
    return f"Read {kind}with {header}. The class is “{reading.label}”{cut}."


def respelt_words(names: Mapping[Cell, str]) -> str:
    """On the values whose class has another spelling than theirs."""
    respelt = {name_of(value): name for value, name in names.items() if name_of(value) != name}
    pairs = [f"“{written}” as “{name}”" for written, name in respelt.items()]
    has_stop = any(written.endswith(".") != name.endswith(".") for written, name in respelt.items())
    words = f"Names that differ only in spelling{' or a full stop' * has_stop} are one class"
    return f"{words}: {', '.join(pairs[:10])}." if pairs else ""


def left_out_words(left_out: Mapping[int, str]) -> str:
    if not left_out:
        return "No row was left out."
    by_reason = (
        f"{_named([n for n, why in left_out.items() if why == reason])} ({reason})"
        for reason in dict.fromkeys(left_out.values())
    )
    return f"{counted(len(left_out), 'row')} left out: {'; '.join(by_reason)}."


def _named(numbers: Sequence[int]) -> str:
    """Such as "rows 2, 5 to 9"."""
    # Along a run of consecutive numbers, each is the same amount above its position.
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in group] for _, group in groups]
    spans = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:MOST_NAMED]]
    words = f"{'rows' if len(numbers) > 1 else 'row'} {', '.join(spans)}"
    more = sum(map(len, runs[MOST_NAMED:]))
    return f"{words} and {more:,} more" if more else words
