"""Everything that the browser draws for one scene. The preview and the page both call ``draw``."""

import logging
from html import escape
from time import perf_counter
from typing import Annotated, Any, NamedTuple

import numpy as np
import orjson
from pydantic import AfterValidator, Field

from ..fitting import Failure
from ..remarks import counted, remark
from ..scene import Scene
from ..scene.value import Value
from ..verdicts import Committee
from . import markup
from .blocks import Block, html
from .catalogue import LAYERS, PANELS, PLAYBACKS
from .context import FAILED, CannotShow, Context, NotReady
from .geometry import Window

Picture = dict[str, Any]
USUAL_ASPECT = 1.2
# Long work gets this many seconds of a request before the picture is sent as it stands.
SLICE = 0.05


def _one_of(names: dict[str, Any]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"there is no part named {name[:40]!r}")
        return name

    return AfterValidator(check)


class Layout(Value):
    """The parts that a page shows, by their names in the catalogue. Layers go bottom to top."""

    layers: tuple[Annotated[str, _one_of(LAYERS)], ...] = Field(max_length=16)
    panels: tuple[Annotated[str, _one_of(PANELS)], ...] = Field(min_length=1, max_length=8)
    playback: Annotated[str, _one_of(PLAYBACKS)] | None = None

    def open_panel(self, scene: Scene) -> str:
        return scene.settings.panel if scene.settings.panel in self.panels else self.panels[0]


class Effort(NamedTuple):
    """A gesture asks for no long work and no playback, and not always for panel and notes."""

    seconds: float = SLICE
    panel: bool = True


def draw(
    scene: Scene, layout: Layout, aspect: float = USUAL_ASPECT, effort: Effort | None = None
) -> Picture:
    seconds, with_panel = effort or Effort()
    context = Context(scene, Window.showing(scene.view, aspect))
    notes = _notes(context) if with_panel else []
    context.deadline = perf_counter() + seconds if seconds else 0.0
    boards = [
        {"layers": [_layer(name, part, notes) for name in layout.layers]}
        for part in _side_by_side(context)
    ]
    panel = layout.open_panel(scene)
    return {
        "aspect": aspect,
        "boards": boards,
        "tabs": [{"name": name, "title": PANELS[name].title} for name in layout.panels],
        "panel": panel,
        "blocks": _blocks(panel, context) if with_panel else None,
        "playback": _playback(layout.playback, context) if layout.playback and seconds else None,
        "notes": list(dict.fromkeys(filter(None, notes))) if with_panel else None,
        "summary": _summary(context),
        "progress": float(np.mean(context.unfinished)) if context.unfinished else None,
    }


def encode(value: Any) -> bytes:
    """JSON in which NaN is null, as Plotly wants for a gap."""
    return orjson.dumps(value, lambda array: array.tolist(), orjson.OPT_SERIALIZE_NUMPY)


def _side_by_side(context: Context) -> list[Context]:
    scene = context.scene
    if not scene.settings.side_by_side:
        return [context]
    return [
        Context(scene.but(models=(model,)), context.visible, context.deadline, context.unfinished)
        for model in scene.models
    ]


def _layer(name: str, context: Context, notes: list[str]) -> dict[str, Any]:
    layer, traces = LAYERS[name], None
    try:
        traces = layer.draw(context)
    except CannotShow as cause:
        notes.append(str(cause))
        traces = []
    except NotReady:
        pass
    except Exception:
        notes.append(_failure(name))
        traces = []
    return {"name": name, "traces": traces, "final": layer.final}


def _blocks(name: str, context: Context) -> list[Block] | None:
    try:
        return PANELS[name].draw(context)
    except CannotShow as cause:
        return [html(markup.note(escape(str(cause)) or "Nothing is fitted yet."))]
    except NotReady:
        return [html(markup.note("Working it out."))] if context.deadline else None
    except Exception:
        return [html(markup.note(_failure(name)))]


def _playback(name: str, context: Context) -> dict[str, Any] | None:
    try:
        return PLAYBACKS[name](context)
    except (CannotShow, NotReady):
        return None
    except Exception:
        _failure(name)
        return None


def _failure(part: str) -> str:
    """A fault in one part must not take the board away. The tests fail on any that is logged."""
    logging.getLogger(__name__).exception("The part %r failed.", part)
    return FAILED


def _notes(context: Context) -> list[str]:
    notes = [result.reason for result in context.results if isinstance(result, Failure)]
    several = len(context.results) > 1
    for fit in context.fits:
        if words := remark(fit):
            notes.append(f"{fit.method.name}: {words[0].lower()}{words[1:]}" if several else words)
    return [*notes, *(fit.features.remark for fit in context.fits[:1])]


def _summary(context: Context) -> str:
    """The board in words, for screen readers."""
    points = context.points
    sizes = zip(points.class_names, np.bincount(points.labels), strict=False)
    classes = "".join(f", {size:,} in class {name}" for name, size in sizes if size)
    words = f"{counted(len(points), 'point')}{classes}."
    if context.fits:
        committee = Committee(context.lead, context.settings.strategy)
        verdicts = committee.verdicts(points.X) if committee.has_members else context.predictions
        words += f" {context.lead.method.name} misclassifies {np.sum(verdicts != points.labels):,}."
        if undecided := np.sum(verdicts < 0):
            words += f" Of those, it gives no class to {undecided:,}."
    return words
