"""The three kinds of option that a method can have. ``when`` hides one until another is set."""

from collections.abc import Mapping
from dataclasses import dataclass

# Pairs of a name and the value that it must have. A name is another option's, or this one.
Condition = tuple[tuple[str, object], ...]
TWO_CLASSES = ("two classes", True)


@dataclass(frozen=True)
class Number:
    """Chosen from ``stops``, or on a slider if it has a ``step``, or else typed."""

    key: str
    label: str
    default: float
    low: float = 0.0
    high: float = 0.0
    step: float | None = None
    stops: tuple[float, ...] = ()
    when: Condition = ()

    def checked(self, value: object) -> float:
        low, high = (self.stops[0], self.stops[-1]) if self.stops else (self.low, self.high)
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not low <= value <= high
        ):
            raise ValueError(f"{self.key} must be a number from {low:g} to {high:g}")
        return float(value)


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    default: str
    names: Mapping[str, str]
    when: Condition = ()

    def checked(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.names:
            raise ValueError(f"{self.key} must be one of {', '.join(self.names)}")
        return value


@dataclass(frozen=True)
class Toggle:
    key: str
    label: str
    default: bool
    when: Condition = ()

    def checked(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValueError(f"{self.key} must be true or false")
        return value


Option = Number | Choice | Toggle
