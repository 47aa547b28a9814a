"""Opens the site's archives. It runs under Pyodide, before anything else of ours is there."""

import marshal
import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder

FOLDER = "/engine"
# It names the modules in the archive that the start does not wait for.
LATE_LIST = "late.txt"


def read(archive: bytes) -> dict[str, bytes]:
    """The files in an archive, by name."""
    from compression import zstd  # new in Python 3.14, which Pyodide is

    files: dict[str, bytes] = marshal.loads(zstd.decompress(archive))
    return files


def install(files: dict[str, bytes]) -> None:
    if FOLDER not in sys.path:
        sys.path.insert(0, FOLDER)
        # Of the packages that Python starts with, its own zip has only the modules it needs then.
        for name, module in list(sys.modules.items()):
            if isinstance(path := getattr(module, "__path__", None), list):
                path.append(f"{FOLDER}/{name.replace('.', '/')}")
    for folder in {os.path.dirname(name) for name in files}:
        os.makedirs(f"{FOLDER}/{folder}", exist_ok=True)
    for name, content in files.items():
        with open(f"{FOLDER}/{name}", "wb", buffering=0) as file:
            file.write(content)
    # importlib.invalidate_caches would import modules that may not be here yet.
    for folder in list(sys.path_importer_cache):
        if folder.startswith(FOLDER):
            del sys.path_importer_cache[folder]


class LateFinder:
    """The last of Python's finders. For a module of the late archive, it has that installed."""

    def __init__(self, install_late: Callable[[], bool]) -> None:
        self._install_late = install_late
        with open(f"{FOLDER}/{LATE_LIST}", encoding="utf-8") as listing:
            self._names = set(listing.read().split())

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if name not in self._names:
            return None
        if not self._install_late():
            raise ImportError("a part of Python could not be loaded. Check the connection")
        return PathFinder.find_spec(name, path)
