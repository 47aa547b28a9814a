"""What a student has answered in one lesson.

Each part is a document of its own, and holds what was asked as the student saw it. So an answer to
an earlier edition of a course can be told from one to this edition.
"""

import json
from dataclasses import dataclass
from hashlib import sha256
from threading import Lock
from typing import Annotated, Any, Generic, TypeVar

import numpy as np
from cachetools import LRUCache, cached
from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer

from ..files.migrations import VERSION
from ..files.scenes import page_scene_from
from ..lessons.exercises import Goal, Prediction
from ..lessons.lesson import Lesson
from ..navigation.page_scene import PageScene
from ..scene import Model, Scene
from ..scene.value import Position, Value
from .documents import Documents

MOST_CACHED_CHARACTERS = 8_000_000
MOST_VERTICES = 5_000
# "Clear the answers" keeps each first answer under its key with this in front.
CLEARED = "first/"

SavedScene = Annotated[
    PageScene,
    BeforeValidator(lambda m: page_scene_from(dict(m), "An answer") if isinstance(m, dict) else m),
    PlainSerializer(lambda page_scene: {"version": VERSION} | page_scene.model_dump(mode="json")),
]


def digest_of(*values: object) -> str:
    return sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def opening_digest(scene: Scene) -> str:
    """Of the points, the lead and the basis. It is the same in every host and every release."""
    points, lead = scene.points, scene.models[0]
    rows = np.c_[points.X, points.labels, points.roles].astype("<f4")
    options = dict(lead.options.items() - Model.of(lead.method).options.items())
    basis = scene.basis.model_dump(exclude_defaults=True)
    return digest_of(sha256(rows.tobytes()).hexdigest(), lead.method, options, basis)


class Part(Value):
    """One document of an answer. ``lesson`` is the lesson's title."""

    model_config = ConfigDict(extra="ignore")
    lesson: str = ""


P = TypeVar("P", bound=Part)


@dataclass(frozen=True)
class Slot(Generic[P]):
    """Where a part is stored: the last word of its key, and the type of its value."""

    name: str
    type: type[P]


class DrawnByCode(Value):
    """The boundary that a user's code gave a scene. ``source`` is a digest of that code."""

    source: str
    name: str
    # None parts one line from the next.
    path: list[Position | None] = Field(max_length=MOST_VERTICES, fail_fast=True)


class Attempt(Part):
    """A scene that the student made in a lesson, with the ``predict`` and ``goal`` that were set.

    ``start`` is the scene that it was made from, and ``opening`` is that scene's digest.
    """

    scene: SavedScene
    start: SavedScene | None = None
    opening: str = ""
    predict: Prediction | None = None
    goal: Goal | None = None
    by_code: DrawnByCode | None = None

    def began_as(self, lesson: Lesson) -> bool:
        """Whether the lesson still opens as it did then."""
        then = opening_digest(self.start.scene) if self.start else self.opening
        return then in ("", opening_digest(lesson.start))


# The lesson as it was last left.
LEFT = Slot("scene", Attempt)


@dataclass(frozen=True)
class Answer:
    """The documents under one lesson's ``prefix``."""

    documents: Documents
    prefix: str

    def get(self, slot: Slot[P]) -> P | None:
        text = self.documents.texts.get(self.prefix + slot.name)
        return _read_part(slot, text)[0] if text else None

    def is_damaged(self, slot: Slot[Any]) -> bool:
        return self.prefix + slot.name in self.documents.texts and not self.get(slot)

    def with_parts(self, parts: dict[Slot[Any], Part | None]) -> "Answer":
        """None removes a part."""
        values = {
            self.prefix + slot.name: part and part.model_dump(mode="json")
            for slot, part in parts.items()
        }
        return Answer(self.documents.with_values(values), self.prefix)

    @property
    def before_clearing(self) -> "Answer":
        return Answer(self.documents, CLEARED + self.prefix)

    def left(self, lesson: Lesson) -> Attempt | None:
        """The lesson as it was left, unless it has opened on another scene since."""
        attempt = self.get(LEFT)
        return attempt if attempt and attempt.began_as(lesson) else None


NO_ANSWER = Answer(Documents(), "")


@cached(LRUCache(MOST_CACHED_CHARACTERS, getsizeof=lambda read: read[1]), lock=Lock())
def _read_part(slot: Slot[Any], text: str) -> tuple[Any, int]:
    """The part, or None if it is damaged; and its size for the cache."""
    try:
        return slot.type.model_validate_json(text), len(text)
    except ValueError:
        return None, len(text)
