"""Keeps the scenes that a student makes in a lesson, as parts of their answer."""

import numpy as np

from ..exercises.answered import asked_in
from ..exercises.kind import Parts
from ..figures.context import Context
from ..figures.geometry import Window
from ..figures.picture import USUAL_ASPECT
from ..lessons.lesson import Lesson
from ..methods.catalogue import catalogue
from ..navigation.page_scene import PageScene
from ..scene import Scene
from ..usercode.guard import CodeError
from ..writing.answers import (
    LEFT,
    MOST_VERTICES,
    Answer,
    Attempt,
    DrawnByCode,
    digest_of,
    opening_digest,
)
from .workspace import Workspace

# A scene with more points than this, beyond the lesson's own, is kept in the tab's history alone.
MOST_ADDED_POINTS = 5_000


def with_attempt_kept(before: Workspace, after: Workspace) -> Workspace:
    """``after``, with the lesson's scene stored as the student's answer if an edit changed it."""
    history = before.histories.get(after.page)
    if not history or history.now is after.history.now or after.history.now.made_by == "link":
        return after
    old, new = history.now.page_scene, after.now
    return after if old.lesson != new.lesson or old == new else with_scene_kept(after, old.scene)


def with_scene_kept(workspace: Workspace, was: Scene) -> Workspace:
    """With the open lesson's scene stored, and whatever its exercises keep of that."""
    page_lesson, now = workspace.page_lesson, workspace.now
    lesson, answer = page_lesson.lesson, workspace.syllabus.answer_to(page_lesson)
    if not (workspace.is_in_course or (lesson.asks and (lesson.code or not now.own))):
        return workspace
    if workspace.history.now.made_by == "lesson" and now.scene == lesson.start:
        return workspace.with_answer(page_lesson, {LEFT: None})
    is_compared = lesson.goal or lesson.predict
    attempt = Attempt(
        lesson=lesson.title,
        scene=now,
        start=PageScene(page=now.page, scene=lesson.start) if is_compared else None,
        opening=opening_digest(lesson.start),
        predict=lesson.predict,
        goal=lesson.goal,
        by_code=_drawn_by_code(lesson, answer, now.scene),
    )
    is_small = len(now.scene.points) <= len(lesson.points) + MOST_ADDED_POINTS
    parts: Parts = {LEFT: attempt} if is_small else {}
    for kind, asked in asked_in(lesson):
        parts |= kind.kept(asked, lesson, answer, was, attempt)
    return workspace.with_answer(page_lesson, parts)


def _drawn_by_code(lesson: Lesson, answer: Answer, scene: Scene) -> DrawnByCode | None:
    """The hand-in may not run this code again, so its boundary is stored with the scene."""
    code = catalogue().code_for(answer.prefix) if lesson.code else catalogue().code
    own = [model for model in scene.models if code and model.entry in code.methods]
    if not (code and own):
        return None
    context = Context(scene.but(models=own[:1]), Window.showing(scene.view, USUAL_ASPECT))
    try:
        path = context.partition(context.lead).boundary if context.fits else np.empty((0, 2))
    except CodeError:
        path = np.empty((0, 2))
    places = [None if np.isnan(x) else (x, y) for x, y in path[:MOST_VERTICES].tolist()]
    return DrawnByCode(source=digest_of(code.source), name=own[0].entry.name, path=places)
