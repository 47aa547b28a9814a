"""The only module that keeps a session in Streamlit's state."""

from typing import Any

import streamlit as st

from ..controls import EditData
from ..files.opening import start_file
from ..server.answering import SESSIONS
from ..work.session import Session


def session() -> Session:
    return st.session_state.session


def send(edit: EditData, page: str = "") -> None:
    """A widget's edit takes the same path as the board's."""
    session().apply({"edit": edit, "page": page})


def arrive(page: str) -> None:
    """Bring the work to the page and the link in the address, if those are the user's doing."""
    link = _take_link()
    if "session" not in st.session_state:
        st.session_state.session = Session.arriving(page, link, start_file())
        SESSIONS[session().id] = session()
    else:
        if page not in (st.session_state.address, session().work.page):
            send({"op": "visit", "to": page})
        # The card's link icon puts the open lesson in the address, which asks for nothing new.
        if link and link.get("lesson") != session().work.now.lesson:
            send(link)
    st.session_state.address = page


def _take_link() -> dict[str, Any] | None:
    """The link is taken off the address, so that a reload keeps later edits."""
    query = {key: st.query_params.pop(key) for key in ("scene", "lesson") if key in st.query_params}
    return {"op": "link"} | query if query else None
