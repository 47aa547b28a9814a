"""A goal that the student reaches by changing the scene."""

from collections import Counter
from html import escape
from itertools import chain

import numpy as np
from pydantic import Field

from ..fitting.features import features_of
from ..lessons.exercises import OF_THE_POINTS, Goal
from ..lessons.goals import checks, is_reached, measured_model
from ..lessons.lesson import Lesson
from ..methods.catalogue import catalogue
from ..methods.problem import Problem
from ..prose.markdown import paragraphs
from ..scene import Model, Points, Scene
from ..words import counted
from ..writing.answers import LEFT, Answer, Attempt, Slot
from .charts import Placed, goal_board
from .kind import CHANGED, UNANSWERED, Cell, ClassAnswers, Kind, Mark, Parts, with_verdict

# The last scene in which the goal was reached.
REACHED = Slot("goal", Attempt)
MOST_PLACED = 100


class GoalMark(Mark):
    """``placed`` are the points that the student added or moved."""

    placed: list[Placed] = Field(default=[], max_length=MOST_PLACED)


def _reaches(asked: Goal, lesson: Lesson, scene: Scene) -> bool:
    return not scene.settings.predicting.fit_hidden and is_reached(asked, lesson.start, scene)


def _attempts(answer: Answer) -> list[Attempt]:
    return [each for each in (answer.get(REACHED), answer.get(LEFT)) if each]


def _is_for(attempt: Attempt, asked: Goal, lesson: Lesson) -> bool:
    """Whether it was made for these conditions. The oldest attempts do not say."""
    if attempt.goal:
        return attempt.began_as(lesson) and attempt.goal.conditions == asked.conditions
    return not (attempt.start or attempt.opening)


def _measured_models(asked: Goal, scene: Scene) -> list[Model]:
    conditions = (each for each in asked.conditions if each.measure not in OF_THE_POINTS)
    return [measured_model(condition, scene) for condition in conditions]


class GoalKind(Kind[Goal, GoalMark]):
    name, heading, is_counted = "goal", "Goal", True
    slots, mark_type = (REACHED, LEFT), GoalMark

    def is_given(self, answer: Answer) -> bool:
        return bool(answer.get(REACHED))

    def is_done(self, lesson: Lesson, answer: Answer) -> bool:
        return bool(self.attempt(lesson, answer))

    def attempt(self, lesson: Lesson, answer: Answer) -> Attempt | None:
        """A scene that was made for another goal counts too, if it reaches this one."""
        if not (asked := lesson.goal):
            return None
        return next((a for a in _attempts(answer) if _reaches(asked, lesson, a.scene.scene)), None)

    def judge(self, asked: Goal, lesson: Lesson, answer: Answer) -> GoalMark:
        attempts, start = _attempts(answer), lesson.start
        if reached := self.attempt(lesson, answer):
            return _mark(True, start, reached.scene.scene)
        if not attempts and _reaches(asked, lesson, start):
            return _mark(True, start, start)
        models = (model for each in attempts for model in _measured_models(asked, each.scene.scene))
        if absent := next((each for each in models if each.method not in catalogue()), None):
            return GoalMark(flag=f"gets no mark, since it needs the code of “{absent.entry.name}”.")
        if any(each.goal and not _is_for(each, asked, lesson) for each in attempts):
            return GoalMark(flag=CHANGED)
        scenes = (each.scene.scene for each in reversed(attempts) if _is_for(each, asked, lesson))
        scene = next(scenes, start)
        if scene.settings.predicting.fit_hidden or scene.is_the_same_as(start):
            return GoalMark()
        return _mark(False, start, scene)

    def work(self, asked: Goal, answer: Answer) -> float:
        total = 0.0
        for scene in (each.scene.scene for each in _attempts(answer)):
            sizes = np.bincount(scene.training_points.labels)
            problem = Problem(sizes[sizes > 0], len(features_of(scene).names))
            costs = (model.entry.cost for model in set(_measured_models(asked, scene)))
            total += problem.work_of_a_method * sum(costs)
        return total

    def kept(self, asked: Goal, lesson: Lesson, answer: Answer, was: Scene, now: Attempt) -> Parts:
        return {REACHED: now} if _reaches(asked, lesson, now.scene.scene) else {}

    def status(self, asked: Goal, lesson: Lesson, answer: Answer, scene: Scene) -> str:
        return "" if scene.settings.predicting.fit_hidden else _html(asked, lesson.start, scene)

    def sample(self, asked: Goal, is_revealed: bool) -> str:
        rows = "".join(f"<li>{each.measure}: {each.bounds()}</li>" for each in asked.conditions)
        reached = paragraphs(f"**Goal reached.** {asked.explanation}") if is_revealed else ""
        return f'<div class="lc-goal">{paragraphs(asked.text)}<ul>{rows}</ul>{reached}</div>'

    def reminder(self, asked: Goal, lesson: Lesson, answer: Answer, scene: Scene) -> str:
        if self.attempt(lesson, answer) and not _reaches(asked, lesson, scene):
            return "You reached this goal earlier, and that is what you hand in."
        return ""

    def handed_in(self, asked: Goal, lesson: Lesson, answer: Answer) -> str:
        attempt = self.attempt(lesson, answer) or answer.left(lesson)
        if self.judge(asked, lesson, answer).last_is_right is None:
            return paragraphs(asked.text) + UNANSWERED
        return _html(asked, lesson.start, attempt.scene.scene if attempt else lesson.start)

    def as_given(self, answer: Answer) -> str:
        stored = answer.get(REACHED)
        assert stored
        return f"{paragraphs(stored.goal.text if stored.goal else '')}<p>It was reached.</p>"

    def summary(self, asked: Goal, mark: GoalMark) -> tuple[str, str]:
        if mark.last_is_right is None:
            return "", "<i>not tried</i>"
        return "", with_verdict(
            "reached" if mark.last_is_right else "not reached", mark.last_is_right
        )

    def cells(self, mark: GoalMark) -> list[Cell]:
        return [("goal reached", mark.last_is_right)]

    def results(
        self, asked: Goal, lesson: Lesson, marks: list[tuple[str, GoalMark]]
    ) -> ClassAnswers:
        tried = [(name, mark) for name, mark in marks if mark.last_is_right is not None]
        reached, missed = (
            [mark.placed for _, mark in tried if mark.last_is_right is verdict]
            for verdict in (True, False)
        )
        summary = f"{len(reached)} of {counted(len(marks), 'student')} reached the goal."
        return {
            "summary": f"{summary} {len(missed)} more tried." if missed else summary,
            "chart": goal_board(lesson.start, [*chain(*reached)], [*chain(*missed)]),
            "entries": [
                {"name": name, "text": "reached it" if mark.last_is_right else "did not reach it"}
                for name, mark in tried
            ],
        }


def _mark(is_reached: bool, start: Scene, scene: Scene) -> GoalMark:
    def rows(points: Points) -> Counter[tuple[float, float, int]]:
        return Counter(zip(*(c.tolist() for c in (points.x, points.y, points.labels)), strict=True))

    new = list(rows(scene.points) - rows(start.points))[:MOST_PLACED]
    placed = [Placed(at=(x, y), label=label) for x, y, label in new]
    return GoalMark(first_is_right=is_reached, last_is_right=is_reached, placed=placed)


def _html(goal: Goal, start: Scene, scene: Scene) -> str:
    found = checks(goal, start, scene)
    rows = "".join(
        f'<li data-holds="{holds}">{"✓" if holds else "✗"} {escape(words)}</li>'
        for words, holds in found
    )
    html = f'<div class="lc-goal">{paragraphs(goal.text)}<ul>{rows}</ul></div>'
    if all(check.holds for check in found):
        html += paragraphs(f"**Goal reached.** {goal.explanation}")
    return html
