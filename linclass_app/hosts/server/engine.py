"""The engine that all the tabs on this server share."""

import os
from functools import cache
from pathlib import Path
from typing import Literal

from ...courses.methods_needed import own_methods
from ...files.opening import CODE_VARIABLE, FILE_VARIABLE, is_code, start_file
from ...methods.catalogue import BUILT_IN
from ...navigation.page_scene import PageScene
from ...protocol.engine import Engine
from ...protocol.requests import Request
from ...workspace.workspace import Workspace
from .standalone import standalone_page
from .user_file import UserFile

# The largest file that can be opened, as JSON, with a batch of documents beside it.
MAX_MESSAGE_BYTES = 31_000_000


class AskFigure(Request):
    ask: Literal["figure"]

    def about(self, page_scene: PageScene, workspace: Workspace) -> dict[Literal["text"], str]:
        return {"text": standalone_page(page_scene)}


class AskCodeVersion(Request):
    """A tab asks this several times a second, and syncs when the answer changes."""

    ask: Literal["code-version"]

    def about(self, page_scene: PageScene, workspace: Workspace) -> dict[Literal["version"], str]:
        file = user_file()
        return {"version": file.version if file else ""}


@cache
def user_file() -> UserFile | None:
    name = os.environ.get(CODE_VARIABLE) or os.environ.get(FILE_VARIABLE, "")
    if not is_code(name):
        return None
    course = start.course if (start := start_file()) else None
    return UserFile(Path(name), is_the_lecturers=bool(course and own_methods(course)))


@cache
def engine() -> Engine:
    file = user_file()
    return Engine(start_file(), file.catalogue if file else BUILT_IN, (AskFigure, AskCodeVersion))
