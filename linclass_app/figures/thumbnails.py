"""A small picture of each generator, as the background of its button."""

from urllib.parse import quote

from ..datasets.generators import SHAPES, generate
from ..palette import CLASS_COLOURS
from ..scene import Recipe


def thumbnail_styles() -> str:
    return "\n".join(
        f".st-key-shape-{slug} button, .lc-shape-{slug} "
        f'{{background-image: url("data:image/svg+xml,{_svg(slug)}")}}'
        for slug in SHAPES
    )


def _svg(shape: str) -> str:
    points = generate(Recipe(shape=shape, size=90))
    dots = "".join(
        f"<circle cx='{x:.1f}' cy='{-y:.1f}' r='.3' fill='{CLASS_COLOURS[label]}'/>"
        for x, y, label in zip(points.x, points.y, points.labels, strict=True)
    )
    return quote(
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='-5.2 -5.2 10.4 10.4'>{dots}</svg>"
    )
