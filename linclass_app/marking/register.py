"""Which files count: one for each student."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from ..courses.course import Course
from ..exercises.kind import Kind, Remark
from ..lessons.lesson import Lesson
from ..words import counted
from ..writing.course_answers import CourseAnswers
from ..writing.documents import Documents
from .limits import LIMITS
from .marks import Marked
from .platforms import Owner, is_the_platforms, owners

# More files than this in one place, none of them a hand-in, get one line together.
MOST_NAMED = 3


class Asked(NamedTuple):
    """A lesson that asks something. ``heading`` is its title, after its number in a course."""

    key: str
    heading: str
    lesson: Lesson


class Student(NamedTuple):
    """``id`` is the course platform's, or empty if the file's path has none."""

    id: str
    marked: Marked

    def mark(self, key: str, kind: Kind[Any, Any]) -> Any:
        return kind.mark_type(**self.marked.lessons.get(key, {}).get(kind.name, {}))


class Register(NamedTuple):
    """The students by name, what is not counted, and the lessons to report on."""

    title: str
    students: list[Student]
    files: int
    skipped: list[Remark]
    lessons: list[Asked]

    @classmethod
    def of(cls, files: Iterable[Marked], course: Course | None) -> Self:
        files = sorted(files, key=lambda file: (-file.time, file.file))
        students, copies = _latest([file for file in files if not file.reason])
        answers = CourseAnswers(course, Documents())
        answered = {key for student in students for key in student.marked.answered}
        lessons = [
            Asked(key, f"{number}. {lesson.title}" if answers.course else lesson.title, lesson)
            for number, (key, (_, lesson)) in enumerate(answers.lessons.items(), 1)
            if lesson.asks and (answers.course or key in answered)
        ]
        title = answers.course.title if answers.course else "The built-in lessons"
        skipped = _account([*copies, *(file for file in files if file.reason)])
        return cls(title, students, len(files), skipped, lessons)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _latest(files: list[Marked]) -> tuple[list[Student], list[Marked]]:
    """Of one student's files, which come latest first, the first counts; and the others.

    A student is known by the platform's id, or without one by the name that was typed.
    """
    latest: dict[Owner, Student] = {}
    copies = []
    for owner, file in zip(owners([each.file for each in files]), files, strict=True):
        owner = owner or Owner("", _folded(file.name))
        student = latest.setdefault(owner, Student(owner.id, file))
        if student.marked is file:
            continue
        reason = f"It is a second copy from {file.name}. The latest is {student.marked.file}."
        copies.append(file.but(reason=reason))
        if _folded(file.name) != _folded(student.marked.name):
            latest[owner] = _flagged(student, f"An earlier file has the name “{file.name}”.")
    students = sorted(latest.values(), key=lambda each: (_folded(each.marked.name), each.id))
    namesakes = Counter(_folded(each.marked.name) for each in students)
    for place, student in enumerate(students):
        if namesakes[_folded(student.marked.name)] > 1:
            students[place] = _flagged(student, "Another student has typed the same name.")
    return students, copies


def _flagged(student: Student, flag: str) -> Student:
    return student._replace(marked=student.marked.but(flags=[*student.marked.flags, flag]))


def _account(files: list[Marked]) -> list[Remark]:
    """A line for each file, but one for the platform's own, and one for each student's project."""
    lines: list[Remark] = []
    own, others = 0, defaultdict(list)
    for file in files:
        if file.reason != LIMITS.notHandIn:
            lines.append({"name": file.file, "text": file.reason})
        elif is_the_platforms(file.file):
            own += 1
        else:
            others[_place_of(file.file)].append(file.file)
    for place, names in others.items():
        if place and len(names) > MOST_NAMED:
            lines.append({"name": place, "text": f"{len(names):,} of its files are no hand-ins."})
        else:
            lines += ({"name": name, "text": LIMITS.notHandIn} for name in names)
    lines.sort(key=lambda line: line["name"])
    if own:
        lines.append({"name": counted(own, "file"), "text": "The course platform added these."})
    return lines


def _place_of(path: str) -> str:
    """The outermost folder or zip that holds the file, within the zip of the whole class."""
    *folders, _ = path.split("/")
    is_in_a_zip = len(folders) > 1 and folders[0].lower().endswith(".zip")
    return "/".join(folders[: 1 + is_in_a_zip])
