"""Widgets that show a value of the scene and edit it. The scene, not the widget, is the truth."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import streamlit as st

from ..scene import Scene
from . import state

Setter = Callable[[Scene, Any], Scene]
_serial = count()


@dataclass
class Shown:
    key: str
    value: Any = None


def plain(words: str) -> str:
    """Users' text, escaped for the places where Streamlit reads Markdown."""
    # The invisible joiner stops addresses and :emoji: codes, which ignore backslashes.
    return re.sub(r"([!-/:-@\[-`{-~])", "\u2060\\\\\\1", " ".join(words.split()))


def showing(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_change: Callable[[Any], None],
    **arguments: Any,
) -> None:
    """A widget that holds another value is replaced, since the browser can miss one that is set."""
    shown = st.session_state.setdefault("shown", {})
    current = shown.get(key, Shown(key))
    if st.session_state.get(current.key) != value:
        current = shown[key] = Shown(f"{key}-{next(_serial)}")
    current.value = value

    def changed() -> None:
        # Streamlit also calls this when a late message holds the value of a widget that has gone.
        new = st.session_state.get(current.key, current.value)
        if new != current.value:
            current.value = new
            on_change(new)

    if widget == st.selectbox:
        arguments["index"] = arguments["options"].index(value)
    elif widget in (st.multiselect, st.pills, st.segmented_control):
        arguments["default"] = value
    else:
        arguments["value"] = value
    widget(label, key=current.key, on_change=changed, **arguments)


def bound(
    widget: Callable[..., Any], label: str, key: str, value: Any, setter: Setter, **arguments: Any
) -> None:
    def edit(new: Any) -> None:
        state.change(lambda scene: setter(scene, new))

    showing(widget, label, key, value, edit, **arguments)


def as_choice(names: Mapping[Any, str]) -> dict[str, Any]:
    """A widget and its arguments: buttons in a row if they fit, or else a list."""
    arguments = {"options": list(names), "format_func": names.__getitem__}
    if sum(len(name) + 4 for name in names.values()) > 34:
        return {"widget": st.selectbox} | arguments
    return {"widget": st.segmented_control, "required": True, "width": "stretch"} | arguments


def as_stops(stops: Sequence[float], value: float) -> dict[str, Any]:
    options = sorted({*map(float, stops), float(value)})
    return {"widget": st.select_slider, "options": options, "format_func": "{:g}".format}


def setting(
    widget: Callable[..., Any],
    label: str,
    name: str,
    through: Callable[..., Scene] = Scene.with_settings,
    **arguments: Any,
) -> None:
    def setter(scene: Scene, value: Any) -> Scene:
        return through(scene, **{name: value})

    bound(
        widget, label, f"setting-{name}", getattr(state.scene().settings, name), setter, **arguments
    )


def toggle(label: str, name: str, **arguments: Any) -> None:
    setting(st.toggle, label, name, **arguments)


def slider(label: str, name: str, low: float, high: float, step: float, **more: Any) -> None:
    value = getattr(state.scene().settings, name)
    limits = {"min_value": min(low, value), "max_value": max(high, value), "step": step}
    setting(st.slider, label, name, **limits | more)


def stops(label: str, name: str, values: Sequence[float]) -> None:
    setting(label=label, name=name, **as_stops(values, getattr(state.scene().settings, name)))


def choice(label: str, name: str, names: Mapping[Any, str]) -> None:
    setting(label=label, name=name, **as_choice(names))


def pick(label: str, name: str, names: Mapping[Any, str]) -> None:
    """A list of things in the scene. If the chosen one has gone, it shows the first."""
    current = getattr(state.scene().settings, name)
    bound(
        st.selectbox,
        label,
        f"setting-{name}",
        current if current in names else next(iter(names)),
        lambda scene, value: scene.with_settings(**{name: value}),
        options=list(names),
        format_func=names.get,
    )


def action(label: str, edit: Callable[[Scene], Scene], **arguments: Any) -> None:
    st.button(label, on_click=state.change, args=(edit,), width="stretch", **arguments)
