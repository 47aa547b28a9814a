"""A second table as the board's test set: it gets the board's own columns, steps and classes."""

from typing import NamedTuple

import numpy as np

from linclass_core.validation import Array

from ...scene import Points
from ...scene.points import DEFAULT_AXES
from ...scene.source import AxisSource, SourceColumn
from ...words import counted
from ..cells import spelling
from ..table_choices import TableChoices
from .account import left_out_words, respelt_words
from .classes import MOST_LISTED, class_names, class_spelling, name_of
from .columns import guessed
from .layout import UNNAMED, Table
from .limits import TableError
from .points import Rows
from .values import Cell

MENUS = ("Across", "Up")


class LackingColumn(TableError):
    """The table has no column for the board's ``axis``, which is 0 or 1."""

    def __init__(self, name: str, axis: int, can_be_chosen: bool) -> None:
        way_out = f", or choose it under {MENUS[axis]}" * can_be_chosen
        super().__init__(
            f"The board's points come from a column “{name}”, which this table lacks. Give the "
            f"column that name{way_out}."
        )
        self.axis = axis


class Match(NamedTuple):
    """The board's axes and classes, in terms of this table's columns."""

    axes: list[AxisSource]
    label: str
    cut: float | None
    labels: dict[Cell, int]

    @property
    def choices(self) -> TableChoices:
        """Those that read the table as the board's was read."""
        across, up = self.axes[0], self.axes[1] if len(self.axes) > 1 else None
        choices = TableChoices(label=self.label, is_cut=self.cut is not None, cut_at=self.cut)
        if across.direction:
            return choices.but(projected=[column.name for column in across.columns])
        choices = choices.but(across=across.columns[0].name, log_across=across.log)
        return choices.but(up=up.columns[0].name, log_up=up.log) if up else choices.but(up="")


def matched(table: Table, asked: TableChoices, board: Points) -> Match:
    """What the user chose in a menu counts only if the table lacks the board's own column."""
    label, cut, labels = _classes(table, asked, board)
    shown = guessed(table.columns, asked.but(label=label))
    axes = [_axis(table, asked, shown, board, j) for j in range(board.n_features)]
    used = [label, *(axis.columns[0].name for axis in axes if not axis.direction)]
    if len(set(used)) < len(used):
        raise TableError("Choose different columns for Across, Up and Class.")
    return Match(axes, label, cut, labels)


def _found(table: Table, column: SourceColumn) -> str | None:
    """By its name, or by its position if one of the two tables has no names."""
    is_unnamed = column.position is not None and column.name == UNNAMED.format(column.position + 1)
    if column.position is not None and (is_unnamed or not table.reading.header):
        return next((c.name for c in table.columns.values() if c.position == column.position), None)
    if column.name in table.columns:
        return column.name
    wanted = spelling(name_of(column.name))
    return next((name for name in table.columns if spelling(name_of(name)) == wanted), None)


def _axis(
    table: Table, asked: TableChoices, shown: TableChoices, board: Points, j: int
) -> AxisSource:
    source, title = board.axis_sources[j], board.axis_names[j]
    if not source.is_known:
        raise TableError(
            f"This scene is too old to say how its axis “{title}” was made. Import the training "
            "file again, and then this one."
        )
    columns = source.columns or (SourceColumn(name=title),)
    names = [_found(table, column) for column in columns]
    if None in names and source.columns:
        # Points that were saved as CSV have taken the steps already.
        saved = SourceColumn(name=title if source.direction else source.name)
        if name := _found(table, saved):
            return AxisSource(columns=(saved.but(name=name),))
    if names == [None]:
        is_nameless = columns[0].name in DEFAULT_AXES or not table.reading.header
        choices = shown if is_nameless and columns[0].position is None else asked
        names = [name if (name := (choices.across, choices.up)[j]) in table.columns else None]
    if None in names:
        raise LackingColumn(columns[names.index(None)].name, j, len(names) == 1)
    return source.but(columns=[c.but(name=name) for c, name in zip(columns, names, strict=True)])


def _classes(
    table: Table, asked: TableChoices, board: Points
) -> tuple[str, float | None, dict[Cell, int]]:
    """The class column, its cut, and the board's label for each of its values that has one."""
    source = board.class_source
    own = _found(table, source.column) if source else None
    if source and source.cut is not None:
        if (label := own or asked.label) not in table.columns:
            raise TableError(
                f"The board's classes come from a column “{source.column.name}”, which this table "
                "lacks. Give the column that name, or choose it under Class."
            )
        values = class_names(table.columns, label, source.cut)
        return label, source.cut, {v: int(isinstance(v, float) and v > source.cut) for v in values}
    # The names in the board's file come last, so they win over any that were typed since.
    known = [*enumerate(board.class_names), *enumerate(source.names if source else ())]
    exact = {name: k for k, name in known if k < len(board.class_names)}
    spelt = {class_spelling(name): k for name, k in exact.items()}
    guess = guessed(table.columns, asked, known=exact).label
    for name in filter(None, (own, asked.label, guess)):
        if name in table.columns and len(counts := table.columns[name].counts) <= MOST_LISTED:
            found = {
                v: exact.get(name_of(v), spelt.get(class_spelling(name_of(v)))) for v in counts
            }
            if labels := {value: k for value, k in found.items() if k is not None}:
                return name, None, labels
    raise TableError(
        f"Column “{guess}” holds none of the board's classes: {', '.join(board.class_names)}."
    )


def held_out_points(table: Table, match: Match, board: Points) -> tuple[Points, str]:
    """The table's rows on the board's axes, and an account of how they got there."""
    used = [column.name for axis in match.axes for column in axis.columns]
    rows = Rows.of(table, list(dict.fromkeys(used)), match.label, match.labels)
    points = Points.of(rows.places(match.axes), rows.labels, board.class_names)
    points = points.but(axis_sources=board.axis_sources, has_one_feature=board.has_one_feature)
    if _as_rows(points).tobytes() in _as_rows(board.only(board.is_test)).tobytes():
        raise TableError(f"These {counted(len(points), 'row')} are in the test set already.")
    present = ", ".join(board.class_names[k] for k in np.unique(points.labels))
    axes = " and ".join(dict.fromkeys(f"“{axis.name}”" for axis in match.axes))
    names = [*(board.class_source.names if board.class_source else ())]
    names += board.class_names[len(names) :]
    respelt = {} if match.cut is not None else {v: names[k] for v, k in match.labels.items()}
    sentences = [
        f"{counted(len(points), 'held-out point')} in {present}, placed by the board's own "
        f"{axes}. The class is “{match.label}”.",
        left_out_words(rows.left_out) if rows.left_out else "",
        respelt_words(respelt),
        *_doubts(points, board),
    ]
    return points, " ".join(filter(None, sentences))


def _as_rows(points: Points) -> Array:
    """With fewer digits, since the same steps in another order can round otherwise."""
    return np.ascontiguousarray(np.c_[points.features, points.labels], np.float32)


def _doubts(points: Points, board: Points) -> list[str]:
    """Signs that this is not a test set for these points."""
    doubts, there = [], set(map(bytes, _as_rows(board)))
    repeated = sum(bytes(row) in there for row in _as_rows(points))
    # Where the board's own points repeat, as with a few doses, so will new ones.
    if 2 * repeated > len(points) and 2 * len(there) > len(board):
        doubts.append(f"Of these, {repeated:,} equal a point that is on the board already.")
    low, high = board.features.min(axis=0), board.features.max(axis=0)
    is_outside = ((points.features < low) | (points.features > high)).any(axis=1)
    if len(points) > 4 and is_outside.mean() > 0.5:
        doubts.append("Most lie outside the range of the board's points: are the units the same?")
    return doubts
