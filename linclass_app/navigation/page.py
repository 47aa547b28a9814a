"""What a page is made of. Each file in pages/ declares one, as PAGE."""

from dataclasses import dataclass

from ..controls import Widget
from ..figures.layout import Layout
from ..lessons.lesson import Lesson
from ..scene import Scene
from ..sidebar.parts import Fixed, Part, editing, widgets_of

DRAWING_TOOLS = ("point", "brush", "erase", "relabel", "pan")


@dataclass(frozen=True, kw_only=True)
class Page:
    """One page of the app. ``slug`` is its address, and ``order`` sorts the menu and the path."""

    slug: str
    title: str
    section: str = ""
    # For the overview: what it shows, and its sections of Bishop's book.
    line: str
    book: str = ""
    order: int
    lessons: tuple[Lesson, ...]
    layout: Layout
    controls: tuple[Part, ...]
    tools: tuple[str, ...] = DRAWING_TOOLS
    # Whether it has points of its own, which the user can neither change nor replace.
    fixed_points: bool = False
    # Whether an imported table's rarer class is positive here, until the user chooses one.
    rarer_is_positive: bool = False

    # Whether its lessons are a tour for beginners: a route of their own, on their own points.
    is_tour: bool = False

    def lesson(self, slug: str) -> Lesson:
        return next((lesson for lesson in self.lessons if lesson.slug == slug), self.lessons[0])

    def widgets(self, scene: Scene) -> list[Widget]:
        return widgets_of((Fixed("title", self.title), *self.controls), scene)

    def card_controls(self, scene: Scene) -> dict[str, Widget]:
        """The controls that can stand on a lesson's card, by name."""
        return {widget["id"]: widget for widget in reversed([*editing(self.widgets(scene))])}
