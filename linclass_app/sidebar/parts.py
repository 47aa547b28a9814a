"""The parts from which a page declares its controls. Each gives widgets for a scene."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from ..controls import Button, EditData, Kind, Widget, setting
from ..scene import Scene

Test = Callable[[Scene], object]


def always(scene: Scene) -> bool:
    return True


class Part(Protocol):
    def widgets(self, scene: Scene) -> list[Widget]: ...


def widgets_of(parts: Iterable[Part], scene: Scene) -> list[Widget]:
    return [widget for part in parts for widget in part.widgets(scene)]


def editing(widgets: Iterable[Widget]) -> Iterator[Widget]:
    """The widgets, at any depth, that send an edit of their own."""
    for widget in widgets:
        if "edit" not in widget:
            yield from editing(widget.get("members", ()))
        elif "members" not in widget:
            yield widget


@dataclass(frozen=True)
class Control:
    """By default it shows and sets the setting that its kind's ``key`` names.

    ``kind`` is a function of the scene if, say, the choices depend on it.
    """

    kind: Kind | Callable[[Scene], Kind]
    shows: Callable[[Scene], Any] | None = None
    sends: EditData | None = None
    when: Test = always

    def widgets(self, scene: Scene) -> list[Widget]:
        if not self.when(scene):
            return []
        kind = self.kind(scene) if callable(self.kind) else self.kind
        value = self.shows(scene) if self.shows else scene.settings.value_of(kind.key)
        return [kind.widget(value, self.sends or setting(kind.key))]


def action(label: str, op: str, when: Test = always, help: str = "") -> Control:
    """A button that sends an edit."""
    return Control(Button(op, label, help=help), lambda _: None, {"op": op}, when)


@dataclass(frozen=True)
class Fixed:
    """Words, a link to a page, or a button for a dialog. ``target`` names either of the last."""

    kind: Literal["title", "note", "link", "dialog"]
    label: str
    target: str = ""

    @property
    def widget(self) -> Widget:
        return {"kind": self.kind, "id": self.target or self.label, "label": self.label}

    def widgets(self, scene: Scene) -> list[Widget]:
        return [self.widget]


class Group:
    """Parts under a heading, side by side, folded away, or behind a button. Empty, it is absent."""

    def __init__(
        self,
        kind: Literal["section", "subsection", "row", "fold", "popover"],
        label: str,
        *parts: Part,
        when: Test = always,
    ) -> None:
        self.kind, self.label, self.parts, self.when = kind, label, parts, when

    def widgets(self, scene: Scene) -> list[Widget]:
        members = widgets_of(self.parts, scene) if self.when(scene) else []
        return group(self.kind, self.label, members)


def group(kind: str, label: str, members: list[Widget]) -> list[Widget]:
    return [{"kind": kind, "id": label, "label": label, "members": members}] if members else []


def section(heading: str, *parts: Part, when: Test = always) -> Group:
    return Group("section", heading, *parts, when=when)


@dataclass(frozen=True)
class Form:
    """Fields whose values go into one edit, under their keys, when the button is pressed."""

    label: str
    op: str
    fields: tuple[Control, ...]

    def widgets(self, scene: Scene) -> list[Widget]:
        (form,) = group("form", self.label, widgets_of(self.fields, scene))
        return [form | {"edit": {"op": self.op}}]
