"""What every kind of exercise declares."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Literal, NotRequired, TypeVar

from typing_extensions import TypedDict

from ..figures.blocks import ChartBlock
from ..lessons.exercises import Exercise
from ..lessons.lesson import Lesson
from ..prose.markdown import paragraphs
from ..scene import Scene
from ..scene.value import Value
from ..writing.answers import Answer, Attempt, Part, Slot

UNANSWERED = "<p><i>Not answered.</i></p>"
NOT_ANSWERED = "<i>not answered</i>"
EARLIER_EDITION = "<i>answered in an earlier edition</i>"
# Each completes a sentence that begins with the lesson's title.
CHANGED = "has changed since it was answered, so that answer gets no mark."
REWORDED = "has been reworded since it was answered."

Parts = dict[Slot[Any], Part | None]
# A column's name in the marks, and what is in it. None leaves it empty.
Cell = tuple[str, str | float | None]


class Mark(Value):
    """One answer as the course judges it now. The card, the hand-in and the marks all show this.

    A verdict of None is no verdict. A ``flag`` says why there is none, or what else is amiss.
    """

    first_is_right: bool | None = None
    last_is_right: bool | None = None
    flag: str = ""


class CardChoice(TypedDict):
    value: str
    html: str
    state: Literal["open", "right", "wrong", ""]


class CardExercise(TypedDict, total=False):
    """What the browser's view of an exercise is given. ``text`` and ``verdict`` are HTML."""

    asked: Any  # this and the next are stored with the answer
    about: str
    text: str
    verdict: str  # empty until the right answer is revealed
    spoken: str  # the verdict with its outcome, where the card shows that by marks alone
    revealed: bool
    choices: list[CardChoice]
    toKeep: str  # the digest of the app's file, if it passes and is not yet the answer


class Remark(TypedDict):
    """Plain text about one student or file."""

    name: str
    text: str
    note: NotRequired[str]


class Bar(TypedDict):
    html: str
    count: int
    share: float
    isRight: bool


class ClassAnswers(TypedDict):
    """An exercise in Class results. The ``verdict`` gives the answer away, so it waits."""

    summary: str
    verdict: NotRequired[str]
    bars: NotRequired[list[Bar]]
    chart: NotRequired[ChartBlock]
    entries: list[Remark]
    isCode: NotRequired[bool]


E = TypeVar("E", bound=Exercise)
M = TypeVar("M", bound=Mark)


class Kind(ABC, Generic[E, M]):
    """A kind of exercise, with the type E of what is asked and the type M of a judged answer."""

    # Its field in lessons.exercises.Exercises, and its heading in a hand-in.
    name: ClassVar[str]
    heading: ClassVar[str]
    # Where its answer is stored. The first slot holds the answer itself.
    slots: ClassVar[tuple[Slot[Any], ...]]
    mark_type: type[M]
    # Whether it is worth one mark in the totals.
    is_counted: ClassVar[bool] = False

    def asked(self, lesson: Lesson) -> E | None:
        return getattr(lesson, self.name)

    @abstractmethod
    def is_given(self, answer: Answer) -> bool:
        """Whether the student has answered, in this edition or an earlier one."""

    def is_done(self, lesson: Lesson, answer: Answer) -> bool:
        """Whether nothing is left to do."""
        return self.is_given(answer)

    def is_unchecked(self, asked: E, lesson: Lesson, answer: Answer) -> bool:
        """Whether an answer was typed, and waits for a press before it counts."""
        return False

    @abstractmethod
    def judge(self, asked: E, lesson: Lesson, answer: Answer) -> M:
        """It takes only the student's own part from the answer, and never a verdict."""

    def work(self, asked: E, answer: Answer) -> float:
        """The time that judging takes, in the units of Problem.work_of_a_method."""
        return 0

    # The card

    def card(self, lesson: Lesson, answer: Answer) -> CardExercise | None:
        """For the kind's view in the browser, if it has one."""
        return None

    def status(self, asked: E, lesson: Lesson, answer: Answer, scene: Scene) -> str:
        """HTML that each picture carries, so that it follows a drag."""
        return ""

    def sample(self, asked: E, is_revealed: bool) -> str:
        """HTML like the card's, for the author's form and for measuring a presented card."""
        return paragraphs(asked.text)

    def revealed(self, asked: E, lesson: Lesson, answer: Answer) -> Parts:
        """The parts that reveal the right answer. There are none unless it is hidden."""
        return {}

    # Answers that are scenes

    def kept(self, asked: E, lesson: Lesson, answer: Answer, was: Scene, now: Attempt) -> Parts:
        """The parts to store when the lesson's scene changes."""
        return {}

    def attempt(self, lesson: Lesson, answer: Answer) -> Attempt | None:
        """The scene that answers this edition of the lesson, if there is one."""
        return None

    def reminder(self, asked: E, lesson: Lesson, answer: Answer, scene: Scene) -> str:
        """A sentence for when ``attempt`` is handed in, and not the scene on the board."""
        return ""

    # The hand-in

    @abstractmethod
    def handed_in(self, asked: E, lesson: Lesson, answer: Answer) -> str:
        """HTML of what is asked, the answer and its verdict."""

    @abstractmethod
    def as_given(self, answer: Answer) -> str:
        """HTML of an answer as it was asked, with no verdict, for when the lesson has changed."""

    @abstractmethod
    def summary(self, asked: E, mark: M) -> tuple[str, str]:
        """HTML for the first answer and the last, in the table that opens a hand-in."""

    # The class

    @abstractmethod
    def cells(self, mark: M) -> list[Cell]:
        """Its columns in the marks. They are the same for every mark."""

    @abstractmethod
    def results(self, asked: E, lesson: Lesson, marks: list[tuple[str, M]]) -> ClassAnswers:
        """``marks`` has every student's name and mark, answered or not."""


def with_verdict(html: str, is_right: bool) -> str:
    return f'<span data-holds="{is_right}">{"✓" if is_right else "✗"} {html}</span>'
