"""A page that holds an entry with all its modules and styles, and so fetches nothing."""

import json
from base64 import b64encode
from html import escape
from typing import Any

from ..figures.picture import encode
from .assets import IMPORT, modules_of, own_assets, resolved

POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; "
    "style-src 'unsafe-inline'; img-src data: blob:"
)


def page_in_one_file(entry: str, title: str, data: Any, script: str = "", look: str = "") -> str:
    """The entry finds ``data`` as JSON in the element #board. ``script`` runs before it."""
    # No name can then close the element that holds it.
    text = encode(data).decode().replace("<", "\\u003c")
    modules = {name: _as_data(name) for name in modules_of(entry)}
    return f"""<!doctype html>
<html lang="en" class="{look}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(title)}</title>
<style>{own_assets()["styles/for-app.css"].decode()}</style>
<main></main>
<script type="application/json" id="board">{text}</script>
<script>{script}</script>
<script type="importmap">{json.dumps({"imports": modules})}</script>
<script type="module">import "{entry}";</script>
</html>
"""


def _as_data(module: str) -> str:
    """A data address, in which each import has the bare name that the import map gives it."""
    source = IMPORT.sub(lambda match: resolved(module, match[0]), own_assets()[module].decode())
    return f"data:text/javascript;charset=utf-8;base64,{b64encode(source.encode()).decode()}"
