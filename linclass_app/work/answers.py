"""What a student has answered in one lesson, and the scene in which they left it."""

from dataclasses import dataclass, field

from ..fitting.lazy import lazy
from ..scene.value import Value
from ..topics.exercises import Text, Title
from .records import Record, record
from .snapshots import Snapshot


class Response(Value):
    """A question that is ``revealed`` with no ``choice`` was answered by the lecturer's clicker."""

    choice: Title = ""
    revealed: bool = False
    words: Text = ""


@dataclass(frozen=True)
class Answer:
    response: Response = field(default_factory=Response)
    left: Snapshot | None = None

    @lazy
    def record(self) -> Record:
        return record(self.response.model_dump(), [self.left.record] if self.left else [])

    @classmethod
    def from_record(cls, kept: Record) -> "Answer":
        return cls(Response.model_validate(kept.value), *map(Snapshot, kept.parts[:1]))
