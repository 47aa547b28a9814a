"""A lesson's answer as a whole: each of these loops over the kinds of exercise."""

from collections.abc import Iterator
from html import escape
from typing import Any

from ..figures.markup import note
from ..lessons.lesson import Lesson
from ..scene import Scene
from ..usercode.guard import CodeError
from ..writing.answers import Answer, Attempt
from . import KINDS
from .kind import Kind, Mark, Parts

NO_LONGER_ASKED = "no longer asks all that was answered in it."
UNCHECKED = "has a number that was typed and not checked, which the file shows."


def asked_in(lesson: Lesson) -> Iterator[tuple[Kind[Any, Any], Any]]:
    """Each kind of exercise that the lesson has, with what it asks."""
    return ((kind, asked) for kind in KINDS if (asked := kind.asked(lesson)))


def is_given(answer: Answer) -> bool:
    return any(kind.is_given(answer) for kind in KINDS)


def is_done(lesson: Lesson, answer: Answer) -> bool:
    return is_given(answer) and not still_open(lesson, answer)


def still_open(lesson: Lesson, answer: Answer) -> list[str]:
    """The names of the lesson's exercises that are still to be done."""
    return [
        kind.heading.lower()
        + " (typed, but not checked)" * kind.is_unchecked(asked, lesson, answer)
        for kind, asked in asked_in(lesson)
        if not kind.is_done(lesson, answer)
    ]


def marks_of(lesson: Lesson, answer: Answer) -> dict[str, Mark]:
    """By the kind's name."""
    return {kind.name: kind.judge(asked, lesson, answer) for kind, asked in asked_in(lesson)}


def flags_of(lesson: Lesson, answer: Answer, marks: dict[str, Mark]) -> list[str]:
    """Each completes a sentence that begins with the lesson's title."""
    flags = [mark.flag for mark in marks.values() if mark.flag]
    if any(kind.is_given(answer) and not kind.asked(lesson) for kind in KINDS):
        flags.append(NO_LONGER_ASKED)
    if any(kind.is_unchecked(asked, lesson, answer) for kind, asked in asked_in(lesson)):
        flags.append(UNCHECKED)
    return list(dict.fromkeys(flags))


def next_to_reveal(lesson: Lesson, answer: Answer) -> Parts:
    """The parts that reveal the first right answer that is still hidden, if one is."""
    found = (kind.revealed(asked, lesson, answer) for kind, asked in asked_in(lesson))
    return next(filter(None, found), {})


def answering_attempt(lesson: Lesson, answer: Answer) -> Attempt | None:
    """The goal as it was reached, or else the prediction as it was revealed."""
    return next(filter(None, (kind.attempt(lesson, answer) for kind in reversed(KINDS))), None)


def status_html(lesson: Lesson, answer: Answer, scene: Scene) -> str:
    try:
        return "".join(
            kind.status(asked, lesson, answer, scene) for kind, asked in asked_in(lesson)
        )
    except CodeError as error:
        return note(escape(str(error)))
