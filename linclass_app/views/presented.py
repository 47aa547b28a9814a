"""A lesson's card at its fullest, which the Course dialog measures against a projector's screen."""

from typing_extensions import TypedDict

from ..exercises.answered import asked_in, next_to_reveal
from ..lessons.lesson import Lesson
from ..prose.markdown import paragraphs, phrase
from ..writing.answers import NO_ANSWER
from .per_lesson import per_lesson

CONTROL = '<div class="lc-field"><span>Control</span><input type="range"></div>'


class PresentedCard(TypedDict):
    states: list[str]  # its HTML before and after the answer is revealed
    wordsOnly: bool
    panelLeads: bool


@per_lesson
def presented_card(lesson: Lesson) -> PresentedCard:
    return {
        "states": [_html(lesson, is_revealed=False), _html(lesson, is_revealed=True)],
        "wordsOnly": lesson.words_only,
        "panelLeads": lesson.scene().settings.board.panel_leads,
    }


def _html(lesson: Lesson, is_revealed: bool) -> str:
    text = f"{lesson.text} {lesson.finding}" if is_revealed else lesson.text
    parts = [f"<h1>{phrase(lesson.title)}</h1><div>{paragraphs(text)}</div>"]
    # Once an answer is out, the task gives way.
    if not (is_revealed and next_to_reveal(lesson, NO_ANSWER)):
        parts.append(f'<div class="lc-task">{paragraphs(lesson.task)}</div>')
    parts.append(f'<div class="lc-controls">{CONTROL * len(lesson.controls)}</div>')
    parts += [kind.sample(asked, is_revealed) for kind, asked in asked_in(lesson)]
    return "".join(parts)
