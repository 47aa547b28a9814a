"""The points that a table's chosen columns give."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from linclass_core.validation import Array

from ...datasets.plane import fisher_plane
from ...scene import Points
from ...scene.points import GOLDEN, Role
from ...scene.source import FISHER_AXES, MAX_PROJECTED, AxisSource, SourceColumn
from ...scene.value import MAX_COORDINATE
from ..table_choices import TableChoices
from .classes import class_spelling, levels_of, name_of
from .layout import Table
from .limits import TableError
from .split import roles_by_value
from .values import Cell

HEIGHT_NAME = "spread out for the eye; no fit uses it"


class Rows(NamedTuple):
    """The rows that become points. ``cells`` holds their values, by the column's name."""

    numbers: list[int]
    cells: dict[str, tuple[Cell, ...]]
    labels: Array
    # By number, why each other row is left out.
    left_out: dict[int, str]

    @classmethod
    def of(
        cls, table: Table, used: Sequence[str], label: str, labels: Mapping[Cell, int]
    ) -> "Rows":
        """Those that have a value in each ``used`` column, and one of the ``labels``."""
        names = [label, *used]
        left_out, kept = dict(table.left_out), []
        for number, *cells in zip(
            table.rows, *(table.columns[name].values for name in names), strict=True
        ):
            if None in cells or cells[0] not in labels:
                left_out[number] = (
                    "a missing value" if None in cells else "a class that is not kept"
                )
            else:
                kept.append((number, *cells))
        if not kept:
            emptiest = min(names, key=lambda name: table.columns[name].counts.total())
            raise TableError(f"Every row lacks a value, most often in column “{emptiest}”.")
        numbers, *values = zip(*kept, strict=True)
        codes = np.array([labels[value] for value in values[0]])
        by_name = dict(zip(names, values, strict=True))
        return cls(list(numbers), by_name, codes, dict(sorted(left_out.items())))

    def values(self, columns: Sequence[SourceColumn], log: bool = False) -> Array:
        """The columns as numbers, shape (N, columns)."""
        return np.column_stack([self._numbers(column, log) for column in columns])

    def _numbers(self, column: SourceColumn, log: bool) -> Array:
        cells = self.cells[column.name]
        if column.levels:
            cells = _coded(cells, column.levels)
        for row, value in zip(self.numbers, cells, strict=True):
            if isinstance(value, float) and abs(value) > MAX_COORDINATE:
                fault = f"is beyond ±{MAX_COORDINATE:g}"
            elif isinstance(value, float) and log and value <= 0:
                fault = "has no logarithm"
            elif isinstance(value, float):
                continue
            elif column.levels:
                fault = "is neither “{}” nor “{}”".format(*column.levels)
            else:
                fault = "is not a number"
            raise TableError(f"Row {row:,}, column “{column.name}”: “{name_of(value)}” {fault}.")
        return np.array(cells)

    def places(self, axes: Sequence[AxisSource]) -> Array:
        """Shape (N, 2). With one axis, the heights are evenly scattered between 0 and 1."""
        columns = [axis.coordinates(self.values(axis.columns, axis.log)) for axis in axes]
        if np.abs(columns).max() > MAX_COORDINATE:
            raise TableError(f"On the board's axes, a row lies beyond ±{MAX_COORDINATE:g}.")
        heights = (np.array(self.numbers) * GOLDEN % 1).round(3)
        return np.column_stack([*columns, heights][:2])


def _coded(cells: tuple[Cell, ...], levels: tuple[str, str]) -> tuple[Cell, ...]:
    """0 and 1 in place of the two words. Any other cell is left as text."""
    spelt = {class_spelling(level): float(code) for code, level in enumerate(levels)}
    exact = {level: float(code) for code, level in enumerate(levels)}
    names = {cell: name_of(cell) for cell in set(cells)}
    codes = {cell: exact.get(n, spelt.get(class_spelling(n), n)) for cell, n in names.items()}
    return tuple(codes[cell] for cell in cells)


def _source_column(table: Table, name: str) -> SourceColumn:
    column = table.columns[name]
    return SourceColumn(name=name, position=column.position, levels=levels_of(column))


def points_from(
    table: Table, choices: TableChoices, labels: Mapping[Cell, int], names: Sequence[str]
) -> tuple[Points, dict[int, str]]:
    """The points, and why each other row is left out."""
    features = choices.projected or [name for name in (choices.across, choices.up) if name]
    label = choices.label or ""
    if not choices.across or len({*features, label}) <= len(features):
        raise TableError("Choose different columns for Across, Up and Class.")
    if choices.projected and not 2 <= len(features) <= MAX_PROJECTED:
        raise TableError(f"Fisher's projection takes from 2 to {MAX_PROJECTED} columns.")
    rows = Rows.of(table, [*features, *filter(None, [choices.split])], label, labels)
    roles, columns = _roles(table, choices, rows), [_source_column(table, n) for n in features]
    if len(columns) > 2:
        axes, axis_names = _projection(columns, rows, roles != Role.HELD_OUT), [*FISHER_AXES]
    else:
        pairs = zip(columns, (choices.log_across, choices.log_up), strict=False)
        axes = [
            AxisSource(columns=(column,), log=bool(log and not column.levels))
            for column, log in pairs
        ]
        axis_names = [name_of(axis.name) for axis in axes]
    across, up, *_ = *axis_names, HEIGHT_NAME
    points = Points.of(rows.places(axes), rows.labels, names, (across, up)).but(
        roles=roles,
        file_rows=rows.numbers,
        axis_sources=[*axes, AxisSource()][:2],
        has_one_feature=len(axes) == 1,
    )
    return points, rows.left_out


def _roles(table: Table, choices: TableChoices, rows: Rows) -> Array:
    if not choices.split:
        return np.full(len(rows.numbers), Role.TRAINING)
    by_value = roles_by_value(table.columns[choices.split], choices.split_at)
    for number, cell in zip(rows.numbers, rows.cells[choices.split], strict=True):
        if cell not in by_value:
            raise TableError(f"Row {number:,}, column “{choices.split}”: “{cell}” is not a number.")
    return np.array([by_value[cell] for cell in rows.cells[choices.split]])


def _projection(columns: list[SourceColumn], rows: Rows, trains: Array) -> list[AxisSource]:
    """Held-out rows have no say in it."""
    X, labels = rows.values(columns)[trains], rows.labels[trains]
    try:
        plane = fisher_plane(X, np.unique(labels, return_inverse=True)[1])
    except ValueError:
        raise TableError("Fisher's projection needs two classes and columns that vary.") from None
    return [
        AxisSource(columns=tuple(columns), centre=X.mean(axis=0).tolist(), direction=each.tolist())
        for each in plane.T
    ]
