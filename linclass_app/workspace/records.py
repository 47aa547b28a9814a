"""Work as a tree of small immutable records, each named by a digest of its content.

Steps of the history share every record that they have in common, here and in the browser, and a
message carries only the records that the other side lacks.
"""

import json
from base64 import urlsafe_b64encode
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any
from weakref import WeakValueDictionary

from linclass_core.validation import Refusal

MAX_DEPTH = 8


@dataclass(frozen=True, eq=False)
class Record:
    """A value with its parts. ``text`` is JSON: the list of the parts' ids, then the value."""

    id: str
    text: str
    parts: tuple["Record", ...]

    @property
    def value(self) -> Any:
        return json.loads(self.text)[1]

    def tree(self) -> dict[str, "Record"]:
        """This record and all below it, by id."""
        found, waiting = {self.id: self}, [self]
        while waiting:
            for part in waiting.pop().parts:
                if part.id not in found:
                    found[part.id] = part
                    waiting.append(part)
        return found

    def texts(self, known: Container[str] = ()) -> dict[str, str]:
        return {name: each.text for name, each in self.tree().items() if name not in known}


_existing: WeakValueDictionary[str, Record] = WeakValueDictionary()


def digest(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()[:12]).decode()


def record(value: Any, parts: Sequence[Record] = ()) -> Record:
    text = json.dumps([[part.id for part in parts], value], separators=(",", ":"))
    name = digest(text.encode())
    return _existing.setdefault(name, Record(name, text, tuple(parts)))


def rebuilt(root: str, texts: Mapping[str, str]) -> Record:
    """The tree of records that a browser kept. Ids are computed again, not trusted."""
    built: dict[str, Record] = {}

    def build(name: str, depth: int) -> Record:
        if name not in built:
            if name not in texts or depth > MAX_DEPTH:
                raise Refusal("a part of it is missing")
            parts, value = json.loads(texts[name])
            built[name] = record(value, [build(part, depth + 1) for part in parts])
        return built[name]

    return build(root, 0)
