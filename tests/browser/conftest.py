import os
import re
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from benchmarks.driver import (
    ROOT,
    WINDOW,
    FileServer,
    Server,
    Tab,
    chromium,
    chromium_path,
    free_port,
)
from linclass_app.hosts.publish.site import publish
from tests.browser.people import Person
from tests.browser.plain_host import PlainHost
from tests.scenes import require

LOCAL = re.compile(r"(http|ws)://(127\.0\.0\.1|localhost):|data:|blob:|file:")
expect.set_options(timeout=25_000)


@pytest.fixture(scope="session")
def browser():
    require(chromium_path(), "No Chromium on PATH. Install it, or set CHROMIUM to its path.")
    # A test's page does not live long enough to repay optimising its scripts or its WebAssembly.
    unoptimised = "--no-maglev --no-turbofan --no-wasm-dynamic-tiering --no-wasm-tier-up"
    with chromium(f"--js-flags={unoptimised}") as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def warm_context(browser):
    """Shared for its cache. Each test empties the store as it opens its first tab."""
    return browser.new_context(viewport=WINDOW)


@pytest.fixture(scope="session")
def warm_tab(warm_context):
    """A tab that has run the scripts before opens the app three times as fast."""
    return Tab(warm_context.new_page())


@pytest.fixture(scope="session")
def spare_port():
    """One address for all the new servers lets the browser keep its cache."""
    return free_port()


@pytest.fixture
def tab(warm_tab):
    """The warm tab, for any address or size. It ends blank, so as not to join the next server."""
    warm_tab.page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    yield warm_tab
    found = faults(warm_tab)
    warm_tab.page.goto("about:blank")
    warm_tab.page.set_viewport_size(WINDOW)
    assert found == []


def faults(tab):
    """Errors, and requests to other hosts, since the last look."""
    shown = tab.page.get_by_test_id("stException").all_text_contents()
    found = [*tab.errors, *shown, *(url for url in tab.asked if not LOCAL.match(url))]
    tab.errors, tab.asked = [], []
    return found


@pytest.fixture
def new_tab(browser, warm_context):
    tabs = []

    def make(**options):
        tabs.append(Tab.new(browser, **options) if options else Tab(warm_context.new_page()))
        return tabs[-1]

    yield make
    found = [fault for tab in tabs for fault in faults(tab)]
    for tab in tabs:
        (tab.page if tab.page.context is warm_context else tab.page.context).close()
    assert found == []


@pytest.fixture
def visit(warm_tab, server):
    warm_tab.page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    yield lambda path="/", **work: warm_tab.open(server.url + path, **work)
    assert faults(warm_tab) == []


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """A folder that the first test process to need it fills, for all the others."""
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent

    def folder(name, fill):
        with FileLock(shared / f"{name}.lock"):
            if not (shared / name).exists():
                fill(shared / name)
        return shared / name

    return folder


@pytest.fixture(scope="session")
def site_folder(made_once):
    require(shutil.which("node"), "Node.js is not installed.")
    return made_once("www", lambda folder: publish(folder / "course" / "site")) / "course" / "site"


@pytest.fixture(scope="session")
def installed(made_once):
    """The command from a wheel, outside the checkout, and the folder to put on Python's path."""

    def install(folder):
        python = [sys.executable, "-m"]
        subprocess.run(
            [*python, "build", "--wheel", "--no-isolation", "-o", folder, ROOT], check=True
        )
        (wheel,) = folder.glob("*.whl")
        flags = "--no-deps", "--no-index", "-t", folder / "packages"
        subprocess.run([*python, "pip", "install", *flags, wheel], check=True)

    packages = made_once("wheel", install) / "packages"
    (command,) = packages.glob("*/linclass.exe" if os.name == "nt" else "*/linclass")
    return command, packages


@pytest.fixture(scope="session")
def site(browser, site_folder):
    with FileServer(site_folder) as running:
        yield running


@pytest.fixture
def host():
    with PlainHost() as running:
        yield running
        running.shutdown()


@pytest.fixture
def people(browser, host):
    made = []
    yield lambda: made.append(Person(browser, host)) or made[-1]
    for each in made:
        each.context.close()
        assert each.errors == []
