"""The user's course as records, one for each lesson, with its earlier versions for undo."""

from dataclasses import dataclass, replace
from functools import lru_cache

from ..files.courses import MAX_COURSE_LENGTH, VERSION, course_from, written
from ..fitting.lazy import lazy
from ..topics.course import Course
from .records import Record, record

MOST_VERSIONS = 20
# Stands for the course that the host was started on, or for none.
NO_COURSE = record(None)


def _record_of(course: Course) -> Record:
    head = written(course.model_copy(update={"lessons": ()})) | {"version": VERSION}
    lessons = [record(written(lesson)) for lesson in course.lessons]
    if sum(len(each.text) for each in lessons) > MAX_COURSE_LENGTH * 0.8:  # a file has more spaces
        raise ValueError("the course would be too large to keep; use fewer points in its lessons")
    return record(head, lessons)


@lru_cache(maxsize=32)
def _course_in(kept: Record) -> Course:
    lessons = [part.value for part in kept.parts]
    return course_from(kept.value | {"lessons": lessons}, "The course that this browser kept")


@dataclass(frozen=True)
class Versions:
    """The last of ``records`` is the present one."""

    records: tuple[Record, ...] = (NO_COURSE,)

    @lazy
    def course(self) -> Course | None:
        return None if self.records[-1] is NO_COURSE else _course_in(self.records[-1])

    def then(self, course: Course | None, is_a_step: bool = True) -> "Versions":
        """Typing is no step, since the text box has an undo of its own."""
        now = _record_of(course) if course else NO_COURSE
        if now is self.records[-1]:
            return self
        before = self.records if is_a_step or len(self.records) == 1 else self.records[:-1]
        return Versions((*before, now)[-MOST_VERSIONS:])

    def undone(self) -> "Versions":
        return replace(self, records=self.records[:-1] or self.records)

    def shortened(self, steps: int) -> "Versions":
        return replace(self, records=self.records[-1 - steps :])

    @lazy
    def record(self) -> Record:
        return record("versions", self.records)
