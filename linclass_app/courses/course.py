"""A course: a lecturer's own lessons and built-in ones, in the order in which they are given."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, model_validator

from linclass_core.validation import Refusal

from ..analysis.code_scenes import REFERENCES
from ..figures.panels.compare import SWITCH as REFERENCE_SWITCH
from ..lessons.exercises import EXERCISES, Exercises, Text, Title
from ..lessons.lesson import Lesson
from ..navigation.page_scene import PageScene
from ..navigation.site_map import BUILT_IN, HOME, PAGES, PageLesson
from ..scene import MAX_CLASSES, Scene
from ..scene.points import DEFAULT_NAMES, Name
from ..scene.scene import USUAL_METHOD
from ..scene.value import UnknownName, Value
from .names import SLUG_LENGTH, former_slug, latin_slug, numbered, slug_of
from .written_scene import WrittenScene

MAX_LESSONS = 100
MAX_CARD_CONTROLS = 4
MAX_ADDRESS_LENGTH = 300
# The page that has the editor.
CODE_PAGE = "code"
WORDING = (
    "title",
    "text",
    "task",
    "finding",
    "controls",
    "words_only",
    "line_by_line",
    "clicker_steps",
    *EXERCISES,
)


def _one_of(choices: Any, kind: str) -> AfterValidator:
    def check(name: str) -> str:
        if name and name not in choices:
            raise UnknownName.among(choices, kind, name)
        return name

    return AfterValidator(check)


def _fits_a_link(name: str) -> str:
    if not re.fullmatch("[a-z0-9-]*", name):
        raise Refusal(f"use only small letters, digits and hyphens, as in {latin_slug(name)!r}")
    return name


def _is_a_site(address: str) -> str:
    if not (address := address.strip()):
        return ""
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise Refusal("give the site's whole address, starting with https:// or http://")
    if re.search(r"[?#\s\\]", address) or "@" in parts.netloc:
        raise Refusal("give the address of the site's first page, with no space, ?, # or login")
    return address


class WrittenLesson(Value, Exercises):  # type: ignore[misc]  # mypy misses that Value is frozen
    """A lesson as a course file has it. A field that is None comes from the lesson in ``use``."""

    name: Annotated[str, Field(max_length=SLUG_LENGTH), AfterValidator(_fits_a_link)] = ""
    use: Annotated[str, _one_of(BUILT_IN, "built-in lesson")] = ""
    page: Annotated[str, _one_of(PAGES, "page")] = ""
    title: Title | None = None
    text: Text | None = None
    task: Text | None = None
    finding: Text | None = None
    controls: Annotated[tuple[Title, ...], Field(max_length=MAX_CARD_CONTROLS)] | None = None
    words_only: bool | None = None
    line_by_line: bool | None = None
    clicker_steps: bool | None = None
    scene: WrittenScene | None = None

    @classmethod
    def capturing(cls, page_scene: PageScene, **words: Any) -> Self:
        """A lesson that opens on this scene, without controls that the scene does not offer."""
        page, scene = (
            PAGES[page_scene.page],
            page_scene.scene.with_settings(guess=None, fit_hidden=False),
        )
        if page.slug == CODE_PAGE:  # the student's code takes the place of the author's
            built_in = [model.method for model in scene.models if not model.entry.is_users]
            scene = scene.with_methods(built_in or [USUAL_METHOD])
        written = WrittenScene.of(scene.with_settings(panel=page.layout.open_panel(scene).name))
        offered = page.card_controls(scene)
        words["controls"] = [name for name in words.get("controls", ()) if name in offered] or None
        written = written.but(points=None) if page.fixed_points else written
        return cls(page=page_scene.page, scene=written, **words)

    @property
    def wording(self) -> dict[str, Any]:
        """All but the scene, with what comes from the built-in lesson written out."""
        lesson = self.page_lesson.lesson
        return {name: getattr(lesson, name) for name in WORDING if getattr(lesson, name)}

    @cached_property
    def page_lesson(self) -> PageLesson:
        page, base = BUILT_IN[self.use] if self.use else (self.page or HOME, self._blank())
        scene = self.scene.over(base.scene()) if self.scene else base.scene()
        if self.predict:
            level = scene.view.at(0.25, 0.5), scene.view.at(0.75, 0.5)
            scene = scene.with_settings(guess=level, fit_hidden=True)
        if check := (code := self.code or base.code) and code.check:
            scene = scene.with_settings(**{REFERENCE_SWITCH: REFERENCES[check]})
        if self.text is not None or self.scene:  # those were about the old words and scene
            unasked: Any = {name: None for name, e in base.exercises.items() if not e.needs_board}
            base = replace(base, finding="", hint=None, **unasked)
        if self.scene:
            offered = PAGES[page].card_controls(scene)
            base = replace(base, controls=tuple(n for n in base.controls if n in offered))
        if self.words_only:
            scene = scene.with_settings(panel_leads=False)
            unasked = {name: None for name, each in base.exercises.items() if each.needs_board}
            base = replace(base, finding="", task="", controls=(), **unasked)
        given = {name: value for name, value in self if name in WORDING and value is not None}
        if self.text is not None or self.task is not None:  # they may speak of any tab
            base = replace(base, tabs=None)
        slug = self.name or base.slug
        return PageLesson(page, replace(base, slug=slug, scene=lambda: scene, **given))

    def _blank(self) -> Lesson:
        """A lesson with no words on the page's first scene, for the written fields to go over."""
        scene = PAGES[self.page or HOME].lessons[0].scene()
        if self.scene and self.scene.points is not None:
            scene = Scene(points=scene.points, models=scene.models)
        elif self.scene and self.scene.view:
            scene = Scene(points=scene.points, models=scene.models, view=scene.view)
        return Lesson(slug_of(self.title or ""), "", "", "", lambda: scene)

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        """pydantic calls it again for each course that takes the lesson in."""
        _ = self._checked
        return self

    @cached_property
    def _checked(self) -> bool:
        if self.use and self.page not in ("", BUILT_IN[self.use].page):
            raise Refusal(f"page: {self.use} is on {BUILT_IN[self.use].page}, so leave it out")
        if not (self.use or self.page or self.words_only):
            raise Refusal(f"page: it is missing; give use, or choose from {', '.join(PAGES)}")
        for name in ("controls", *(name for name, e in self.exercises.items() if e.needs_board)):
            if self.words_only and getattr(self, name):
                raise Refusal(f"{name}: it needs the board, which words_only leaves out")
        page, lesson = PAGES[self.page_lesson.page], self.page_lesson.lesson
        scene, panels = lesson.scene(), [panel.name for panel in page.layout.panels]
        if not lesson.title:
            raise Refusal("title: it is missing")
        if page.fixed_points and self.scene and self.scene.points is not None:
            raise Refusal(f"scene.points: {page.slug} has points of its own")
        # Confusion is now part of Fit, on which such a page opens.
        former = ["confusion"] if panels[0] == "fit" else []
        if scene.settings.panel not in ("", *panels, *former):
            unknown = UnknownName.among(panels, "panel", scene.settings.panel)
            raise Refusal(f"scene.settings.panel: {unknown}")
        offered = page.card_controls(scene)
        for name in lesson.controls:
            if name not in offered:
                raise Refusal(f"controls: {UnknownName.among(sorted(offered), 'control', name)}")
        if self.predict and len(scene.classes) != 2:
            raise Refusal("predict: one line parts two classes, so the scene needs exactly two")
        if self.code and page.slug != CODE_PAGE:
            raise Refusal(
                f"code: only the page {PAGES[CODE_PAGE].title} has an editor, so capture the "
                f'lesson there, or write page = "{CODE_PAGE}"'
            )
        return True

    @cached_property
    def in_course(self) -> Callable[[str, tuple[str, ...], str], PageLesson]:
        """The lesson under a slug, with a course's ``classes`` and ``positive``.

        It is cached, so that typing in one lesson of a course redoes no other.
        """
        page, lesson = self.page_lesson

        @lru_cache(maxsize=4)
        def placed(slug: str, classes: tuple[str, ...], positive: str) -> PageLesson:
            scene = _in_terms_of(lesson.scene(), classes, positive, is_borrowed)
            return PageLesson(page, replace(lesson, slug=slug).opening_on(scene))

        is_borrowed = self.scene is None or self.scene.points is None
        return placed


def _in_terms_of(scene: Scene, classes: tuple[str, ...], positive: str, is_borrowed: bool) -> Scene:
    """``is_borrowed`` says that the points are a built-in lesson's."""
    points, count = scene.points, len(scene.points.class_names)
    is_unnamed = points.class_names == DEFAULT_NAMES[:count]
    if is_unnamed and len(classes) >= count:
        points = points.but(class_names=classes[:count])
    if count == 2 and positive in points.class_names:
        is_first = positive == points.class_names[0]
        if is_first and is_borrowed and is_unnamed:
            # The positive cloud stays positive, so the lesson's weights and numbers still hold.
            points = points.with_first_two_swapped()
            scene = scene.with_settings(damage_class=0)
        points = points.but(first_is_positive=is_first)
    return scene.but(points=points)


class Course(Value):
    """A course file's content. ``classes`` replace the names A, B and so on."""

    id: Title = ""
    title: Title = "My course"
    classes: tuple[Name, ...] = Field(default=(), max_length=MAX_CLASSES)
    positive: Name = ""
    # Where the course is published, for QR codes.
    address: Annotated[str, Field(max_length=MAX_ADDRESS_LENGTH), AfterValidator(_is_a_site)] = ""
    # Whether a host that is started on it hides the built-in lessons and the editor.
    course_only: bool = False
    lessons: tuple[WrittenLesson, ...] = Field(default=(), max_length=MAX_LESSONS)

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        if len(self.classes) == 1 or len(set(filter(None, self.classes))) < len(self.classes):
            raise Refusal("classes: give two or more different names")
        names = [*(self.classes or DEFAULT_NAMES)[:2]]
        names += (
            n
            for page_lesson in self.page_lessons.values()
            for n in page_lesson.lesson.points.class_names[:2]
        )
        if self.positive and self.positive not in names:
            unknown = UnknownName.among(dict.fromkeys(names), "class", self.positive)
            raise Refusal(f"positive: {unknown}")
        return self

    @property
    def identity(self) -> str:
        """What students' answers are kept under."""
        return self.id or self.title or "untitled"

    @cached_property
    def page_lessons(self) -> dict[str, PageLesson]:
        """The lessons by ``page/name``. A name that is used twice on a page gets a number."""
        page_lessons: dict[str, PageLesson] = {}
        for written in self.lessons:
            page, lesson = written.page_lesson
            slug = numbered(page, lesson.slug, page_lessons)
            page_lesson = written.in_course(slug, self.classes, self.positive)
            page_lessons[page_lesson.key] = page_lesson
        return page_lessons

    @cached_property
    def former_keys(self) -> dict[str, str]:
        """The lessons' keys, by those that stored links and answers may have. See names.py."""
        keys: dict[str, str] = {}
        for key, written in zip(self.page_lessons, self.lessons, strict=True):
            page, lesson = written.page_lesson
            slug = former_slug(lesson.title, lesson.slug) or lesson.slug
            keys[f"{page}/{numbered(page, slug, keys)}"] = key
        return keys
