"""The data in the HTML file that a student hands in: saved work, and which course it answers.

It is JSON in ASCII, without any character that HTML escapes. So it needs no HTML parser, and stays
the same when a browser saves the page again.
"""

import json
import quopri
import re
import unicodedata
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from typing import Any

from pydantic import Field, ValidationError

from ..scene.value import Value, reason
from . import saved_work
from .limits import MAX_BYTES
from .saved_work import Version
from .scenes import SceneError, read_json

VERSION = 1
ELEMENT_ID = "linclass-hand-in"
MAX_NAME_LENGTH = 100
# The end of the year 9999, in milliseconds.
LATEST = 253_402_214_400_000

_START = re.compile(rb"<pre\s[^<>]{0,200}" + ELEMENT_ID.encode() + rb"[^<>]{0,200}>")
# Every release has written this policy into the head. The first wrote no data.
_POLICY = b"default-src 'none'; img-src data:"
# Files that were written with data name their generator.
_GENERATOR = b'content="linclass"'


class HandInError(SceneError):
    """Why a file gives no answers, as a sentence for the user."""


class NoHandIn(HandInError):
    pass


class DamagedHandIn(HandInError):
    pass


class EarlierHandIn(HandInError):
    pass


class NewerHandIn(HandInError):
    pass


class HandIn(Value):
    """``course_id`` is empty for the built-in lessons, and ``time`` counts milliseconds.

    ``documents`` has the current version of each part of each answer.
    """

    name: str = Field(max_length=MAX_NAME_LENGTH)
    course_id: str = Field(max_length=200)
    title: str = Field(max_length=200)
    time: int = Field(ge=0, le=LATEST)
    documents: list[Version] = Field(fail_fast=True)

    @property
    def values(self) -> dict[str, Any]:
        """The documents by key, as ``Documents.with_values`` takes them."""
        return {each.key: each.value for each in sorted(self.documents, key=lambda v: v.time)}


def data_element(hand_in: HandIn) -> str:
    """The HTML element that holds the data. It is not shown, and nothing in it runs."""
    about = hand_in.model_dump(mode="json")
    documents = about.pop("documents")
    content = {"format": saved_work.FORMAT, "version": saved_work.VERSION}
    content |= {"hand_in": {"version": VERSION} | about, "documents": documents}
    text = json.dumps(content, separators=(",", ":"))
    for character in "<>&":
        text = text.replace(character, f"\\u{ord(character):04x}")
    # Not the hidden attribute: Chrome leaves such elements out of a page saved as one file.
    return f'<pre id="{ELEMENT_ID}" style="display:none">{text}</pre>'


def file_name(hand_in: HandIn) -> str:
    """Named after the student and the course, in any script, with nothing that a system refuses."""
    return f"{_name_part(hand_in.name) or 'student'}_{_name_part(hand_in.title) or 'linclass'}.html"


def _name_part(text: str) -> str:
    letters = unicodedata.normalize("NFC", text)
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    # A file's name has at most 255 bytes, and a course platform adds to it.
    return "-".join(kept.split()).encode()[:80].decode(errors="ignore").strip("-")


def is_web_page(data: bytes) -> bool:
    """Whether a file starts as HTML does, or as a page that a browser saved as one file."""
    top = data[:400].replace(b"\0", b"").decode("ascii", "ignore").lstrip().lower()
    return top.startswith(("<!doctype html", "<html", "<!-- saved from", "from: <saved by"))


def read_hand_in(data: bytes, name: str = "The file") -> HandIn:
    """Raises the ``HandInError`` that says why not. ``name`` is the file's."""
    if len(data) > MAX_BYTES:
        raise HandInError(f"{name} is larger than the limit of {MAX_BYTES >> 20} MB.")
    try:
        content = read_json(_json_in(_as_html(data), name), name)
    except HandInError:
        raise
    except SceneError as error:
        raise DamagedHandIn(str(error)) from None
    match content:
        case {"version": int(outer), "hand_in": {"version": int(inner), **about}}:
            if outer > saved_work.VERSION or inner > VERSION:
                raise NewerHandIn(f"{name} is from a newer linclass. Update to open it.")
        case _:
            raise DamagedHandIn(f"{name} is damaged: its data does not say what it is.")
    try:
        return HandIn.model_validate({**about, "documents": content.get("documents")})
    except ValidationError as error:
        raise DamagedHandIn(f"{name} is damaged: {reason(error)}.") from None


def _as_html(data: bytes) -> bytes:
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return data.decode("utf-16", "replace").encode()
    return quopri.decodestring(data) if data.startswith(b"From: <Saved by") else data


def _json_in(page: bytes, name: str) -> bytes:
    if start := _START.search(page):
        if (end := page.find(b"</pre", start.end())) < 0:
            raise DamagedHandIn(f"{name} is damaged: it is cut short.")
        return page[start.end() : end]
    top = page[:4000]
    if _GENERATOR in top:
        raise DamagedHandIn(f"{name} is damaged: its data is missing.")
    if _POLICY in top:
        raise EarlierHandIn(
            f"{name} is from an earlier release, and holds no data. Read it in a browser."
        )
    raise NoHandIn(f"{name} is not a file that Hand in made.")
