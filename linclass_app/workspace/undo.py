"""One page's scene, with the steps behind it and ahead of it."""

from dataclasses import dataclass, replace

from ..fitting.lazy import lazy
from .records import Record, record
from .snapshots import Snapshot

MOST_UNDO_STEPS = 100


@dataclass(frozen=True)
class UndoHistory:
    now: Snapshot
    past: tuple[Record, ...] = ()
    future: tuple[Record, ...] = ()
    # The id of the user's data that last came to this page. The same data does not come twice.
    seen: str = ""

    def then(self, step: Snapshot) -> "UndoHistory":
        if step.page_scene == self.now.page_scene:
            return self if step.made_by != "lesson" else replace(self, now=step)
        return UndoHistory(step, (*self.past, self.now.record)[-MOST_UNDO_STEPS:], (), self.seen)

    def undone(self) -> "UndoHistory":
        if not self.past:
            return self
        return UndoHistory(
            Snapshot(self.past[-1]), self.past[:-1], (*self.future, self.now.record), self.seen
        )

    def redone(self) -> "UndoHistory":
        if not self.future:
            return self
        return UndoHistory(
            Snapshot(self.future[-1]), (*self.past, self.now.record), self.future[:-1], self.seen
        )

    def shortened(self, steps: int) -> "UndoHistory":
        """With at most so many steps either way."""
        past, future = (trail[max(0, len(trail) - steps) :] for trail in (self.past, self.future))
        return replace(self, past=past, future=future)

    @lazy
    def record(self) -> Record:
        value = {"past": len(self.past), "seen": self.seen}
        return record(value, [*self.past, self.now.record, *self.future])

    @classmethod
    def from_record(cls, kept: Record) -> "UndoHistory":
        at, steps = kept.value["past"], kept.parts
        return cls(Snapshot(steps[at]), steps[:at], steps[at + 1 :], str(kept.value["seen"]))
