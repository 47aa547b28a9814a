import os
import subprocess
import sys

from benchmarks.driver import ROOT, Server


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
        tab.wait_for_points(201)
        assert tab.page.get_by_text("Deploy").count() == 0  # so the packaged config was read
