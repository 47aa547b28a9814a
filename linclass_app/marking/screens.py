"""What Class results shows: an account of the files, and a screen for each lesson."""

from typing_extensions import TypedDict

from ..exercises.answered import asked_in
from ..exercises.kind import CHANGED, ClassAnswers, Remark
from ..prose.markdown import paragraphs, phrase
from ..words import counted
from .limits import LIMITS, Limits
from .register import Asked, Register, Student


class ExerciseResults(TypedDict):
    kind: str
    asked: str  # as HTML
    answers: ClassAnswers


class LessonResults(TypedDict):
    title: str  # as HTML
    exercises: list[ExerciseResults]


class Results(TypedDict):
    title: str
    summary: str
    students: int
    skipped: list[Remark]
    flagged: list[Remark]
    lessons: list[LessonResults]
    limits: Limits


def results(register: Register) -> Results:
    title, students, files, skipped, asked = register
    summary = f"{counted(len(students), 'student')} counted, from {counted(files, 'file')}."
    return {
        "title": title,
        "summary": summary if files else "Nothing is kept once you close this.",
        "students": len(students),
        "skipped": skipped,
        "flagged": [
            {"name": _name(each), "text": " ".join(each.marked.flags)}
            for each in students
            if each.marked.flags
        ],
        "lessons": [_lesson(each, students) for each in asked if students],
        "limits": LIMITS,
    }


def _name(student: Student) -> str:
    return f"{student.marked.name} ({student.id})" if student.id else student.marked.name


def _lesson(asked: Asked, students: list[Student]) -> LessonResults:
    exercises: list[ExerciseResults] = []
    for kind, exercise in asked_in(asked.lesson):
        marks = [(_name(each), each.mark(asked.key, kind)) for each in students]
        answers = kind.results(exercise, asked.lesson, marks)
        if earlier := sum(mark.flag == CHANGED for _, mark in marks):
            answers["summary"] += f" {earlier} answered an earlier edition."
        exercises.append(
            {"kind": kind.name, "asked": paragraphs(exercise.text), "answers": answers}
        )
    return {"title": phrase(asked.heading), "exercises": exercises}
