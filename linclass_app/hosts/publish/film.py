"""The drag that a lesson invites, fitted beforehand, for the site to play while Python starts."""

import gzip

import numpy as np

from ...figures.picture import Effort, encode
from ...scene.edits import Move
from ...views.lesson_picture import picture_of
from ...workspace.workspace import Workspace

STEPS = 30


def film(workspace: Workspace, aspect: float) -> bytes | None:
    """The point's row, and its place and the picture at each step, as gzipped JSON."""
    lesson, scene = workspace.page_lesson.lesson, workspace.now.scene
    if not (lesson.hint and lesson.is_undragged(scene.points)):
        return None
    row, end = lesson.hint
    start = scene.points.X[row]
    frames = []
    # Like a hand, it is slow at both ends.
    for share in (1 - np.cos(np.linspace(0, np.pi, STEPS + 1)[1:])) / 2:
        to = (start + share * (end - start)).tolist()
        moved = Move(rows=[row], to=[to]).apply(scene)
        frames.append({"to": to, "picture": picture_of(workspace, moved, aspect, Effort(0))})
    return gzip.compress(encode({"row": row, "frames": frames}), mtime=0)
