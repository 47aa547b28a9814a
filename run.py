"""Set up and start linclass with nothing but Python.

python run.py [FILE] [Streamlit's flags]    open the app
python run.py publish OUT [FILE]            write it as a static site
python run.py marks FOLDER [COURSE]         mark a class's hand-ins
python run.py test [pytest's arguments]     run the tests
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# The second is for when the first is the user's own, and cannot be used.
ENVIRONMENTS = (".venv", ".venv-linclass")
# Only a folder with this file in it is ever erased.
MARKER = "created-by-linclass"
VERSION = "import sys; assert sys.version_info >= (3, 11); print(sys.version_info[:2])"
NO_PIP = (
    "Python could not make an environment with pip in it. On Debian and Ubuntu, run "
    "`sudo apt install python3.{}-venv`, and then this command again."
)


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def output(environment: Path, *arguments: str) -> bytes:
    """What the environment's Python prints, or nothing if it fails."""
    try:
        return subprocess.check_output([python_in(environment), *arguments], stderr=subprocess.PIPE)
    except (OSError, subprocess.CalledProcessError):
        return b""


def can_install(environment: Path) -> bool:
    return bool(output(environment, "-c", VERSION) and output(environment, "-m", "pip", "-V"))


def create(environment: Path) -> None:
    if environment.exists():
        shutil.rmtree(environment)
    environment.mkdir()
    (environment / MARKER).write_bytes(os.fsencode(ROOT))
    subprocess.call([sys.executable, "-m", "venv", environment], stdout=sys.stderr)
    if not can_install(environment):
        sys.exit(NO_PIP.format(sys.version_info.minor))


def usable_environment() -> Path:
    """One of ours is made again if it is broken or has moved. The user's own is never erased."""
    for environment in (ROOT / name for name in ENVIRONMENTS):
        marker = environment / MARKER
        is_ours = marker.is_file() and not environment.is_symlink()
        has_moved = is_ours and marker.read_bytes() != os.fsencode(ROOT)
        if not has_moved and can_install(environment):
            return environment
        if is_ours or not os.path.lexists(environment):
            create(environment)
            return environment
        words = f"{environment.name} has no Python 3.11 or newer with pip, and is left as it is."
        print(words, file=sys.stderr)
    sys.exit(f"Move {ENVIRONMENTS[-1]} away, and run this command again.")


def stamp(environment: Path) -> bytes:
    """All that an installation depends on."""
    version = output(environment, "-c", VERSION)
    return version + os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()


def install(for_tests: bool) -> Path:
    """Install only when something has changed, so that later starts need no network."""
    names = ["installed-app", "installed-tests"] if for_tests else ["installed-app"]
    for environment in (ROOT / name for name in ENVIRONMENTS):
        paths, wanted = [environment / name for name in names], stamp(environment)
        if all(path.is_file() and path.read_bytes() == wanted for path in paths):
            return python_in(environment)
    environment = usable_environment()
    python, target = python_in(environment), ".[test]" if for_tests else "."
    print(f"Installing into {environment.name}; this takes a minute or two, once.", file=sys.stderr)
    # Standard output may be the file of marks.
    pip = [str(python), "-m", "pip", "install", "--quiet", "-e", target]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed: see pip's message above. The first run needs a network.")
    for name in names:
        (environment / name).write_bytes(stamp(environment))
    return python


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"linclass needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    python = str(install(testing))
    command = [python, "-m", "linclass_app.command", *arguments]
    if testing:
        os.chdir(ROOT)
        command = [python, "-m", "pytest", *arguments[1:]]
    if os.name == "posix":
        os.execv(python, command)  # so that a signal to this process reaches the server
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
