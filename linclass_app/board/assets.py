"""The files that the browser loads, under an address that changes whenever one of them does."""

from functools import cache
from hashlib import sha1
from importlib.resources import files
from pathlib import Path

from ..figures.thumbnails import thumbnail_styles

STATIC = Path(__file__).parent / "static"
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def assets() -> dict[str, bytes]:
    own = {path.name: path.read_bytes() for path in STATIC.iterdir() if path.suffix in MEDIA_TYPES}
    return own | {
        "plotly.min.js": (files("plotly") / "package_data" / "plotly.min.js").read_bytes(),
        "thumbnails.css": thumbnail_styles().encode(),
    }


@cache
def version() -> str:
    content = b"".join(data for _, data in sorted(assets().items()))
    return sha1(content, usedforsecurity=False).hexdigest()[:12]
