"""The code that puts the open scene in a slide or a page, as a figure."""

from html import escape

from typing_extensions import TypedDict

from linclass_core.validation import Refusal

from ..files.scenes import link
from ..navigation.site_map import PAGES
from ..workspace.workspace import Workspace
from .addresses import is_loopback, is_only_in_the_draft, public_address

FIGURE = "embed=true&figure=true"
ONLY_HERE = (
    "This figure works only on this computer, while linclass runs at this address. To use it "
    "elsewhere, publish a site, and give its address under Course."
)


class Embed(TypedDict):
    code: str
    note: str


def embed_code(workspace: Workspace, address: str, with_panel: bool) -> Embed:
    """``address`` is the page's on this host. It ends in "#" if scenes go after that."""
    address, lesson = public_address(workspace, address), workspace.page_lesson.lesson
    page = f"{address.removesuffix('#')}?{FIGURE}"
    # A site has each lesson's picture ready, so such a figure shows its fit before Python starts.
    scene = workspace.now.scene
    is_the_lessons = scene.with_settings(panel=lesson.start.settings.panel) == lesson.start
    if is_the_lessons and not is_only_in_the_draft(workspace):
        url = f"{page}&lesson={lesson.slug}"
    elif to_scene := link(workspace.now, "#"):
        url = page + (to_scene if address.endswith("#") else to_scene.replace("#", "&"))
    else:
        raise Refusal("this scene has too many points for an address")
    if with_panel:
        url += f"&panel={PAGES[workspace.page].layout.open_panel(scene).name}"
    frame = f'<iframe src="{escape(url)}" title="A linear classifier" width="800" height="500"'
    return {
        "code": f'{frame} style="border: 0; max-width: 100%"></iframe>',
        "note": ONLY_HERE if is_loopback(address) else "",
    }
