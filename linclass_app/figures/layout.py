"""What a page shows: layers on the board, panels beside it, and perhaps a player under it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..scene import Scene
from .blocks import Block
from .context import Context
from .playback.frames import Playback
from .traces import Trace

Layer = Callable[[Context], list[Trace]]


@dataclass(frozen=True)
class MarkedLayer:
    """A layer that the browser treats specially."""

    draw: Layer
    is_final: bool = False
    has_points: bool = False

    def __call__(self, context: Context) -> list[Trace]:
        return self.draw(context)


def of_the_finished_fit(layer: Layer) -> MarkedLayer:
    """Such a layer is hidden while the player is at an earlier step."""
    return MarkedLayer(layer, is_final=True)


def with_the_points(layer: Layer) -> MarkedLayer:
    """The browser draws the scene's points at this layer, even while its traces are not ready."""
    return MarkedLayer(layer, has_points=True)


class Panel(NamedTuple):
    """A tab beside the board. Its ``name`` is stored in scenes, so it is kept for good."""

    name: str
    title: str
    draw: Callable[[Context], list[Block]]
    # Whether it is about the player's steps, so that a lesson which opens it starts at the first.
    follows_player: bool = False


class Layout(NamedTuple):
    """Layers go from the bottom to the top."""

    layers: tuple[Layer, ...]
    panels: tuple[Panel, ...]
    playback: Callable[[Context], Playback] | None = None
    # A second plot beside the board, whenever this gives traces.
    aside: Layer | None = None
    # Whether, with no playback of its own, it plays the steps of a user's function.
    plays_yielded: bool = False
    # Whether it leaves out the remarks on a fit and the scores under the pointer.
    is_plain: bool = False

    def open_panel(self, scene: Scene) -> Panel:
        chosen = (panel for panel in self.panels if panel.name == scene.settings.panel)
        return next(chosen, self.panels[0])
