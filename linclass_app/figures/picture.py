"""Everything that the browser draws for one scene."""

import logging
from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any, NamedTuple, NotRequired, TypeVar

import numpy as np
from pydantic_core import to_json
from typing_extensions import TypedDict

from linclass_core.validation import Array

from ..scene import Scene
from ..usercode.guard import CodeError
from . import markup
from .blocks import Block, button, controls, html
from .context import FAILED, CannotShow, Context, NotReady
from .description import (
    boundaries_of,
    chart_in_words,
    layout_of,
    misclassified_rows,
    outcome_of,
    summary_of,
    surface_in_words,
    turns_of,
)
from .geometry import Window
from .layers.decision import points
from .layers.guess import guess
from .layout import Layer, Layout, MarkedLayer, Panel
from .notes import failures_on, notes_on, output_of
from .playback.frames import Playback
from .playback.steps import yielded
from .traces import Trace

T = TypeVar("T")
USUAL_ASPECT = 1.2
# Long work gets this many seconds of a request before the picture is sent as it stands.
SLICE = 0.05


class DrawnLayer(TypedDict):
    name: str  # for logs and tests alone
    traces: list[Trace] | None  # None while it waits for long work
    final: bool  # this and the next are explained in layout.py
    points: bool


class DrawnBoard(TypedDict):
    layers: list[DrawnLayer]


class Tab(TypedDict):
    name: str
    title: str


class Spoken(TypedDict):
    """For the keyboard and for screen readers: see description.py."""

    layout: str
    boundaries: str
    outcome: str
    turns: str
    misclassified: list[int]


class Picture(TypedDict):
    """All that is drawn for a scene. A part is None if it was not worked out, as in a drag."""

    aspect: float
    boards: list[DrawnBoard]
    tabs: list[Tab]
    panel: str
    blocks: list[Block] | None
    panelFollows: bool  # the player; if not, the browser asks for the panel at each step
    panelWaits: bool  # for long work, which starts when the gesture ends
    playback: Playback | None
    playbackId: str | None  # while this stays the same, the player keeps its place
    notes: list[str] | None
    output: str | None  # of a user's code: its errors in full, and what it printed
    summary: str
    spoken: Spoken | None
    progress: float | None  # of long work, from 0 to 1
    exerciseStatus: NotRequired[str | None]
    fromStart: NotRequired[bool]  # whether the player opens at its first step
    untouched: NotRequired[bool]  # whether the scene is as the lesson starts


class Effort(NamedTuple):
    """The time for long work, and whether to draw panel and notes. No time means no playback."""

    seconds: float = SLICE
    panel: bool = True


def draw(
    scene: Scene, layout: Layout, aspect: float = USUAL_ASPECT, effort: Effort | None = None
) -> Picture:
    seconds, with_panel = effort or Effort()
    context = Context(scene, Window.showing(scene.view, aspect))
    context.in_gesture = not seconds
    if layout.plays_yielded and scene.models[0].entry.is_users:
        layout = layout._replace(playback=yielded)
    if is_hidden := scene.settings.predicting.fit_hidden:
        layout = _concealed(layout)
    noted = failures_on if layout.is_plain else notes_on
    notes = _guarded(noted, context, [FAILED]) if with_panel and not is_hidden else []
    context.seconds = seconds
    boards: list[DrawnBoard] = [
        {"layers": [_layer(layer, part, notes) for layer in (*layout.layers, guess)]}
        for part in _side_by_side(context)
    ]
    if layout.aside and (aside := _layer(layout.aside, context, notes))["traces"]:
        boards.append({"layers": [aside]})
    panel = layout.open_panel(scene)
    blocks = _for_the_browser(_blocks(panel, context)) if with_panel else None
    return {
        "aspect": aspect,
        "boards": boards,
        "tabs": [{"name": each.name, "title": each.title} for each in layout.panels],
        "panel": panel.name,
        "blocks": blocks,
        "panelFollows": panel.follows_player,
        "panelWaits": with_panel and blocks is None,
        "playback": _guarded(layout.playback, context, None)
        if layout.playback and seconds
        else None,
        "playbackId": str(hash((*context.fits[:1], scene.settings.logistic)))
        if layout.playback
        else None,
        "notes": list(dict.fromkeys(filter(None, notes))) if with_panel else None,
        "output": _guarded(output_of, context, "") if with_panel else None,
        "summary": _guarded(summary_of, context, ""),
        "spoken": _spoken(context, boards[0]) if with_panel else None,
        "progress": float(np.mean(context.unfinished)) if context.unfinished else None,
    }


def finished_blocks(scene: Scene, layout: Layout) -> list[Block]:
    """The open panel with its tables of values, and with all its long work done."""
    context = Context(scene, Window.showing(scene.view, USUAL_ASPECT), seconds=np.inf)
    layout = _concealed(layout) if scene.settings.predicting.fit_hidden else layout
    return _blocks(layout.open_panel(scene), context) or []


def blocks_at_step(
    scene: Scene, layout: Layout, aspect: float, weights: Array
) -> list[Block] | None:
    """The open panel for the lead model as it was at an earlier step of its training."""
    context = Context(scene, Window.showing(scene.view, aspect))
    context.fits[0] = context.lead.at_weights(weights)
    return _for_the_browser(_blocks(layout.open_panel(scene), context))


def _spoken(context: Context, board: DrawnBoard) -> Spoken:
    drawn = [trace for layer in board["layers"] for trace in layer["traces"] or ()]

    def outcome(context: Context) -> str:
        return outcome_of(context, drawn)

    def boundaries(context: Context) -> str:
        return boundaries_of(context, drawn)

    return {
        "layout": _guarded(layout_of, context, ""),
        "boundaries": _guarded(boundaries, context, ""),
        "outcome": _guarded(outcome, context, ""),
        "turns": _guarded(turns_of, context, ""),
        "misclassified": _guarded(misclassified_rows, context, []),
    }


def _for_the_browser(blocks: list[Block] | None) -> list[Block] | None:
    """Without the tables for CSV, and with each chart described from what it draws."""

    def sent(block: Block) -> Block:
        if block["kind"] == "html":
            return block | {"tables": []}
        if block["kind"] == "chart":
            return block | {"words": chart_in_words(block["traces"], block["x"], block["y"])}
        if block["kind"] == "space":
            axes = block["x"], block["y"], block["z"]
            return block | {"words": surface_in_words(block["traces"], *axes)}
        return block

    return blocks and [*map(sent, blocks)]


def encode(value: Any) -> bytes:
    """JSON in which NaN is null, as Plotly wants for a gap."""
    return to_json(value, inf_nan_mode="null", fallback=lambda array: array.tolist())


def _concealed(layout: Layout) -> Layout:
    """The points alone, with the same tabs and nothing in them."""

    def offer(context: Context) -> list[Block]:
        return [controls(button("Reveal the fit", "fit_hidden", False))]

    return Layout((points,), tuple(panel._replace(draw=offer) for panel in layout.panels))


def _side_by_side(context: Context) -> list[Context]:
    scene = context.scene
    if not scene.settings.board.side_by_side:
        return [context]
    return [replace(context, scene=scene.but(models=(model,))) for model in scene.models]


def _layer(layer: Layer, context: Context, notes: list[str]) -> DrawnLayer:
    marked = layer if isinstance(layer, MarkedLayer) else MarkedLayer(layer)
    name, traces = marked.draw.__name__.replace("_", "-"), None
    try:
        traces = layer(context)
    except (CannotShow, CodeError) as cause:
        notes.append(str(cause))
        traces = []
    except NotReady:
        pass
    except Exception:
        notes.append(_failure(name))
        traces = []
    return {"name": name, "traces": traces, "final": marked.is_final, "points": marked.has_points}


def _blocks(panel: Panel, context: Context) -> list[Block] | None:
    try:
        return panel.draw(context)
    except (CannotShow, CodeError) as cause:
        return [html(markup.note(escape(str(cause)) or "Nothing is fitted yet."))]
    except NotReady:
        return [html(markup.note("Working it out."))] if context.seconds else None
    except Exception:
        return [html(markup.note(_failure(panel.name)))]


def _guarded(part: Callable[[Context], T], context: Context, otherwise: T) -> T:
    try:
        return part(context)
    except (CannotShow, NotReady, CodeError):
        return otherwise
    except Exception:
        _failure(part.__name__)
        return otherwise


def _failure(part: str) -> str:
    """A fault in one part must not take the board away. The tests fail on any that is logged."""
    logging.getLogger(__name__).exception("The part %r failed.", part)
    return FAILED
