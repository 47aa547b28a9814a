"""A picture as a small SVG: for the overview, and as a notebook's still picture."""

import re
from html import escape

import numpy as np

from ..palette import CLASS_COLOURS, css_colour
from ..scene import Scene
from .geometry import Window
from .markup import number
from .picture import Picture
from .traces import Trace

WIDTH, HEIGHT = 160, 100
MOST_DOTS, MOST_STILL_DOTS = 250, 1_500


def sketch(picture: Picture, scene: Scene) -> str:
    """Regions, lines and points. The picture must have been drawn for this shape."""
    shapes = _shapes(picture, scene, MOST_DOTS, 1.7, 2.5)
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden="true">{shapes}</svg>'


def still_picture(picture: Picture, scene: Scene) -> str:
    """A file of its own, in the light theme, with the axes' names and a key."""
    points, window = scene.points, Window.showing(scene.view, WIDTH / HEIGHT)
    # Not every viewer of notebooks knows light-dark().
    shapes = re.sub(
        r"light-dark\((#\w+), *#\w+\)", r"\1", _shapes(picture, scene, MOST_STILL_DOTS, 1, 5)
    )
    key = [(name, CLASS_COLOURS[k], "●") for k, name in enumerate(points.class_names)]
    key += [(each.entry.name, each.entry.colour.partition("|")[0], "—") for each in scene.models]
    entries = "".join(
        f'<tspan fill="{colour}">{mark} </tspan>{escape(name)}  ' for name, colour, mark in key
    )
    across, up = (
        f"{escape(name)}, from {number(low)} to {number(high)}"
        for name, (low, high) in zip(points.axis_names, (window[:2], window[2:]), strict=True)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="672" height="460" viewBox="-7 -8 168 115" '
        f'font-family="sans-serif" font-size="3.4" style="background:#fff">'
        f"<title>{escape(picture['summary'])}</title>"
        f'<svg width="{WIDTH}" height="{HEIGHT}">{shapes}</svg>'
        f'<text y="-2.5" xml:space="preserve">{entries}</text>'
        f'<text x="80" y="105" text-anchor="middle">{across}</text>'
        f'<text transform="translate(-2.5 50) rotate(-90)" text-anchor="middle">{up}</text></svg>'
    )


def _shapes(picture: Picture, scene: Scene, most: int, radius: float, thinning: float) -> str:
    window = Window.showing(scene.view, WIDTH / HEIGHT)

    def placed(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return (np.c_[x, y] - (window.left, window.top)) / window.size * (WIDTH, -HEIGHT)

    traces = [t for layer in picture["boards"][0]["layers"] for t in layer["traces"] or ()]
    paths = [
        _path(t, placed(t["x"], t["y"]), thinning) for t in traces if t["mode"] in ("lines", "none")
    ]
    points = scene.points
    rows = np.arange(len(points))[:: -(-len(points) // most) or 1]
    dots = [
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{CLASS_COLOURS[label]}"/>'
        for (x, y), label in zip(placed(points.x, points.y)[rows], points.labels[rows], strict=True)
    ]
    return "".join(paths + dots)


def _path(trace: Trace, places: np.ndarray, thinning: float) -> str:
    starts = np.r_[True, np.isnan(places[:, 0])]
    steps = "".join(
        f"{'M' if is_start else 'L'}{x:.1f} {y:.1f}"
        for (x, y), is_start in zip(places, starts, strict=False)
        if not np.isnan(x)
    )
    colour, _, opacity = (trace.get("fillcolor") or trace["line"]["color"]).partition("/")
    paint = f"fill:{css_colour(colour)}"
    if "line" in trace:
        width = trace["line"]["width"] / thinning
        paint = f"fill:none;stroke:{css_colour(colour)};stroke-width:{width}"
    return f'<path d="{steps}" style="{paint};opacity:{opacity or 1}"/>'
