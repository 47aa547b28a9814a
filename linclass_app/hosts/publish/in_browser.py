"""The site's host. It runs under Pyodide: in web/site/worker.js, and under Node at build time."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from linclass_core.validation import Refusal

from ...courses.methods_needed import missing_method
from ...exercises.code import Run, run_of
from ...figures import context
from ...figures.picture import Effort, encode
from ...files.start import Start
from ...methods import catalogue as methods
from ...methods.method import Catalogue
from ...navigation.page_scene import PageScene
from ...navigation.site_map import BUILT_IN, PAGES
from ...protocol.engine import Engine
from ...protocol.messages import Opening, Sync
from ...protocol.requests import Request
from ...protocol.session import Session
from ...usercode import load
from ...usercode.guard import limit_with
from ...workspace.workspace import Workspace
from .film import film
from .limits import Limits
from .shipped import problem_in

START_FILE = Path(__file__).with_name("start.json")
# The name and the text of the file that was published with the site.
CODE_FILE = Path(__file__).with_name("code.json")
# In place of the first pictures, why that file cannot be published.
PROBLEM_FILE = "problem.txt"
TYPED_FILE = "mine.py"
MAX_CODE_LENGTH = 100_000
# Enough for all long work but an experiment, which the engine runs again anyway.
UNHURRIED = Effort(seconds=1.5)
# A longer playback is left out of a first picture, and comes with the engine's.
MOST_PLAYBACK_BYTES = 100_000
# A first picture is shown on a board of any shape, from an upright phone's to a wide screen's.
FIRST_OVERSCAN = 1.5


def _start() -> Start | None:
    return Start.model_validate_json(START_FILE.read_bytes()) if START_FILE.exists() else None


def _published_catalogue(on_entry: Callable[[], object]) -> Catalogue:
    """Also sets the limits, which must come before any code runs."""
    filename, source = json.loads(CODE_FILE.read_bytes()) if CODE_FILE.exists() else ("", "")
    limit_with(Limits({TYPED_FILE, filename}, on_entry).within)
    if not filename:
        return methods.BUILT_IN
    return methods.BUILT_IN.with_code(load(source, filename, is_the_lecturers=True))


# A site's engine serves one tab. These are its methods at the start, and since the last Run.
_published = _running = methods.BUILT_IN


class Ran(TypedDict):
    methods: list[str]  # for the board: the code's answer, then the built-in ones that were there
    run: Run


class AskRun(Request):
    """Runs code that was typed in the open lesson. The server's engine has no such request."""

    ask: Literal["run"]
    source: str = Field(max_length=MAX_CODE_LENGTH)
    lesson: str = Field(min_length=1)

    def about(self, page_scene: PageScene, workspace: Workspace) -> Ran:
        global _running
        if workspace.answer.prefix != self.lesson:
            raise Refusal("another lesson is open now")
        code = load(self.source, TYPED_FILE, lesson=self.lesson, beside=_published)
        _running = _published.with_code(code)
        rivals = [each.method for each in page_scene.scene.models if not each.entry.is_users]
        return {
            "methods": [code.answer.slug, *rivals] if code.answer else [],
            "run": run_of(code, workspace.page_lesson.lesson),
        }


def handler(on_entry: Callable[[], object] = lambda: None) -> Callable[[str], str]:
    """``on_entry`` is called whenever a user's code is about to run."""
    global _published, _running
    _published = _running = _published_catalogue(on_entry)
    with methods.using(_published):
        engine = Engine(_start(), lambda: _running, (AskRun,))
    return lambda message: engine.handle(message).decode()


def first_pictures() -> list[tuple[str, bytes]]:
    """A file for each address, so that it shows before the engine has started."""
    context.OVERSCAN = FIRST_OVERSCAN  # this Python only builds the site
    published = _published_catalogue(lambda: None)
    with methods.using(published):
        course = start.course if (start := _start()) else None
        problem = problem_in(published.code) if published.code else ""
        if problem := problem or (missing_method(course, published) if course else ""):
            return [(PROBLEM_FILE, problem.encode())]
        return list(_pictures())


def _pictures() -> Iterator[tuple[str, bytes]]:
    start = _start()
    page_lessons = BUILT_IN | (start.course.page_lessons if start and start.course else {})
    for slug in PAGES:
        for lesson in (
            "",
            *(
                page_lesson.lesson.slug
                for page_lesson in page_lessons.values()
                if page_lesson.page == slug
            ),
        ):
            session = Session(Opening(page=slug), 0, start)
            link = [{"op": "visit", "to": slug}, {"op": "link", "lesson": lesson}] if lesson else []
            entries = [{"edit": edit} for edit in link]
            session.receive(Sync(ask="sync", session="for a first picture", entries=entries))
            update = json.loads(encode(session.update(UNHURRIED)))
            if len(encode(update["picture"]["playback"])) > MOST_PLAYBACK_BYTES:
                update["picture"]["playback"] = None
            update["picture"]["playbackId"] = None
            if drag := film(session.workspace, session.aspect):
                update["film"] = f"{slug}/{session.workspace.now.lesson}.bin"
                yield update["film"], drag
            yield f"{slug}/{lesson or 'index'}.json", encode(update)
