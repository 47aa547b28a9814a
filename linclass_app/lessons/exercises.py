"""What a lesson can ask of the room or of a student. All of it is data, as a course file has it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from linclass_core.validation import Refusal

from ..scene import Model
from ..scene.value import Value

MAX_TEXT_LENGTH = 4_000
MAX_TITLE_LENGTH = 200
MAX_STARTER_LENGTH = 20_000


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


Text = Annotated[str, Field(max_length=MAX_TEXT_LENGTH), AfterValidator(_tidy)]
Title = Annotated[str, Field(max_length=MAX_TITLE_LENGTH), AfterValidator(_tidy)]
Measure = Literal["added", "changed", "rotation", "errors", "held-out-errors"]
OF_THE_POINTS = ("added", "changed")


class Exercise(Value):
    """Something that a lesson asks. linclass_app/exercises/ says how each kind is answered."""

    needs_board: ClassVar[bool] = False
    text: Text = ""


class KeyedExercise(Exercise, ABC):
    """An exercise with a right answer, which is revealed with its ``explanation``."""

    explanation: Text = ""

    def offers(self, value: Any) -> bool:
        """Whether the value is an answer to it, right or wrong."""
        return True

    @abstractmethod
    def accepts(self, value: Any) -> bool: ...


class Question(KeyedExercise):
    """A question with choices, of which ``answer`` is the right one."""

    choices: tuple[Title, ...] = Field(min_length=2, max_length=8)
    answer: Title

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if len(set(self.choices)) < len(self.choices) or not all(self.choices):
            raise Refusal("the choices must differ, and none may be empty")
        if not self.answer:
            raise Refusal("say which choice is the right answer")
        if self.answer not in self.choices:
            raise Refusal(f"the answer must be one of {', '.join(map(repr, self.choices))}")
        return self

    def offers(self, choice: str) -> bool:
        return choice in self.choices

    def accepts(self, choice: str) -> bool:
        return choice == self.answer


def ask(text: str, *choices: str, answer: int, why: str) -> Question:
    """A question whose right choice is at position ``answer``."""
    return Question(text=text, choices=choices, answer=choices[answer], explanation=why)


class NumberQuestion(KeyedExercise):
    """A question whose answer is a number. Any value within ``tolerance`` of it is right."""

    answer: float
    tolerance: float = Field(default=0, ge=0)
    unit: Title = ""

    def accepts(self, value: float) -> bool:
        # As the decimals that were typed: in binary, 0.4 is further than 0.1 from 0.3.
        given, answer, tolerance = (Fraction(str(x)) for x in (value, self.answer, self.tolerance))
        return abs(given - answer) <= tolerance


class Prediction(Exercise):
    """A task to place the expected line. The fit stays hidden until the student reveals it."""

    needs_board = True
    text: Text = "Drag the two handles to where you expect the line."
    explanation: Text = ""


class Condition(Value):
    """A bound on one measure. ``method`` names the fit to measure; by default, the lead."""

    measure: Measure
    method: str = ""
    at_least: float | None = None
    at_most: float | None = None
    below: float | None = None

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if (self.at_least, self.at_most, self.below) == (None, None, None):
            raise Refusal("a condition needs at_least, at_most or below")
        if self.method:
            Model.of(self.method)
        return self

    def bounds(self, unit: str = "") -> str:
        limits = {"at least": self.at_least, "at most": self.at_most, "below": self.below}
        return ", ".join(f"{word} {n:g}{unit}" for word, n in limits.items() if n is not None)

    def holds_at(self, value: float) -> bool:
        return (
            (self.at_least is None or value >= self.at_least)
            and (self.at_most is None or value <= self.at_most)
            and (self.below is None or value < self.below)
        )


# What holds unless a goal has a condition on ``changed``.
UNCHANGED = Condition(measure="changed", at_most=0)


class Goal(Exercise):
    """A task to change the scene until all the conditions hold."""

    needs_board = True
    text: Text
    conditions: tuple[Condition, ...] = Field(min_length=1, max_length=6)
    explanation: Text = ""


class Writing(Exercise):
    """A free answer in words."""

    text: Text


class CodeExercise(Exercise):
    """A task to write a classifier. ``starter`` is plain text, which only the student runs.

    ``check`` names the algorithm that the code is held to. Without one, nothing is marked.
    """

    needs_board = True
    starter: str = Field(default="", max_length=MAX_STARTER_LENGTH)
    check: Literal["", "perceptron", "gradient-descent", "fisher"] = ""


@dataclass(frozen=True, kw_only=True)
class Exercises:
    """The fields in which a lesson asks, in Python and in a course file alike."""

    question: Question | None = None
    number: NumberQuestion | None = None
    predict: Prediction | None = None
    goal: Goal | None = None
    write: Writing | None = None
    code: CodeExercise | None = None

    @property
    def exercises(self) -> dict[str, Exercise]:
        """Those that are set, by their fields."""
        return {name: each for name in EXERCISES if (each := getattr(self, name))}


EXERCISES = tuple(field.name for field in fields(Exercises))
