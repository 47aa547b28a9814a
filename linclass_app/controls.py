"""The kinds of control. A method's options, a page's sidebar and a panel's switches all use them.

``widget`` gives what a renderer needs, as plain data. When the user picks a value, the renderer
sends the widget's ``edit`` with that ``value`` added. The renderers are hosts/ui/controls.py and
hosts/web/controls/controls.js.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, ClassVar, Required

from pydantic import WithJsonSchema
from typing_extensions import TypedDict

from linclass_core.validation import Refusal

# An edit as JSON, perhaps still without its value. tools/protocol.py reads "tsType".
EditJson = Annotated[dict[str, Any], WithJsonSchema({"tsType": "Edit"})]
EditData = Mapping[str, Any]
# Pairs of a name and the value that it must have, or a tuple of those that it may have.
# A name is another option's, or this one.
Condition = tuple[tuple[str, object], ...]
TWO_CLASSES = ("two classes", True)


class Widget(TypedDict, total=False):
    """A control with its value, a group of ``members``, or fixed words."""

    kind: Required[str]
    id: Required[str]
    label: Required[str]
    help: str
    quiet: bool
    value: Any
    edit: EditJson
    options: Sequence[tuple[Any, str]]  # values with their names
    most: int
    prompt: str
    members: list["Widget"]


@dataclass(frozen=True)
class Kind:
    kind: ClassVar[str]
    key: str
    label: str
    _: KW_ONLY
    help: str = ""
    # Whether the label is for screen readers only.
    quiet: bool = False
    when: Condition = ()
    # Whether a method's option, once set, goes along to other methods that have it.
    carries_over: bool = False

    def widget(self, value: object, edit: EditData) -> Widget:
        words: Widget = {"kind": self.kind, "id": self.key, "label": self.label}
        return words | {"help": self.help, "quiet": self.quiet, "value": value, "edit": dict(edit)}


@dataclass(frozen=True)
class Button(Kind):
    kind = "button"


@dataclass(frozen=True)
class Toggle(Kind):
    kind = "toggle"
    default: bool = False

    def checked(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise Refusal(f"{self.key} must be true or false")
        return value


@dataclass(frozen=True)
class Number(Kind):
    """Chosen from ``stops``, or on a slider if it has a ``step``, or else typed."""

    kind = "number"
    default: float = 0.0
    low: float = -1e30
    high: float = 1e30
    step: float | None = None
    stops: Sequence[float] = ()
    suffix: str = ""

    @property
    def is_typed(self) -> bool:
        return not (self.stops or self.step)

    def checked(self, value: object) -> float:
        low, high = (self.stops[0], self.stops[-1]) if self.stops else (self.low, self.high)
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not (is_number and low <= value <= high):  # type: ignore[operator]
            raise Refusal(f"{self.key} must be a number from {low:g} to {high:g}")
        return float(value)  # type: ignore[arg-type]

    def widget(self, value: Any, edit: EditData) -> Widget:
        """A slider offers its stops, and the current value too if that lies between two."""
        widget = super().widget(float(value), edit)
        if self.is_typed:
            return widget
        stops = self.stops
        if self.step:
            count = round((self.high - self.low) / self.step)
            stops = [round(self.low + n * self.step, 10) for n in range(count + 1)]
        values = sorted({*map(float, stops), float(value)})
        return widget | {
            "kind": "slider",
            "options": [(v, f"{v:,.10g}{self.suffix}") for v in values],
        }


@dataclass(frozen=True)
class Choice(Kind):
    """A "menu", a row of "buttons", or a grid of "pictures"; by default whichever fits."""

    kind = "choice"
    default: Any
    names: Mapping[Any, str]
    look: str = ""

    def checked(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.names:
            raise Refusal(f"{self.key} must be one of {', '.join(self.names)}")
        return value

    def widget(self, value: object, edit: EditData) -> Widget:
        fits_in_a_row = sum(len(name) + 4 for name in self.names.values()) <= 34
        kind = self.look or ("buttons" if fits_in_a_row else "menu")
        if kind == "menu" and value not in self.names:
            value = next(iter(self.names))
        return super().widget(value, edit) | {"kind": kind, "options": list(self.names.items())}


@dataclass(frozen=True)
class Several(Kind):
    """Any number of the ``names``: as "pills" that are all on show, or as "tags" from a menu."""

    kind = "several"
    names: Mapping[Any, str]
    look: str = "pills"
    most: int = 99
    prompt: str = ""

    def widget(self, value: Any, edit: EditData) -> Widget:
        widget = super().widget(list(value), edit) | {"options": list(self.names.items())}
        return widget | {"kind": self.look, "most": self.most, "prompt": self.prompt}


Option = Number | Choice | Toggle


def setting(name: str) -> EditData:
    """The edit that gives one of the scene's settings the control's value."""
    return {"op": "set", "name": name}
