"""The Plotly traces that the canvas can paint too: lines, fills, markers, text, raster."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike
from typing_extensions import TypedDict

from linclass_core.validation import Array

from ..fitting.fit import Fit
from ..palette import ACCENT, CLASS_COLOURS, CLASS_SYMBOLS, INK, MUTED, PAPER, faded
from .geometry import Window

CLEAR = faded(PAPER, 0)
_GAP = np.full((1, 2), np.nan)


class Extras(TypedDict, total=False):
    """The keys of a trace that are not Plotly's."""

    legend: str
    series: str  # marks it as data, which is exported under this name
    hatch: float  # the slope of its sample in the legend
    passing: bool  # keeps it out of saved images
    handle: str  # makes it draggable: see scene/handles.py
    spoken: str  # the name of a handle, if it is not the usual one
    marks: Array  # on a chart, the scene's point that each marker stands for
    captions: list[str]  # and what each says when it is pointed at
    apart: bool  # its words give way to those of earlier traces that say so too
    tween: list[Array]  # the weights between which the player turns it


class Style(TypedDict, total=False):
    """Of a line, a marker or a font."""

    color: str
    width: float
    dash: Sequence[int]
    size: Any  # one number, or one for each point
    symbol: str
    line: "Style"


class Trace(Extras, total=False):
    """Where the mode is "points", the browser draws the scene's points."""

    mode: Literal["lines", "none", "markers", "text", "raster", "points"]
    x: Array
    y: Array
    rows: Array  # the scene's points that it marks, in place of x and y
    sizes: Array | None  # of the scene's points
    line: Style
    marker: Style
    fill: str
    fillcolor: str
    text: list[str]
    textposition: str
    textfont: Style
    # A raster: RGBA bytes in base64, its rows and columns, and its left, right, bottom and top.
    pixels: str
    shape: tuple[int, ...]
    box: tuple[float, ...]
    # If so, the pixels are a strip, in which a cell's place is [1, column, row] times this.
    lookup: Array
    # In 3D only.
    type: Literal["surface", "scatter3d", "mesh3d"]
    z: Array
    i: Array
    j: Array
    k: Array
    color: str
    colorscale: list[tuple[float, str]]
    cmin: float
    cmax: float
    showscale: bool
    opacity: float
    lighting: dict[str, float]
    contours: dict[str, dict[str, bool]]
    hoverinfo: str


def _xy(points: ArrayLike) -> Trace:
    x, y = np.asarray(points, dtype=float).reshape(-1, 2).T.copy()
    return {"x": x, "y": y}


def joined(paths: Iterable[ArrayLike]) -> Array:
    """Many paths as one, with gaps between them."""
    parts = [part for path in paths if np.size(path) for part in (np.asarray(path), _GAP)]
    return np.concatenate(parts[:-1]) if parts else np.empty((0, 2))


def segments(starts: ArrayLike, ends: ArrayLike) -> Array:
    first, second = np.broadcast_arrays(starts, ends)
    gaps = np.full(first.shape, np.nan)
    return np.stack([first, second, gaps], axis=1).reshape(-1, first.shape[1])


def line(
    points: ArrayLike,
    colour: str,
    width: float = 2,
    dash: Sequence[int] = (),
    **more: Unpack[Extras],
) -> Trace:
    style: Style = {"color": colour, "width": width, "dash": dash}
    return {**_xy(points), "mode": "lines", "line": style, **more}


def curve(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    width: float = 2,
    dash: Sequence[int] = (),
    **more: Unpack[Extras],
) -> Trace:
    return line(np.column_stack(np.broadcast_arrays(x, y)), colour, width, dash, **more)


def now_mark(x: float, heights: ArrayLike) -> Trace:
    """An upright line at the current value of the setting that a chart varies."""
    return curve(x, heights, MUTED, 1, dash=(2, 3))


def method_line(points: ArrayLike, fit: Fit, width: float = 3, **more: Unpack[Extras]) -> Trace:
    return line(points, fit.method.colour, width, fit.method.dash, **more)


def fill(polygons: Iterable[ArrayLike], colour: str, **more: Unpack[Extras]) -> Trace:
    return {**_xy(joined(polygons)), "mode": "none", "fill": "toself", "fillcolor": colour, **more}


def region_fills(
    labels: Array, regions: Iterable[Iterable[ArrayLike]], opacity: float
) -> list[Trace]:
    pairs = zip(labels, regions, strict=True)
    return [fill(polygons, faded(CLASS_COLOURS[label], opacity)) for label, polygons in pairs]


def markers(
    points: ArrayLike,
    colour: str,
    size: Any = 9,
    symbol: str = "circle",
    edge: str = PAPER,
    edge_width: float = 1,
    **more: Unpack[Extras],
) -> Trace:
    outline: Style = {"color": edge, "width": edge_width}
    style: Style = {"color": colour, "size": size, "symbol": symbol, "line": outline}
    return {**_xy(points), "mode": "markers", "marker": style, **more}


def class_markers(
    points: Array, labels: Array, size: float = 8, names: Sequence[str] = ()
) -> list[Trace]:
    """With the classes' ``names``, each is also a series to export."""
    return [
        markers(points[labels == k], CLASS_COLOURS[k], size, CLASS_SYMBOLS[k])
        | ({"series": names[k]} if names else {})
        for k in np.unique(labels)
    ]


def rings(
    rows: ArrayLike,
    colour: str,
    size: Any,
    width: float,
    symbol: str = "circle",
    **more: Unpack[Extras],
) -> Trace:
    """Circles round some of the scene's points."""
    return markers([], CLEAR, size, symbol, colour, width, **more) | {
        "rows": np.ascontiguousarray(rows)
    }


def text(
    points: ArrayLike,
    words: Sequence[str],
    colour: str = INK,
    position: str = "middle center",
    size: float = 14,
) -> Trace:
    style: Trace = {"textposition": position, "textfont": {"color": colour, "size": size}}
    return _xy(points) | {"mode": "text", "text": list(words)} | style


def handle(
    point: ArrayLike, name: str, colour: str = ACCENT, **more: Unpack[Extras]
) -> list[Trace]:
    return [
        markers(point, faded(colour, 0.2), 24, edge=colour, edge_width=2, **more)
        | {"handle": name},
        markers(point, colour, 7),
    ]


def arrow(tail: Array, tip: Array, colour: str, window: Window, width: float = 3) -> list[Trace]:
    unit = window.screen_unit
    length = np.linalg.norm((tip - tail) / unit)
    if length == 0:
        return []
    back = (tail - tip) / unit / length * min(0.03, length / 2)
    side = 0.4 * np.array([-back[1], back[0]])
    head = tip + unit * np.array([back + side, [0, 0], back - side])
    return [line([tail, tip + 0.8 * unit * back], colour, width), fill([head], colour)]


def arrow_name(tail: Array, tip: Array, name: str, window: Window, gap: float = 0.035) -> Trace:
    """A label just past an arrow's tip, aligned away from the arrow."""
    way = (tip - tail) / window.screen_unit
    way /= np.hypot(*way) or 1
    upright = "top" if way[1] > 0.5 else "bottom" if way[1] < -0.5 else "middle"
    across = "right" if way[0] > 0.5 else "left" if way[0] < -0.5 else "center"
    return text(tip + gap * way * window.screen_unit, [name], INK, f"{upright} {across}", 17)


def stretched(traces: Iterable[Trace], unit: Sequence[float]) -> list[Trace]:
    """Converts traces from standardised coordinates to the board's."""
    return [trace | {"x": trace["x"] * unit[0], "y": trace["y"] * unit[1]} for trace in traces]


def raster(rgba: Array, window: Window) -> Trace:
    """An image (rows, columns, 4) over the window, its first row at the bottom."""
    pixels = b64encode(rgba[::-1].astype(np.uint8).tobytes()).decode()
    return {"mode": "raster", "pixels": pixels, "shape": rgba.shape[:2], "box": tuple(window)}


def pixels_of(trace: Trace) -> Array:
    """A raster's image (rows, columns, 4), its first row at the top."""
    pixels = np.frombuffer(b64decode(trace["pixels"]), np.uint8).reshape(-1, 4)
    if "lookup" not in trace:
        return pixels.reshape(*trace["shape"], 4)
    (first, across, down), (row, column) = trace["lookup"], np.indices(trace["shape"])
    return pixels[np.round(first + across * column + down * row).astype(int)]
