"""The pages and lessons to jump by, and the course as its editor shows it."""

from functools import cache
from typing import Any, get_args

from ..figures.picture import Effort, draw
from ..figures.sketch import HEIGHT, WIDTH, sketch
from ..files.courses import EXAMPLE_COURSES, written
from ..methods.catalogue import METHODS
from ..scene.points import DEFAULT_NAMES
from ..scene.value import Value
from ..topics.exercises import Measure
from ..topics.lesson import Lesson
from ..topics.prose import paragraphs, phrase
from ..topics.site_map import BUILT_IN, PAGES, Stop
from .card import standing
from .hand_in import question_html
from .work import Work


def outline(work: Work) -> list[dict[str, Any]]:
    """The course first, if there is one, and then each page's own lessons."""

    def entry(stop: Stop) -> dict[str, Any]:
        return {"key": stop.key, "title": phrase(stop.lesson.title)}

    groups = [
        {"title": page.title, "lessons": [entry(s) for s in BUILT_IN.values() if s.page == slug]}
        for slug, page in PAGES.items()
    ]
    if not (work.course and work.course_stops):
        return groups
    lessons = [*map(entry, work.course_stops.values())]
    return [{"title": work.course.title, "lessons": lessons, "isCourse": True}, *groups]


def editable(work: Work) -> dict[str, Any]:
    course, stops = work.course, list(work.course_stops.values())
    names = [*((course and course.classes) or DEFAULT_NAMES)[:2]]
    names += (name for stop in stops for name in stop.lesson.points.class_names[:2])
    return {
        "title": course.title if course else "My course",
        "classes": course.classes if course else (),
        "positive": course.positive if course else "",
        "classNames": list(dict.fromkeys(names)),
        "lessons": [*map(_editable_lesson, stops)],
        "canUndo": len(work.own_course.records) > 1,
        "examples": list(EXAMPLE_COURSES),
        "measures": get_args(Measure),
        "methods": {slug: method.name for slug, method in METHODS.items()},
    }


def _editable_lesson(stop: Stop) -> dict[str, Any]:
    lesson, page = stop.lesson, PAGES[stop.page]
    exercises: dict[str, Value | None] = {
        "question": lesson.question,
        "predict": lesson.predict,
        "goal": lesson.goal,
        "write": lesson.write,
    }
    offered = page.card_controls(lesson.scene())
    return {
        "key": stop.key,
        "page": page.title,
        "title": lesson.title,
        "text": lesson.text,
        "task": lesson.task,
        "controls": lesson.controls,
        "offered": {name: widget["label"] for name, widget in reversed(offered.items())},
        "preview": _preview(lesson),
    } | {name: each and written(each) for name, each in exercises.items()}


def _preview(lesson: Lesson) -> str:
    """The card as it opens. A goal that holds from the start shows as reached."""
    parts = [f"<h3>{phrase(lesson.title)}</h3>", paragraphs(lesson.text)]
    if lesson.question:
        parts.append(question_html(lesson.question))
    parts.append(f'<div class="lc-task">{paragraphs(lesson.task)}</div>')
    parts.append(standing(lesson, lesson.scene()))
    if lesson.write:
        parts.append(paragraphs(lesson.write.text))
    return "".join(parts)


@cache
def overview() -> list[dict[str, str]]:
    """Each page with a picture of its first lesson."""
    entries = []
    for slug, page in PAGES.items():
        scene = page.lessons[0].scene().with_settings(shading=False)
        picture = draw(scene, page.layout, WIDTH / HEIGHT, Effort(0, panel=False))
        words = {"page": slug, "title": page.title, "line": page.line, "book": page.book}
        entries.append(words | {"svg": sketch(picture, scene)})
    return entries
