"""Packs Python as bytecode, which halves the site's start. It runs under Pyodide itself.

The start waits for three archives. With stdlib, Python can open the others. libraries has the
compiled extensions, and engine has our code and each module that drawing the lessons imports.
All else is in late.
"""

import gzip
import marshal
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

from .archives import LATE_LIST, install, read

# Nothing that the engine does imports these.
UNUSED_IN_THE_STANDARD_LIBRARY = """
    _pydecimal.py _pyrepl _pydatetime.py _pyio.py bdb.py dbm doctest.py ftplib.py
    http/cookiejar.py http/server.py imaplib.py
    mailbox.py multiprocessing optparse.py pdb.py pickletools.py plistlib.py
    pydoc.py pydoc_data smtplib.py sqlite3 tarfile.py wsgiref xmlrpc
"""
UNUSED_IN_PACKAGES = """
    contourpy/util numpy/_core/include numpy/_core/lib numpy/_pyinstaller numpy/conftest.py
    numpy/doc numpy/f2py numpy/random/_examples numpy/random/lib
    pydantic/mypy.py pydantic/v1
"""
UNUSED = {*UNUSED_IN_THE_STANDARD_LIBRARY.split(), *UNUSED_IN_PACKAGES.split()}
UNUSED_SUFFIXES = {".pyi", ".pxd", ".h", ".a", ".typed", ".md"}
UNUSED_NAMES = re.compile(r".*-info/(?!METADATA)")
# Only Import and users' code need these.
LATE = re.compile(
    r"chardet|openpyxl|et_xmlfile|linclass_app/files/tables/|numpy/fft/|numpy/linalg/lapack_lite"
)
# The engine imports these only when it needs them, as for a QR code, a median or a CSV file.
NOT_IN_A_LESSON = """
    segno numpy.ma encodings.ascii encodings.latin_1 encodings.punycode encodings.utf_8_sig
    encodings.utf_16
"""

Files = dict[str, bytes]


def _is_used(name: str) -> bool:
    path = PurePosixPath(name)
    is_for_tests = "tests" in path.parts or "_tests." in path.name
    is_listed = any(str(part) in UNUSED for part in (path, *path.parents))
    is_listed = is_listed or bool(UNUSED_NAMES.match(name))
    return not (is_for_tests or is_listed or path.suffix in UNUSED_SUFFIXES or name.endswith("/"))


def files_in(archive: Path) -> Iterator[tuple[str, bytes]]:
    with ZipFile(archive) as source:
        yield from ((name, source.read(name)) for name in source.namelist())


def _compiled(source: Iterable[tuple[str, bytes]]) -> Files:
    files = {}
    for name, content in source:
        if not _is_used(name):
            continue
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True, optimize=2)
            name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        files[name] = content
    return files


def _module(filename: str) -> str:
    return filename.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def _take(files: Files, names: Iterable[str]) -> Files:
    return {name: files.pop(name) for name in list(names)}


def _pack(files: Files, target: Path, level: int) -> None:
    from compression import zstd  # new in Python 3.14, which Pyodide is

    # Version 2 notes no shared objects, so the same files always give the same bytes.
    target.write_bytes(zstd.compress(marshal.dumps(files, 2), level))


def _pack_for_pyodide(files: Files, folder: Path) -> None:
    """A zip without dates, gzipped as a whole, since the browser has to unpack it by itself."""
    archive = BytesIO()
    with ZipFile(archive, "w") as packed:
        for name, content in files.items():
            packed.writestr(ZipInfo(name), content)
    (folder / "stdlib.zip").write_bytes(archive.getvalue())
    # Not named .gz, which some servers would unpack on the way.
    (folder / "stdlib.pack").write_bytes(gzip.compress(archive.getvalue(), mtime=0))


def pack_runtime(folder: Path, at_start: set[str]) -> None:
    """``at_start`` names the modules that Python imports before it can open an archive."""
    standard = _compiled(files_in(folder / "pyodide" / "python_stdlib.zip"))
    wheels = sorted((folder / "wheels").glob("*.whl"))
    libraries = _compiled(file for wheel in wheels for file in files_in(wheel))
    first = (name for name in standard if _module(name) in at_start)
    _pack_for_pyodide(_take(standard, first), folder)
    # What is not Python is large and nearly all needed, so it is compressed here, once.
    binary = (name for name in libraries if not name.endswith(".pyc") and not LATE.match(name))
    _pack(_take(libraries, binary), folder / "libraries.pack", 19)
    _pack(standard | libraries, folder / "modules.pack", 1)


def pack_engine(runtime: Path, folder: Path) -> None:
    """Compiles the engine, and draws each lesson's first picture with the compiled code."""
    install(read((runtime / "libraries.pack").read_bytes()))
    install(late := read((runtime / "modules.pack").read_bytes()))
    install(engine := _compiled(files_in(folder / "source.zip")))
    from linclass_app.hosts.publish.in_browser import PROBLEM_FILE, first_pictures, handler

    for name, content in first_pictures():
        path = folder / "first" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    if (folder / "first" / PROBLEM_FILE).exists():
        return
    handler()  # for what it imports
    for name in NOT_IN_A_LESSON.split():
        import_module(name)

    late |= _take(engine, filter(LATE.match, engine))
    engine |= _take(late, (name for name in late if _module(name) in sys.modules))
    modules = (_module(name) for name in late if name.endswith((".pyc", ".so")))
    engine[LATE_LIST] = "\n".join(modules).encode()
    _pack(engine, folder / "engine.pack", 17)
    _pack(late, folder / "late.pack", 12)
