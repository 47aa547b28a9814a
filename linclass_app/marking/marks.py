"""Marks one hand-in against the lecturer's course.

Only a student's choices, values, points and words are taken from the file. What it says was asked,
or was right, can raise a flag and nothing more. Code is never run.
"""

import logging
from typing import Any

from pydantic import Field

from ..courses.course import Course
from ..exercises import KINDS
from ..exercises.answered import asked_in, flags_of, is_given
from ..exercises.kind import Mark
from ..files.hand_in import LATEST, HandIn, HandInError, NoHandIn, read_hand_in
from ..lessons.lesson import Lesson
from ..scene.value import Value
from ..writing.answers import Answer
from ..writing.course_answers import CourseAnswers
from ..writing.documents import Documents
from .limits import LIMITS

# For one file, in the units of Problem.work_of_a_method: about two seconds.
MOST_WORK = 20_000_000
MOST_NAMED_AS_GONE = 20
TOO_COSTLY = "gets no mark, since its scene would take too long to judge."
FAILED = "gets no mark, since its answer could not be judged."


class Marked(Value):
    """One file: its marks by lesson and by kind of exercise, or the ``reason`` why it has none.

    The browser holds these between requests, so each mark is plain data.
    """

    file: str
    reason: str = ""
    name: str = ""
    time: int = Field(default=0, ge=0, le=LATEST)
    flags: list[str] = Field(default_factory=list, fail_fast=True)
    answered: list[str] = Field(default_factory=list, fail_fast=True)
    lessons: dict[str, dict[str, dict[str, Any]]] = Field(default_factory=dict)


class Marker:
    """Marks files by one course. With none, it marks answers to the built-in lessons."""

    def __init__(self, course: Course | None) -> None:
        self.course = course if course and course.lessons else None

    def mark(self, data: bytes, file: str) -> Marked:
        try:
            hand_in = read_hand_in(data, "It")
        except NoHandIn:
            return Marked(file=file, reason=LIMITS.notHandIn)
        except HandInError as error:
            return Marked(file=file, reason=str(error))
        answers = CourseAnswers(self.course, Documents().with_values(hand_in.values))
        if hand_in.course_id != answers.identity:
            return Marked(file=file, reason=self._other_course(hand_in))
        if not (name := " ".join(hand_in.name.split())):
            return Marked(file=file, reason="It gives no student's name.")
        judge, lessons, answered, flags = _Judge(), {}, [], []
        for key, (_, lesson) in answers.lessons.items():
            answer = answers.to(key)
            marks = judge.marks_of(lesson, answer)
            lessons[key] = {kind: m.model_dump(exclude_defaults=True) for kind, m in marks.items()}
            if is_given(answer) or any(m.last_is_right is False for m in marks.values()):
                answered.append(key)
            if any(answer.is_damaged(slot) for kind in KINDS for slot in kind.slots):
                flags.append(f"An answer to “{lesson.title}” is damaged.")
            flags += [f"“{lesson.title}” {flag}" for flag in flags_of(lesson, answer, marks)]
        flags += [
            f"“{(answers.title_of(key) or key)[:200]}” was answered, and has left the course."
            for key in answers.unclaimed[:MOST_NAMED_AS_GONE]
            if is_given(answers.to(key))
        ]
        return Marked(
            file=file,
            name=name,
            time=hand_in.time,
            flags=flags,
            answered=answered,
            lessons={key: marks for key, marks in lessons.items() if any(marks.values())},
        )

    def _other_course(self, hand_in: HandIn) -> str:
        if not hand_in.course_id:
            return "It answers another course: the built-in lessons."
        reason = f"It answers another course, “{hand_in.title}”"
        if not self.course:
            return f"{reason}. To mark it, open that course's file."
        is_namesake = hand_in.title == self.course.title
        return (
            f"{reason}, which has the same title and another id." if is_namesake else f"{reason}."
        )


class _Judge:
    """Judges one file's answers, so that none of them can hold up or stop the class."""

    def __init__(self) -> None:
        self.work = 0.0

    def marks_of(self, lesson: Lesson, answer: Answer) -> dict[str, Mark]:
        marks = {}
        for kind, asked in asked_in(lesson):
            try:
                if self.work + (work := kind.work(asked, answer)) > MOST_WORK:
                    marks[kind.name] = kind.mark_type(flag=TOO_COSTLY)
                    continue
                self.work += work
                marks[kind.name] = kind.judge(asked, lesson, answer)
            except Exception:
                logging.getLogger(__name__).exception("An answer could not be judged.")
                marks[kind.name] = kind.mark_type(flag=FAILED)
        return marks
