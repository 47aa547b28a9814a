"""Starts JupyterLab on a notebook, and drives its boards. The browser tests use this too."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Self

from playwright.sync_api import FrameLocator, Page, expect

from .driver import ROOT, Server, wait_for_port

# Nothing is asked of another host, and no cell is left out of the page.
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
FLAGS = """
    --no-browser --allow-root --ip=127.0.0.1 --IdentityProvider.token= --expose-app-in-browser
    --LabApp.extension_manager=readonly --LabApp.news_url=None --ServerApp.port_retries=0
    --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate
"""


class JupyterLab(Server):
    """It serves ``folder``, with these cells as board.ipynb. ``packages`` holds linclass."""

    def __init__(self, folder: Path, cells: list[str], packages: Path = ROOT) -> None:
        super().__init__(folder=folder)
        self.notebook, self.packages = folder / "board.ipynb", packages
        empty: dict[str, object] = {
            "cell_type": "code",
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        kernel = {"name": "python3", "display_name": "Python 3"}
        content = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}}
        self.notebook.write_text(
            json.dumps(content | {"cells": [empty | {"source": each} for each in cells]})
        )
        for name, values in SETTINGS.items():
            path = folder / ".jupyter/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))

    def start(self) -> Self:
        places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        own = dict.fromkeys(places, str(self.folder / ".jupyter"))
        self.process = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", f"--port={self.port}", *FLAGS.split()],
            cwd=self.folder,
            env=os.environ | own | {"PYTHONPATH": str(self.packages)},
            stderr=subprocess.DEVNULL,
        )
        wait_for_port(self.port, self.process)
        return self

    def stop(self) -> None:
        self.process.terminate()  # so that it ends its kernels
        self.process.wait()


class Notebook:
    """That notebook, open in a page."""

    def __init__(self, page: Page, lab: JupyterLab) -> None:
        self.page, self.cells = page, page.locator(".jp-CodeCell")
        page.goto(f"{lab.url}/lab/tree/{lab.notebook.name}")
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
        page.wait_for_function(f"{session}?.kernel?.status == 'idle'", timeout=90_000)

    def command(self, name: str) -> None:
        self.page.evaluate("async (name) => void await jupyterapp.commands.execute(name)", name)

    def run(self, number: int, wait: bool = True) -> str:
        """Runs a cell, and returns what it printed."""
        self.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {number}")
        if not wait:
            self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
            return ""
        self.command("notebook:run-cell")
        return "".join(self.cells.nth(number).locator(".jp-RenderedText").all_text_contents())

    def board(self, number: int) -> FrameLocator:
        """The frame of that cell's board, in view and at rest."""
        self.cells.nth(number).locator("iframe").scroll_into_view_if_needed(timeout=60_000)
        frame = self.cells.nth(number).frame_locator("iframe")
        expect(frame.get_by_test_id("board")).to_have_attribute("data-ready", "true")
        return frame
