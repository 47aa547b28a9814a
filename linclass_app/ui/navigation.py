"""The menu and the frame round every page."""

from pathlib import Path
from typing import Any

import streamlit as st

from ..lessons import HOME, TOPICS

SIDEBAR_WIDTH = 270
HERE = Path(__file__).parent
FRAME_STYLES = f"<style>{(HERE / 'frame.css').read_text(encoding='utf-8')}</style>"
LOGO, ICON = ((HERE / name).read_text(encoding="utf-8") for name in ("logo.svg", "icon.svg"))


def script_of(page: str) -> str:
    return f"pages/{page.replace('-', '_')}.py"


def navigate() -> None:
    menu: dict[str, list[st.Page]] = {}
    for slug, topic in TOPICS.items():
        page = st.Page(script_of(slug), title=topic.title, url_path=slug, default=slug == HOME)
        menu.setdefault(topic.section, []).append(page)
    current = st.navigation(menu, position="top")
    sidebar: Any = "collapsed" if st.context.is_embedded else SIDEBAR_WIDTH
    st.set_page_config(f"{current.title} · linclass", ICON, "wide", initial_sidebar_state=sidebar)
    st.logo(LOGO, icon_image=ICON)
    st.html(FRAME_STYLES)
    current.run()
