"""The app's entry point: `streamlit run app.py`."""

import streamlit as st

from linclass_app.server.routes import lifespan, routes
from linclass_app.ui.navigation import navigate


def main() -> None:
    navigate()


# With a callable, Streamlit ignores the pages/ folder even when the first request is a deep link.
app = st.App(main, routes=routes(), lifespan=lifespan)
