"""Points as CSV that reads back unchanged and is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import numpy as np

from ..scene import Points
from ..scene.points import ROLE_NAMES
from .cells import is_word, spelling

CLASS_NUMBER, ROLE = "class number", "role"
# A spreadsheet would run what starts with the first four, and a reader skip the others.
RISKY_STARTS = ("=", "+", "-", "@", "#", "%", "sep=")
# Where semicolons part the cells, quotes do not hold, so each of these marks starts a cell.
RISKY_INSIDE = re.compile(r"""([;\t\n] *+)(['" ]*+[-=+@])""")


def _is_misread(name: str) -> bool:
    bare = name.lstrip("'")
    return bare.startswith(RISKY_STARTS) or not is_word(bare)


def guarded(name: str) -> str:
    """The name, with an apostrophe before whatever a spreadsheet would run or take for a number."""
    name = RISKY_INSIDE.sub(r"\1'\2", name)
    return f"'{name}" if _is_misread(name) else name


def unguarded(cell: str) -> str:
    cell = cell.removeprefix("'") if _is_misread(cell) else cell
    return RISKY_INSIDE.sub(lambda found: found[1] + found[2].removeprefix("'"), cell)


def points_as_csv(points: Points) -> bytes:
    names = list(points.class_names)
    counts_up = names == [str(number) for number in range(len(names))]
    cells = np.array(names if counts_up else list(map(guarded, names)), dtype=object)
    columns = [*points.features.T.tolist(), cells[points.labels]]
    header = [*map(guarded, points.axis_names[: len(columns) - 1]), "class"]
    # Classes are read in sorted order, and names that look alike as one, unless numbered.
    if cells.tolist() != sorted(cells) or len(set(map(spelling, names))) < len(names):
        header.append(CLASS_NUMBER)
        columns.append((points.labels + 1).tolist())
    if points.roles.any():
        header.append(ROLE)
        columns.append(np.array(ROLE_NAMES)[points.roles])
    return as_csv([header, *zip(*columns, strict=True)]).encode("utf-8-sig")


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return file.getvalue()
