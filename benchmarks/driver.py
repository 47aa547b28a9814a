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
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from linclass_app.lessons import HOME, TOPICS
from linclass_app.scene import Scene
from linclass_app.workspace import Moment

ROOT = Path(__file__).parent.parent
BOARD = "document.querySelector('[data-testid=board]')"
STORAGE_KEY = "linclass-work-1"
WINDOW = ViewportSize(width=1366, height=768)
STREAMLIT_RUN = [sys.executable, "-m", "streamlit", "run", "app.py"]
QUIET = ["--server.headless=true", "--logger.level=warning"]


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

    def start(self) -> Self:
        self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for_port(self.port, self.process)
        return self

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


def chromium_path() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    # Without a graphics card, WebGL needs the software renderer to be allowed.
    flags = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=flags)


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
        moment = scene and Moment(page=page, scene=scene, own=True).model_dump(mode="json")
        saved, once = json.dumps(json.dumps({"moment": moment, "pending": []})), uuid4().hex
        self.page.add_init_script(
            "if (location.host) "  # a blank page has no storage
            f"sessionStorage['{once}'] ??= !!(sessionStorage['{STORAGE_KEY}'] = {saved})"
        )
        self.page.goto(url)
        self.page.wait_for_function(f"{BOARD}?.dataset.frames > 0")
        self.page.wait_for_selector("[data-testid=board] .main-svg")
        return self.settle()

    def settle(self) -> Self:
        """Wait until the server has acknowledged every edit, and the result is painted."""
        # The log waits a moment before it is sent and stored; the page's timers keep their order.
        self.page.evaluate("new Promise((resolve) => setTimeout(resolve, 40))")
        self.page.wait_for_function(f"!JSON.parse(sessionStorage['{STORAGE_KEY}']).pending.length")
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
    def scene(self) -> Scene:
        """The scene that the server last acknowledged."""
        saved = self.settle().page.evaluate(f"sessionStorage['{STORAGE_KEY}']")
        return Scene.model_validate(json.loads(saved)["moment"]["scene"])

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

    def download(self, button: str) -> Path:
        with self.page.expect_download() as started:
            self.press(button)
        return started.value.path()

    def go_to(self, page: str) -> None:
        """Switch pages by the menu."""
        topic = TOPICS[page]
        if topic.section:
            self.page.get_by_test_id("stHeader").get_by_role("button", name=topic.section).click()
        self.page.locator("a:visible", has_text=topic.title).first.click()
        self.page.locator(".lc-lesson h1", has_text=topic.steps[0].title).wait_for()
        self.settle()

    def open_panel(self, title: str) -> None:
        self.page.get_by_role("tab", name=title, exact=True).click()
        self.settle()
