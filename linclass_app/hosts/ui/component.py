"""The Streamlit component that holds the board, the lesson and the panels."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ...figures.picture import encode
from ..server.routes import assets_url

KEY = "board"

# Inline source is sent again on every run, so it only imports the real modules.
LOADER = """
export default async function (component) {
  const main = await import(new URL("%sapp/main.js", location.href).href);
  main.mount(component);
}
"""


def _component() -> Callable[..., Any]:
    # Plotly's hover does not work inside a shadow root.
    loader = LOADER % assets_url()
    return st.components.v2.component("linclass_board", js=loader, isolate_styles=False)


def mount(data: dict[str, Any]) -> None:
    _component()(key=KEY, data=encode(data), on_report_change=lambda: None)


def last_report() -> object:
    """What the browser last told Streamlit: see state.Report."""
    return st.session_state.get(KEY, {}).get("report")
