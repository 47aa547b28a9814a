"""One user's work: a track for each page visited, and the points that travel between pages."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..datasets.lab import without_the_labs_points
from ..files.scenes import checked_version
from ..fitting.lazy import lazy
from ..scene import Scene
from ..scene.value import Value
from ..topics.course import Course
from ..topics.moment import Moment
from ..topics.site_map import BUILT_IN, PAGES, Stop
from .answers import Answer
from .courses import Versions
from .records import Record, record
from .snapshots import Snapshot
from .track import MOST_UNDO_STEPS, Track

WORK_VERSION = 1
# Characters in all the records. Past it, the oldest steps of every page's history go.
MOST_KEPT = 16_000_000


@dataclass(frozen=True)
class Work:
    page: str
    tracks: Mapping[str, Track] = field(default_factory=dict)
    # The points that were last imported or drawn from an empty board. They follow the user.
    data: Snapshot | None = None
    # The points that the user last changed in any way, for "Use my points".
    changed: Snapshot | None = None
    # The id of the step that a link opened, which the browser's Back button undoes.
    linked: str = ""
    # Whether the user has done more than look around.
    touched: bool = False
    # By their lesson: see _answer_key.
    answers: Mapping[str, Answer] = field(default_factory=dict)
    own_course: Versions = field(default_factory=Versions)
    # The course that the host was started on. It is not kept, so that a new edition shows at once.
    hosted_course: Course | None = None

    @classmethod
    def starting_on(cls, page: str) -> "Work":
        return cls(page).visit(page)

    @classmethod
    def starting_with(cls, moment: Moment, course: Course | None = None) -> "Work":
        work = replace(cls.starting_on(moment.page), hosted_course=course)
        work = work.show(moment) if course else work.load(moment)
        return replace(work.shortened(0), touched=False)

    @property
    def course(self) -> Course | None:
        return self.own_course.course or self.hosted_course

    @property
    def course_stops(self) -> Mapping[str, Stop]:
        return self.course.stops if self.course else {}

    def stop_at(self, page: str, slug: str) -> Stop:
        """The course's lesson of that name, or else the page's."""
        return self.course_stops.get(f"{page}/{slug}") or Stop(page, PAGES[page].lesson(slug))

    @property
    def stop(self) -> Stop:
        return self.stop_at(self.page, self.now.lesson)

    @property
    def is_in_course(self) -> bool:
        return f"{self.page}/{self.now.lesson}" in self.course_stops

    @property
    def route(self) -> list[Stop]:
        """The lessons that a clicker walks through from here."""
        return list((self.course_stops if self.is_in_course else BUILT_IN).values())

    def _answer_key(self, stop: Stop) -> str:
        """Courses share names of lessons, so the title keeps their answers apart."""
        if self.course and stop.key in self.course_stops:
            return f"{stop.key} in {self.course.title}"
        return stop.key

    def answer_to(self, stop: Stop) -> Answer:
        return self.answers.get(self._answer_key(stop)) or Answer()

    def with_answer(self, stop: Stop, **changes: Any) -> "Work":
        answer = replace(self.answer_to(stop), **changes)
        return replace(self, answers={**self.answers, self._answer_key(stop): answer}, touched=True)

    @property
    def has_writing(self) -> bool:
        """Whether it holds a course of the user's, or answers to a course."""
        responses = (self.answer_to(stop).response for stop in self.course_stops.values())
        return bool(self.own_course.course) or any(each.choice or each.words for each in responses)

    @property
    def track(self) -> Track:
        return self.tracks[self.page]

    @property
    def now(self) -> Moment:
        return self.track.now.moment

    def visit(self, page: str) -> "Work":
        """The page as it was left, or on its first lesson; with the user's data if that is new."""
        track = self.tracks.get(page) or Track(Snapshot.of(Moment.of_lesson(page)))
        data = self.data
        if data and track.seen != data.record.id and not PAGES[page].fixed_points:
            arrived = track.now.moment.with_points_of(data.moment)
            track = replace(track.then(Snapshot.of(arrived)), seen=data.record.id)
        return replace(self, page=page, tracks={**self.tracks, page: track})

    def change(self, scene: Scene, replaces_points: bool = False) -> "Work":
        """One step of the history, on the same points unless it says otherwise."""
        before = self.now
        own = before.own or not len(before.scene.points)
        lineage = "" if replaces_points else self.track.now.lineage
        step = Snapshot.of(before.but(scene=scene, own=own), lineage)
        layout = {name: scene.settings.value_of(name) for name in ("panel", "panel_leads")}
        if scene == before.scene.with_settings(**layout):
            return self._with(replace(self.track, now=step))  # another tab is nothing to undo
        return self._moved_to(self.track.then(step))

    def load(self, moment: Moment) -> "Work":
        """Another scene, on its own page, as one step of that page's history."""
        there = self.visit(moment.page)
        return there._moved_to(there.track.then(Snapshot.of(moment)))

    def show(self, moment: Moment) -> "Work":
        """The same for a lesson, which is not the user's: their data goes on following them."""
        there = self.visit(moment.page)
        return there._with(there.track.then(Snapshot.of(moment)))

    def undo(self) -> "Work":
        return self._moved_to(self.track.undone())

    def redo(self) -> "Work":
        return self._moved_to(self.track.redone())

    @property
    def my_points(self) -> Snapshot | None:
        """Points of the user's that are not the ones on the board."""
        if PAGES[self.page].fixed_points:
            return None
        here = without_the_labs_points(self.now.scene).points
        for mine in filter(None, (self.changed, self.data)):
            theirs = without_the_labs_points(mine.moment.scene).points
            if len(theirs) and not (len(theirs) == len(here) and (theirs.X == here.X).all()):
                return mine
        return None

    def _with(self, track: Track) -> "Work":
        return replace(self, tracks={**self.tracks, self.page: track})

    def _moved_to(self, track: Track) -> "Work":
        before, after = self.now, track.now.moment
        work = replace(self._with(track), touched=self.touched or track is not self.track)
        if track is not self.track and (work.is_in_course or work.stop.lesson.asks):
            work = work.with_answer(work.stop, left=track.now)
        if (before.scene.points, before.own) == (after.scene.points, after.own):
            return work
        is_a_lessons = after.scene.points == work.stop.lesson.points
        work = replace(work, changed=None if is_a_lessons else track.now)
        if after.own and len(after.scene.points):
            return replace(work, data=track.now)._with(replace(track, seen=track.now.record.id))
        return replace(work, data=None) if before.own else work

    def shortened(self, steps: int) -> "Work":
        tracks = {page: track.shortened(steps) for page, track in self.tracks.items()}
        return replace(self, tracks=tracks, own_course=self.own_course.shortened(steps))

    def within_the_cap(self) -> "Work":
        work, steps = self, MOST_UNDO_STEPS
        while steps and sum(len(each.text) for each in work.record.tree().values()) > MOST_KEPT:
            steps = steps * 3 // 4
            work = work.shortened(steps)
        return work

    @lazy
    def record(self) -> Record:
        slots = {"data": self.data, "changed": self.changed}
        parts = {f"/{page}": track.record for page, track in self.tracks.items()}
        parts |= {name: snapshot.record for name, snapshot in slots.items() if snapshot}
        parts |= {f"?{key}": answer.record for key, answer in self.answers.items()}
        parts["course"] = self.own_course.record
        value = {"page": self.page, "linked": self.linked, "touched": self.touched}
        return record(value | {"version": WORK_VERSION, "parts": list(parts)}, list(parts.values()))

    @classmethod
    def from_record(cls, kept: Record) -> "Work":
        value = kept.value
        checked_version(value["version"], WORK_VERSION, "The work that this browser kept")
        parts = dict(zip(value["parts"], kept.parts, strict=True))
        tracks = {
            page: Track.from_record(parts[f"/{page}"]) for page in PAGES if f"/{page}" in parts
        }
        slots = {name: Snapshot(parts[name]) for name in ("data", "changed") if name in parts}
        answers = {
            key[1:]: Answer.from_record(part) for key, part in parts.items() if key[0] == "?"
        }
        own_course = Versions(parts["course"].parts) if "course" in parts else Versions()
        # Read now, so that damage is found while there is still other work to fall back on.
        if any(track.now.moment.page != page for page, track in tracks.items()):
            raise ValueError("a scene is on the wrong page")
        _ = own_course.course
        work = cls(
            page=value["page"],
            tracks=tracks,
            data=slots.get("data"),
            changed=slots.get("changed"),
            linked=str(value["linked"]),
            touched=bool(value["touched"]),
            answers=answers,
            own_course=own_course,
        )
        return work.visit(work.page)


class WorkEdit(Value, ABC):
    """An edit that needs more than the scene."""

    @abstractmethod
    def apply(self, work: Work) -> Work: ...
