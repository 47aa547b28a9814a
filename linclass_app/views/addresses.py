"""Where other people can open the lesson that is on the board."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from ..courses.course import WORDING
from ..navigation.site_map import BUILT_IN, HOME
from ..workspace.workspace import Workspace


def public_address(workspace: Workspace, here: str) -> str:
    """The open page's address on the course's published site, or else ``here``."""
    course = workspace.syllabus.course
    return f"{_page_on(course.address, workspace.page)}#" if course and course.address else here


def _page_on(site: str, page: str) -> str:
    """An address that names index.html may be on a server that has no directory index."""
    index = "index.html" if site.endswith("/index.html") else ""
    folder = "" if page == HOME else f"{page}/"
    return f"{site.removesuffix(index).rstrip('/')}/{folder}{index}"


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def is_only_in_the_draft(workspace: Workspace) -> bool:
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
