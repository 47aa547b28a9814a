"""What a user can open: a table, a scene or a course, from the page or from the command line."""

import os
from functools import cache
from pathlib import Path

from ..courses.course import Course
from ..methods.method import FIRST_OF_USER
from ..navigation.page_scene import PageScene
from ..navigation.site_map import HOME
from ..scene import Points, View
from ..words import counted
from .courses import course_file, is_course, read_course
from .decoding import NotText, decoded
from .hand_in import HandIn, NoHandIn, is_web_page, read_hand_in
from .limits import MAX_BYTES
from .saved_work import SavedWork, is_saved_work, read_saved_work
from .scenes import SceneError, read_scene, scene_file
from .start import Start
from .table_choices import ENCODINGS, Offer, TableChoices
from .tables import TableError
from .tables.offer import table_offer

# The file that the app starts on, and the Python file that comes with it, if that is another.
FILE_VARIABLE, CODE_VARIABLE = "LINCLASS_FILE", "LINCLASS_CODE"


def read_document(
    data: bytes, filename: str, encoding: str | None = None
) -> PageScene | Course | SavedWork | HandIn | None:
    """A scene, a course, saved work or a hand-in; or None for what may be a table."""
    if filename.lower().endswith(".ipynb"):
        raise SceneError(
            f"{filename} is a notebook. Copy your classifier into a .py file, and run linclass on "
            "that. Inside the notebook, linclass_app.board shows the board."
        )
    if is_web_page(data):
        try:
            return read_hand_in(data, filename)
        except NoHandIn:
            return None
    # The words that tell them apart are ASCII, in whichever encoding.
    top = data[:16_000].replace(b"\0", b"").decode("ascii", "ignore").replace("\r", "\n")
    is_json = filename.lower().endswith(".json") or top.lstrip().startswith("{")
    if not (is_course(top, filename) or is_saved_work(top) or is_json):
        return None
    if len(data) > MAX_BYTES:
        raise SceneError(f"{filename} is larger than the limit of {MAX_BYTES >> 20} MB.")
    try:
        text = decoded(data, filename, encoding)
    except NotText as error:
        raise SceneError(str(error)) from error
    if is_course(top, filename):
        return read_course(text, filename)
    return (
        read_saved_work(text, filename)
        if is_saved_work(top)
        else read_scene(text.encode(), filename)
    )


def offer_of(data: bytes, filename: str, choices: TableChoices, board: Points) -> Offer:
    """What Import shows of a file, with the edit that opens it or the reason why none does."""
    try:
        content = read_document(data, filename, choices.encoding)
    except SceneError as error:
        if isinstance(error.__cause__, NotText):
            return {"reason": str(error), "encodings": ENCODINGS, "choices": choices}
        return {"reason": str(error)}
    if isinstance(content, HandIn):
        course = f"“{content.title}”" if content.course_id else "the built-in lessons"
        words = (
            f"The answers that {content.name} handed in for {course}. They join those in this "
            "browser, and the later of two answers counts."
        )
        return {"kind": "work", "account": words, "documents": content.documents}
    if isinstance(content, SavedWork):
        words = (
            "Saved answers and courses. They join those in this browser, and replace none for good."
        )
        return {"kind": "work", "account": words, "documents": content.documents}
    if isinstance(content, Course):
        words = f"“{content.title}”, a course of {counted(len(content.lessons), 'lesson')}."
        edit = {"op": "open", "content": course_file(content)}
        return {"kind": "course", "account": words, "edit": edit}
    if isinstance(content, PageScene):
        methods = ", ".join(model.entry.name for model in content.scene.models)
        words = f"A scene of {counted(len(content.scene.points), 'point')} with {methods}."
        edit = {"op": "open", "content": scene_file(content).decode()}
        return {"kind": "scene", "account": words, "edit": edit}
    return table_offer(data, filename, choices, board)


def is_code(filename: str) -> bool:
    return filename.lower().endswith(".py")


@cache
def start_file() -> Start | None:
    """What `linclass FILE` opens in every new tab."""
    name = os.environ.get(FILE_VARIABLE)
    return read_start(name) if name else None


def read_start(name: str) -> Start:
    """The file as a scene on a page, and a notice to go with it."""
    with open(name, "rb") as file:
        data, name = file.read(MAX_BYTES + 1), Path(name).name
    if is_code(name):
        start = PageScene.of_lesson(HOME)
        return Start(page_scene=start.but(scene=start.scene.with_methods([FIRST_OF_USER])))
    content = read_document(data, name)
    if isinstance(content, Course):
        return Start(
            page_scene=PageScene.of_page_lesson(next(iter(content.page_lessons.values()))),
            course=content,
        )
    if isinstance(content, PageScene):
        return Start(page_scene=content)
    if isinstance(content, SavedWork | HandIn):
        raise SceneError(f"{name} holds saved work. Run linclass with no file, and press Import.")
    start = PageScene.of_lesson(HOME)
    offer = table_offer(data, name, TableChoices(), start.scene.points)
    if "reason" in offer:
        raise TableError(offer["reason"])
    points = Points.model_validate(offer["edit"]["points"])
    opened = start.with_data(points, View.around(points), own=True)
    return Start(page_scene=opened, notice=offer["account"])
