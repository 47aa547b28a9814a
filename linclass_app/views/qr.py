"""A QR code of the open lesson or scene, for the phones in a room."""

from typing_extensions import TypedDict

from ..files.scenes import link
from ..workspace.workspace import Workspace
from .addresses import is_loopback, is_only_in_the_draft, public_address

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
    address = public_address(workspace, address)
    to_lesson = f"{address.removesuffix('#')}?lesson={lesson.slug}"
    url, notes = to_lesson, []
    if not lesson.is_untouched(workspace.now.scene):
        to_scene = link(workspace.now, address)
        if to_scene and len(to_scene.encode()) <= MAX_SCANNED_LENGTH:
            url = to_scene
        else:
            notes.append(TOO_DENSE)
    if is_loopback(address):
        notes.append(LOOPBACK)
    if is_only_in_the_draft(workspace):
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
