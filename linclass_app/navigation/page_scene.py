"""What a scene file, a link and a step of the history each hold."""

from typing import Self

from pydantic import Field, field_validator

from ..scene import Points, Scene, View
from ..scene.value import UnknownName, Value
from .site_map import PAGES, PageLesson


class PageScene(Value):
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
        return cls.of_page_lesson(PageLesson(page, PAGES[cls._exists(page)].lesson(slug)))

    @classmethod
    def of_page_lesson(cls, page_lesson: PageLesson) -> Self:
        return cls(
            page=page_lesson.page, lesson=page_lesson.lesson.slug, scene=page_lesson.lesson.scene()
        )

    def with_data(self, points: Points, view: View, own: bool) -> Self:
        """This scene on new data, with this page's positive class and its held-out share."""
        points = points.with_usual_positive(PAGES[self.page].rarer_is_positive)
        return self.but(scene=self.scene.with_data(points, view), own=own)

    def with_points_of(self, other: "PageScene") -> Self:
        """This scene on the other's points, of which this page holds out its own share."""
        theirs, points = other.scene, other.scene.points.without_additions
        view = theirs.view if points == theirs.points else View.around(points)
        if self.scene.settings.board.held_out_percent != theirs.settings.board.held_out_percent:
            return self.with_data(points, view, other.own)
        # The same share stays the same rows, whatever points were added since it was picked.
        points = points.with_usual_positive(PAGES[self.page].rarer_is_positive)
        return self.but(scene=self.scene.with_points(points, view), own=other.own)
