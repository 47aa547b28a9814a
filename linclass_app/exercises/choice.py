"""A question with choices."""

from collections import Counter

from ..lessons.exercises import Question
from ..lessons.lesson import Lesson
from ..prose.markdown import paragraphs, phrase
from ..writing.answers import Answer, Slot
from .kind import CardChoice, CardExercise, ClassAnswers
from .tries import Tries, TriesKind, TriesMark

Chosen = Tries[Question, str]
CHOICE = Slot("choice", Chosen)


class ChoiceKind(TriesKind[Question, str]):
    name, heading, noun = "question", "Question", "choice"
    slots, mark_type = (CHOICE,), TriesMark[str]

    def written(self, asked: Question | None, value: str) -> str:
        return phrase(value[:200])

    def right_answer(self, asked: Question) -> str:
        return phrase(asked.answer)

    def question_html(self, asked: Question) -> str:
        choices = "".join(f"<li>{phrase(choice)}</li>" for choice in asked.choices)
        return f"{paragraphs(asked.text)}<ul>{choices}</ul>"

    def card(self, lesson: Lesson, answer: Answer) -> CardExercise | None:
        if not (asked := lesson.question):
            return None
        chosen = self.current(asked, lesson, answer)

        def button(choice: str) -> CardChoice:
            shown: CardChoice = {"value": choice, "html": phrase(choice), "state": "open"}
            if chosen.revealed and asked.accepts(choice):
                shown["state"] = "right"
            elif chosen.revealed:
                shown["state"] = "wrong" if choice == chosen.latest else ""
            return shown

        outcome = f"<p>The answer is: {self.right_answer(asked)}.</p>"
        if chosen.latest is not None:
            outcome = "<p>Right.</p>" if asked.accepts(chosen.latest) else f"Not right. {outcome}"
        card = self.asking(asked, lesson, chosen, "")
        card["choices"] = [*map(button, asked.choices)]
        card["spoken"] = outcome + card["verdict"] if chosen.revealed else ""
        return card

    def sample(self, asked: Question, is_revealed: bool) -> str:
        buttons = "".join(f'<span class="lc-push">{phrase(c)}</span>' for c in asked.choices)
        why = paragraphs(asked.explanation) if is_revealed else ""
        answers = f'<div class="lc-answers">{buttons}</div>'
        return f'<div class="lc-question">{paragraphs(asked.text)}{answers}{why}</div>'

    def results(
        self, asked: Question, lesson: Lesson, marks: list[tuple[str, TriesMark[str]]]
    ) -> ClassAnswers:
        summary, verdict, entries = self.tally(marks)
        counts = Counter(mark.first for _, mark in marks if mark.first)
        return {
            "summary": summary,
            "verdict": verdict,
            "bars": [
                {
                    "html": phrase(choice),
                    "count": counts[choice],
                    "share": counts[choice] / (counts.total() or 1),
                    "isRight": asked.accepts(choice),
                }
                for choice in asked.choices
            ],
            "entries": entries,
        }
