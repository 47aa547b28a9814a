"""The edits that make and change the user's course."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field, ValidationError

from ..files.courses import EXAMPLE_COURSES, mistake, read_course
from ..topics.course import WORDING, Course, WrittenLesson, slug_of
from ..topics.moment import Moment
from .lesson_edits import resumed
from .work import Work, WorkEdit


def with_course(work: Work, course: Course | None, is_a_step: bool = True) -> Work:
    return replace(work, own_course=work.own_course.then(course, is_a_step), touched=True)


def opened(work: Work, course: Course) -> Work:
    return resumed(with_course(work, course), next(iter(course.stops.values())))


def _with_lessons(work: Work, lessons: list[WrittenLesson], is_a_step: bool = True) -> Work:
    return with_course(work, (work.course or Course()).but(lessons=lessons), is_a_step)


def _showing(work: Work, index: int) -> Work:
    """The lesson as it is now written, in place of any scene that was left in it."""
    stop = list(work.course_stops.values())[index]
    return work.with_answer(stop, left=None).show(Moment.of_stop(stop))


def _unused_name(work: Work, title: str) -> str:
    taken, stem = {stop.lesson.slug for stop in work.course_stops.values()}, slug_of(title)[:32]
    numbered = (f"{stem}-{n}" for n in range(2, len(taken) + 3))
    return next(name for name in (stem, *numbered) if name not in taken)


class Capture(WorkEdit):
    """The page, the scene and the open panel, with the words on the card to start from."""

    op: Literal["capture"] = "capture"

    def apply(self, work: Work) -> Work:
        lesson, lessons = work.stop.lesson, work.course.lessons if work.course else ()
        words = {name: getattr(lesson, name) for name in ("title", "text", "task", "controls")}
        name = _unused_name(work, f"lesson {len(lessons) + 1}")
        captured = WrittenLesson.capturing(work.now, name=name, **words)
        return _showing(_with_lessons(work, [*lessons, captured]), -1)


class _OnALesson(WorkEdit):
    index: int = Field(ge=0)

    def lessons_of(self, work: Work) -> list[WrittenLesson]:
        """Each with its name written out, so that answers and links outlive the change."""
        if not work.course or self.index >= len(work.course.lessons):
            raise ValueError("that lesson is no longer in the course")
        slugs = (stop.lesson.slug for stop in work.course_stops.values())
        return [
            each if each.name == slug else each.but(name=slug)
            for each, slug in zip(work.course.lessons, slugs, strict=True)
        ]


class Recapture(_OnALesson):
    op: Literal["recapture"] = "recapture"

    def apply(self, work: Work) -> Work:
        lessons = self.lessons_of(work)
        words = lessons[self.index].wording | {"finding": None, "name": lessons[self.index].name}
        lessons[self.index] = WrittenLesson.capturing(work.now, **words)
        return _showing(_with_lessons(work, lessons), self.index)


class Reorder(_OnALesson):
    """With nowhere to go, the lesson is removed."""

    op: Literal["reorder"] = "reorder"
    to: int | None = Field(default=None, ge=0)

    def apply(self, work: Work) -> Work:
        lessons = self.lessons_of(work)
        lesson = lessons.pop(self.index)
        if self.to is not None:
            lessons.insert(self.to, lesson)
        return _with_lessons(work, lessons)


class Reword(_OnALesson):
    op: Literal["reword"] = "reword"
    name: Literal[WORDING]  # type: ignore[valid-type]
    value: Any = None

    def apply(self, work: Work) -> Work:
        lessons = self.lessons_of(work)
        old = lessons[self.index]
        try:
            if old.use:  # written out, or its question could not be taken off
                scene = Moment.of_stop(list(work.course_stops.values())[self.index])
                old = WrittenLesson.capturing(scene, name=old.name, **old.wording)
            lessons[self.index] = old.but(**{self.name: self.value})
        except ValidationError as error:
            raise ValueError(mistake(error, WrittenLesson)) from None
        work = _with_lessons(work, lessons, is_a_step=self.value is None)
        is_open = work.stop.key == f"{old.stop.page}/{old.name}"
        hides_or_shows = bool(old.predict) != bool(lessons[self.index].predict)
        return _showing(work, self.index) if is_open and hides_or_shows else work


class Describe(WorkEdit):
    op: Literal["describe"] = "describe"
    name: Literal["title", "classes", "positive"]
    value: Any

    def apply(self, work: Work) -> Work:
        changes = {self.name: self.value} | ({"positive": ""} if self.name == "classes" else {})
        before = work.stop.lesson.points
        work = with_course(work, (work.course or Course()).but(**changes), is_a_step=False)
        is_renamed = work.now.scene.points == before != work.stop.lesson.points
        return work.show(Moment.of_stop(work.stop)) if is_renamed else work


class OpenExample(WorkEdit):
    op: Literal["example"] = "example"
    value: Literal[tuple(EXAMPLE_COURSES)]  # type: ignore[valid-type]

    def apply(self, work: Work) -> Work:
        return opened(work, read_course(EXAMPLE_COURSES[self.value].read_text(encoding="utf-8")))


class ChangeCourse(WorkEdit):
    op: Literal["new-course", "undo-course"]

    def apply(self, work: Work) -> Work:
        if self.op == "new-course":
            return with_course(work, Course())
        undone = replace(work, own_course=work.own_course.undone())
        # A lesson that has gone takes its scene with it, unless that has been worked on.
        has_gone = work.is_in_course and not undone.is_in_course
        return undone.undo() if has_gone and work.now == Moment.of_stop(work.stop) else undone


CourseEdit = Capture | Recapture | Reorder | Reword | Describe | OpenExample | ChangeCourse
