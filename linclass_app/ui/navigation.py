"""The menu and the frame round every page."""

from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from ..controls import Widget
from ..server.assets import WEB
from ..topics.site_map import HOME, PAGES
from . import component, state
from .controls import Controls

SIDEBAR_WIDTH = 270
HERE = Path(__file__).parent
FRAME_STYLES = f"<style>{(HERE / 'frame.css').read_text(encoding='utf-8')}</style>"
LOGO, ICON = ((WEB / name).read_text(encoding="utf-8") for name in ("logo.svg", "icon.svg"))


def navigate() -> None:
    addresses: dict[str, Any] = {}
    menu: dict[str, list[st.Page]] = {}
    for slug, page in PAGES.items():
        sidebar = partial(_sidebar, slug, addresses)
        addresses[slug] = st.Page(sidebar, title=page.title, url_path=slug, default=slug == HOME)
        menu.setdefault(page.section, []).append(addresses[slug])
    current = st.navigation(menu, position="top")
    slug = current.url_path or HOME
    width: Any = "collapsed" if st.context.is_embedded else SIDEBAR_WIDTH
    st.set_page_config(f"{current.title} · linclass", ICON, "wide", initial_sidebar_state=width)
    st.logo(LOGO, icon_image=ICON)
    st.html(FRAME_STYLES)

    state.arrive(slug)
    state.session().receive(component.received_log())
    if (destination := state.session().work.page) != slug:
        st.switch_page(addresses[destination])
    # The stage stands outside the page, so that it stays on the screen from one to the next.
    st.session_state.controls = _controls()
    _stage()
    with st.container(horizontal=True, gap="xsmall", wrap=False, key="header-buttons"):
        # The browser acts on these clicks: see web/main.js.
        st.button("Overview", key="lc-overview")
        st.button("Course", key="lc-course")
        st.button("Share", key="lc-share")
        st.button("Present", key="lc-present")
    current.run()


def _controls() -> tuple[str, list[Widget]]:
    work = state.session().work
    return work.page, PAGES[work.page].widgets(work.now.scene)


def _sidebar(page: str, addresses: dict[str, Any]) -> None:
    with st.sidebar:
        Controls(page, addresses).draw(st.session_state.controls[1])


@st.fragment
def _stage() -> None:
    """Most edits rerun only this, and leave the controls alone."""
    state.session().receive(component.received_log())
    if _controls() != st.session_state.controls:
        st.rerun()
    component.mount(state.session().update())
