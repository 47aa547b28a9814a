"""Pyodide and the wheels that the engine needs, fetched once at pinned versions and then cached."""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

HERE = Path(__file__).parent
# By the folder that each is unpacked into.
FROM_NPM = {
    "pyodide": "pyodide@314.0.8",
    "font": "@fontsource-variable/source-sans-3@5.3.1",
    "licences": "spdx-license-list@6.10.0",
}
WHEELS = (
    "annotated-types==0.8.0",
    "cachetools==8.0.5",
    "contourpy==1.4.0",
    "latex2mathml==3.81.1",
    "markdown-it-py==4.4.0",
    "mdit-py-plugins==0.8.0",
    "mdurl==0.1.2",
    "numpy==2.6.0rc1",
    "pydantic==2.14.4",
    "pydantic-core==2.50.5",
    "tomli-w==1.2.0",
    "typing-extensions==4.16.0",
    "typing-inspection==0.4.5",
)
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
NO_NODE = (
    "Publishing needs Node.js 20 or newer, with npm, and {} is not on the PATH. Install it from "
    "nodejs.org, or with `apt install nodejs npm`, `brew install node` or `winget install "
    "OpenJS.NodeJS.LTS`. Visitors to the site need nothing."
)


class PublishError(Exception):
    """Why the site could not be built, as a sentence for the user."""


def progress(words: str) -> None:
    print(f"{words} ...", flush=True)


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise PublishError(NO_NODE.format(name))
    return path


def run(command: Sequence[str | Path], failure: str, folder: Path | None = None) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise PublishError(f"{failure}\n{result.stderr.strip()[-1500:]}")


def under_pyodide(*folders: Path) -> None:
    run([program("node"), HERE / "under_node.mjs", *folders], "Pyodide failed under Node.js.")


def cached_runtime() -> Path:
    """It gets its name only when it is complete, so a fetch that was cut short leaves no trace."""
    recipe = repr((FROM_NPM, WHEELS, PLATFORM)).encode() + (HERE / "bytecode.py").read_bytes()
    folder = user_cache_path("linclass") / f"runtime-{sha256(recipe).hexdigest()[:12]}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            _fetch(fetched := Path(scratch, "runtime"))
            if not folder.exists():  # another build may have been quicker
                fetched.rename(folder)
    return folder


def _fetch(folder: Path) -> None:
    folder.mkdir()
    for name, package in FROM_NPM.items():
        progress(f"Fetching {package}, once")
        run(
            [program("npm"), "pack", package],
            f"npm could not fetch {package}. It needs a network.",
            folder,
        )
        (archive,) = folder.glob("*.tgz")
        with tarfile.open(archive) as contents:
            contents.extractall(folder, filter="data")
        archive.unlink()
        (folder / "package").rename(folder / name)
    progress("Fetching NumPy and the other wheels for the browser, once")
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    run(
        [*download, *PLATFORM, "--dest", folder / "wheels", *WHEELS],
        "pip could not fetch the wheels.",
    )
    progress("Compiling them, once")
    under_pyodide(folder)
