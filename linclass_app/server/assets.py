"""The files that the browser loads, under an address that changes whenever one of them does."""

from functools import cache
from hashlib import sha1
from importlib.resources import files
from pathlib import Path

from ..figures.thumbnails import thumbnail_styles

WEB = Path(__file__).parents[1] / "web"
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def assets() -> dict[str, bytes]:
    paths = (path for path in WEB.rglob("*") if path.suffix in MEDIA_TYPES)
    own = {path.relative_to(WEB).as_posix(): path.read_bytes() for path in paths}
    return own | {
        "plotly.min.js": (files("plotly") / "package_data" / "plotly.min.js").read_bytes(),
        "styles/thumbnails.css": thumbnail_styles().encode(),
    }


@cache
def version() -> str:
    content = b"".join(data for _, data in sorted(assets().items()))
    return sha1(content, usedforsecurity=False).hexdigest()[:12]
