"""The numbers in a panel: all of them as CSV at full precision, and a chart's as a table."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import Literal

import numpy as np

from linclass_core.validation import Refusal

from ..figures.blocks import Axis, Block
from ..figures.layout import Layout
from ..figures.picture import finished_blocks
from ..figures.tables import Table
from ..scene import Scene
from .points_csv import as_csv, guarded

MOST_READ_ROWS = 25

Row = Sequence[object]


def panel_csv(scene: Scene, layout: Layout) -> str:
    """An empty row parts one table from the next."""
    rows: list[Row] = []
    for block in finished_blocks(scene, layout):
        tables = (
            [table.as_values() for table in block["tables"]]
            if block["kind"] == "html"
            else [_series(block)]
        )
        for table in filter(None, tables):
            rows += [[], *table] if rows else table
    if not rows:
        raise Refusal("this panel has no numbers to save")
    return "\ufeff" + as_csv([_safe(cell) for cell in row] for row in rows)


def chart_table(block: Block) -> str:
    """A chart's numbers as HTML, with a table for each series. A long one shows every nth row."""
    head, *rows = _series(block) or [[]]
    if not rows:
        raise Refusal("this chart has no numbers to list")
    tables = []
    for name, group in groupby(rows, key=lambda row: row[0]):
        every = [row[1:] for row in group]
        shown = np.unique(np.linspace(0, len(every) - 1, MOST_READ_ROWS).round().astype(int))
        part = f", {len(shown)} of its {len(every):,} rows" if len(shown) < len(every) else ""
        table = Table([escape(str(each)) for each in head[1:]], (every[n] for n in shown))
        tables.append(f"<h3>{escape(str(name))}{part}</h3>{table.as_html()}")
    return "".join(tables)


def _safe(cell: object) -> object:
    return guarded(cell) if cell and isinstance(cell, str) else cell


def _series(block: Block) -> list[list[object]]:
    if block["kind"] != "chart" and block["kind"] != "space":
        return []
    axes: dict[Literal["x", "y", "z"], Axis] = {"x": block["x"], "y": block["y"]}
    if block["kind"] == "space":
        axes["z"] = block["z"]
    rows = []
    for trace in (trace for trace in block["traces"] if trace.get("series")):
        columns = [trace[axis] for axis in axes]
        if trace.get("type") == "surface":
            columns[:2] = np.meshgrid(*columns[:2])
        places = np.column_stack([np.ravel(column) for column in columns])
        rows += [[trace["series"], *each] for each in places[np.isfinite(places).all(1)].tolist()]
    return [["series", *(axes[axis]["title"] or axis for axis in axes)], *rows] if rows else []
