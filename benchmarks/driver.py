"""Starts the app and drives it in Chromium. The browser tests use this too."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from operator import itemgetter
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from linclass_app.files.scenes import scene_file
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import HOME, PAGES
from linclass_app.scene import Scene
from linclass_app.workspace.records import rebuilt
from linclass_app.workspace.workspace import Workspace
from linclass_app.writing.documents import Documents

ROOT = Path(__file__).parent.parent
BOARD = "document.querySelector('[data-testid=board]')"
# Work of version 1, which is the simplest to write from outside.
STORAGE_KEY = "linclass-work-2"
READ_THE_STORE = """async () => {
  const done = (request) => new Promise((r) => (request.onsuccess = () => r(request.result)));
  const { id } = JSON.parse(sessionStorage[history.state.linclass.key]);
  const database = await done(indexedDB.open("linclass"));
  const tables = database.transaction(database.objectStoreNames);
  const [records, own] = [tables.objectStore("records"), IDBKeyRange.bound([id], [id, []])];
  const [tab, keys, texts, versions] = await Promise.all([
    tables.objectStore("tabs").get(id), records.getAllKeys(own), records.getAll(own),
    tables.objectStore("documents").getAll(),
  ].map(done));
  database.close();
  return [tab?.root, Object.fromEntries(keys.map((key, i) => [key[1], texts[i]])), versions];
}"""
WINDOW = ViewportSize(width=1366, height=768)
STREAMLIT_RUN = [sys.executable, "-m", "streamlit", "run", "app.py"]
QUIET = ["--server.headless=true", "--logger.level=warning"]


_turns = count(1)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        if process.poll() is not None:
            break
        time.sleep(0.1)
    process.kill()
    raise RuntimeError(f"The server did not start: {process.args!r}")


class Server:
    def __init__(
        self, *flags: str, command: Sequence[str] = (), folder: Path = ROOT, port: int = 0
    ) -> None:
        self.port, self.folder = port or free_port(), folder
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*(command or STREAMLIT_RUN), f"--server.port={self.port}", *QUIET, *flags]
        self.errors: int | None = None

    def start(self) -> Self:
        self.process = subprocess.Popen(
            self.command, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=self.errors
        )
        wait_for_port(self.port, self.process)
        return self

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


class FileServer(Server):
    """Python's plain file server, with the site in a subfolder of what it serves."""

    def __init__(self, site: Path) -> None:
        super().__init__(folder=site.parents[1])
        self.url += f"/{site.parent.name}/{site.name}"
        self.command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", str(self.port)]
        self.errors = subprocess.DEVNULL  # it logs each request there


def chromium_path() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*more_flags: str) -> Iterator[Browser]:
    # Without a graphics card, WebGL needs the software renderer to be allowed.
    flags = ["--disable-background-networking", "--enable-unsafe-swiftshader", *more_flags]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=flags)


def starting_with(scene: Scene | None, page: str) -> str:
    """A script that empties the browser's stores once, and leaves an edit that opens the scene."""
    script = "sessionStorage.clear(); localStorage.clear(); indexedDB.deleteDatabase('linclass');"
    if scene:
        content = scene_file(PageScene(page=page, scene=scene, own=True)).decode()
        kept = json.dumps({"root": "", "pending": [{"edit": {"op": "open", "content": content}}]})
        script += f"""const path = location.pathname.replace(/({"|".join(PAGES)})\\/?$/, '');
          const scope = path == '/' ? '' : ':' + encodeURIComponent(path);
          sessionStorage['{STORAGE_KEY}' + scope] = {json.dumps(kept)};"""
    # Init scripts pile up and run on every load. The tab's name says which have had their turn.
    turn = next(_turns)
    return (
        f"if (location.host && top == window && +window.name < {turn}) "
        f"{{ window.name = {turn}; {script} }}"
    )


class Tab:
    """One user's view of the app."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.errors: list[str] = []
        self.asked: list[str] = []
        page.on("pageerror", lambda error: self.errors.append(str(error.stack)))
        page.on("request", lambda request: self.asked.append(request.url))
        page.on("websocket", lambda socket: self.asked.append(socket.url))

    @classmethod
    def new(cls, browser: Browser, **options: Any) -> Self:
        window: Any = {"viewport": WINDOW} | options
        return cls(browser.new_context(**window).new_page())

    def open(self, url: str, scene: Scene | None = None, page: str = HOME) -> Self:
        """Given a scene, the tab opens as if it had been reloaded with that work in it."""
        self.page.add_init_script(starting_with(scene, page))
        self.page.goto("about:blank")  # or the same address would count as a reload
        self.page.goto(url)
        self.page.wait_for_function(f"{BOARD}?.dataset.frames > 0")
        self.page.wait_for_selector("[data-testid=board] .main-svg")
        return self.settle()

    def settle(self) -> Self:
        """Wait until the server has acknowledged every edit, and the result is painted."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.wait_for_function(f"{BOARD}?.dataset.ready == 'true'")
        self.page.evaluate(
            "new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )
        return self

    def wait_for_points(self, count: int) -> None:
        self.page.wait_for_function(f"{BOARD}?.dataset.points == {count}")

    @property
    def frames(self) -> int:
        return int(self.page.evaluate(f"{BOARD}.dataset.frames"))

    @property
    def workspace(self) -> Workspace:
        """What the browser keeps, once the engine has acknowledged every edit."""
        root, records, versions = self.settle().page.evaluate(READ_THE_STORE)
        latest = {each["key"]: each["value"] for each in sorted(versions, key=itemgetter("time"))}
        documents = Documents().with_values(latest)
        if not root:  # a tab in which nothing has happened keeps nothing
            page = self.page.locator(".lc-lesson").get_attribute("data-page")
            return Workspace.arriving(str(page), None, documents)
        return Workspace.from_record(rebuilt(root, records), None, documents)

    @property
    def scene(self) -> Scene:
        return self.workspace.now.scene

    def scene_after(self, before: Scene) -> Scene:
        """The edit of one of Streamlit's widgets reaches the log only after a rerun."""
        for _ in range(200):
            if (scene := self.scene) != before:
                return scene
            self.page.wait_for_timeout(50)
        raise TimeoutError("The scene did not change.")

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """Where a place in the plane is on the screen, by Plotly's own axes."""
        return self.page.evaluate(
            f"""([x, y]) => {{
              const graph = {BOARD}.querySelector('.js-plotly-plot');
              const [{{xaxis, yaxis}}, box] = [graph._fullLayout, graph.getBoundingClientRect()];
              const along = (axis, value) => axis._offset + axis.l2p(value);
              return [box.left + along(xaxis, x), box.top + along(yaxis, y)];
            }}""",
            [float(x), float(y)],
        )

    def click(self, x: float, y: float) -> None:
        self.page.mouse.click(*self.pixel(x, y))

    def drag(self, start: Sequence[float], end: Sequence[float], release: bool = True) -> None:
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=8)
        if release:
            self.page.mouse.up()

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def use_tool(self, name: str) -> None:
        """One of the buttons that the toolbar keeps in its list."""
        self.press("All tools")
        self.page.locator(".lc-list").get_by_role("button", name=name, exact=True).click()

    def more_controls(self) -> Self:
        """Unfolds the Playground's sidebar, if it is folded."""
        fold = self.page.locator("details", has_text="More controls")
        if fold.get_attribute("open") is None:
            fold.get_by_text("More controls").click()
            # A click while it unfolds would land on another control.
            fold.evaluate("(e) => Promise.allSettled(e.getAnimations().map((a) => a.finished))")
        return self

    def download(self, button: str) -> Path:
        with self.page.expect_download() as started:
            self.press(button)
        return started.value.path()

    def go_to(self, page: str) -> Self:
        """Switch pages by the menu."""
        topic = PAGES[page]
        if topic.section:
            self.page.locator("header").get_by_role("button", name=topic.section).click()
        self.page.locator("a:visible", has_text=topic.title).first.click()
        self.page.locator(f".lc-lesson[data-page='{page}']").wait_for()
        return self.settle()

    def open_panel(self, title: str) -> None:
        tab = self.page.get_by_role("tab", name=title, exact=True)
        self.settle()
        if not tab.is_visible():
            self.press("More panels")
        tab.click()
        self.settle()
