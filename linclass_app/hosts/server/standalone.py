"""One HTML file that shows a scene with the board's own modules, and needs no server."""

import json
from base64 import b64encode
from html import escape

from ...figures.picture import Effort, draw, encode
from ...navigation.page_scene import PageScene
from ...navigation.site_map import PAGES
from ...palette import CLASS_LOOKS
from ..assets import IMPORT, assets, modules_of, resolved

ENTRY = "exported/main.js"
ASPECT = 1.25
LONG_WORK = Effort(seconds=20)
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; "
    "style-src 'unsafe-inline'; img-src data: blob:"
)


def standalone_page(page_scene: PageScene) -> str:
    scene, layout = page_scene.scene, PAGES[page_scene.page].layout
    surfaces = (panel for panel in layout.panels if panel.name == "surface")
    shown = layout._replace(panels=tuple(dict.fromkeys([layout.open_panel(scene), *surfaces])))
    pictures = {
        panel.name: draw(scene.with_settings(panel=panel.name), shown, ASPECT, LONG_WORK)
        for panel in shown.panels
    }
    data = encode({"scene": scene.model_dump(), "pictures": pictures, "palette": CLASS_LOOKS})
    # No name can then close the element that holds it.
    text = data.decode().replace("<", "\\u003c")
    modules = {name: _as_data(name) for name in modules_of(ENTRY)}
    return f"""<!doctype html>
<html lang="en" class="lc-offline">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(PAGES[page_scene.page].title)} · linclass</title>
<style>{_text("styles/for-app.css")}</style>
<main></main>
<script type="application/json" id="figure">{text}</script>
<script>{_text("plotly.min.js")}</script>
<script type="importmap">{json.dumps({"imports": modules})}</script>
<script type="module">import "{ENTRY}";</script>
</html>
"""


def _text(name: str) -> str:
    return assets()[name].decode()


def _as_data(module: str) -> str:
    """A data address, in which each import has the bare name that the import map gives it."""
    source = IMPORT.sub(lambda match: resolved(module, match[0]), _text(module))
    return f"data:text/javascript;charset=utf-8;base64,{b64encode(source.encode()).decode()}"
