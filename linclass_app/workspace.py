"""One user's work: the scene on show, its history, and how points travel between pages."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from pydantic import Field, field_validator

from .lessons import TOPICS
from .scene import Scene
from .scene.edits import SceneEdit
from .scene.value import Value

MOST_UNDO_STEPS = 100


class Moment(Value):
    """A scene on a page. ``own`` says that the user made or changed its points."""

    page: str
    step: str = Field(default="", max_length=40)
    scene: Scene
    own: bool = False

    @field_validator("page")
    @classmethod
    def _exists(cls, page: str) -> str:
        if page not in TOPICS:
            raise ValueError(f"there is no page {page[:40]!r}")
        return page

    @classmethod
    def of_lesson(cls, page: str, step: str = "") -> Self:
        lesson = TOPICS[page].step(step)
        return cls(page=page, step=lesson.slug, scene=lesson.scene())

    def with_points_of(self, other: "Moment") -> "Moment":
        if TOPICS[self.page].fixed_points:
            return self
        scene = self.scene.with_points(other.scene.points, other.scene.view)
        return self.but(scene=scene, own=other.own)


class Travel(Value):
    op: Literal["undo", "redo"]


class OpenLesson(Value):
    op: Literal["lesson"] = "lesson"
    step: str = Field(max_length=40)


class Restore(Value):
    """What the browser kept from before a reload or a restart of the server."""

    op: Literal["restore"] = "restore"
    moment: Moment


Edit = SceneEdit | Travel | OpenLesson | Restore


@dataclass(frozen=True)
class Workspace:
    now: Moment
    past: tuple[Moment, ...] = ()
    future: tuple[Moment, ...] = ()
    left_pages: dict[str, Moment] = field(default_factory=dict)
    # The user's points, while a page with points of its own is open.
    parked: Moment | None = None
    opened_by_link: bool = False

    def apply(self, edit: Edit) -> "Workspace":
        match edit:
            case Travel(op="undo"):
                now, past, future = self._travel(self.past, self.future)
                return replace(self, now=now, past=past, future=future)
            case Travel():
                now, future, past = self._travel(self.future, self.past)
                return replace(self, now=now, past=past, future=future)
            case OpenLesson():
                return self.load(Moment.of_lesson(self.now.page, edit.step))
            case Restore():
                return self._restore(edit.moment)
        return self.change(edit.apply(self.now.scene))

    def change(self, scene: Scene) -> "Workspace":
        before = self.now.scene
        after = self.now.but(scene=scene, own=self.now.own or scene.points != before.points)
        if scene == before.with_settings(panel=scene.settings.panel):
            return replace(self, now=after)  # looking at another tab is nothing to undo
        return self.load(after)

    def load(self, moment: Moment) -> "Workspace":
        if moment == self.now:
            return self
        return replace(self, now=moment, past=(*self.past, self.now)[-MOST_UNDO_STEPS:], future=())

    def follow(self, linked: Moment) -> "Workspace":
        """Open what a link holds. Work that the browser restores afterwards goes behind undo."""
        arrived = self.open(linked) if self.now.own else replace(self, now=linked)
        return replace(arrived, opened_by_link=True)

    def open(self, saved: Moment) -> "Workspace":
        """Go to a saved scene's page and load it there, so that undo brings the work back."""
        return self.visit(saved.page).load(saved)

    def visit(self, page: str) -> "Workspace":
        if page == self.now.page:
            return self
        work = self.now if self.now.own else self.parked
        arrival = self.left_pages.get(page) or Moment.of_lesson(page)
        return replace(
            self,
            now=arrival.with_points_of(work) if work else arrival,
            left_pages=self.left_pages | {self.now.page: self.now},
            parked=work if TOPICS[page].fixed_points else None,
        )

    def _as_seen_here(self, moment: Moment) -> Moment:
        """Of another page's scene, only points that the user made come along."""
        if moment.page == self.now.page:
            return moment
        came_from_lesson = not moment.own and not self.now.own
        if came_from_lesson or TOPICS[moment.page].fixed_points:
            return self.now
        return self.now.with_points_of(moment)

    def can_travel(self, trail: tuple[Moment, ...]) -> bool:
        return any(self._as_seen_here(moment) != self.now for moment in reversed(trail))

    def _travel(
        self, ahead: tuple[Moment, ...], behind: tuple[Moment, ...]
    ) -> tuple[Moment, tuple[Moment, ...], tuple[Moment, ...]]:
        for index in reversed(range(len(ahead))):
            moment = self._as_seen_here(ahead[index])
            if moment != self.now:
                return moment, ahead[:index], (*behind, self.now)
        return self.now, ahead, behind

    def _restore(self, saved: Moment) -> "Workspace":
        if self.opened_by_link:
            return replace(self, past=(saved, *self.past)) if saved.own else self
        if saved.page != self.now.page and not saved.own:
            return self
        return replace(self, now=saved).visit(self.now.page)
