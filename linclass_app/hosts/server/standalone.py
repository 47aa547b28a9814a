"""One HTML file that shows a scene with the board's own modules, and needs no server."""

from ...figures.picture import Effort, draw
from ...navigation.page_scene import PageScene
from ...navigation.site_map import PAGES
from ...palette import CLASS_LOOKS
from ..assets import assets
from ..one_file import page_in_one_file

ASPECT = 1.25
LONG_WORK = Effort(seconds=20)


def standalone_page(page_scene: PageScene) -> str:
    scene, layout = page_scene.scene, PAGES[page_scene.page].layout
    surfaces = (panel for panel in layout.panels if panel.name == "surface")
    shown = layout._replace(panels=tuple(dict.fromkeys([layout.open_panel(scene), *surfaces])))
    pictures = {
        panel.name: draw(scene.with_settings(panel=panel.name), shown, ASPECT, LONG_WORK)
        for panel in shown.panels
    }
    data = {"scene": scene.model_dump(), "pictures": pictures, "palette": CLASS_LOOKS}
    title, plotly = f"{PAGES[page_scene.page].title} · linclass", assets()["plotly.min.js"].decode()
    return page_in_one_file("exported/main.js", title, data, plotly, look="lc-offline")
