"""Scene files and links. Whatever a release wrote must open in every later one."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from codecs import BOM_UTF8
from typing import Any

from pydantic_core import from_json

from linclass_core.validation import Refusal

from ..methods.catalogue import catalogue
from ..methods.method import USER_PREFIX
from ..navigation.page_scene import PageScene
from ..navigation.site_map import PAGES
from ..scene.edits import Clear
from ..scene.scene import USUAL_METHOD
from ..scene.value import is_unknown, reason
from .limits import MAX_BYTES
from .migrations import VERSION, migrated

FORMAT = "linclass-scene"
# Common proxies refuse a request line of more than 8 kB.
MAX_LINK_LENGTH = 7_500
MAX_UNPACKED_LINK = 2_000_000
# Each takes a hundred times its own size in memory, and more if it is an error.
MOST_FIELDS = 1_200_000
BROKEN_LINK = "The link is cut short or damaged. Copy it again, whole."


class SceneError(Refusal):
    """Why a scene file or a link cannot be opened, as a sentence for the user."""


def scene_file(page_scene: PageScene) -> bytes:
    content = {"format": FORMAT, "version": VERSION} | page_scene.model_dump(mode="json")
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()


def read_scene(data: bytes, source: str = "The scene file") -> PageScene:
    if len(data) > MAX_BYTES:
        raise SceneError(f"{source} is larger than the limit of {MAX_BYTES >> 20} MB.")
    content = read_json(data.removeprefix(BOM_UTF8), source)
    if not isinstance(content, dict) or content.pop("format", None) != FORMAT:
        raise SceneError(f"{source} is JSON, but not a linclass scene. Save a table as CSV.")
    page_scene = page_scene_from(content, source)
    if PAGES[page_scene.page].fixed_points:
        points = PageScene.of_lesson(page_scene.page).scene.points
        return page_scene.but(scene=page_scene.scene.but(points=points), own=False)
    return page_scene


def read_json(data: str | bytes, source: str) -> Any:
    data = data.encode() if isinstance(data, str) else data
    if sum(map(data.count, (b"[", b"{", b'":'))) > MOST_FIELDS:
        raise SceneError(f"{source} has more than {MOST_FIELDS:,} fields and lists, the limit.")
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise SceneError(f"{source} nests lists or tables too deeply to be read.") from None
        raise SceneError(f"{source} is damaged: {error}.") from None


def page_scene_from(content: dict[str, Any], source: str) -> PageScene:
    """The scene in a file's content, whose ``version`` may be that of any release."""
    version = checked_version(content.pop("version", None), VERSION, source)
    try:
        return PageScene.model_validate(_without_unknown_methods(migrated(content, version)))
    except ValueError as error:
        if is_unknown(error):
            raise SceneError(
                f"{source} seems to be from a newer linclass ({reason(error)}). Update to open it."
            ) from None
        raise SceneError(f"{source} cannot be opened: {reason(error)}.") from None


def _without_unknown_methods(content: dict[str, Any]) -> dict[str, Any]:
    """Such a method's options cannot be checked, so only its name is kept."""

    def is_absent(model: Any) -> bool:
        slug = model.get("method") if isinstance(model, dict) else None
        return isinstance(slug, str) and not (slug in catalogue() or slug.startswith(USER_PREFIX))

    match content:
        case {"scene": {"models": [*models]} as scene}:
            if isinstance(shelved := scene.get("shelved"), list):
                scene["shelved"] = [model for model in shelved if not is_absent(model)]
            if any(map(is_absent, models)):
                known = [model for model in models if not is_absent(model)]
                scene["models"] = known or [{"method": USUAL_METHOD}]
                scene["chosen"] = [m.get("method") for m in models if isinstance(m, dict)]
    return content


def checked_version(version: object, newest: int, source: str) -> int:
    if type(version) is not int or version < 1:
        raise SceneError(f"{source} has no version number, such as {newest}.")
    if version > newest:
        raise SceneError(
            f"{source} is from a newer linclass (format {version}). Update to open it."
        )
    return version


def link(page_scene: PageScene, page_url: str) -> str | None:
    """The page's address with the scene in it, or None if that is too long to travel.

    The scene is a query, unless ``page_url`` ends in "#".
    """
    if PAGES[page_scene.page].fixed_points:
        page_scene = page_scene.but(scene=Clear().apply(page_scene.scene))
    content = scene_file(page_scene)
    if len(content) > MAX_UNPACKED_LINK:
        return None
    packed = urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    url = f"{page_url}{'' if page_url.endswith('#') else '?'}scene={packed}"
    return url if len(url) <= MAX_LINK_LENGTH else None


def read_link(packed: str) -> PageScene:
    """The scene in a link. ``packed`` is the value of ``scene`` in the address."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(urlsafe_b64decode(packed + "==="), MAX_UNPACKED_LINK)
    except (ValueError, zlib.error):
        raise SceneError(BROKEN_LINK) from None
    if unpacker.unconsumed_tail:
        raise SceneError("The link holds more than a link may. Use a scene file.")
    if not unpacker.eof:
        raise SceneError(BROKEN_LINK)
    return read_scene(content, "The link")
