"""A QR code of the open lesson or scene, for the phones in a room."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from typing_extensions import TypedDict

from ..courses.course import WORDING
from ..files.scenes import link
from ..navigation.site_map import BUILT_IN, HOME
from ..workspace.workspace import Workspace

# What a code of 117 by 117 squares holds. On a screen 1080 pixels high, a square then has 7.
MAX_SCANNED_LENGTH = 1273
TOO_DENSE = (
    "This scene would make a code too fine to scan from a seat, so this one opens the lesson as "
    "it starts."
)
LOOPBACK = (
    "This address works only on this computer, so phones cannot open it. Publish the course, "
    "and give the site's address under Course."
)
ONLY_HERE = (
    "This lesson is in a draft that only this browser has, so phones will not get its words. "
    "Publish the course, and give the site's address under Course."
)
IF_PUBLISHED = "This lesson is in a draft. Phones get it only as it was last published."
HIDDEN_THERE = "This lesson is not in the course, and the published site shows only the course."


class QrCode(TypedDict):
    title: str
    svg: str
    link: str
    address: str  # the lesson's, which is short enough to type
    notes: list[str]


def qr_code(workspace: Workspace, address: str) -> QrCode:
    """``address`` is the page's on this host. It ends in "#" if scenes go after that."""
    import segno  # here, so that the site starts without it

    course, lesson = workspace.syllabus.course, workspace.page_lesson.lesson
    site = course.address if course else ""
    if site:
        address = f"{_page_on(site, workspace.page)}#"
    to_lesson = f"{address.removesuffix('#')}?lesson={lesson.slug}"
    url, notes = to_lesson, []
    if not lesson.is_untouched(workspace.now.scene):
        to_scene = link(workspace.now, address)
        if to_scene and len(to_scene.encode()) <= MAX_SCANNED_LENGTH:
            url = to_scene
        else:
            notes.append(TOO_DENSE)
    if _is_loopback(urlsplit(address).hostname or ""):
        notes.append(LOOPBACK)
    if _is_only_in_the_draft(workspace):
        notes.append(IF_PUBLISHED if site else ONLY_HERE)
    if course and site and course.course_only and not workspace.is_in_course:
        notes.append(HIDDEN_THERE)
    code = segno.make_qr(url, error="L", encoding="utf-8")
    return {
        "title": "Open this lesson" if url == to_lesson else "Open this scene",
        "svg": code.svg_inline(omitsize=True, light="#fff"),
        "link": url,
        "address": to_lesson,
        "notes": notes,
    }


def _page_on(site: str, page: str) -> str:
    """An address that names index.html may be on a server that has no directory index."""
    index = "index.html" if site.endswith("/index.html") else ""
    folder = "" if page == HOME else f"{page}/"
    return f"{site.removesuffix(index).rstrip('/')}/{folder}{index}"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def _is_only_in_the_draft(workspace: Workspace) -> bool:
    """Whether a browser without the draft would show another lesson under this name."""
    if not (workspace.syllabus.open_draft and workspace.is_in_course):
        return False
    start, shown = workspace.start, workspace.page_lesson
    hosted = start.course.page_lessons if start and start.course else {}
    if not (theirs := hosted.get(shown.key) or BUILT_IN.get(shown.key)):
        return True
    return theirs.lesson.scene() != shown.lesson.scene() or any(
        getattr(theirs.lesson, name) != getattr(shown.lesson, name) for name in WORDING
    )
