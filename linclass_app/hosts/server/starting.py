"""What the app does as its server starts."""

import asyncio
import gc
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from streamlit import config, net_util
from threadpoolctl import threadpool_limits

from ...scene.value import Value
from .open_files import raise_the_limit, report_running_out
from .routes import base_path

# By then the server listens, on the port that it found free.
OPENING_SECONDS = 0.7
USUAL_PORT = 8501


def forbid_address_lookups() -> None:
    """Streamlit asks other hosts for this machine's addresses, to print them and to check an
    origin. It has no setting that stops both.
    """
    if missing := {"get_external_ip", "get_internal_ip"} - vars(net_util).keys():
        raise RuntimeError(f"This Streamlit has no {min(missing)}: install the pinned version.")
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def moved_port_notice() -> str:
    """Streamlit takes the next free port, where a browser has none of the user's work."""
    port = st.get_option("server.port")
    if port == USUAL_PORT or config.is_manually_set("server.port"):
        return ""
    return (
        f"Port {USUAL_PORT} is busy, so linclass is on {port}. A browser keeps work for each "
        f"port apart: what you did on {USUAL_PORT} is still there, and does not show here. "
        "To bring it over, use Save my work there and Import here."
    )


def _open_browser() -> None:
    address = st.get_option("server.address")
    host = "localhost" if address in (None, "0.0.0.0", "::", "::1") else address
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    webbrowser.open(f"{scheme}://{host}:{st.get_option('server.port')}{base_path()}/")


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    if not st.get_option("server.headless"):  # Streamlit leaves this out for an st.App
        opening = threading.Timer(OPENING_SECONDS, _open_browser)
        opening.daemon = True
        opening.start()
    if notice := moved_port_notice():
        print(notice, file=sys.stderr, flush=True)
    raise_the_limit()
    watching = asyncio.create_task(report_running_out())
    Value.build_all()
    # The libraries just loaded live for good; without this, each full collection walks them all.
    gc.freeze()
    # The matrices are small, and BLAS threads that spin would take the cores from other users.
    with threadpool_limits(1):
        yield
    watching.cancel()
