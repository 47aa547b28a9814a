"""Scene files and links. Whatever a release wrote must open in every later one."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import orjson

from .lessons import TOPICS
from .scene.edits import Clear
from .scene.value import reason
from .tables.limits import MAX_BYTES
from .workspace import Moment

FORMAT, VERSION = "linclass-scene", 1
# Common proxies refuse a request line of more than 8 kB.
MAX_LINK_LENGTH = 7_500
MAX_UNPACKED_LINK = 2_000_000
BROKEN_LINK = "The link is cut short or damaged. Copy it again, whole."


class SceneError(ValueError):
    """Why a scene file or a link cannot be opened, as a sentence for the user."""


def scene_file(moment: Moment) -> bytes:
    return orjson.dumps({"format": FORMAT, "version": VERSION} | moment.model_dump(mode="json"))


def read_scene(data: bytes, source: str = "The scene file") -> Moment:
    if len(data) > MAX_BYTES:
        raise SceneError(f"{source} is larger than the limit of {MAX_BYTES >> 20} MB.")
    try:
        content = orjson.loads(data.decode("utf-8-sig"))
    except ValueError as error:
        raise SceneError(f"{source} is damaged: {error}.") from None
    if not isinstance(content, dict) or content.pop("format", None) != FORMAT:
        raise SceneError(f"{source} is JSON, but not a linclass scene.")
    version = content.pop("version", None)
    if type(version) is not int or version < 1:
        raise SceneError(f"{source} is damaged: it has no version number.")
    if version > VERSION:
        raise SceneError(
            f"{source} is from a newer linclass (format {version}). Update to open it."
        )
    try:
        _drop_second_copies(content)
        moment = Moment.model_validate(content)
    except ValueError as error:
        raise SceneError(f"{source} is damaged: {reason(error)}.") from None
    if TOPICS[moment.page].fixed_points:
        points = Moment.of_lesson(moment.page).scene.points
        return moment.but(scene=moment.scene.but(points=points), own=False)
    return moment


def _drop_second_copies(content: dict[str, object]) -> None:
    """These settings repeat what the points, the probe and the method's prior hold."""
    match content:
        case {"scene": {"settings": dict(settings)}}:
            for name in ("city_means", "city_spreads", "city_prior", "temperature"):
                settings.pop(name, None)


def link(moment: Moment, page_url: str) -> str | None:
    """The page's address with the scene in it, or None if that is too long to travel."""
    if TOPICS[moment.page].fixed_points:
        moment = moment.but(scene=Clear().apply(moment.scene))
    content = scene_file(moment)
    if len(content) > MAX_UNPACKED_LINK:
        return None
    url = f"{page_url}?scene={urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip('=')}"
    return url if len(url) <= MAX_LINK_LENGTH else None


def read_link(packed: str) -> Moment:
    """``packed`` is the value of ``scene`` in the address."""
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
