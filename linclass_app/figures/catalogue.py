"""The parts that a page can name in its layout."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .blocks import Block
from .context import Context
from .layers import decision
from .panels import summary
from .traces import Trace


class Layer(NamedTuple):
    draw: Callable[[Context], list[Trace]]
    # A layer that shows the finished fit is hidden while the player is at an earlier step.
    final: bool = False


class Panel(NamedTuple):
    title: str
    draw: Callable[[Context], list[Block]]


LAYERS = {
    "regions": Layer(decision.regions, final=True),
    "shading": Layer(decision.shading, final=True),
    "contours": Layer(decision.contours, final=True),
    "boundaries": Layer(decision.boundaries, final=True),
    "points": Layer(decision.points),
    "mistakes": Layer(decision.mistakes, final=True),
}

PANELS = {
    "fit": Panel("Fit", summary.equations),
    "confusion": Panel("Confusion", summary.confusion),
}

PLAYBACKS: dict[str, Callable[[Context], dict[str, Any] | None]] = {}
