"""A course's macros, and warnings for its author about faults that do not stop it opening."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, TypeVar

from typing_extensions import TypedDict

from ..courses.course import Course
from ..courses.warnings import course_warnings
from ..lessons.lesson import Lesson
from ..prose.formulas import find_formulas
from ..prose.macros import Definition, definitions
from ..prose.markdown import paragraphs
from .per_lesson import per_lesson

T = TypeVar("T")
IMAGE = re.compile(r"(?<![`\\])(!\[[^]]{0,200}]\([^)]{0,200}\)|<img\b[^>]{0,200}>)", re.IGNORECASE)


class Review(TypedDict):
    warnings: list[str]
    macros: list[str]
    texts: list[dict[Literal["place", "html"], str]]


def _fields(lesson: Lesson) -> Iterator[tuple[str, str]]:
    """Each text that can hold a formula, with its name in a course file."""
    for name in ("title", "text", "finding", "task"):
        yield name, getattr(lesson, name)
    for name, exercise in lesson.exercises.items():
        for field, value in exercise:
            if field in ("text", "explanation"):
                yield f"{name}.{field}", value
            elif field == "choices":
                yield from ((f"{name}.{field}", choice) for choice in value)


def _texts(lesson: Lesson) -> list[tuple[str, str]]:
    return [(field, text) for field, text in _fields(lesson) if "$" in text or "\\" in text]


@per_lesson
def _html(lesson: Lesson) -> list[tuple[str, str]]:
    return [(field, paragraphs(text)) for field, text in _texts(lesson)]


@per_lesson
def _definitions(lesson: Lesson) -> list[tuple[str, list[Definition]]]:
    return [
        (field, found)
        for field, text in _texts(lesson)
        for formula in find_formulas(text)
        if (found := list(definitions(formula.tex)))
    ]


def _placed(
    course: Course, read: Callable[[Lesson], list[tuple[str, T]]]
) -> Iterator[tuple[str, T]]:
    """What ``read`` finds in the fields of each lesson, with words for where it is."""
    for number, page_lesson in enumerate(course.page_lessons.values(), 1):
        for field, found in read(page_lesson.lesson):
            yield f"Lesson {number}, {field}", found


def _macros(course: Course) -> tuple[dict[str, str], list[str]]:
    """The definitions by name, and a sentence for each one that displaces another."""
    found: dict[str, str] = {}
    clashes = []
    for place, found_here in _placed(course, _definitions):
        for each in found_here:
            if each.kind == "providecommand" and each.name in found:
                continue
            if found.get(each.name, each.tex) != each.tex:
                clashes.append(
                    f"{place}: {each.name} is defined again, differently. "
                    "The last definition holds for the whole course."
                )
            found[each.name] = each.tex
    return found, clashes


@per_lesson
def _image_markup(lesson: Lesson) -> list[tuple[str, str]]:
    return [(field, found[0]) for field, text in _fields(lesson) if (found := IMAGE.search(text))]


def _images(course: Course) -> list[str]:
    return [
        f"{place}: {markup[:40]} is an image, which a lesson cannot load. It shows as text."
        for place, markup in _placed(course, _image_markup)
    ]


def preamble(course: Course | None) -> list[str]:
    """One definition for each macro, so that a bad one spoils no other."""
    return list(_macros(course)[0].values()) if course else []


def review(course: Course) -> Review:
    """Only KaTeX knows what it can draw, so the browser gets the texts that hold formulas."""
    macros, clashes = _macros(course)
    return {
        "warnings": [*course_warnings(course), *clashes, *_images(course)],
        "macros": list(macros.values()),
        "texts": [{"place": place, "html": html} for place, html in _placed(course, _html)],
    }
