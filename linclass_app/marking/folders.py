"""Finds the hand-ins in a folder or a zip on this computer. The browser has the same rules."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from .limits import LIMITS
from .marks import Marked, Marker

# A password gives a RuntimeError.
UNREADABLE = (OSError, BadZipFile, RuntimeError, EOFError, ValueError, zlib.error)
HEAD_LENGTH = 400
NAME_IS_UTF_8 = 0x800


class Found(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


@dataclass
class Allowance:
    """What may still be read."""

    files: int
    bytes: int


def marked_in(path: Path, marker: Marker) -> Iterator[Marked]:
    """Every file at any depth, with each zip replaced by the files in it."""
    path.stat()  # which raises if there is no such folder
    root, paths = (path, sorted(path.rglob("*"))) if path.is_dir() else (path.parent, [path])
    for each in filter(Path.is_file, paths):
        # A name on the disk need not be valid text.
        name = each.relative_to(root).as_posix().encode(errors="replace").decode()
        if not _matches(LIMITS.ignored, name):
            yield from _marked(Found(name, each.stat().st_size, partial(_from_disk, each)), marker)


def _from_disk(path: Path) -> IO[bytes]:
    return path.open("rb")


def _matches(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))


def _marked(
    file: Found, marker: Marker, depth: int = 0, shared: Allowance | None = None
) -> Iterator[Marked]:
    """A file is known by its content, whatever its name."""
    reason = ""
    try:
        with file.open() as stream:
            head = stream.read(HEAD_LENGTH)
            if not head.startswith(b"PK"):
                if not _matches(LIMITS.webPage, head.replace(b"\0", b"").decode("ascii", "ignore")):
                    reason = LIMITS.notHandIn
                elif file.size > LIMITS.fileBytes:
                    reason = LIMITS.tooLarge
                else:
                    yield marker.mark(head + stream.read(file.size), file.name)
            elif depth >= LIMITS.depth:
                reason = LIMITS.tooDeep
            elif depth and file.size > LIMITS.inner[1]:
                reason = LIMITS.tooMuch
            else:
                archive = ZipFile(BytesIO(head + stream.read(file.size)) if depth else stream)
                yield from _in_a_zip(archive, file, marker, depth, shared)
    except UNREADABLE:
        reason = LIMITS.unreadable
    if reason:
        yield Marked(file=file.name, reason=reason)


def _in_a_zip(
    archive: ZipFile, zip: Found, marker: Marker, depth: int, shared: Allowance | None
) -> Iterator[Marked]:
    """Likely hand-ins are read first, and small files before large ones."""
    files, size = LIMITS.inner if depth else LIMITS.outer
    left = shared or Allowance(files, min(size, LIMITS.fileBytes + LIMITS.growth * zip.size))
    entries = [
        Found(f"{zip.name}/{name}", entry.file_size, partial(_opened, archive, entry))
        for entry in archive.filelist
        if not (name := _name_of(entry)).endswith("/") and not _matches(LIMITS.ignored, name)
    ]
    entries.sort(key=lambda each: (not _matches(LIMITS.readFirst, Path(each.name).name), each.size))
    is_whole = True
    for entry in entries:
        cost = min(entry.size, LIMITS.inner[1])
        if left.files and cost <= left.bytes:
            left.files, left.bytes = left.files - 1, left.bytes - cost
            yield from _marked(entry, marker, depth + 1, left if depth else None)
        else:
            is_whole = False
    if not is_whole:
        yield Marked(file=zip.name, reason=LIMITS.tooMuch)


def _name_of(entry: ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so. Any other name is in the format's own code page."""
    name = entry.orig_filename
    if not entry.flag_bits & NAME_IS_UTF_8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _opened(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    """Browsers unpack no other kinds, and those cannot be stopped at a size."""
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    return archive.open(entry)
