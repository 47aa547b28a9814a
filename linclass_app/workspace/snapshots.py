"""A scene as a record. Its points lie in chunks, so an edit changes only the one that it hits."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from linclass_core.validation import Array, Refusal

from ..files.migrations import VERSION
from ..files.scenes import page_scene_from
from ..fitting.lazy import lazy
from ..navigation.page_scene import PageScene
from ..scene import MAX_POINTS, Points, Scene
from ..scene.points import COLUMNS
from .records import Record, digest, record

# web/sync/history.js reads the same layout.
ROW = np.dtype([("x", "<f8"), ("y", "<f8"), ("labels", "i1"), ("roles", "i1")])
# A point's origin lies above its role in one byte.
ROLE_BITS = 2
# The points' rows in their file, which only the engine reads, are a part of their chunk.
FILE_ROW = np.dtype("<i4")
SHORTEST_CHUNK, USUAL_CHUNK, LONGEST_CHUNK = 128, 512, 2048
# A lesson as it starts; what the user made; or somebody's link or file.
# Who made a step of the history: the lesson as it starts, the user, or whoever sent a link.
Maker = Literal["lesson", "user", "link"]
SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


def _chunk_ends(points: Points) -> list[int]:
    """The rows at which chunks end. A hash of each point decides, so edits shift no others."""
    scrambled = (points.x.view(np.uint64) * SCRAMBLE ^ points.y.view(np.uint64)) * SCRAMBLE
    marks = np.flatnonzero((scrambled >> np.uint64(40)) % USUAL_CHUNK == 0) + 1
    ends = [0]
    while ends[-1] < len(points):
        later = marks[np.searchsorted(marks, ends[-1] + SHORTEST_CHUNK) :]
        ends.append(min(ends[-1] + LONGEST_CHUNK, later[0] if len(later) else len(points)))
    return ends[1:]


def _chunks(points: Points) -> list[Record]:
    rows = np.empty(len(points), ROW)
    rows["x"], rows["y"], rows["labels"] = points.x, points.y, points.labels
    rows["roles"] = points.origins << ROLE_BITS | points.roles
    ends = _chunk_ends(points)[:-1]
    pieces = zip(
        np.split(rows, ends), np.split(points.file_rows.astype(FILE_ROW), ends), strict=True
    )
    return [
        record(_packed(piece), [record(_packed(numbers))] if numbers.any() else [])
        for piece, numbers in pieces
    ]


def _packed(values: Array) -> str:
    return b64encode(values.tobytes()).decode()


def _columns(chunks: tuple[Record, ...]) -> dict[str, Array]:
    if len(chunks) > MAX_POINTS // SHORTEST_CHUNK + 1:
        raise Refusal("it has too many points")
    pieces = [np.frombuffer(b64decode(chunk.value), ROW) for chunk in chunks]
    numbers = [
        np.frombuffer(b64decode(chunk.parts[0].value), FILE_ROW)
        if chunk.parts
        else np.zeros(len(piece), FILE_ROW)
        for chunk, piece in zip(chunks, pieces, strict=True)
    ]
    rows = np.concatenate(pieces)
    origins, roles = np.divmod(rows["roles"], 1 << ROLE_BITS)
    return {name: rows[name] for name in ("x", "y", "labels")} | {
        "roles": roles,
        "origins": origins,
        "file_rows": np.concatenate(numbers),
    }


def without_columns(scene: Scene) -> dict[str, Any]:
    return scene.model_dump(mode="json", exclude={"points": set(COLUMNS)})


@dataclass(frozen=True)
class Snapshot:
    """A scene as a record, which is read when it is first asked for.

    ``lineage`` names the set of points that the scene descends from. It changes when they are
    replaced, and an edit that was made on one lineage is never applied to another.
    """

    record: Record

    @classmethod
    def of(cls, page_scene: PageScene, made_by: Maker, lineage: str = "") -> "Snapshot":
        points = page_scene.scene.points
        lineage = lineage or digest(points.digest)
        content = page_scene.model_dump(exclude={"scene"}) | {
            "scene": without_columns(page_scene.scene)
        }
        content |= {"version": VERSION, "lineage": lineage, "origin": made_by}
        snapshot = cls(record(content, _chunks(points)))
        vars(snapshot).update(page_scene=page_scene, lineage=lineage, made_by=made_by)
        return snapshot

    @lazy
    def lineage(self) -> str:
        return str(self.record.value["lineage"])

    @lazy
    def made_by(self) -> Maker:
        return self.record.value.get("origin", "user")

    @lazy
    def page_scene(self) -> PageScene:
        content = self.record.value
        del content["lineage"]
        content.pop("origin", None)
        content["scene"]["points"] |= _columns(self.record.parts)
        return page_scene_from(content, "The work that this browser kept")
