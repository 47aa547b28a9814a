"""The pages and lessons to jump by, and the course as its editor shows it."""

from contextlib import suppress
from functools import cache
from secrets import token_hex
from typing import Any, Literal, NotRequired, get_args

from typing_extensions import TypedDict

from linclass_core.validation import Refusal

from ..controls import Widget
from ..courses.course import CODE_PAGE, MAX_LESSONS, Course, WrittenLesson
from ..courses.names import SLUG_LENGTH
from ..exercises import KINDS
from ..exercises.answered import asked_in, is_done, still_open
from ..figures.picture import Effort, draw
from ..figures.sketch import HEIGHT, WIDTH, sketch
from ..files.courses import EXAMPLE_COURSES
from ..lessons.exercises import CodeExercise, Measure
from ..lessons.lesson import Lesson
from ..methods.catalogue import BUILT_IN as BUILT_IN_METHODS
from ..methods.catalogue import catalogue, using
from ..navigation.site_map import BUILT_IN, HOME, PAGES, PageLesson
from ..prose.glossary import with_other_names
from ..prose.markdown import paragraphs, phrase
from ..scene.points import DEFAULT_NAMES
from ..usercode.guard import CodeError
from ..workspace.workspace import Workspace
from ..writing.answers import LEFT, NO_ANSWER
from ..writing.drafts import TOO_LARGE, has_room_for, lesson_documents, lesson_id
from .presented import PresentedCard, presented_card
from .review import Review, review

PageTile = dict[Literal["page", "title", "line", "book", "svg"], str]


class LessonEntry(TypedDict):
    key: str
    title: str
    words: str  # what a search looks in
    isFurther: bool
    isAnswered: bool
    open: list[str]  # the exercises that are still to be done


class LessonGroup(TypedDict):
    title: str
    lessons: list[LessonEntry]
    isCourse: NotRequired[bool]


class EditableLesson(TypedDict):
    id: str
    key: str
    page: str
    offered: dict[str, str]  # the labels of the controls that its card can have, by name
    sample: str


class EditableCourse(TypedDict):
    classNames: list[str]
    lesson: EditableLesson | None
    problems: list[dict[Literal["lesson", "field", "words"], str]]
    review: Review
    cards: list[PresentedCard]
    examples: list[str]
    measures: tuple[str, ...]
    checks: tuple[str, ...]
    methods: dict[str, str]


class Captured(TypedDict):
    key: str
    fields: dict[str, Any]
    setUp: list[str]  # the keys of documents that are to go


def outline(workspace: Workspace) -> list[LessonGroup]:
    """The course first, if there is one, and then each page's own lessons."""

    def entry(page_lesson: PageLesson) -> LessonEntry:
        lesson, page = page_lesson.lesson, PAGES[page_lesson.page]
        answer = workspace.syllabus.answer_to(page_lesson)
        words = [page_lesson.key, page.title, page.line, page.book]
        words += [lesson.title, lesson.text, lesson.task]
        words += [each.entry.name_in_menus for each in lesson.models]
        return {
            "key": page_lesson.key,
            "title": phrase(lesson.title),
            "words": with_other_names(" ".join(words)),
            "isFurther": lesson.is_further,
            "isAnswered": is_done(lesson, answer),
            "open": still_open(lesson, answer),
        }

    in_order = sorted(BUILT_IN.values(), key=lambda each: each.lesson.is_further)
    groups: list[LessonGroup] = [
        {
            "title": page.title,
            "lessons": [entry(each) for each in in_order if each.page == page.slug],
        }
        for page in sorted(PAGES.values(), key=lambda page: not page.is_tour)
    ]
    if not (workspace.syllabus.course and workspace.syllabus.course_lessons):
        return groups
    lessons = [*map(entry, workspace.syllabus.course_lessons.values())]
    course: LessonGroup = {
        "title": workspace.syllabus.course.title,
        "lessons": lessons,
        "isCourse": True,
    }
    return [course] if workspace.syllabus.is_course_only else [course, *groups]


def sidebar(workspace: Workspace) -> list[Widget]:
    """The page's controls. Where only the course shows, none of them leads to another page."""

    def staying(widgets: list[Widget]) -> list[Widget]:
        return [
            each | {"members": staying(each["members"])} if "members" in each else each
            for each in widgets
            if each["kind"] != "link" and each.get("edit", {}).get("op") != "send-home"
        ]

    widgets = PAGES[workspace.page].widgets(workspace.now.scene)
    return staying(widgets) if workspace.syllabus.is_course_only else widgets


def editable(workspace: Workspace, selected: str) -> EditableCourse:
    """What the Course dialog cannot read from the draft's own documents.

    ``selected`` is a lesson's id. With none, it is the lesson on the board, or else the first.
    """
    course, draft = workspace.syllabus.course or Course(), workspace.syllabus.open_draft
    ids = draft.lessons if draft else map(lesson_id, course.page_lessons.values())
    page_lessons = dict(zip(ids, course.page_lessons.values(), strict=True))
    if selected not in page_lessons:
        on_the_board = (
            name
            for name, page_lesson in page_lessons.items()
            if page_lesson is workspace.page_lesson
        )
        selected = next(on_the_board, next(iter(page_lessons), ""))
    names = [*(course.classes or DEFAULT_NAMES)[:2]]
    names += (
        name
        for page_lesson in page_lessons.values()
        for name in page_lesson.lesson.points.class_names[:2]
    )
    return {
        "classNames": list(dict.fromkeys(names)),
        "lesson": _editable_lesson(page_lessons[selected], selected) if selected else None,
        "problems": [
            {"lesson": each.lesson, "field": each.field, "words": each.words}
            for each in (draft.problems if draft else ())
        ],
        "review": review(course),
        "cards": [presented_card(each.lesson) for each in page_lessons.values()],
        "examples": list(EXAMPLE_COURSES),
        "measures": get_args(Measure),
        "checks": get_args(CodeExercise.model_fields["check"].annotation),
        "methods": {slug: method.name for slug, method in catalogue().items()},
    }


def _editable_lesson(page_lesson: PageLesson, id: str) -> EditableLesson:
    lesson, page = page_lesson.lesson, PAGES[page_lesson.page]
    offered = {} if lesson.words_only else page.card_controls(lesson.scene())
    return {
        "id": id,
        "key": page_lesson.key,
        "page": "Words alone" if lesson.words_only else page.title,
        "offered": {name: widget["label"] for name, widget in reversed(offered.items())},
        "sample": _sample(lesson),
    }


def captured(workspace: Workspace, replacing: str) -> Captured:
    """The documents of a new lesson, made from the board and the words on the card.

    If ``replacing`` is a lesson's key, only the documents that give that lesson this scene.
    """
    course = workspace.syllabus.course or Course()
    if replacing and replacing not in course.page_lessons:
        raise Refusal("that lesson is no longer in the course")
    old = course.page_lessons[replacing].lesson if replacing else workspace.page_lesson.lesson
    words = {name: getattr(old, name) for name in ("title", "text", "task", "controls")}
    words["finding"] = (
        old.finding if old.finding and old.is_untouched(workspace.now.scene) else None
    )
    words["code"] = old.code if workspace.page == CODE_PAGE else None
    # Answers are kept under the name, so it is one that no removed lesson can have had.
    name = old.slug[:SLUG_LENGTH] if replacing else f"lesson-{token_hex(3)}"
    lesson = WrittenLesson.capturing(workspace.now, name=name, **words)
    staying = [
        e for key, e in zip(course.page_lessons, course.lessons, strict=True) if key != replacing
    ]
    if len(staying) == MAX_LESSONS:
        raise Refusal(f"a course has at most {MAX_LESSONS} lessons")
    if not has_room_for(course.model_copy(update={"lessons": tuple(staying)}), lesson):
        raise Refusal(TOO_LARGE)
    fields = lesson_documents(lesson)
    if replacing:
        fields = {name: fields.get(name) for name in ("source", "controls", "finding")}
    # What the author set up on the board was stored as an answer to the lesson that was open.
    prefix = workspace.answer.prefix
    slots = (slot for kind in KINDS for slot in (LEFT, *kind.slots) if slot.type is LEFT.type)
    set_up = sorted({prefix + slot.name for slot in slots}) if workspace.syllabus.open_draft else []
    return {"key": lesson.page_lesson.key, "fields": fields, "setUp": set_up}


def _sample(lesson: Lesson) -> str:
    """The card as it opens. A goal that holds from the start shows as reached."""
    parts = [f"<h3>{phrase(lesson.title)}</h3>", paragraphs(lesson.words(lesson.start))]
    parts.append(f'<div class="lc-task">{paragraphs(lesson.task)}</div>')
    for kind, asked in asked_in(lesson):
        with suppress(CodeError):
            status = kind.status(asked, lesson, NO_ANSWER, lesson.start)
            parts.append(status or kind.sample(asked, is_revealed=False))
    return "".join(parts)


@cache
@using(BUILT_IN_METHODS)
def tile(slug: str) -> PageTile:
    """A page with a picture of its first lesson."""
    page = PAGES[slug]
    scene = page.lessons[0].scene().with_settings(shading=False)
    picture = draw(scene, page.layout, WIDTH / HEIGHT, Effort(0, panel=False))
    words: PageTile = {"page": slug, "title": page.title, "line": page.line, "book": page.book}
    return words | {"svg": sketch(picture, scene)}


def overview() -> list[PageTile]:
    return [*map(tile, PAGES)]


def ways_on() -> list[PageTile]:
    """The pages to which the end of the tour leads."""
    return [*map(tile, (HOME, "geometry", "outliers"))]
