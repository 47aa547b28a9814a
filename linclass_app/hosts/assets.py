"""The files that the browser loads, under an address that changes whenever one of them does."""

import json
import posixpath
import re
from functools import cache
from hashlib import sha1
from importlib.resources import files
from pathlib import Path

from ..figures.thumbnails import thumbnail_styles
from ..views.outline import ways_on
from .katex import katex_files

WEB = Path(__file__).parent / "web"
IMPORT = re.compile(r'(?<=from ")\.[\w./]+\.js')
# In the order of the cascade. Each host gets them as one file.
STYLES = """
    stage lesson finding panels controls tables results site starting embed room phone presenting
    figure access
"""
ONLY_ON_THE_SITE = ("site", "starting")
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


@cache
def own_assets() -> dict[str, bytes]:
    """Our modules and pictures, and the style sheets as one file for each host."""
    paths = (path for path in WEB.rglob("*") if path.suffix in MEDIA_TYPES)
    own = {path.relative_to(WEB).as_posix(): path.read_bytes() for path in paths}
    sheets = {name: own.pop(f"styles/{name}.css") for name in STYLES.split()}
    shared = [sheet for name, sheet in sheets.items() if name not in ONLY_ON_THE_SITE]
    return own | {
        "styles/for-app.css": b"".join(shared),
        "styles/for-site.css": b"".join(sheets.values()),
    }


@cache
def assets() -> dict[str, bytes]:
    made = {
        "plotly.min.js": (files("plotly") / "package_data" / "plotly.min.js").read_bytes(),
        "styles/thumbnails.css": thumbnail_styles().encode(),
        "ways.js": f"export default {json.dumps(ways_on())};".encode(),
    }
    return own_assets() | katex_files() | made


@cache
def version() -> str:
    content = b"".join(data for _, data in sorted(assets().items()))
    return sha1(content, usedforsecurity=False).hexdigest()[:12]


def resolved(module: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))


def modules_of(entry: str) -> list[str]:
    """This module and all that it imports."""
    found = [entry]
    for module in found:
        imports = (resolved(module, each) for each in IMPORT.findall(own_assets()[module].decode()))
        found += [name for name in dict.fromkeys(imports) if name not in found]
    return found
