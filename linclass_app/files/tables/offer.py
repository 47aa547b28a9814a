"""All that Import shows of a table."""

from collections import Counter
from contextlib import suppress

from ...scene import MAX_CLASSES, Points
from ...scene.source import ClassSource, SourceColumn
from ...words import counted
from ..table_choices import ENCODINGS, SEPARATORS, Offer, TableChoices
from .account import how_read, left_out_words, respelt_words
from .classes import class_names, name_of, too_many
from .columns import NONE_CHOSEN, can_be_axis, guessed, measurements
from .formats import read_sheet
from .held_out import LackingColumn, held_out_points, matched
from .layout import Table, table_from
from .limits import LONGEST_CELL, Sheet, TableError
from .points import points_from
from .split import can_split, split_words, words_to_hold_out

SHOWN_ROWS, SHOWN_COLUMNS = 30, 40


def table_offer(data: bytes, filename: str, asked: TableChoices, board: Points) -> Offer:
    """Each step adds to the offer, so that what came before a failure is still shown."""
    offer: Offer = {"kind": "table", "choices": asked, "columns": [], "classes": []}
    sheet, uses = Sheet([], asked), dict[int, str]()
    try:
        sheet = read_sheet(data, filename, asked)
        offer["choices"] = sheet.reading
        table = table_from(sheet)
        uses |= {table.reading.header or 0: "header"} | table.left_out
        _choose_columns(offer, table, board)
        if asked.test_set:
            _make_test_set(offer, table, board)
        else:
            with suppress(TableError):
                offer["asTestSet"] = _as_test_set(table, board)[1]
            uses |= _make_points(offer, table)
    except TableError as error:
        offer["reason"] = str(error)
    if sheet.sheets:
        offer["sheets"] = list(sheet.sheets)
    elif sheet.reading.separator or not sheet.rows:
        offer["separators"], offer["encodings"] = SEPARATORS, ENCODINGS
    later = [row for row in sheet.rows[SHOWN_ROWS:] if row.number in uses][:SHOWN_ROWS]
    offer["rows"] = [
        {
            "number": n,
            "cells": [c[:LONGEST_CELL] for c in cells[:SHOWN_COLUMNS]],
            "use": uses.get(n, ""),
        }
        for n, cells, _ in sheet.rows[:SHOWN_ROWS] + later
    ]
    return offer


def _choose_columns(offer: Offer, table: Table, board: Points) -> None:
    """A table like the board's starts with the board's choices."""
    offer["choices"], usual = table.reading, NONE_CHOSEN
    if board.class_source:
        with suppress(TableError):
            unchosen = table.reading.but(across=None, up=None, label=None)
            usual = matched(table, unchosen, board).choices
    choices = offer["choices"] = guessed(table.columns, table.reading, usual)
    measured = measurements(table.columns, choices.label, choices.split)
    offer["columns"] = [
        {
            "name": name,
            "position": each.position,
            "numeric": each.is_numeric,
            "axis": can_be_axis(each),
            "measured": name in measured,
            "splits": can_split(each),
        }
        for name, each in table.columns.items()
    ]
    if choices.split and isinstance(choices.split_at, str):
        offer["splitWords"] = words_to_hold_out(table.columns[choices.split])


def _as_test_set(table: Table, board: Points) -> tuple[Points, str]:
    if not len(board):
        raise TableError("The board has no points. Put the training file on it first.")
    return held_out_points(table, matched(table, table.reading, board), board)


def _make_test_set(offer: Offer, table: Table, board: Points) -> None:
    try:
        points, offer["account"] = _as_test_set(table, board)
    except LackingColumn as error:
        # Its menu is left empty, so that any column can be chosen there.
        offer["choices"] = offer["choices"].but(**{("across", "up")[error.axis]: None})
        raise
    offer["notice"] = offer["account"][:1000]
    offer["edit"] = {"op": "add-test-set", "points": points.model_dump(mode="json")}


def _make_points(offer: Offer, table: Table) -> dict[int, str]:
    choices = offer["choices"]
    column = table.columns[choices.label or ""]
    names, counts = class_names(table.columns, column.name, choices.cut_at), Counter[str]()
    for value, name in names.items():
        counts[name] += column.counts[value]
    if choices.is_cut and len(counts) < 2:
        raise TableError(f"Every row has {next(iter(counts))}. Cut the column at another value.")
    kept = [name for name in counts if name in (choices.classes or ())] or list(counts)
    if len(kept) > MAX_CLASSES and not choices.classes:
        kept = []
    offer["classes"] = [{"name": n, "count": counts[n], "kept": n in kept} for n in counts]
    if counts and not 0 < len(kept) <= MAX_CLASSES:
        raise too_many(column, len(counts), "the classes to keep in Import, or another column")
    labels = {value: kept.index(name) for value, name in names.items() if name in kept}
    points, left_out = points_from(table, choices, labels, kept)
    if choices.split_at is not None and points.is_test.all():
        raise TableError(f"Column {split_words(choices)} holds out every row.")
    where = SourceColumn(name=column.name, position=column.position)
    source = ClassSource(column=where, names=tuple(kept), cut=choices.cut_at)
    points = points.but(class_source=source)
    if len(kept) == 2 and choices.positive in kept:
        points = points.with_positive(choices.positive == kept[0])
    found = Counter(points.class_names[label] for label in points.labels.tolist())
    for each in offer["classes"]:
        each["count"] = found[each["name"]] if each["kept"] else each["count"]
    remarks = [
        left_out_words(left_out) if left_out else "",
        "" if choices.is_cut else respelt_words({value: names[value] for value in labels}),
        *_remarks(table, choices, points),
    ]
    opening = f"{counted(len(points), 'point')} in {', '.join(n for n in kept if found[n])}."
    sentences = [opening, "" if left_out else left_out_words({}), *remarks, how_read(choices)]
    offer["account"] = " ".join(filter(None, sentences))
    offer["notice"] = " ".join(filter(None, remarks))[:1000]
    offer["edit"] = {"op": "import", "points": points.model_dump(mode="json")}
    return left_out


def _remarks(table: Table, choices: TableChoices, points: Points) -> list[str]:
    """On the rows that are held out, and on a second feature that is lacking."""
    remarks = []
    if choices.split:
        held_out = counted(len(points.held_out), "point")
        remarks.append(f"Column {split_words(choices)} holds out {held_out}.")
    if points.has_one_feature:
        remarks.append(f"“{choices.across}” is the one feature, and no fit uses a point's height.")
    if points.has_one_feature and table.reading.up is None:
        others = (c for n, c in table.columns.items() if n not in (choices.label, choices.split))
        worded = [each for each in others if each.counts and not can_be_axis(each)]
        remarks += [
            f"Column “{each.name}” holds “{name_of(next(iter(each.counts)))}”, which is no number."
            for each in worded[:3]
        ]
    return remarks
