"""The numbers in a panel, as CSV: a table for each chart, and the panel's own tables."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html import unescape

import numpy as np

from ..figures.blocks import Block
from ..figures.traces import Trace
from ..palette import CLASS_COLOURS
from ..scene import Scene
from .points_csv import as_csv, guarded

Row = Sequence[object]


def panel_csv(blocks: Sequence[Block], scene: Scene) -> str:
    """An empty row parts one block from the next."""
    names = dict(zip(CLASS_COLOURS, scene.points.class_names, strict=False))
    names |= {model.entry.colour: model.entry.name for model in scene.models}
    rows: list[Row] = []
    for block in blocks:
        table = _plotted(block, names) if "traces" in block else _written(block.get("html", ""))
        found = list(table)
        if rows and found:
            rows.append([])
        rows += found
    return "\ufeff" + as_csv(rows)


def _plotted(block: Block, names: dict[str, str]) -> Iterator[Row]:
    axes = [axis for axis in "xyz" if axis in block]
    yield ["series", "mark", *(guarded(block[axis]["title"] or axis) for axis in axes)]
    for trace in (trace for trace in block["traces"] if "x" in trace):
        name = trace.get("legend") or trace.get("series") or names.get(_colour(trace), "")
        mark = "area" if "fill" in trace else trace.get("mode", "surface")
        columns = [trace[axis] for axis in axes]
        if trace.get("type") == "surface":
            columns[:2] = np.meshgrid(*columns[:2])
        places = np.column_stack([np.ravel(column) for column in columns])
        yield from (
            [guarded(name) if name else "", mark, *place]
            for place in places[np.isfinite(places).all(axis=1)].tolist()
        )


def _colour(trace: Trace) -> str:
    style = trace.get("marker") or trace.get("line") or {}
    scale = {colour for _, colour in trace.get("colorscale", ())}
    colour = (
        style.get("color") or trace.get("fillcolor") or (scale.pop() if len(scale) == 1 else "")
    )
    return colour.partition("/")[0]


def _written(html: str) -> Iterator[Row]:
    """Rows of tables and lines of equations, as figures/markup.py writes them."""
    for row, line in re.findall("<tr>(.*?)</tr>|<div>(.*?)</div>", html):
        cells = re.findall("<t[hd].*?>(.*?)</t[hd]>", row) if row else [line]
        yield [_cell(cell) for cell in cells]


def _cell(html: str) -> object:
    words = " ".join(unescape(re.sub("<.*?>", "", html.replace("</span>", " "))).split())
    plain = unicodedata.normalize("NFKC", words.replace("×10", "e")).replace("−", "-")
    if re.fullmatch(r"-?[\d,]*\.?\d+(e-?\d+)?°?", plain):
        return float(plain.replace(",", "").removesuffix("°"))
    return guarded(words) if words else ""
