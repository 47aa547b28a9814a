"""The types of a scene's columns: read-only arrays in Python, and lists or text in JSON."""

import re
from functools import partial
from typing import Annotated

import numpy as np
from pydantic import PlainSerializer, PlainValidator

from linclass_core.validation import Array, Refusal

from .value import MAX_COORDINATE

MAX_POINTS = 100_000
TOO_MANY = f"a scene holds at most {MAX_POINTS:,} points"
RUN = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def _column(dtype: type, low: float, high: float, values: object) -> Array:
    is_nested = isinstance(values, list) and any(isinstance(each, list) for each in values)
    given = np.asarray([[]] if is_nested else values)
    whole = dtype is not float
    if given.ndim != 1 or (given.size and given.dtype.kind not in ("iu" if whole else "iuf")):
        raise Refusal(f"must be a list of {'whole numbers' if whole else 'numbers'}")
    if len(given) > MAX_POINTS:
        raise Refusal(TOO_MANY)
    if not ((given >= low) & (given <= high)).all():
        raise Refusal(f"every value must be from {low:g} to {high:g}")
    column: Array = given.astype(dtype) + 0  # -0.0 becomes 0.0, as it does in the browser
    column.flags.writeable = False
    return column


def codes_up_to(highest: int) -> PlainValidator:
    return PlainValidator(partial(_column, np.int8, 0, highest))


def _row_numbers(given: object) -> Array:
    if not isinstance(given, str):
        return _column(np.int32, 0, 10**9, given)
    numbers: list[int] = []
    for words in given.split(",", MAX_POINTS):
        if not (run := RUN.fullmatch(words)):
            raise Refusal('must be row numbers, such as "2-40,42"')
        numbers += range(int(run[1]), int(run[2] or run[1]) + 1)[: MAX_POINTS + 1]
        if len(numbers) > MAX_POINTS:
            raise Refusal(TOO_MANY)
    return _row_numbers(numbers)


def _as_runs(numbers: Array) -> str:
    """Such as "2-40,42". A list would take a fifth of a link."""
    breaks = np.diff(numbers) != 1
    if not len(numbers):
        return ""
    runs = zip(numbers[np.r_[True, breaks]], numbers[np.r_[breaks, True]], strict=True)
    return ",".join(f"{first}-{last}" if last > first else str(first) for first, last in runs)


AS_LIST = PlainSerializer(lambda column: column.tolist(), when_used="json")
Coordinates = Annotated[
    Array, PlainValidator(partial(_column, float, -MAX_COORDINATE, MAX_COORDINATE)), AS_LIST
]
RowNumbers = Annotated[
    Array, PlainValidator(_row_numbers), PlainSerializer(_as_runs, when_used="json")
]
