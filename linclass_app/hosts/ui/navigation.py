"""The menu and the frame round every page."""

from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from ...navigation.site_map import HOME, PAGES
from ...palette import CLASS_LOOKS
from ...sidebar.parts import Fixed
from ..assets import WEB
from ..server.engine import engine, user_file
from ..server.starting import moved_port_notice
from . import component, state
from .controls import Controls

SIDEBAR_WIDTH = 270
HERE = Path(__file__).parent
FRAME_STYLES = f"<style>{(HERE / 'frame.css').read_text(encoding='utf-8')}</style>"
# Only the browser knows whether a draft is open, which brings the menu back.
NO_MENU_YET = """<style>
:root:not([data-shows]) :is(.rc-overflow, .st-key-header-buttons) { display: none; }
</style>"""
LOGO, ICON = ((WEB / name).read_text(encoding="utf-8") for name in ("logo.svg", "icon.svg"))


def navigate() -> None:
    addresses: dict[str, Any] = {}
    menu: dict[str, list[st.Page]] = {}
    for slug, page in PAGES.items():
        sidebar = partial(_sidebar, addresses)
        addresses[slug] = st.Page(sidebar, title=page.title, url_path=slug, default=slug == HOME)
        menu.setdefault(page.section, []).append(addresses[slug])
    current = st.navigation(menu, position="top")
    slug = current.url_path or HOME
    width: Any = "collapsed" if st.context.is_embedded else SIDEBAR_WIDTH
    st.set_page_config(f"{current.title} · linclass", ICON, "wide", initial_sidebar_state=width)
    st.logo(LOGO, icon_image=ICON)
    start = engine().start
    st.html(FRAME_STYLES + (NO_MENU_YET if start and start.is_course_only else ""))

    tab = state.arrive(slug)
    tab.hear(component.last_report())
    if tab.page != slug:
        st.switch_page(addresses[tab.page])
    # The stage stands outside the page, so that it stays on the screen from one to the next.
    outbox = {"name": tab.outbox, "first": tab.taken + 1, "items": tab.waiting}
    notice = moved_port_notice()
    data = {"page": slug, "palette": CLASS_LOOKS, "outbox": outbox, "notice": notice}
    pages = [{"slug": name, "title": page.title} for name, page in PAGES.items()]
    component.mount(data | {"pages": pages, "heard": tab.heard, "hasFile": user_file() is not None})
    with st.container(horizontal=True, gap="xsmall", wrap=False, key="header-buttons"):
        # The browser acts on these clicks: see web/app/main.js.
        st.button("Overview", key="lc-overview")
        st.button("Course", key="lc-course")
        st.button("Share", key="lc-share")
        st.button("Present", key="lc-present")
    current.run()


def _sidebar(addresses: dict[str, Any]) -> None:
    tab = state.tab()
    with st.sidebar:
        title = Fixed("title", PAGES[tab.page].title).widget
        Controls(addresses, is_settled=not tab.waiting).draw(tab.widgets or [title])
        st.caption("[Manual](./manual/index.html)")
