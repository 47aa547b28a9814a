"""A picture as a small SVG, for the overview."""

import numpy as np

from ..palette import CLASS_COLOURS, css_colour
from ..scene import Scene
from .geometry import Window
from .picture import Picture
from .traces import Trace

WIDTH, HEIGHT = 160, 100
MOST_DOTS = 250


def sketch(picture: Picture, scene: Scene) -> str:
    """Regions, lines and points. The picture must have been drawn for this shape."""
    window = Window.showing(scene.view, WIDTH / HEIGHT)

    def placed(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return (np.c_[x, y] - (window.left, window.top)) / window.size * (WIDTH, -HEIGHT)

    traces = [t for layer in picture["boards"][0]["layers"] for t in layer["traces"] or ()]
    paths = [_path(t, placed(t["x"], t["y"])) for t in traces if t["mode"] in ("lines", "none")]
    points = scene.points
    dots = [
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="1.7" fill="{CLASS_COLOURS[label]}"/>'
        for (x, y), label in zip(
            placed(points.x, points.y)[:MOST_DOTS], points.labels, strict=False
        )
    ]
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden="true">{"".join(paths + dots)}</svg>'


def _path(trace: Trace, places: np.ndarray) -> str:
    starts = np.r_[True, np.isnan(places[:, 0])]
    steps = "".join(
        f"{'M' if is_start else 'L'}{x:.1f} {y:.1f}"
        for (x, y), is_start in zip(places, starts, strict=False)
        if not np.isnan(x)
    )
    colour, _, opacity = (trace.get("fillcolor") or trace["line"]["color"]).partition("/")
    paint = f"fill:{css_colour(colour)}"
    if "line" in trace:
        paint = f"fill:none;stroke:{css_colour(colour)};stroke-width:{trace['line']['width'] / 2.5}"
    return f'<path d="{steps}" style="{paint};opacity:{opacity or 1}"/>'
