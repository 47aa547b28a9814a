"""Makes hand-ins as the app writes them, for the benchmark of marking and for the tests."""

from typing import Any

from linclass_app.courses.course import Course
from linclass_app.files.hand_in import HandIn, data_element
from linclass_app.files.saved_work import Version
from linclass_app.navigation.page_scene import PageScene
from linclass_app.scene import Scene
from linclass_app.writing.answers import Attempt, Part
from linclass_app.writing.course_answers import answers_prefix

NOON = 1_800_000_000_000


def hand_in(
    course: Course | None, name: str, parts: dict[str, Part], body: str = "", **about: Any
) -> bytes:
    """``parts`` are by ``page/lesson/part``, and ``body`` is the HTML that a person reads."""
    identity = course.identity if course else ""
    documents = [
        Version(
            key=answers_prefix(identity) + key, run="a", time=1, value=part.model_dump(mode="json")
        )
        for key, part in parts.items()
    ]
    usual = {"title": course.title} if course else {}
    fields: dict[str, Any] = {"title": "", "time": NOON} | usual | about
    data = HandIn(name=name, course_id=identity, documents=documents, **fields)
    return f"<!doctype html><html><body>{data_element(data)}{body}</body></html>".encode()


def attempt(course: Course, key: str, scene: Scene) -> Attempt:
    page, lesson = course.page_lessons[key]
    return Attempt(
        scene=PageScene(page=page, scene=scene),
        start=PageScene(page=page, scene=lesson.scene()),
        predict=lesson.predict,
        goal=lesson.goal,
    )


def predicted(course: Course, key: str, *through: tuple[float, float]) -> Attempt:
    scene = course.page_lessons[key].lesson.scene()
    return attempt(course, key, scene.with_settings(guess=through, fit_hidden=False))


def with_point(course: Course, key: str, x: float, y: float, label: int) -> Attempt:
    scene = course.page_lessons[key].lesson.scene()
    return attempt(course, key, scene.but(points=scene.points.plus([x, y], label)))
