"""The app's entry point: `streamlit run app.py`."""

import streamlit as st

from linclass_app.server.routes import routes
from linclass_app.server.starting import forbid_address_lookups, lifespan
from linclass_app.ui.navigation import navigate


def main() -> None:
    navigate()


forbid_address_lookups()
# With a callable, Streamlit ignores the pages/ folder even when the first request is a deep link.
app = st.App(main, routes=routes(), lifespan=lifespan)
