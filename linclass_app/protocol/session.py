"""The engine's copy of one tab's work, and the numbered log through which the tab edits it.

The browser resends every entry until it is acknowledged, and one that was applied is skipped, so
none is lost or doubled. The work's home is the browser: a new session is handed all of it.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from threading import RLock
from typing import Any

from cachetools import LRUCache

from ..figures.picture import USUAL_ASPECT, Effort
from ..files.scenes import SceneError
from ..files.start import Start
from ..methods.catalogue import catalogue
from ..navigation.site_map import PAGES
from ..palette import CLASS_LOOKS
from ..scene.value import is_refusal, reason
from ..views.card import lesson_card
from ..views.lesson_picture import picture_of
from ..views.outline import sidebar
from ..views.review import preamble
from ..workspace.edits import Entry
from ..workspace.records import rebuilt
from ..workspace.snapshots import without_columns
from ..workspace.upgrade import is_retired, with_its_course
from ..workspace.workspace import Workspace
from ..writing.documents import Documents
from .messages import Opening, Sync, Update
from .methods_here import after_new_code, on_first_visit, with_methods_here

# An update starts long work only briefly; the browser asks for the rest.
FIRST_SLICE = Effort(seconds=0.02)
MAX_DOCUMENTS_LENGTH = 60_000_000
NOT_IN_THE_COURSE = "That scene belongs to no lesson of this course, so it was not opened."
TOO_MUCH_WRITING = (
    "This browser holds more courses than can be shown at once. Under Course, delete one."
)


class Session:
    """The engine's copy of one tab's workspace, with how far it has applied the tab's log."""

    def __init__(self, opening: Opening, acknowledged: int, start: Start | None) -> None:
        self.workspace = Workspace(opening.page, start=start)
        self.acknowledged, self.aspect = acknowledged, USUAL_ASPECT
        # A message for the user, shown until the next change.
        self.notice = ""
        # The last notice that was no failure, such as an account of an import.
        self._news = ""
        # It waits until all the documents have come, since a lesson opens as it was left.
        self._opening: Opening | None = opening
        # By the number of an entry, the documents that it wrote, until the browser has them.
        self._written: dict[int, dict[str, Any]] = {}
        self._has, self._code = "", catalogue().code
        self._sent: LRUCache[str, frozenset[str]] = LRUCache(16)
        self._lock = RLock()
        self.last_used = 0.0

    @property
    def is_open(self) -> bool:
        return self._opening is None

    @property
    def _unconfirmed(self) -> dict[str, Any]:
        return {key: value for each in self._written.values() for key, value in each.items()}

    def receive(self, message: Sync) -> None:
        with self._lock:
            self.aspect, self._has = message.aspect, message.has
            self._written = {n: each for n, each in self._written.items() if n >= message.first}
            # A message that is sent again must not take back what its entries wrote.
            self._take(message.documents and message.documents | self._unconfirmed)
            if message.more:
                return
            if self._opening:
                self._open(self._opening)
            self._follow_the_code()
            last = self.workspace.page_lesson.key
            for number, entry in enumerate(message.entries, message.first):
                if number > self.acknowledged:
                    before = self.workspace.documents
                    self._apply(entry)
                    self._written[number] = self.workspace.documents.changes_since(before)
                    self.acknowledged = number
            self._keep_to_the_course(last)

    def _keep_to_the_course(self, last: str) -> None:
        """It comes after all the entries, since following a link takes two of them."""
        before = self.workspace
        self.workspace = before.within_the_course(last)
        if self.workspace is not before and before.history.now.made_by == "link":
            self.notice = NOT_IN_THE_COURSE

    def _follow_the_code(self) -> None:
        code, before = catalogue().code, self._code
        is_renewed = before is not None and code is not before
        self.workspace = (after_new_code if is_renewed else with_methods_here)(self.workspace)
        self._code = code

    def _take(self, values: dict[str, Any]) -> None:
        if not values:
            return
        documents = self.workspace.documents.with_values(values)
        if documents.size > MAX_DOCUMENTS_LENGTH:
            self.notice = TOO_MUCH_WRITING
        elif self.is_open:
            self.workspace = self.workspace.with_documents(documents).with_lessons_renewed()
        else:
            self.workspace = replace(self.workspace, documents=documents)

    def _open(self, opening: Opening) -> None:
        start, documents = self.workspace.start, self.workspace.documents
        self._opening = None
        if opening.root and (workspace := self._restored(opening, start, documents)):
            self.workspace = workspace
            self._sent[opening.root] = frozenset(opening.records)
        else:
            self.workspace = on_first_visit(Workspace.arriving(opening.page, start, documents))
            self._news = start.notice if start else ""
            self.notice = self.notice or self._news

    def _restored(
        self, kept: Opening, start: Start | None, documents: Documents
    ) -> Workspace | None:
        try:
            root = rebuilt(kept.root, kept.records)
            return with_its_course(Workspace.from_record(root, start, documents), root)
        except SceneError as error:
            self.notice = str(error)
        except (ValueError, LookupError, TypeError):
            self.notice = "The work that this browser kept is damaged."
        return None

    def _apply(self, message: object) -> None:
        try:
            entry = Entry.model_validate(message)
            if not is_retired(entry.edit):
                before, after = self.workspace, entry.apply(self.workspace).with_lessons_renewed()
                if after.page not in before.histories:
                    after = on_first_visit(after)
                self.workspace = with_methods_here(after).within_the_cap()
                if after.now.scene.points != before.now.scene.points:
                    for method in catalogue().values():
                        method.resume()
                self.notice = self._news = entry.notice
        except SceneError as error:
            self.notice = str(error)
        except Exception as error:  # or it would be resent for ever, and hold up every later edit
            if is_refusal(error):
                self.notice = f"That change was not made: {reason(error, with_place=False)}."
            else:
                logging.getLogger(__name__).exception("An edit failed.")
                self.notice = "That change was not made, because of a fault in linclass."

    def ahead(self, first: int, entries: Sequence[Entry]) -> Workspace:
        """The work as it will be once these entries of the log, numbered from ``first``, arrive."""
        with self._lock:
            workspace, acknowledged = self.workspace, self.acknowledged
        for entry in entries[max(0, acknowledged + 1 - first) :]:
            workspace = entry.apply(workspace)
        return with_methods_here(workspace)

    def update(self, effort: Effort = FIRST_SLICE) -> Update:
        """All that the browser shows, and the records and documents that it lacks."""
        with self._lock:
            self._follow_the_code()
            workspace, acknowledged, notice = self.workspace, self.acknowledged, self.notice
            written = self._unconfirmed
            # A browser whose store is full keeps the second, which has no history.
            roots = workspace.record, workspace.shortened(0).record
            tree = roots[0].tree() | roots[1].tree()
            known = self._sent.get(self._has, frozenset())
            self._sent[" ".join(root.id for root in roots)] = frozenset(tree)
        page, scene = PAGES[workspace.page], workspace.now.scene
        picture = picture_of(workspace, scene, self.aspect, effort)
        return {
            "acknowledged": acknowledged,
            "roots": [root.id for root in roots],
            "records": {name: each.text for name, each in tree.items() if name not in known},
            "written": written,
            "touched": workspace.touched,
            "draft": (workspace.syllabus.open_draft and workspace.draft) or "",
            "hosted": workspace.start.course.identity
            if workspace.start and workspace.start.course
            else "",
            "courseOnly": workspace.syllabus.is_course_only,
            "page": page.slug,
            "pageTitle": page.title,
            "lineage": workspace.history.now.lineage,
            "scene": without_columns(scene),
            "chunks": [chunk.id for chunk in workspace.history.now.record.parts],
            "canUndo": bool(workspace.history.past),
            "canRedo": bool(workspace.history.future),
            "notice": notice,
            "noticeIsNews": notice == self._news,
            "tools": page.tools,
            "fixedPoints": page.fixed_points,
            "hasPlayer": bool((page.layout.playback and not page.is_tour) or picture["playback"]),
            "controls": sidebar(workspace),
            "lesson": lesson_card(workspace),
            "macros": preamble(workspace.syllabus.course),
            "palette": CLASS_LOOKS,
            "picture": picture,
        }
