"""A copy of one tab's work, and the numbered log through which the tab edits it.

The browser resends every entry until it is acknowledged, and one that was applied is skipped, so
none is lost or doubled. The work's home is the browser: a new session is handed all of it.
"""

from collections.abc import Sequence
from dataclasses import replace
from secrets import token_urlsafe
from threading import RLock
from typing import Annotated, Any, Literal

from cachetools import LRUCache
from pydantic import Field, ValidationError

from ..figures.picture import USUAL_ASPECT, Effort
from ..files.scenes import SceneError
from ..files.start import Start
from ..palette import CLASS_LOOKS
from ..scene.value import Value, reason
from ..topics.site_map import HOME, PAGES
from .card import lesson_card, picture_of
from .edits import Entry
from .records import rebuilt
from .snapshots import without_columns
from .work import Work

# An update starts long work only briefly; the browser asks for the rest.
FIRST_SLICE = Effort(seconds=0.02)

Aspect = Annotated[float, Field(ge=0.05, le=20)]


class Kept(Value):
    """What a browser kept: its records, and the entries that no session had acknowledged."""

    root: str = ""
    records: dict[str, str] = Field(default_factory=dict)
    pending: list[Any] = Field(default_factory=list)
    # A link in the address is followed only when the user went to it. To resume is to go
    # to the page on which the work was left.
    arrival: Literal["navigate", "reload", "back_forward", "resume"] = "reload"


class Log(Value):
    session: str
    first: int
    entries: list[Any]
    aspect: Aspect = USUAL_ASPECT
    # The roots of the records that the browser holds, with a space between them.
    has: str = ""
    # Differs from one sending to the next, so that Streamlit sees a change and reruns.
    attempt: int = 0


class Session:
    def __init__(self, work: Work, link: dict[str, Any] | None = None, notice: str = "") -> None:
        """``link`` is the edit that the address asks for."""
        self.id, self.work = token_urlsafe(16), work
        self.acknowledged, self.aspect = 0, USUAL_ASPECT
        # A message for the user, shown until the next change.
        self.notice = notice
        self._link, self._has = link, ""
        self._sent: LRUCache[str, frozenset[str]] = LRUCache(16)
        # A superseded run can still be finishing while the next one starts.
        self._lock = RLock()
        self._arrived_on = work.page
        if link:
            self.apply({"edit": link})

    @classmethod
    def arriving(cls, page: str, link: dict[str, Any] | None, start: Start | None) -> "Session":
        """A new tab's session. The first page's address leads to what the host was started on."""
        if start is None:
            return cls(Work.starting_on(page), link)
        work = Work.starting_with(start.moment, start.course)
        return cls(work if page == HOME and not link else work.visit(page), link, start.notice)

    def apply(self, entry: object) -> None:
        with self._lock:
            try:
                self.work, self.notice = Entry.model_validate(entry).apply(self.work), ""
            except SceneError as error:
                self.notice = str(error)
            except ValueError as error:
                self.notice = f"That change was not made: {reason(error)}."
            self.work = self.work.within_the_cap()

    def receive(self, message: object) -> None:
        try:
            log = Log.model_validate(message)
        except ValidationError:
            return
        # After a restart, Streamlit hands the new session the old one's last log.
        if log.session != self.id:
            return
        with self._lock:
            self.aspect, self._has = log.aspect, log.has
            for number, entry in enumerate(log.entries, log.first):
                if number <= self.acknowledged:
                    continue
                if isinstance(entry, dict) and "kept" in entry:
                    self._restore(entry["kept"])
                else:
                    self.apply(entry)
                self.acknowledged = number

    def _restore(self, message: object) -> None:
        """The kept work, then its waiting edits, and only then what the address asks for."""
        link, self._link = self._link, None
        page = self._arrived_on if link else self.work.page
        try:
            kept = Kept.model_validate(message)
            work = Work.from_record(rebuilt(kept.root, kept.records)) if kept.root else self.work
        except (ValueError, LookupError, TypeError) as error:
            is_explained = isinstance(error, SceneError)
            self.notice = (
                str(error) if is_explained else "The work that this browser kept is damaged."
            )
            return
        self.work, self.notice = replace(work, hosted_course=self.work.hosted_course), ""
        self._sent[kept.root] = frozenset(kept.records)
        for entry in kept.pending:
            self.apply(entry)
        if kept.arrival == "back_forward" and self.work.linked == self.work.track.now.record.id:
            self.work = self.work.undo()
        self.work = self.work.visit(self.work.page if kept.arrival == "resume" else page)
        if link and kept.arrival == "navigate":
            self.apply({"edit": link})

    def ahead(self, first: int, entries: Sequence[Entry]) -> Work:
        """The work as it will be once these entries of the log, numbered from ``first``, arrive."""
        with self._lock:
            work, acknowledged = self.work, self.acknowledged
        for entry in entries[max(0, acknowledged + 1 - first) :]:
            work = entry.apply(work)
        return work

    def update(self, effort: Effort = FIRST_SLICE) -> dict[str, Any]:
        """All that the browser shows, and the records that it lacks."""
        with self._lock:
            work, acknowledged, notice = self.work, self.acknowledged, self.notice
            # A browser whose store is full keeps the second, which has no history.
            roots = work.record, work.shortened(0).record
            tree = roots[0].tree() | roots[1].tree()
            known = self._sent.get(self._has, frozenset())
            self._sent[" ".join(root.id for root in roots)] = frozenset(tree)
        page, scene = PAGES[work.page], work.now.scene
        return {
            "session": self.id,
            "acknowledged": acknowledged,
            "roots": [root.id for root in roots],
            "records": {name: each.text for name, each in tree.items() if name not in known},
            "touched": work.touched,
            "hasWriting": work.has_writing,
            "page": page.slug,
            "lineage": work.track.now.lineage,
            "scene": without_columns(scene),
            "chunks": [chunk.id for chunk in work.track.now.record.parts],
            "canUndo": bool(work.track.past),
            "canRedo": bool(work.track.future),
            "notice": notice,
            "tools": page.tools,
            "fixedPoints": page.fixed_points,
            "hasPlayer": page.layout.playback is not None,
            "lesson": lesson_card(work),
            "palette": CLASS_LOOKS,
            "picture": picture_of(work, scene, self.aspect, effort),
        }
