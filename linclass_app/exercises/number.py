"""A question whose answer is a number."""

from html import escape

from ..lessons.exercises import NumberQuestion
from ..lessons.lesson import Lesson
from ..prose.markdown import paragraphs
from ..writing.answers import Answer, Slot
from .charts import dot_plot
from .kind import CardExercise, ClassAnswers
from .tries import Tries, TriesKind, TriesMark

Entered = Tries[NumberQuestion, float]
NUMBER = Slot("number", Entered)


def quantity(value: float, unit: str) -> str:
    """As HTML, with every digit that was given."""
    digits = repr(float(value) + 0.0).removesuffix(".0").replace("-", "−")
    return escape(digits + unit if unit in ("", "°", "%") else f"{digits} {unit}")


class NumberKind(TriesKind[NumberQuestion, float]):
    name, heading, noun = "number", "Number", "number"
    slots, mark_type = (NUMBER,), TriesMark[float]

    def written(self, asked: NumberQuestion | None, value: float) -> str:
        return quantity(value, asked.unit if asked else "")

    def right_answer(self, asked: NumberQuestion) -> str:
        if not asked.tolerance:
            return quantity(asked.answer, asked.unit)
        return f"{quantity(asked.answer, '')} ± {quantity(asked.tolerance, asked.unit)}"

    def card(self, lesson: Lesson, answer: Answer) -> CardExercise | None:
        if not (asked := lesson.number):
            return None
        mark, words = (
            self.judge(asked, lesson, answer),
            f"The answer is {self.right_answer(asked)}.",
        )
        if mark.last is not None:
            given = self.written(asked, mark.last)
            verdict = f"✓ {given} is right." if mark.last_is_right else f"✗ {given} is not right."
            words = f'<b data-holds="{mark.last_is_right}">{verdict}</b> {words}'
        return self.asking(asked, lesson, self.current(asked, lesson, answer), f"<p>{words}</p>")

    def sample(self, asked: NumberQuestion, is_revealed: bool) -> str:
        box = '<div class="lc-answers"><span class="lc-push">Check</span></div>'
        why = f"<p>The answer is {self.right_answer(asked)}.</p>{paragraphs(asked.explanation)}"
        return f'<div class="lc-question">{paragraphs(asked.text)}{box}{why * is_revealed}</div>'

    def results(
        self, asked: NumberQuestion, lesson: Lesson, marks: list[tuple[str, TriesMark[float]]]
    ) -> ClassAnswers:
        summary, verdict, entries = self.tally(marks)
        chart = dot_plot(asked, [mark.first for _, mark in marks if mark.first is not None])
        return {"summary": f"{summary} {verdict}", "chart": chart, "entries": entries}
