"""The file that "Save my work" gives. The browser writes it, and merges what is read from it."""

import re
from typing import Any, Literal

from pydantic import Field, ValidationError

from ..scene.value import Value, reason
from .scenes import SceneError, checked_version, read_json

FORMAT, VERSION = "linclass-work", 1


class Version(Value):
    """One version of a document, of which the latest is the current one.

    ``run`` is the version's id, which stays while one tab goes on typing. ``time`` is in
    milliseconds.
    """

    key: str = Field(max_length=4000)
    run: str = Field(max_length=40)
    time: int = Field(ge=0, lt=2**52)
    value: Any = None


class SavedWork(Value):
    format: Literal["linclass-work"]
    version: int
    documents: list[Version] = Field(fail_fast=True)


def is_saved_work(text: str) -> bool:
    return bool(re.search(rf'"format"\s*:\s*"{FORMAT}"', text[:4000]))


def read_saved_work(text: str, source: str = "The file") -> SavedWork:
    content = read_json(text.removeprefix("\ufeff"), source)
    checked_version(content.get("version") if isinstance(content, dict) else None, VERSION, source)
    try:
        return SavedWork.model_validate(content)
    except ValidationError as error:
        raise SceneError(f"{source} cannot be opened: {reason(error)}.") from None
