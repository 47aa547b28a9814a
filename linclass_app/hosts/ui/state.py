"""What Streamlit keeps for a tab: the sidebar that it shows, and edits for the browser to collect.

A widget changes no work. The browser puts its edit in the log, like any other, and reports back
when the sidebar or the page must change.
"""

from dataclasses import dataclass, field
from secrets import token_urlsafe

import streamlit as st
from pydantic import BaseModel, ValidationError

from ...controls import EditData, Widget
from ..server.engine import engine


class Report(BaseModel):
    """The engine's ``session`` has applied the first ``taken`` items that ``outbox`` gave."""

    session: str
    outbox: str
    taken: int
    report: int = 0


@dataclass
class Tab:
    # The page in the address, and the one that the work is on.
    address: str
    page: str
    widgets: list[Widget] = field(default_factory=list)
    # The edits that the browser has not yet reported on, numbered from ``taken`` + 1.
    waiting: list[EditData] = field(default_factory=list)
    taken: int = 0
    # The number of the report that brought the widgets.
    heard: int = 0
    outbox: str = field(default_factory=lambda: token_urlsafe(9))

    def hear(self, message: object) -> None:
        try:
            report = Report.model_validate(message)
        except ValidationError:
            return
        if report.outbox != self.outbox:  # after a restart, Streamlit replays the last report
            return
        del self.waiting[: max(0, report.taken - self.taken)]
        self.taken = max(self.taken, report.taken)
        session = engine().session(report.session)
        if session and session.is_open and not self.waiting:
            self.page, self.widgets = session.workspace.page, engine().sidebar(session)
            self.heard = report.report


def tab() -> Tab:
    return st.session_state.tab


def arrive(page: str) -> Tab:
    """The tab on this page. If the user came by the menu or by Back, a visit is sent."""
    here = st.session_state.setdefault("tab", Tab(page, page))
    if page not in (here.address, here.page):
        send({"op": "visit", "to": page})
        here.page = page
    here.address = page
    return here


def send(edit: EditData) -> None:
    tab().waiting.append(edit)
