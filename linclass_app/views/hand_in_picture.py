"""A lesson's picture in the hand-in: the scene as the student left it, drawn by their own code."""

import numpy as np

from ..exercises import KINDS
from ..exercises.answered import answering_attempt
from ..exercises.code import CODE
from ..figures.context import Context
from ..figures.layers import decision
from ..figures.layout import Layout
from ..figures.picture import Effort, Picture, draw
from ..figures.traces import Trace, line
from ..methods.catalogue import BUILT_IN, catalogue, using
from ..methods.method import SPARE_COLOURS
from ..navigation.page_scene import PageScene
from ..navigation.site_map import PAGES, PageLesson
from ..scene import Scene
from ..writing.answers import LEFT, Answer, Attempt, DrawnByCode, digest_of
from .lesson_picture import keeping_the_answer

UNHURRIED = Effort(seconds=2)
NOT_DRAWN = "The code of this answer has not been run on these points, so it has no line here."


def attempt_to_show(page_lesson: PageLesson, answer: Answer) -> Attempt | None:
    """A lesson that has left the course asks nothing, and is shown as it was left."""
    lesson = page_lesson.lesson
    found = answering_attempt(lesson, answer) or answer.left(lesson)
    return found or (None if lesson.asks else answer.get(LEFT))


def earlier_scenes(page_lesson: PageLesson, answer: Answer) -> dict[str, Scene]:
    """By their exercises' headings, the scenes that answer other exercises than the one shown."""
    shown = attempt_to_show(page_lesson, answer)
    attempts = {kind.heading: kind.attempt(page_lesson.lesson, answer) for kind in KINDS}
    return {name: each.scene.scene for name, each in attempts.items() if each and each != shown}


def scene_to_show(page_lesson: PageLesson, answer: Answer) -> PageScene:
    """With the panel that was left open. The points that answer a goal are all in view."""
    attempt, left = attempt_to_show(page_lesson, answer), answer.left(page_lesson.lesson)
    if not attempt:
        return PageScene.of_page_lesson(page_lesson)
    scene = attempt.scene.scene
    if left:
        settings = left.scene.scene.settings
        scene = scene.with_settings(panel=settings.panel, **settings.switches)
    if earlier_scenes(page_lesson, answer):  # the predicted line has a picture of its own
        scene = scene.with_settings(guess=None)
    if page_lesson.lesson.goal and not scene.view.shows(scene.points.X).all():
        scene = scene.but(view=scene.view.fitted_to(scene.points))
    return attempt.scene.but(page=page_lesson.page, scene=scene)


def picture_to_show(page_lesson: PageLesson, answer: Answer, scene: Scene) -> tuple[Picture, str]:
    """The picture, and a sentence if it lacks something."""
    lesson, attempt = page_lesson.lesson, attempt_to_show(page_lesson, answer)
    layout = keeping_the_answer(PAGES[page_lesson.page].layout, lesson, answer, scene)
    drawn, written, running = attempt and attempt.by_code, answer.get(CODE), catalogue().code
    # The code that the picture must come from.
    source = digest_of(written.text) if written else drawn and drawn.source
    if running and source == digest_of(running.source):
        if written and running.answer and not any(m.entry in running.methods for m in scene.models):
            scene = scene.with_lead(running.answer.slug)
        return draw(scene.with_methods_here(), layout, effort=UNHURRIED), ""
    if not (source or lesson.code):
        return draw(scene.with_methods_here(), layout, effort=UNHURRIED), ""
    drawn = drawn if drawn and drawn.source == source else None
    with using(BUILT_IN):
        picture = _without_running_code(scene, layout, drawn)
    return picture, NOT_DRAWN if source and not drawn else ""


def _without_running_code(scene: Scene, layout: Layout, drawn: DrawnByCode | None) -> Picture:
    """The points, the built-in methods' boundaries, and the stored boundary of the user's code."""
    built_in = [model for model in scene.models if not model.entry.is_users]

    def boundaries(context: Context) -> list[Trace]:
        traces = decision.named_boundaries(context) if built_in else []
        if drawn:
            path = [place or (np.nan, np.nan) for place in drawn.path]
            traces.append(line(path, SPARE_COLOURS[0], 3, legend=drawn.name))
        return traces

    scene = scene.with_methods([model.method for model in built_in] or ["least-squares"])
    picture = draw(
        scene, Layout((boundaries, decision.points), layout.panels), effort=Effort(0, False)
    )
    return picture | {"summary": picture["summary"].partition(". ")[0].rstrip(".") + "."}
