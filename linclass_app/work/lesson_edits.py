"""The edits that go from lesson to lesson, and that answer what a lesson asks."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from ..topics.exercises import Text, Title
from ..topics.moment import Moment
from ..topics.site_map import BUILT_IN, Stop
from .work import Work, WorkEdit


def resumed(work: Work, stop: Stop) -> Work:
    """A lesson of the course that asks something comes back as the student left it."""
    left = work.answer_to(stop).left
    is_kept = left and stop.lesson.asks and stop.key in work.course_stops
    return work.show(left.moment if left and is_kept else Moment.of_stop(stop))


def _stop(work: Work, key: str) -> Stop:
    if not (stop := work.course_stops.get(key) or BUILT_IN.get(key)):
        raise ValueError("that lesson is no longer in the course")
    return stop


class OpenLesson(WorkEdit):
    """A lesson of this page as it starts; by default, the open one."""

    op: Literal["lesson"] = "lesson"
    value: str = Field(default="", max_length=40)

    def apply(self, work: Work) -> Work:
        stop = work.stop_at(work.page, self.value or work.now.lesson)
        if work.answer_to(stop).left:
            work = work.with_answer(stop, left=None)
        return work.show(Moment.of_stop(stop))


class Jump(WorkEdit):
    op: Literal["jump"] = "jump"
    to: str

    def apply(self, work: Work) -> Work:
        return resumed(work, _stop(work, self.to))


class Walk(WorkEdit):
    """With ``reveals``, as a clicker has it, what the lesson hides is shown before it is left."""

    op: Literal["walk"] = "walk"
    by: Literal[-1, 1]
    reveals: bool = False

    def apply(self, work: Work) -> Work:
        stop, scene, route = work.stop, work.now.scene, work.route
        response = work.answer_to(stop).response
        if self.reveals and scene.settings.predicting.fit_hidden:
            return work.change(scene.with_settings(fit_hidden=False))
        if self.reveals and stop.lesson.question and not response.revealed:
            return work.with_answer(stop, response=response.but(revealed=True))
        index = [each.key for each in route].index(stop.key) + self.by
        return resumed(work, route[index]) if 0 <= index < len(route) else work


class Choose(WorkEdit):
    """With no choice, the question is asked again."""

    op: Literal["choose"] = "choose"
    lesson: str
    value: Title

    def apply(self, work: Work) -> Work:
        stop = _stop(work, self.lesson)
        response = work.answer_to(stop).response.but(choice=self.value, revealed=bool(self.value))
        return work.with_answer(stop, response=response)


class Write(WorkEdit):
    op: Literal["write"] = "write"
    lesson: str
    value: Text

    def apply(self, work: Work) -> Work:
        stop = _stop(work, self.lesson)
        return work.with_answer(stop, response=work.answer_to(stop).response.but(words=self.value))


class ClearAnswers(WorkEdit):
    op: Literal["clear-answers"] = "clear-answers"

    def apply(self, work: Work) -> Work:
        return replace(work, answers={}).show(Moment.of_stop(work.stop))


LessonEdit = OpenLesson | Jump | Walk | Choose | Write | ClearAnswers
