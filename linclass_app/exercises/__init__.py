"""The kinds of exercise. Each module says what one kind stores, and how it is shown and judged."""

from typing import Any

from .choice import ChoiceKind
from .code import CodeKind
from .goal import GoalKind
from .kind import Kind
from .number import NumberKind
from .prediction import PredictionKind
from .words import WordsKind

# In the order of the card, the hand-in and the marks.
KINDS: tuple[Kind[Any, Any], ...] = (
    ChoiceKind(),
    NumberKind(),
    PredictionKind(),
    GoalKind(),
    WordsKind(),
    CodeKind(),
)
