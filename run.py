"""Set up and start linclass with nothing but Python.

python run.py [FILE] [Streamlit's flags]    open the app
python run.py publish OUT [FILE]            write it as a static site
python run.py test [pytest's arguments]     run the tests
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


NO_PIP = (
    "Python could not make an environment with pip in it. On Debian and Ubuntu, run "
    "`sudo apt install python3.{}-venv`, and then this command again."
)


def has_pip() -> bool:
    command = [str(PYTHON), "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(command, capture_output=True).returncode == 0


def prepare_environment() -> None:
    """One that was left half made, or whose folder has moved, is made again."""
    place = ENVIRONMENT / "made-in"
    has_moved = place.exists() and place.read_bytes() != os.fsencode(ROOT)
    if has_moved or not has_pip():
        subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT])
    if not has_pip():
        sys.exit(NO_PIP.format(sys.version_info.minor))
    place.write_bytes(os.fsencode(ROOT))


def install(for_tests: bool) -> None:
    """Install only when something has changed, so that later starts need no network."""
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    stamps = [ENVIRONMENT / name for name in ("installed-app", "installed-tests")]
    stamps = stamps if for_tests else stamps[:1]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps):
        return
    prepare_environment()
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
