"""One tab's scenes: an undo history for each page, and the points that travel between pages."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from linclass_core.validation import Refusal

from ..exercises.answered import answering_attempt
from ..exercises.kind import Parts
from ..files.scenes import checked_version
from ..files.start import Start
from ..fitting.lazy import lazy
from ..navigation.page_scene import PageScene
from ..navigation.site_map import HOME, PAGES, PageLesson, route_through
from ..scene import Scene
from ..scene.value import Value
from ..writing.answers import LEFT, Answer, Attempt
from ..writing.documents import Documents
from ..writing.drafts import LAST_OPENED, draft_prefix
from .records import Record, record
from .snapshots import Maker, Snapshot
from .syllabus import Syllabus
from .undo import MOST_UNDO_STEPS, UndoHistory

WORK_VERSION = 2
# Characters in all the records. Past it, the oldest steps of every page's history go.
MOST_KEPT = 16_000_000


@dataclass(frozen=True)
class Workspace:
    """All that one tab shows. It is immutable: each method returns a new one."""

    page: str
    histories: Mapping[str, UndoHistory] = field(default_factory=dict)
    # The points that were last imported or drawn from an empty board. They follow the user.
    data: Snapshot | None = None
    # The points that the user last changed in any way, for "Use my points".
    changed: Snapshot | None = None
    # The id of the step that a link opened, which the browser's Back button undoes.
    linked: str = ""
    # Whether the user has done more than look around.
    touched: bool = False
    # The draft that this tab shows. Empty is the host's course or none, and None is undecided.
    draft: str | None = None
    # These two are not the tab's own, and so are not in its record.
    documents: Documents = field(default_factory=Documents)
    start: Start | None = None

    @classmethod
    def arriving(
        cls, page: str, start: Start | None = None, documents: Documents | None = None
    ) -> "Workspace":
        """A new tab's workspace. The home page's address leads to what the host was started on."""
        workspace = cls(page, start=start).with_documents(documents or Documents())
        if start and start.course and workspace.syllabus.course_lessons:
            workspace = workspace.resume(next(iter(workspace.syllabus.course_lessons.values())))
        elif start:
            workspace = workspace.load(start.page_scene)
        return replace(workspace.arrive_at(page).shortened(0), touched=False)

    def arrive_at(self, page: str) -> "Workspace":
        return self.visit(self.start.page_scene.page if self.start and page == HOME else page)

    @lazy
    def syllabus(self) -> Syllabus:
        return Syllabus(self.start, self.draft, self.documents)

    def with_documents(self, documents: Documents) -> "Workspace":
        """The workspace with these documents, and the course that a tab with no choice yet opens.

        That is the draft last opened, unless the host has a course of which the draft is no copy.
        So a new edition always shows.
        """
        draft, last = self.draft, documents.value(LAST_OPENED)
        if draft is None and isinstance(last, str):
            is_a_copy = documents.value(f"{draft_prefix(last)}edition") == self.syllabus.edition
            draft = last if is_a_copy or not self.syllabus.edition else None
        return replace(self, documents=documents, draft=draft)

    def with_lessons_renewed(self) -> "Workspace":
        """Brings each page up to date with its course.

        A lesson starts afresh if it is untouched, or if it now opens on another scene.
        """
        histories = dict(self.histories)
        for page, history in self.histories.items():
            if history.now.made_by == "link":
                continue
            shown = history.now.page_scene
            page_lesson = self.syllabus.lesson_at(page, shown.lesson)
            if history.now.made_by == "lesson":
                start = PageScene.of_page_lesson(page_lesson)
                if shown.lesson != start.lesson or not shown.scene.is_the_same_as(start.scene):
                    histories[page] = replace(history, now=Snapshot.of(start, "lesson"))
            elif page_lesson.key in self.syllabus.course_lessons:
                left = self.syllabus.answer_to(page_lesson).get(LEFT)
                if (
                    left
                    and left.scene.scene == shown.scene
                    and not left.began_as(page_lesson.lesson)
                ):
                    histories[page] = replace(history, now=self._as_left(page_lesson))
        return replace(self, histories=histories)

    @property
    def page_lesson(self) -> PageLesson:
        return self.syllabus.lesson_at(self.page, self.now.lesson)

    @property
    def is_in_course(self) -> bool:
        return self.page_lesson.key in self.syllabus.course_lessons

    def within_the_course(self, last: str) -> "Workspace":
        """Leaves a hidden lesson for the one with the key ``last``, or else the course's first."""
        if not self.syllabus.is_course_only or self.is_in_course:
            return self
        lesson = self.syllabus.course_lessons.get(last) or next(
            iter(self.syllabus.course_lessons.values())
        )
        there = self.visit(lesson.page)
        for each in (there, there._with(there.history.undone())):
            if each.page_lesson is lesson:
                return each
        return there.resume(lesson)

    @property
    def route(self) -> list[PageLesson]:
        """The lessons that a clicker walks through from here."""
        if self.is_in_course:
            return list(self.syllabus.course_lessons.values())
        return route_through(self.page_lesson)

    @property
    def answer(self) -> Answer:
        """To the open lesson."""
        return self.syllabus.answer_to(self.page_lesson)

    def with_answer(self, page_lesson: PageLesson, parts: Parts) -> "Workspace":
        return replace(
            self, documents=self.syllabus.answer_to(page_lesson).with_parts(parts).documents
        )

    @property
    def own_attempt(self) -> Attempt | None:
        """The scene that the student hands in for the open lesson, if they have made one."""
        lesson, answer = self.page_lesson.lesson, self.syllabus.answer_to(self.page_lesson)
        return answering_attempt(lesson, answer) or answer.left(lesson)

    @property
    def history(self) -> UndoHistory:
        return self.histories[self.page]

    @property
    def now(self) -> PageScene:
        return self.history.now.page_scene

    def visit(self, page: str) -> "Workspace":
        """The page as it was left, or on its first lesson; with the user's data if that is new."""
        history = self.histories.get(page) or UndoHistory(
            self._as_left(self.syllabus.first_lesson(page))
        )
        data = self.data
        # A course's lesson would take the data for the student's answer.
        is_in_course = (
            self.syllabus.lesson_at(page, history.now.page_scene.lesson).key
            in self.syllabus.course_lessons
        )
        if (
            data
            and history.seen != data.record.id
            and not (PAGES[page].fixed_points or PAGES[page].is_tour or is_in_course)
        ):
            arrived = history.now.page_scene.with_points_of(data.page_scene)
            history = replace(history.then(Snapshot.of(arrived, "user")), seen=data.record.id)
        return replace(self, page=page, histories={**self.histories, page: history})

    def change(self, scene: Scene, keeps_rows: bool = True) -> "Workspace":
        """Adds a step with this scene to the history of the open page."""
        before = self.now
        own = before.own or not len(before.scene.points)
        lineage = self.history.now.lineage if keeps_rows else ""
        made_by = self.history.now.made_by
        # Somebody's scene becomes the user's answer only if they have none of their own.
        is_borrowed = made_by == "link" and self.own_attempt
        if not (is_borrowed or scene.is_the_same_as(before.scene)):
            made_by = "user"
        step = Snapshot.of(before.but(scene=scene, own=own), made_by, lineage)
        if scene.view == before.scene.view and scene.is_the_same_as(before.scene):
            return self._with(replace(self.history, now=step))  # another panel is nothing to undo
        return self._moved_to(self.history.then(step))

    def load(self, page_scene: PageScene, made_by: Maker = "user") -> "Workspace":
        """Opens a scene on its own page, as one step of that page's history."""
        there = self.visit(page_scene.page)
        return there._moved_to(there.history.then(Snapshot.of(page_scene, made_by)))

    def show(self, page_scene: PageScene) -> "Workspace":
        """Opens a lesson. Unlike ``load``, it leaves the data that follows the user alone."""
        return self._show(Snapshot.of(page_scene, "lesson"))

    def resume(self, page_lesson: PageLesson) -> "Workspace":
        """Opens a lesson of the course as the student left it, or any other as it starts."""
        return self._show(self._as_left(page_lesson))

    def show_attempt(self, page_lesson: PageLesson, attempt: Attempt) -> "Workspace":
        return self._show(_snapshot_of(attempt, page_lesson))

    def _as_left(self, page_lesson: PageLesson) -> Snapshot:
        is_kept = page_lesson.key in self.syllabus.course_lessons
        if is_kept and (attempt := self.syllabus.answer_to(page_lesson).left(page_lesson.lesson)):
            return _snapshot_of(attempt, page_lesson)
        return Snapshot.of(PageScene.of_page_lesson(page_lesson), "lesson")

    def _show(self, snapshot: Snapshot) -> "Workspace":
        there = self.visit(snapshot.page_scene.page)
        return there._with(there.history.then(snapshot))

    def undo(self) -> "Workspace":
        return self._moved_to(self.history.undone())

    def redo(self) -> "Workspace":
        return self._moved_to(self.history.redone())

    @property
    def my_points(self) -> Snapshot | None:
        """The user's own data, or else the points that they last changed, unless on the board."""
        page, mine = PAGES[self.page], self.data or self.changed
        if page.fixed_points or page.is_tour or not mine:
            return None
        here, theirs = (each.scene.points.without_additions for each in (self.now, mine.page_scene))
        return mine if len(theirs) and not np.array_equal(theirs.X, here.X) else None

    def _with(self, history: UndoHistory) -> "Workspace":
        return replace(self, histories={**self.histories, self.page: history})

    def _moved_to(self, history: UndoHistory) -> "Workspace":
        before, after = self.now, history.now.page_scene
        touched = self.touched or not before.scene.is_the_same_as(after.scene)
        workspace = replace(self._with(history), touched=touched)
        is_the_same = (before.scene.points, before.own) == (after.scene.points, after.own)
        if is_the_same or (PAGES[self.page].is_tour and not after.own):
            return workspace
        is_a_lessons = after.scene.points == workspace.page_lesson.lesson.points
        workspace = replace(workspace, changed=None if is_a_lessons else history.now)
        if after.own and len(after.scene.points):
            return replace(workspace, data=history.now)._with(
                replace(history, seen=history.now.record.id)
            )
        return replace(workspace, data=None) if before.own else workspace

    def shortened(self, steps: int) -> "Workspace":
        histories = {page: history.shortened(steps) for page, history in self.histories.items()}
        return replace(self, histories=histories)

    def within_the_cap(self) -> "Workspace":
        workspace, steps = self, MOST_UNDO_STEPS
        while (
            steps and sum(len(each.text) for each in workspace.record.tree().values()) > MOST_KEPT
        ):
            steps = steps * 3 // 4
            workspace = workspace.shortened(steps)
        return workspace

    @lazy
    def record(self) -> Record:
        slots = {"data": self.data, "changed": self.changed}
        parts = {f"/{page}": history.record for page, history in self.histories.items()}
        parts |= {name: snapshot.record for name, snapshot in slots.items() if snapshot}
        value = {"page": self.page, "linked": self.linked, "touched": self.touched}
        value |= {"draft": self.draft, "edition": self.syllabus.edition}
        return record(value | {"version": WORK_VERSION, "parts": list(parts)}, list(parts.values()))

    @classmethod
    def from_record(cls, kept: Record, start: Start | None, documents: Documents) -> "Workspace":
        """The workspace that a browser kept. upgrade.py takes the answers out of version 1."""
        value = kept.value
        checked_version(value["version"], WORK_VERSION, "The work that this browser kept")
        parts = dict(zip(value["parts"], kept.parts, strict=True))
        histories = {
            page: UndoHistory.from_record(parts[f"/{page}"])
            for page in PAGES
            if f"/{page}" in parts
        }
        slots = {name: Snapshot(parts[name]) for name in ("data", "changed") if name in parts}
        # Read now, so that damage is found while there is still other work to fall back on.
        if any(history.now.page_scene.page != page for page, history in histories.items()):
            raise Refusal("a scene is on the wrong page")
        workspace = cls(
            page=value["page"],
            histories=histories,
            data=slots.get("data"),
            changed=slots.get("changed"),
            linked=str(value["linked"]),
            touched=bool(value["touched"]),
            start=start,
        )
        if isinstance(value.get("draft"), str) and value["edition"] == workspace.syllabus.edition:
            workspace = replace(workspace, draft=value["draft"])
        return workspace.with_documents(documents).visit(workspace.page).with_lessons_renewed()


def _snapshot_of(attempt: Attempt, page_lesson: PageLesson) -> Snapshot:
    shown = attempt.scene.but(page=page_lesson.page, lesson=page_lesson.lesson.slug)
    is_untouched = shown.scene.is_the_same_as(page_lesson.lesson.start)
    return Snapshot.of(shown, "lesson" if is_untouched else "user")


class WorkspaceEdit(Value, ABC):
    """An edit that needs more than the scene."""

    keeps_rows: ClassVar[bool] = False

    @abstractmethod
    def apply(self, workspace: Workspace) -> Workspace: ...
