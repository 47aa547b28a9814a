"""What a panel is made of: pieces of HTML, charts and 3D surfaces."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, Unpack

import numpy as np
from numpy.typing import ArrayLike
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from linclass_core.validation import Array

from ..controls import Button, Choice, EditJson, Widget, setting
from .tables import Table
from .traces import Trace

# A point of a curve, and the edit that a click near it sends.
Pick = tuple[float, float, EditJson]


class Scale(TypedDict, total=False):
    log: bool
    ticks: Sequence[float] | Array | None  # these and their labels replace Plotly's own
    labels: Sequence[str]


class Axis(Scale):
    title: str
    range: tuple[float, float]


class Named(TypedDict):
    name: str  # the player's marks find a block by this


class HtmlBlock(Named):
    kind: Literal["html"]
    html: str
    tables: SkipJsonSchema[list[Table]]  # for CSV; emptied before it is sent


class ChartBlock(Named):
    kind: Literal["chart"]
    traces: Sequence[Trace]
    x: Axis
    y: Axis
    equal: bool  # whether the axes have the same scale
    picks: Sequence[Sequence[Pick]]  # curve by curve
    words: NotRequired[str]  # its description


class SpaceBlock(Named):
    kind: Literal["space"]
    traces: Sequence[Trace]
    x: Axis
    y: Axis
    z: Axis
    words: NotRequired[str]


class ControlsBlock(Named):
    kind: Literal["controls"]
    widgets: Sequence[Widget]


class PadBlock(Named):
    """A square to write a digit on."""

    kind: Literal["pad"]
    strokes: Sequence[Sequence[tuple[float, float]]]
    html: str
    widgets: Sequence[Widget]


class CodeReport(TypedDict):
    """What came of running the user's code. All of it is plain text."""

    source: str
    filename: str
    lesson: str | None  # see UserCode; None in the app
    leads: bool  # whether one of its methods does
    error: str
    line: int | None
    printed: str


class CodeBlock(Named):
    """The editor."""

    kind: Literal["code"]
    lead: str  # the name of the method that the board shows
    report: CodeReport | None


Block = HtmlBlock | ChartBlock | SpaceBlock | ControlsBlock | PadBlock | CodeBlock


def html(*pieces: str | Table, name: str = "", values: Sequence[Table] = ()) -> Block:
    """``values`` holds the numbers in its equations and sentences, for the panel's CSV file."""
    content = "".join(piece if isinstance(piece, str) else piece.as_html() for piece in pieces)
    tables = [*values, *(piece for piece in pieces if isinstance(piece, Table))]
    return {"kind": "html", "name": name, "html": content, "tables": tables}


def axis(title: str, low: float, high: float, **more: Unpack[Scale]) -> Axis:
    return {"title": title, "range": (float(low), float(high if high > low else low + 1)), **more}


def axis_around(title: str, values: ArrayLike, padding: float = 0.06) -> Axis:
    low, high = float(np.min(values)), float(np.max(values))
    margin = padding * ((high - low) or 1.0)
    return axis(title, low - margin, high + margin)


def chart(
    traces: Sequence[Trace],
    x: Axis,
    y: Axis,
    name: str = "",
    equal: bool = False,
    picks: Sequence[Sequence[Pick]] = (),
) -> Block:
    """If a trace is a handle, a drag on the chart sends that handle's edit."""
    return {
        "kind": "chart",
        "name": name,
        "traces": traces,
        "x": x,
        "y": y,
        "equal": equal,
        "picks": picks,
    }


def space(traces: Sequence[Trace], x: Axis, y: Axis, z: Axis) -> Block:
    """Plotly's 3D traces. The browser keeps the camera where the user left it."""
    return {"kind": "space", "name": "", "traces": traces, "x": x, "y": y, "z": z}


def controls(*widgets: Widget) -> Block:
    return {"kind": "controls", "name": "", "widgets": widgets}


def switch(name: str, label: str, current: object, names: Mapping[Any, str]) -> Widget:
    """A row of buttons for one of the scene's settings."""
    choice = Choice(name, label, current, names, look="buttons", quiet=True)
    return choice.widget(current, setting(name))


def button(label: str, name: str, value: object) -> Widget:
    """A button that gives a setting one value."""
    return Button(label, label).widget(None, {**setting(name), "value": value})


def download(label: str, name: str) -> Widget:
    """A button that saves one of the files in protocol/requests.py."""
    return {"kind": "download", "id": name, "label": label}
