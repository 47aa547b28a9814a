"""A workspace and the numbered log through which the browser edits it.

The browser resends every edit until it is acknowledged, and an edit that was applied is skipped,
so none is lost or doubled however Streamlit merges reruns.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_hex
from threading import RLock
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from .board.preview import Aspect
from .figures.picture import USUAL_ASPECT
from .scene.value import Value, reason
from .workspace import Edit, Workspace

_edit: TypeAdapter[Edit] = TypeAdapter(Annotated[Edit, Field(discriminator="op")])


class Log(Value):
    session: str
    first: int
    edits: list[Any]
    aspect: Aspect
    # Differs from one sending to the next, so that Streamlit sees a change and reruns.
    attempt: int = 0


@dataclass
class Session:
    workspace: Workspace
    id: str = field(default_factory=lambda: token_hex(8))
    acknowledged: int = 0
    aspect: float = USUAL_ASPECT
    # A message for the user, shown until the next change.
    notice: str = ""
    # A superseded run can still be finishing while the next one starts.
    _lock: Any = field(default_factory=RLock)

    def update(self, step: Callable[[Workspace], Workspace]) -> None:
        with self._lock:
            try:
                self.workspace, self.notice = step(self.workspace), ""
            except ValueError as error:
                self.notice = f"That change was not made: {reason(error)}."

    def receive(self, message: object) -> None:
        try:
            log = Log.model_validate(message)
        except ValidationError:
            return
        # After a restart, Streamlit hands the new session the old one's last log.
        if log.session != self.id:
            return
        with self._lock:
            self.aspect = log.aspect
            for number, edit in enumerate(log.edits, log.first):
                if number > self.acknowledged:
                    self._apply(edit)
                    self.acknowledged = number

    def _apply(self, edit: object) -> None:
        notice = self.notice
        self.update(lambda workspace: workspace.apply(_edit.validate_python(edit)))
        # The browser restores its work unasked, which must not hide why a link was refused.
        if isinstance(edit, dict) and edit.get("op") == "restore":
            self.notice = self.notice or notice
