"""All the pages, in the order of the menu, found by reading the folder pages/."""

import pkgutil
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any, NamedTuple

from ..lessons.lesson import Lesson
from .page import Page

HOME, TOUR = "playground", "start"
_PACKAGE = Path(__file__).parents[1]
# An installed package carries app.py and pages/ inside it. In a checkout they lie beside it.
APP_FOLDER = _PACKAGE / "site" if (_PACKAGE / "site").exists() else _PACKAGE.parent


def _declared_in(found: Any) -> Page:
    spec = found.module_finder.find_spec(found.name)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.PAGE


_declared = map(_declared_in, pkgutil.iter_modules([str(APP_FOLDER / "pages")]))
PAGES = {page.slug: page for page in sorted(_declared, key=lambda page: page.order)}


class PageLesson(NamedTuple):
    """A lesson on its page."""

    page: str
    lesson: Lesson

    @property
    def key(self) -> str:
        return f"{self.page}/{self.lesson.slug}"


_stops = (PageLesson(slug, lesson) for slug, page in PAGES.items() for lesson in page.lessons)
BUILT_IN = {page_lesson.key: page_lesson for page_lesson in _stops}


def route_through(page_lesson: PageLesson) -> list[PageLesson]:
    """The built-in lessons that Next walks through from this one.

    That is the path, on which each idea builds on the earlier ones. From a lesson of further study
    it also takes in the rest of that page's, after the page's last lesson on the path.
    """
    if PAGES[page_lesson.page].is_tour:
        return [each for each in BUILT_IN.values() if each.page == page_lesson.page]
    further = page_lesson.page if page_lesson.lesson.is_further else None
    stops = (
        each
        for each in BUILT_IN.values()
        if not PAGES[each.page].is_tour and (each.page == further or not each.lesson.is_further)
    )
    return sorted(stops, key=lambda each: (PAGES[each.page].order, each.lesson.is_further))


def address_of(page: str) -> str:
    return "/" if page == HOME else f"/{page}"
