"""What choices and numbers share: a first answer, a last one, and a right one that is revealed."""

from abc import abstractmethod
from html import escape
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import field_validator

from ..lessons.exercises import KeyedExercise
from ..lessons.lesson import Lesson
from ..prose.markdown import paragraphs
from ..words import counted
from ..writing.answers import Answer, Part, digest_of, opening_digest
from .kind import (
    CHANGED,
    EARLIER_EDITION,
    NOT_ANSWERED,
    UNANSWERED,
    CardExercise,
    Cell,
    Kind,
    Mark,
    Parts,
    Remark,
    with_verdict,
)

Q = TypeVar("Q", bound=KeyedExercise)
V = TypeVar("V", bound=str | float)
# The fields of a question that say what is right. To correct them asks nothing new.
KEY = {"answer", "tolerance"}
SHOWN_FIRST = "<i>none before the answer was shown</i>"
FIRST_CHANGED = "had changed when it was answered again, so the first answer gets no mark."


class Tries(Part, Generic[Q, V]):
    """A stored answer. web/store/tries.js writes it.

    ``first`` is None if the right answer was shown before any was given. ``about`` is the
    lesson's ``context_digest``. ``revealed`` says that the right answer is on show now, and
    ``seen`` that it has been. ``typed`` is the text in a box.
    """

    asked: Q | None = None
    about: str = ""
    first: V | None = None
    last: V | None = None
    typed: str = ""
    seen: bool = False
    revealed: bool = False

    @field_validator("first", "last", mode="before")
    @classmethod
    def _empty_is_none(cls, value: Any) -> Any:
        return None if value == "" else value

    @property
    def latest(self) -> V | None:
        return self.first if self.last is None else self.last

    def answers(self, question: Q, about: str) -> bool:
        """Whether this is the question that was answered, perhaps with its key corrected.

        A new key in a lesson whose words or scene are new too is taken for a new question.
        tests/web/questions.json has examples, which the browser must agree with.
        """
        if self.asked is None:
            return self.latest is None or question.offers(self.latest)
        then, now = self.asked.model_dump(), question.model_dump()
        if _wording(then) != _wording(now):
            return False
        return self.about in ("", about) or all(then.get(name) == now.get(name) for name in KEY)


def _wording(question: dict[str, Any]) -> dict[str, Any]:
    """Choices may change places."""
    wording = {name: question[name] for name in question.keys() - KEY - {"explanation"}}
    return wording | {"choices": sorted(question.get("choices", ()))}


def context_digest(lesson: Lesson) -> str:
    """Of all that a question may be about, beyond its own words."""
    return digest_of(lesson.title, lesson.text, lesson.task, opening_digest(lesson.start))


class TriesMark(Mark, Generic[V]):
    first: V | None = None
    last: V | None = None


class TriesKind(Kind[Q, TriesMark[V]], Generic[Q, V]):
    is_counted = True
    # What one answer is called.
    noun: ClassVar[str]

    @abstractmethod
    def written(self, asked: Q | None, value: V) -> str:
        """One answer as HTML."""

    @abstractmethod
    def right_answer(self, asked: Q) -> str:
        """As HTML."""

    def question_html(self, asked: Q) -> str:
        return paragraphs(asked.text)

    def current(self, asked: Q, lesson: Lesson, answer: Answer) -> Tries[Q, V]:
        """The stored answer, or an empty one if that was to another question."""
        stored = answer.get(self.slots[0])
        is_current = stored and stored.answers(asked, context_digest(lesson))
        return stored if stored and is_current else self.slots[0].type()

    def is_given(self, answer: Answer) -> bool:
        stored = answer.get(self.slots[0])
        return bool(stored and stored.latest is not None)

    def is_done(self, lesson: Lesson, answer: Answer) -> bool:
        asked = self.asked(lesson)
        return bool(asked and self.judge(asked, lesson, answer).last is not None)

    def is_unchecked(self, asked: Q, lesson: Lesson, answer: Answer) -> bool:
        tries = self.current(asked, lesson, answer)
        return bool(tries.typed.strip() and tries.latest is None)

    def judge(self, asked: Q, lesson: Lesson, answer: Answer) -> TriesMark[V]:
        tries = self.current(asked, lesson, answer)
        if (last := tries.latest) is None or not asked.offers(last):
            return self.mark_type(flag=CHANGED if self.is_given(answer) else "")
        mark = self.mark_type(last=last, last_is_right=asked.accepts(last))
        if tries.first is None:
            return mark
        if not asked.offers(tries.first):
            return mark.but(flag=FIRST_CHANGED)
        return mark.but(first=tries.first, first_is_right=asked.accepts(tries.first))

    def asking(self, asked: Q, lesson: Lesson, tries: Tries[Q, V], verdict: str) -> CardExercise:
        return {
            "asked": asked,
            "about": context_digest(lesson),
            "text": paragraphs(asked.text),
            "revealed": tries.revealed,
            "verdict": verdict + paragraphs(asked.explanation) if tries.revealed else "",
        }

    def revealed(self, asked: Q, lesson: Lesson, answer: Answer) -> Parts:
        tries, about = self.current(asked, lesson, answer), context_digest(lesson)
        if tries.revealed:
            return {}
        shown = tries.but(lesson=lesson.title, asked=asked, about=about, seen=True, revealed=True)
        return {self.slots[0]: shown}

    def handed_in(self, asked: Q, lesson: Lesson, answer: Answer) -> str:
        mark, html = self.judge(asked, lesson, answer), self.question_html(asked)
        if mark.last is None:
            typed = self.current(asked, lesson, answer).typed.strip()
            return html + (
                f"<p>Typed, but not checked: {escape(typed)}</p>" if typed else UNANSWERED
            )
        first, last = self.summary(asked, mark)
        return (
            f"{html}<p>First {self.noun}: {first}<br>Last {self.noun}: {last} "
            f"(the answer is: {self.right_answer(asked)})</p>"
        )

    def as_given(self, answer: Answer) -> str:
        stored = answer.get(self.slots[0])
        assert stored
        html = self.question_html(stored.asked) if stored.asked else ""
        first = SHOWN_FIRST if stored.first is None else self.written(stored.asked, stored.first)
        last = self.written(stored.asked, stored.latest)
        return f"{html}<p>First {self.noun}: {first}<br>Last {self.noun}: {last}</p>"

    def summary(self, asked: Q, mark: TriesMark[V]) -> tuple[str, str]:
        if mark.last is None:
            return "", NOT_ANSWERED
        last = with_verdict(self.written(asked, mark.last), bool(mark.last_is_right))
        if mark.first is None:
            return EARLIER_EDITION if mark.flag else SHOWN_FIRST, last
        return with_verdict(self.written(asked, mark.first), bool(mark.first_is_right)), last

    def cells(self, mark: TriesMark[V]) -> list[Cell]:
        return [
            (f"first {self.noun}", mark.first),
            (f"first {self.noun} right", mark.first_is_right),
            (f"last {self.noun}", mark.last),
            (f"last {self.noun} right", mark.last_is_right),
        ]

    def tally(self, marks: list[tuple[str, TriesMark[V]]]) -> tuple[str, str, list[Remark]]:
        """Sentences on who answered and on who was right, and each student's answers."""
        given = [(name, mark) for name, mark in marks if mark.last is not None]
        firsts = sum(mark.first is not None for _, mark in given)
        summary = f"First {self.noun}s of {firsts} of {counted(len(marks), 'student')}."
        if late := sum(mark.first is None and not mark.flag for _, mark in given):
            summary += f" {late} more saw the answer first."
        at_first = sum(bool(mark.first_is_right) for _, mark in given)
        at_last = sum(bool(mark.last_is_right) for _, mark in given)
        entries: list[Remark] = [{"name": name, "text": _in_words(mark)} for name, mark in given]
        return summary, f"Right: {at_first} at first, {at_last} at last.", entries


def _in_words(mark: TriesMark[Any]) -> str:
    first, last = (f"{x:.10g}" if isinstance(x, float) else x for x in (mark.first, mark.last))
    if first is None:
        return f"{last}" if mark.flag else f"{last}, after seeing the answer"
    return f"{first}" if first == last else f"{first}, then {last}"
