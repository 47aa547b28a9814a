import os

import pytest
from playwright.sync_api import expect

from benchmarks.driver import WINDOW, Server, Tab, chromium, chromium_path

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "No Chromium on PATH. Install it, or set CHROMIUM to its path."
        )
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def warm_context(browser):
    """Shared for its cache. Work is kept per tab, so tests do not meet."""
    return browser.new_context(viewport=WINDOW)


@pytest.fixture
def new_tab(browser, warm_context):
    """Makes tabs, and fails the test if one of them met an error."""
    tabs = []

    def make(**options):
        tabs.append(Tab.new(browser, **options) if options else Tab(warm_context.new_page()))
        return tabs[-1]

    yield make
    errors = [error for tab in tabs for error in tab.errors]
    shown = sum(tab.page.get_by_test_id("stException").count() for tab in tabs)
    for tab in tabs:
        (tab.page if tab.page.context is warm_context else tab.page.context).close()
    assert not errors and not shown


@pytest.fixture
def visit(new_tab, server):
    return lambda path="/", **work: new_tab().open(server.url + path, **work)
