"""The site's host. It runs under Pyodide: in web/site/worker.js, and under Node at build time."""

import json
from collections.abc import Iterator
from pathlib import Path

from ..figures.picture import Effort, encode
from ..files.start import Start
from ..scene.value import reason
from ..topics.site_map import BUILT_IN, PAGES
from ..work.questions import ENGINE_QUESTIONS
from ..work.session import FIRST_SLICE, Session

START_FILE = Path(__file__).with_name("start.json")
# Enough for all long work but an experiment, which the engine runs again anyway.
UNHURRIED = Effort(seconds=1.5)
# A longer playback is left out of a first picture, and comes with the engine's.
MOST_PLAYBACK_BYTES = 100_000


def _start() -> Start | None:
    return Start.model_validate_json(START_FILE.read_bytes()) if START_FILE.exists() else None


def _update(session: Session, effort: Effort = FIRST_SLICE) -> dict[str, object]:
    now = session.work.now
    return session.update(effort) | {"controls": PAGES[now.page].widgets(now.scene)}


class Host:
    """Each method takes JSON and gives JSON."""

    session: Session

    def arrive(self, message: str) -> str:
        address = json.loads(message)
        self.session = Session.arriving(address["page"], address["link"], _start())
        self.session.aspect = address.get("aspect") or self.session.aspect
        return encode(_update(self.session)).decode()

    def log(self, message: str) -> str:
        self.session.receive(json.loads(message))
        return encode(_update(self.session)).decode()

    def ask(self, message: str) -> str:
        try:
            answer = ENGINE_QUESTIONS.validate_json(message).answer(self.session)
        except ValueError as error:
            answer = {"error": reason(error)}
        return encode(answer).decode()


def first_pictures() -> Iterator[tuple[str, bytes]]:
    """A file for each address, so that it shows before the engine has started."""
    start = _start()
    stops = BUILT_IN | (start.course.stops if start and start.course else {})
    for slug in PAGES:
        for lesson in ("", *(stop.lesson.slug for stop in stops.values() if stop.page == slug)):
            link = {"op": "link", "lesson": lesson} if lesson else None
            session = Session.arriving(slug, link, start)
            update = json.loads(encode(_update(session, UNHURRIED))) | {"session": ""}
            if len(encode(update["picture"]["playback"])) > MOST_PLAYBACK_BYTES:
                update["picture"]["playback"] = None
            update["picture"]["run"] = None
            yield f"{slug}/{lesson or 'index'}.json", encode(update)
