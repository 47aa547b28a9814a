"""Draws widgets, as linclass_app/controls.py describes them, with Streamlit. It knows no page."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from itertools import count
from typing import Any

import streamlit as st

from ...controls import Widget
from . import state
from .markdown import plain

_serial = count()


@dataclass
class Shown:
    key: str
    value: Any = None


class Controls:
    def __init__(self, addresses: dict[str, Any], is_settled: bool) -> None:
        """Until ``is_settled``, a widget may be ahead of the scene."""
        self.addresses, self.is_settled = addresses, is_settled

    def draw(self, widgets: Iterable[Widget]) -> None:
        for widget in widgets:
            self._one(widget)

    def _one(self, widget: Widget) -> None:
        label, name = widget["label"], widget["id"]
        match widget["kind"]:
            case "section":
                st.header(label)
                self.draw(widget["members"])
            case "subsection":
                st.markdown(f"**{label}**")
                self.draw(widget["members"])
            case "row":
                self._row(widget["members"])
            case "fold":
                with st.expander(label, type="compact"):
                    self.draw(widget["members"])
            case "popover":
                with st.popover(label, width="stretch"):
                    self.draw(widget["members"])
            case "form":
                self._form(widget)
            case "title":
                st.html(f'<p class="lc-page-title">{escape(label)}</p>')
            case "note":
                st.caption(label)
            case "link":
                st.page_link(self.addresses[name], label=label, icon=":material/arrow_forward:")
            case "dialog":
                # The browser acts on this click: see web/app/main.js.
                st.button(label, f"lc-{name}", width="stretch")
            case "button":
                sends: dict[str, Any] = {"on_click": state.send, "args": (widget["edit"],)}
                st.button(label, help=widget["help"] or None, width="stretch", **sends)
            case "pictures":
                self._pictures(widget)
            case _:
                self._bound(widget)

    def _row(self, members: list[Widget]) -> None:
        if members[0]["kind"] == "number":
            for column, member in zip(st.columns(len(members), gap="xsmall"), members, strict=True):
                with column:
                    self._one(member)
            return
        key = f"buttons-{members[0]['id']}"
        with st.container(horizontal=True, gap="xsmall", wrap=False, key=key):
            self.draw(members)

    def _pictures(self, widget: Widget) -> None:
        with st.container(key="shapes"):
            for value, name in widget["options"]:
                sends = (widget["edit"] | {"value": value},)
                st.button(name, f"shape-{value}", help=name, on_click=state.send, args=sends)

    def _form(self, form: Widget) -> None:
        keys = {
            field["id"]: f"form-{form['id']}-{field['id']}-{field['value']}"
            for field in form["members"]
        }
        for field in form["members"]:
            _input(field, key=keys[field["id"]])

        def submit() -> None:
            values = {name: st.session_state[key] for name, key in keys.items()}
            state.send(form["edit"] | values)

        st.button(form["label"], on_click=submit, type="primary")

    def _bound(self, widget: Widget) -> None:
        """A widget that disagrees with the scene is replaced, since setting it can fail."""
        name, value = json.dumps(widget["edit"]), widget["value"]
        shown = st.session_state.setdefault("shown", {})
        current = shown.get(name, Shown(name))
        if current.key not in st.session_state or (self.is_settled and current.value != value):
            current = shown[name] = Shown(f"control-{next(_serial)}", value)

        def changed() -> None:
            # Streamlit also calls this for a late message about a widget that has gone.
            new = st.session_state.get(current.key, current.value)
            if new != current.value:
                current.value = new
                state.send(widget["edit"] | {"value": new})

        _input(widget, key=current.key, on_change=changed)


def _input(widget: Widget, key: str, on_change: Callable[[], None] | None = None) -> None:
    label, value, names = plain(widget["label"]), widget["value"], dict(widget.get("options", ()))
    common: dict[str, Any] = {"key": key, "on_change": on_change, "help": widget["help"] or None}
    common["label_visibility"] = "collapsed" if widget["quiet"] else "visible"
    if names:
        common |= {"options": list(names), "format_func": names.get}
    match widget["kind"]:
        case "toggle":
            st.toggle(label, value, **common)
        case "number":
            st.number_input(label, value=value, step=0.1, format="%.6g", **common)
        case "slider":
            st.select_slider(label, value=value, **common)
        case "menu":
            st.selectbox(label, index=list(names).index(value), **common)
        case "buttons":
            st.segmented_control(label, default=value, required=True, width="stretch", **common)
        case "pills":
            st.pills(label, default=value, selection_mode="multi", **common)
        case "tags":
            common |= {"max_selections": widget["most"], "placeholder": widget["prompt"]}
            st.multiselect(label, default=value, select_all=False, **common)
