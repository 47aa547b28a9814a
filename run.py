"""Set up and start linclass with nothing but Python.

python run.py [FILE] [Streamlit's flags]    open the app
python run.py publish OUT [FILE]            write it as a static site
python run.py test [pytest's arguments]     run the tests
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(for_tests: bool) -> None:
    """Install only when the dependencies have changed, so that later starts need no network."""
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    wanted = (ROOT / "pyproject.toml").read_bytes()
    stamps = [ENVIRONMENT / name for name in ("installed-app", "installed-tests")]
    stamps = stamps if for_tests else stamps[:1]
    if all(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps):
        return
    print("Installing into .venv; this takes a minute or two, once.", flush=True)
    target = ".[test]" if for_tests else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", target], cwd=ROOT):
        sys.exit("The installation failed: see pip's message above. The first run needs a network.")
    for stamp in stamps:
        stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"linclass needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    install(testing)
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    try:
        return subprocess.call([PYTHON, "-m", "linclass_app.command", *arguments])
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
