import os
import shutil
import subprocess
import sys

from benchmarks.driver import ROOT, FileServer, Server
from linclass_app.figures.context import require
from tests.scenes import RELEASED


def test_the_command_from_a_wheel_runs_in_any_folder(tmp_path, new_tab, monkeypatch):
    python = [sys.executable, "-m"]
    subprocess.run(
        [*python, "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT], check=True
    )
    site, (wheel,) = tmp_path / "site", tmp_path.glob("*.whl")
    subprocess.run(
        [*python, "pip", "install", "--no-deps", "--no-index", "-t", site, wheel], check=True
    )
    assert not {"app.py", "pages", "tests"} & set(os.listdir(site))

    monkeypatch.setenv("PYTHONPATH", str(site))
    (command,) = site.glob("*/linclass") if os.name != "nt" else site.glob("*/linclass.exe")
    with Server(command=[str(command)], folder=tmp_path) as server:
        tab = new_tab().open(server.url)
        tab.click(4, 4)
        tab.wait_for_points(21)
        assert tab.page.get_by_text("Deploy").count() == 0  # so the packaged config was read

    require(shutil.which("node"), "Node.js is not installed.")
    out = tmp_path / "course" / "published"
    subprocess.run([command, "publish", out, RELEASED / "scene-1.json"], cwd=tmp_path, check=True)
    with FileServer(out) as server:
        tab = new_tab().open(f"{server.url}/")
        tab.wait_for_points(9)
        assert tab.page.url == f"{server.url}/basis/"
