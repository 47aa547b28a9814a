"""The engine's one entrance. Both hosts pass each message from a browser to ``Engine.handle``."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from threading import Lock
from time import monotonic
from typing import Any, Literal, get_args

from cachetools import TTLCache
from pydantic import BaseModel

from linclass_core.validation import Refusal

from ..controls import Widget
from ..figures.picture import encode
from ..files.saved_work import Version
from ..files.start import Start
from ..methods.catalogue import BUILT_IN, using
from ..methods.method import Catalogue
from ..scene.value import Tagged, Value, is_refusal, reason
from ..views.outline import sidebar
from ..workspace.records import rebuilt
from ..workspace.upgrade import upgraded
from .importing import AskTable
from .messages import Sync
from .requests import EngineRequest, Request
from .results import ResultsRequest
from .session import Session

# A session is only a copy, so forgetting one costs its tab one more message.
MOST_SESSIONS = 500
IDLE_SECONDS = 600


class Asking(BaseModel):
    """The field that says what kind of message this is."""

    ask: str


class Close(Value):
    """The tab has gone."""

    ask: Literal["close"]
    session: str


class Upgrade(Value):
    """Asks for the documents in work of version 1, with the edits that were waiting beside it."""

    ask: Literal["upgrade"]
    root: str
    records: dict[str, str]
    edits: list[dict[str, Any]]

    def documents(self, start: Start | None) -> list[Version]:
        try:
            root = rebuilt(self.root, self.records) if self.root else None
            return upgraded(root, self.edits, start.course if start else None)
        except (LookupError, TypeError):
            raise Refusal("the work that this browser kept is damaged") from None


Message = Sync | Close | Upgrade | EngineRequest | AskTable | ResultsRequest


class Engine:
    """Answers every message from a browser, and holds a session for each tab.

    ``catalogue`` may be a function, which is called for each message.
    """

    def __init__(
        self,
        start: Start | None = None,
        catalogue: Catalogue | Callable[[], Catalogue] = BUILT_IN,
        more_requests: tuple[type[Request], ...] = (),
    ) -> None:
        self.start, self._catalogue = start, catalogue
        self._messages = Tagged("ask", (*get_args(Message), *more_requests))
        self._sessions: TTLCache[str, Session] = TTLCache(MOST_SESSIONS, IDLE_SECONDS)
        self._lock = Lock()

    def handle(self, message: str | bytes) -> bytes:
        """JSON in, JSON out. A failure has an ``error``, or says the session is ``forgotten``."""
        try:
            with self.using_catalogue():
                model = self._messages.model_for(Asking.model_validate_json(message).ask)
                return encode(self._reply(model.model_validate_json(message)))
        except Exception as error:
            if is_refusal(error):
                return encode({"error": reason(error, with_place=False)})
            logging.getLogger(__name__).exception("A message could not be answered.")
            return encode({"error": "there is a fault in linclass"})

    def using_catalogue(self) -> AbstractContextManager[None]:
        """For a host that reads scenes outside ``handle``."""
        return using(self._catalogue() if callable(self._catalogue) else self._catalogue)

    def sidebar(self, session: Session) -> list[Widget]:
        with self.using_catalogue():
            return sidebar(session.workspace)

    def session(self, name: str) -> Session | None:
        with self._lock:
            if session := self._sessions.get(name):
                self._sessions[name] = session  # which starts its time again
                session.last_used = monotonic()
            return session

    def forget_if_silent(self, name: str, since: float) -> None:
        """``since`` is a time on the monotonic clock."""
        with self._lock:
            if (session := self._sessions.get(name)) and session.last_used <= since:
                del self._sessions[name]

    def _reply(self, message: Sync | Close | Upgrade | Request) -> object:
        if isinstance(message, Upgrade):
            return {"documents": message.documents(self.start)}
        with self._lock:
            if isinstance(message, Close):
                self._sessions.pop(message.session, None)
                return {}
            if isinstance(message, Sync) and message.open:
                self._sessions[message.session] = Session(
                    message.open, message.first - 1, self.start
                )
        session = self.session(message.session)
        if session and isinstance(message, Sync):
            session.receive(message)
            return {} if message.more else session.update()
        if session and session.is_open and isinstance(message, Request):
            return message.answer(session)
        return {"forgotten": True}
