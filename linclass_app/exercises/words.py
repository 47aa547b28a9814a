"""An answer in words. Nothing judges it."""

from html import escape

from ..lessons.exercises import Writing
from ..lessons.lesson import Lesson
from ..prose.markdown import paragraphs
from ..words import counted
from ..writing.answers import Answer, Part, Slot
from .kind import NOT_ANSWERED, REWORDED, UNANSWERED, CardExercise, Cell, ClassAnswers, Kind, Mark

MOST_CHARACTERS = 20_000


class Words(Part):
    """Text that the student typed, under the prompt that was ``asked``."""

    asked: str | None = None
    text: str = ""

    @property
    def for_the_marks(self) -> str:
        is_long = len(self.text) > MOST_CHARACTERS
        return f"{self.text[:MOST_CHARACTERS]} [cut short]" if is_long else self.text


class WordsMark(Mark):
    text: str = ""


WORDS = Slot("words", Words)


def text_mark(words: Words | None, prompt: str) -> WordsMark:
    """The text stays when the prompt is reworded, since only a person can say if it still fits."""
    if not (words and words.text):
        return WordsMark()
    flag = "" if words.asked in (None, prompt) else REWORDED
    return WordsMark(text=words.for_the_marks, flag=flag)


class WordsKind(Kind[Writing, WordsMark]):
    name, heading = "write", "In words"
    slots, mark_type = (WORDS,), WordsMark

    def is_given(self, answer: Answer) -> bool:
        return bool((answer.get(WORDS) or Words()).text)

    def judge(self, asked: Writing, lesson: Lesson, answer: Answer) -> WordsMark:
        return text_mark(answer.get(WORDS), asked.text)

    def card(self, lesson: Lesson, answer: Answer) -> CardExercise | None:
        """Words stay on show when a later edition no longer asks for them."""
        words = answer.get(WORDS) or Words()
        if not (lesson.write or words.text):
            return None
        asked = lesson.write.text if lesson.write else words.asked or ""
        return {"asked": asked, "text": paragraphs(asked)}

    def sample(self, asked: Writing, is_revealed: bool) -> str:
        box = '<textarea disabled aria-label="The student\'s answer"></textarea>'
        return f'<div class="lc-field lc-writing">{paragraphs(asked.text)}{box}</div>'

    def handed_in(self, asked: Writing, lesson: Lesson, answer: Answer) -> str:
        words = answer.get(WORDS)
        if not (words and words.text):
            return paragraphs(asked.text) + UNANSWERED
        return _quoted(words.asked or asked.text, words.text)

    def as_given(self, answer: Answer) -> str:
        words = answer.get(WORDS) or Words()
        return _quoted(words.asked or "", words.text)

    def summary(self, asked: Writing, mark: WordsMark) -> tuple[str, str]:
        return "", counted(len(mark.text.split()), "word") if mark.text else NOT_ANSWERED

    def cells(self, mark: WordsMark) -> list[Cell]:
        return [("words", mark.text)]

    def results(
        self, asked: Writing, lesson: Lesson, marks: list[tuple[str, WordsMark]]
    ) -> ClassAnswers:
        # In the order of the texts, since that of the names would say who wrote which.
        given = sorted((m.text.casefold(), name, m.text) for name, m in marks if m.text)
        return {
            "summary": f"{len(given)} of {counted(len(marks), 'student')} answered.",
            "entries": [{"name": name, "text": text} for _, name, text in given],
        }


def _quoted(prompt: str, text: str) -> str:
    return f"{paragraphs(prompt)}<blockquote>{escape(text)}</blockquote>"
