"""One HTML file that shows a scene with the board's own modules, and needs no server."""

import json
import re
from base64 import b64encode
from html import escape

from ..figures.picture import Effort, Layout, draw, encode
from ..lessons import TOPICS
from ..palette import CLASS_LOOKS
from ..workspace import Moment
from .assets import assets

ENTRY = "offline.js"
ASPECT = 1.25
LONG_WORK = Effort(seconds=20)
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; "
    "style-src 'unsafe-inline'; img-src data: blob:"
)
IMPORT = re.compile(r'(?<=from ")\./([a-z]+\.js)')


def standalone_page(moment: Moment, layout: Layout) -> str:
    scene = moment.scene
    panels = dict.fromkeys([layout.open_panel(scene), *({"surface"} & set(layout.panels))])
    shown = layout.but(panels=tuple(panels))
    pictures = {
        name: draw(scene.with_settings(panel=name), shown, ASPECT, LONG_WORK) for name in panels
    }
    data = encode({"scene": scene.model_dump(), "pictures": pictures, "palette": CLASS_LOOKS})
    # No name can then close the element that holds it.
    text = data.decode().replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en" class="lc-offline">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(TOPICS[moment.page].title)} · linclass</title>
<style>{_text("stage.css")}{_text("panels.css")}</style>
<main></main>
<script type="application/json" id="figure">{text}</script>
<script>{_text("plotly.min.js")}</script>
<script type="importmap">{json.dumps({"imports": _modules(ENTRY, {})})}</script>
<script type="module">import "{ENTRY}";</script>
</html>
"""


def _text(name: str) -> str:
    return assets()[name].decode()


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """This module and all that it imports, each as a data address under its bare name."""
    source = IMPORT.sub(r"\1", _text(name))
    found[name] = f"data:text/javascript;charset=utf-8;base64,{b64encode(source.encode()).decode()}"
    for other in IMPORT.findall(_text(name)):
        if other not in found:
            _modules(other, found)
    return found
