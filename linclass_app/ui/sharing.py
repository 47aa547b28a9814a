"""The Share and Present buttons in the header, and the dialog that takes work away."""

from collections.abc import Callable
from urllib.parse import urlsplit

import streamlit as st

from ..board.standalone import standalone_page
from ..figures.picture import Layout
from ..saving import link, scene_file
from ..script import python_script
from ..tables.writing import points_as_csv
from . import state


@st.fragment
def header_buttons(layout: Layout) -> None:
    with st.container(horizontal=True, gap="xsmall", wrap=False, key="header-buttons"):
        if st.button("Share"):
            _share(layout)
        # The browser acts on this click, and on those for pictures: see stage.js.
        st.button("Present", key="present")


@st.dialog("Share", width="medium")
def _share(layout: Layout) -> None:
    now, page_url = state.session().workspace.now, st.context.url or ""
    if url := link(now, page_url):
        st.markdown("**A link** to this page with the whole scene in it")
        st.code(url, language=None)
        if urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1"):
            st.caption("It opens on any computer that runs linclass at this same address.")
    else:
        st.info(
            f"With {len(now.scene.points):,} points a link would be too long. Send the scene file."
        )

    def file(label: str, name: str, make: Callable[[], bytes | str]) -> None:
        st.download_button(label, make, f"linclass-{name}", on_click="ignore", width="stretch")

    work, figure = st.columns(2)
    with work:
        st.markdown("**Your work**")
        file("Scene file, to open again", "scene.json", lambda: scene_file(now))
        file("Points as CSV", "points.csv", lambda: points_as_csv(now.scene.points))
        file("Python script of the fit", "fit.py", lambda: python_script(now.scene))
    with figure:
        st.markdown("**The figure**")
        file("HTML that works offline", "figure.html", lambda: standalone_page(now, layout))
        st.button("Board as SVG", key="save-svg", width="stretch")
        st.button("Board as PNG", key="save-png", width="stretch")
    st.caption("The HTML file holds the board, the player, the open panel and any 3D surface.")
