"""A draft: a course as its author has it, with a document for each field that can be typed.

A draft may hold errors. The course that it gives leaves those fields out, and lists them.
"""

import json
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache, cached
from pydantic import ValidationError

from linclass_core.validation import Refusal

from ..courses.course import MAX_LESSONS, WORDING, Course, WrittenLesson
from ..courses.names import SLUG_LENGTH
from ..files.course_errors import invalid_field
from ..files.courses import MAX_COURSE_LENGTH, course_file, lesson_file, written
from ..navigation.page_scene import PageScene
from ..navigation.site_map import PageLesson
from ..scene.value import Value, reason
from .documents import Items

# The document that names the draft which a new tab opens.
LAST_OPENED = "open"
HEAD = ("id", "title", "classes", "positive", "address", "course_only")
UNTITLED = "Untitled"
TOO_LARGE = (
    f"the course would be over the limit of {MAX_COURSE_LENGTH:,} characters; use fewer points "
    "in its lessons"
)

V = TypeVar("V", bound=Value)


class Problem(NamedTuple):
    """A field that is left out, and why. ``lesson`` is empty for the course's own fields."""

    lesson: str
    field: str
    words: str
    value: Any


class Draft(NamedTuple):
    course: Course
    # The ids of the course's lessons, in order.
    lessons: tuple[str, ...]
    problems: tuple[Problem, ...]

    def as_file(self) -> str:
        """The course file. Fields with errors go in as comments, so nothing is lost."""
        lines = []
        for lesson, field, words, value in self.problems:
            place = f"Lesson {self.lessons.index(lesson) + 1}, " if lesson in self.lessons else ""
            lines.append(f"Left out until it is mended. {place}{' '.join(words.split())}")
            lines.append(f"{field} = {json.dumps(value, ensure_ascii=False)}")
        printable = ("".join(filter(str.isprintable, line)) for line in lines)
        text = course_file(self.course) + "".join(f"\n# {line}" for line in printable)
        if len(text) > MAX_COURSE_LENGTH:
            raise Refusal(TOO_LARGE)
        return text


def draft_prefix(draft: str) -> str:
    return f"course/{draft}/"


def lesson_id(page_lesson: PageLesson) -> str:
    """The id of a lesson from a file. The browser makes up the ids of those that it adds."""
    return f"{page_lesson.page}.{page_lesson.lesson.slug}"


def course_documents(course: Course) -> dict[str, Any]:
    """A course as a draft's documents, by their keys under the draft's prefix.

    The id and the lessons' names are written out, so that links outlive a change of title.
    """
    documents: dict[str, Any] = {
        "id": course.identity,
        "title": course.title,
        "classes": list(course.classes),
        "positive": course.positive,
    }
    documents |= course.model_dump(include={"address", "course_only"}, exclude_defaults=True)
    for position, (lesson, page_lesson) in enumerate(
        zip(course.lessons, course.page_lessons.values(), strict=True)
    ):
        slug = (
            page_lesson.lesson.slug
            if len(page_lesson.lesson.slug) <= SLUG_LENGTH
            else lesson.page_lesson.lesson.slug
        )
        fields = lesson_documents(lesson.but(name=slug)) | {"position": position}
        key = f"lesson/{lesson_id(page_lesson)}"
        documents |= {f"{key}/{field}": value for field, value in fields.items()}
    return documents


def lesson_documents(lesson: WrittenLesson) -> dict[str, Any]:
    """A lesson as documents: one for each typed field, and ``source`` for the rest."""
    as_written = written(lesson)
    own = {name: value for name, value in as_written.items() if name not in WORDING}
    own["page"] = lesson.page_lesson.page  # a lesson of words alone need not name one
    return {"source": as_written if lesson.use else own} | _wording(lesson)


def _wording(lesson: WrittenLesson) -> dict[str, Any]:
    return written(WrittenLesson.model_construct(**lesson.wording))


def has_room_for(course: Course, lesson: WrittenLesson) -> bool:
    return len(course_file(course)) + len(lesson_file(lesson)) < MAX_COURSE_LENGTH


@lru_cache(maxsize=16)
def read_draft(items: Items) -> Draft:
    """The draft that the documents under a draft's prefix make."""
    by_lesson: dict[str, dict[str, str]] = defaultdict(dict)
    for key, text in items:
        lesson, _, field = key.removeprefix("lesson/").rpartition("/")
        by_lesson[lesson][field] = text
    head = {name: json.loads(text) for name, text in by_lesson.pop("", {}).items() if name in HEAD}
    positions = {
        lesson: position
        for lesson, fields in by_lesson.items()
        if isinstance(position := json.loads(fields.pop("position", "null")), int | float)
    }
    lessons: dict[str, WrittenLesson] = {}
    problems = []
    for name in sorted(positions, key=lambda name: (positions[name], name)):
        lesson_read, found, _ = _read_lesson(tuple(by_lesson[name].items()))
        problems += [problem._replace(lesson=name) for problem in found]
        if lesson_read and len(lessons) == MAX_LESSONS:
            words = f"a course has at most {MAX_LESSONS} lessons"
            problems.append(Problem(name, "lesson", words, written(lesson_read)))
        elif lesson_read:
            lessons[name] = lesson_read
    course, found = _with_what_is_valid(Course(lessons=tuple(lessons.values())), head)
    return Draft(course, tuple(lessons), (*found, *problems))


@cached(LRUCache(3 * MAX_COURSE_LENGTH, getsizeof=lambda read: read[2]), lock=Lock())
def _read_lesson(items: Items) -> tuple[WrittenLesson | None, list[Problem], int]:
    """The lesson, its problems, and its size for the cache."""
    fields = {name: json.loads(text) for name, text in items}
    size = sum(len(text) for _, text in items)
    source = fields.get("source")
    wording = {name: fields[name] for name in WORDING if name in fields}
    try:
        if isinstance(source, dict) and source.get("use"):
            lesson = WrittenLesson.model_validate(source)
            if wording == _wording(lesson):
                return lesson, [], size
            # Written out, or the built-in lesson's question could not be taken off.
            scene = PageScene.of_page_lesson(lesson.page_lesson)
            lesson = WrittenLesson.capturing(scene, name=lesson.name, title=UNTITLED)
        else:
            lesson = WrittenLesson.model_validate({**source, "title": UNTITLED})  # type: ignore[dict-item]
    except (ValueError, TypeError) as error:
        words = f"its scene cannot be read ({reason(error)})"
        return None, [Problem("", "lesson", words, wording)], size
    return *_with_what_is_valid(lesson, wording), size


def _with_what_is_valid(base: V, fields: dict[str, Any]) -> tuple[V, list[Problem]]:
    with suppress(ValidationError):
        return base.but(**fields), []
    problems = []
    for name, value in fields.items():
        try:
            base = base.but(**{name: value})
        except ValidationError as error:
            problems.append(Problem("", name, str(invalid_field(error, type(base))), value))
    return base, problems
