"""One lesson's part of the file that a student hands in. The browser adds the picture."""

from html import escape

from ..topics.exercises import Question
from ..topics.moment import Moment
from ..topics.prose import paragraphs, phrase
from ..topics.site_map import BUILT_IN, Stop
from .answers import Response
from .card import standing
from .work import Work

UNANSWERED = "<p><i>Not answered.</i></p>"


def handed_in(work: Work) -> list[Stop]:
    """The whole course; without one, the built-in lessons in which something was answered."""
    answered = (stop for stop in BUILT_IN.values() if work.answer_to(stop).response != Response())
    return list(work.course_stops.values()) or list(answered)


def as_left(work: Work, stop: Stop) -> Moment:
    left = work.answer_to(stop).left
    return left.moment if left else Moment.of_stop(stop)


def question_html(question: Question) -> str:
    choices = "".join(f"<li>{phrase(choice)}</li>" for choice in question.choices)
    return f"{paragraphs(question.text)}<ul>{choices}</ul>"


def answers_html(work: Work, stop: Stop) -> str:
    lesson, response = stop.lesson, work.answer_to(stop).response
    parts = [paragraphs(lesson.text), paragraphs(lesson.task)]
    if question := lesson.question:
        parts.append(f"<h3>Question</h3>{question_html(question)}")
        if response.choice in question.choices:
            is_right = response.choice == question.answer
            verdict = "right" if is_right else f"the answer is: {phrase(question.answer)}"
            parts.append(f"<p>Chosen: <b>{phrase(response.choice)}</b> ({verdict})</p>")
        else:
            parts.append(UNANSWERED)
    if lesson.predict or lesson.goal:
        scene = as_left(work, stop).scene
        parts += [f"<h3>{'Goal' if lesson.goal else 'Prediction'}</h3>", standing(lesson, scene)]
        parts += [UNANSWERED] if scene.settings.predicting.fit_hidden else []
    if lesson.write:
        parts.append(f"<h3>In words</h3>{paragraphs(lesson.write.text)}")
        words = f"<blockquote>{escape(response.words)}</blockquote>"
        parts.append(words if response.words else UNANSWERED)
    return "".join(parts)
