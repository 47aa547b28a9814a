"""What a scene file, a link and a step of the history each hold."""

from typing import Self

from pydantic import Field, field_validator

from ..datasets.lab import without_the_labs_points
from ..scene import Scene
from ..scene.value import UnknownName, Value
from .site_map import PAGES, Stop


class Moment(Value):
    """A scene on a page. ``own`` points were imported, or drawn from an empty board."""

    page: str
    lesson: str = Field(default="", max_length=40)
    scene: Scene
    own: bool = False

    @field_validator("page")
    @classmethod
    def _exists(cls, page: str) -> str:
        if page not in PAGES:
            raise UnknownName.among(PAGES, "page", page)
        return page

    @classmethod
    def of_lesson(cls, page: str, slug: str = "") -> Self:
        return cls.of_stop(Stop(page, PAGES[cls._exists(page)].lesson(slug)))

    @classmethod
    def of_stop(cls, stop: Stop) -> Self:
        return cls(page=stop.page, lesson=stop.lesson.slug, scene=stop.lesson.scene())

    def with_points_of(self, other: "Moment") -> Self:
        """Each page holds out its own share of the points."""
        theirs = without_the_labs_points(other.scene)
        scene = self.scene.with_points(theirs.points, theirs.view)
        percent = scene.settings.board.held_out_percent
        if percent != theirs.settings.board.held_out_percent:
            scene = scene.holding_out(percent)
        return self.but(scene=scene, own=other.own)
