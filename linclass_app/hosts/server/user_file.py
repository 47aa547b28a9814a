"""The file of code that was named on the command line: the only code of a user's that runs here."""

import importlib
import sys
import tokenize
from pathlib import Path
from threading import Lock
from time import monotonic

from ...methods.catalogue import BUILT_IN
from ...methods.method import Catalogue
from ...usercode import UserCode, load
from ...usercode.guard import TIME_LIMIT, limit_with
from ..watchdog import TimeLimit

# An editor that saves by renaming leaves no file for a moment.
MISSING_SECONDS = 0.5


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class UserFile:
    """Runs the file again whenever it, or a module of the user's beside it, has been saved.

    A file that ``is_the_lecturers`` gives a course its methods, and answers none of its exercises.
    """

    def __init__(
        self, path: Path, time_limit: float = TIME_LIMIT, is_the_lecturers: bool = False
    ) -> None:
        self.is_the_lecturers = is_the_lecturers
        self.path, self.time_limit = path.absolute(), time_limit
        self._catalogue, self._lock = BUILT_IN, Lock()
        self._stamps: dict[Path, object] = {self.path: "never read"}
        self._missing_since: float | None = None
        self._were_imported = set(sys.modules)
        # It changes with each run, and differs from that of any earlier server.
        self.version = ""
        limit_with(TimeLimit)
        # Last, so that a file of theirs hides no module that the app needs.
        sys.path.append(str(self.path.parent))
        # Python takes bytecode for fresh if its source was saved within the same second.
        sys.dont_write_bytecode = True

    def catalogue(self) -> Catalogue:
        with self._lock:
            if self._has_changed():
                self._run()
            return self._catalogue

    def _has_changed(self) -> bool:
        is_missing = _stamp(self.path) is None
        self._missing_since = (self._missing_since or monotonic()) if is_missing else None
        if self._missing_since and monotonic() < self._missing_since + MISSING_SECONDS:
            return False
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def _run(self) -> None:
        for name in self._siblings():
            del sys.modules[name]
        importlib.invalidate_caches()
        self._stamps = {self.path: _stamp(self.path)}
        code = self._code()
        # A module that is missing, or whose import failed, is not among the siblings.
        folder = self.path.parent
        beside = [folder, *folder.glob("*.py")] if code.error else [*self._siblings().values()]
        self._stamps = {path: _stamp(path) for path in beside} | self._stamps
        self._catalogue, self.version = BUILT_IN.with_code(code), str(monotonic())

    def _code(self) -> UserCode:
        name = self.path.name
        try:
            with tokenize.open(self.path) as file:
                source = file.read()
        except OSError as error:
            return UserCode("", name, error=f"{name} cannot be read: {error.strerror}.")
        except (SyntaxError, UnicodeError):
            return UserCode("", name, error=f"{name} cannot be read as text. Save it as UTF-8.")
        return load(
            source,
            name,
            self.time_limit,
            folder=self.path.parent,
            is_the_lecturers=self.is_the_lecturers,
        )

    def _siblings(self) -> dict[str, Path]:
        """The modules that were imported from the file's folder, by their names."""
        found = {}
        for name in sys.modules.keys() - self._were_imported:
            top = name.partition(".")[0]
            path = Path(getattr(sys.modules.get(name), "__dict__", {}).get("__file__") or "")
            package = self.path.parent / top
            is_beside = path == self.path.parent / f"{top}.py" or path.is_relative_to(package)
            if is_beside and top not in self._were_imported:
                found[name] = path
        return found
