"""What the lesson card says. An answer is not in it until it has been revealed."""

from html import escape
from typing import Any

from ..figures.blocks import html
from ..figures.layers.hint import drag_hint
from ..figures.layout import Panel
from ..figures.markup import note
from ..figures.picture import Effort, Picture, draw
from ..scene import Scene
from ..topics.exercises import Question
from ..topics.goals import checks, prediction_verdict
from ..topics.lesson import Lesson
from ..topics.prose import paragraphs, phrase
from ..topics.site_map import PAGES
from .answers import Response
from .work import Work

# The sidebar's menu is the one that is called Method.
METHOD_ON_A_CARD = {"label": "Classifier", "quiet": False}
RUN_IS_THE_ANSWER = "The chart of the whole run appears once the question is answered."


def lesson_card(work: Work) -> dict[str, Any]:
    stop, scene, route = work.stop, work.now.scene, work.route
    lesson, response = stop.lesson, work.answer_to(stop).response
    is_open = scene.settings.predicting.fit_hidden or (lesson.question and not response.revealed)
    offered = PAGES[stop.page].card_controls(scene) if lesson.controls else {}
    course = work.course if work.is_in_course else None
    is_last = course is not None and stop is route[-1]
    return {
        "key": stop.key,
        "slug": lesson.slug,
        "heading": course.title if course else PAGES[stop.page].title,
        "index": [each.key for each in route].index(stop.key),
        "count": len(route),
        "title": phrase(lesson.title),
        "text": paragraphs(lesson.text if is_open else lesson.words(scene), explains=True),
        "textWithoutFinding": paragraphs(lesson.text, explains=True),
        "task": paragraphs(lesson.task),
        "controls": [
            offered[name] | (METHOD_ON_A_CARD if name == "method" else {})
            for name in lesson.controls
            if name in offered
        ],
        "question": lesson.question and question_card(lesson.question, response),
        "write": lesson.write and {"text": paragraphs(lesson.write.text), "words": response.words},
        "endsACourse": is_last and any(each.lesson.asks for each in route),
        "otherPoints": not lesson.is_about(scene.points),
        "myPoints": work.my_points is not None,
    }


def question_card(question: Question, response: Response) -> dict[str, Any]:
    def state(choice: str) -> str:
        if not response.revealed:
            return "open"
        if choice == question.answer:
            return "right"
        return "wrong" if choice == response.choice else ""

    return {
        "text": paragraphs(question.text),
        "choices": [{"value": c, "html": phrase(c), "state": state(c)} for c in question.choices],
        "chosen": response.choice,
        "revealed": response.revealed,
        "explanation": paragraphs(question.explanation) if response.revealed else "",
    }


def standing(lesson: Lesson, scene: Scene) -> str:
    """How the prediction and the goal stand. It comes with each picture, and so follows a drag."""
    parts, is_hidden = [], scene.settings.predicting.fit_hidden
    if lesson.predict and is_hidden:
        parts.append(f'<div class="lc-predict">{paragraphs(lesson.predict.text)}</div>')
    elif lesson.predict:
        verdict = f"{prediction_verdict(scene)} {lesson.predict.explanation}"
        parts.append(f'<div class="lc-predicted">{paragraphs(verdict)}</div>')
    if lesson.goal and not is_hidden:
        found = checks(lesson.goal, lesson.scene(), scene)
        rows = "".join(
            f'<li data-holds="{holds}">{"✓" if holds else "✗"} {escape(words)}</li>'
            for words, holds in found
        )
        parts.append(f'<div class="lc-goal">{paragraphs(lesson.goal.text)}<ul>{rows}</ul></div>')
        if all(check.holds for check in found):
            parts.append(paragraphs(f"**Goal reached.** {lesson.goal.explanation}"))
    return "".join(parts)


def picture_of(work: Work, scene: Scene, aspect: float, effort: Effort) -> Picture:
    """``scene`` is the work's own, or a gesture's draft of it."""
    lesson, layout = work.stop.lesson, PAGES[work.page].layout
    if lesson.hint and lesson.is_undragged(scene.points):
        layout = layout._replace(layers=(*layout.layers, drag_hint(*lesson.hint)))
    is_untouched = lesson.is_untouched(scene)
    from_start = layout.open_panel(scene).follows_player and is_untouched
    if from_start and lesson.question and not work.answer_to(work.stop).response.revealed:
        layout = layout._replace(panels=tuple(map(_without_the_run, layout.panels)))
    return draw(scene, layout, aspect, effort) | {
        "standing": standing(lesson, scene) if effort.panel else None,
        "fromStart": from_start,
        "untouched": is_untouched,
    }


def _without_the_run(panel: Panel) -> Panel:
    return panel._replace(draw=lambda context: [html(note(RUN_IS_THE_ANSWER))])
