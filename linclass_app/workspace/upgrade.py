"""From work of version 1, which held answers and the course among the scenes, to documents."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..courses.course import Course
from ..exercises.choice import Chosen
from ..exercises.words import Words
from ..files.saved_work import Version
from ..lessons.goals import is_reached
from ..writing.answers import Attempt, Part
from ..writing.course_answers import answers_prefix
from ..writing.drafts import LAST_OPENED, course_documents, draft_prefix
from .records import Record, digest
from .snapshots import Snapshot
from .workspace import Workspace

# Edits of version 1 that are no longer made by the engine.
WRITING_EDITS = {"write", "choose", "reword", "describe"}
RETIRED_EDITS = WRITING_EDITS | {"capture", "recapture", "reorder", "new-course", "undo-course"}
RETIRED_EDITS |= {"clear-answers", "start-over"}

Values = dict[str, Any]


def is_retired(edit: object) -> bool:
    return isinstance(edit, dict) and str(edit.get("op")) in RETIRED_EDITS


def upgraded(root: Record | None, edits: list[Values], hosted: Course | None) -> list[Version]:
    """Oldest first. ``edits`` are those that waited for the engine when the tab was closed.

    The versions are named by their content, so that a second upgrade adds nothing.
    """
    parts = dict(zip(root.value["parts"], root.parts, strict=True)) if root else {}
    history = [each for each in parts["course"].parts if each.value] if "course" in parts else []
    own = _course(history[-1]) if history and history[-1] is parts["course"].parts[-1] else None
    steps = list(_drafts(history))
    course = own or hosted
    for key, part in parts.items():
        if key.startswith("?"):
            steps.append(_answer(key[1:], part, course))
    if own:
        steps.append({LAST_OPENED: history[-1].id})
    for edit in edits:
        with suppress(LookupError, TypeError):  # the engine would have refused it
            steps += _waiting(edit, course, history[-1].id if own else "")
    return [
        Version(key=key, value=value, run=digest(json.dumps(value).encode()), time=time)
        for time, values in enumerate(steps, 1)
        for key, value in values.items()
    ]


def with_its_course(workspace: Workspace, root: Record) -> Workspace:
    """Opens the course that work of version 1 held, unless the host has an edition of it."""
    parts = dict(zip(root.value["parts"], root.parts, strict=True))
    if "course" not in parts or not (last := parts["course"].parts[-1]).value:
        return workspace
    hosted = workspace.start.course if workspace.start else None
    return (
        workspace
        if hosted and hosted.title == _course(last).title
        else replace(workspace, draft=last.id)
    )


def _course(kept: Record) -> Course:
    head = {name: value for name, value in kept.value.items() if name != "version"}
    return Course.model_validate(head | {"lessons": [part.value for part in kept.parts]})


def _drafts(history: list[Record]) -> Iterator[Values]:
    """The steps of one course become versions of one draft, which its last step names."""
    courses = [_course(each) for each in history]
    first = 0
    for last, course in enumerate(courses):
        following = courses[last + 1] if last + 1 < len(courses) else None
        if following and following.lessons and following.title == course.title:
            continue
        if following and not any(each.lessons for each in courses[first : last + 1]):
            first = last + 1
            continue
        positions: Values = {}
        for step in courses[first : last + 1]:
            values = dict.fromkeys(positions) | course_documents(step)
            positions |= values
            yield {draft_prefix(history[last].id) + key: value for key, value in values.items()}
        first = last + 1


def _answer(key: str, kept: Record, course: Course | None) -> Values:
    """An answer's documents. Version 1 keyed it by ``page/name``, then `` in title``."""
    lesson_key, is_in_course, title = key.partition(" in ")
    course_id = Course(title=title).identity if is_in_course else ""
    page_lesson = course.page_lessons.get(lesson_key) if course and course.title == title else None
    if page_lesson and course:
        course_id = course.identity
    response, parts = kept.value, dict[str, Part]()
    if response["revealed"]:
        parts["choice"] = Chosen(first=response["choice"], last=response["choice"], revealed=True)
    if response["words"]:
        parts["words"] = Words(text=response["words"])
    if kept.parts:
        left = parts["scene"] = Attempt(scene=Snapshot(kept.parts[0]).page_scene)
        scene = left.scene.scene
        if scene.settings.predicting.guess and not scene.settings.predicting.fit_hidden:
            parts["prediction"] = left
        # With its lesson unknown, the scene may hold a reached goal.
        lesson = page_lesson.lesson if page_lesson else None
        if lesson.goal and is_reached(lesson.goal, lesson.start, scene) if lesson else is_in_course:
            parts["goal"] = left
    prefix = f"{answers_prefix(course_id)}{lesson_key}/"
    return {prefix + name: part.model_dump(mode="json") for name, part in parts.items()}


def _waiting(edit: Values, course: Course | None, draft: str) -> Iterator[Values]:
    op, value = edit["op"], edit.get("value")
    if op in ("write", "choose"):
        course_id = course.identity if course and edit["lesson"] in course.page_lessons else ""
        prefix = f"{answers_prefix(course_id)}{edit['lesson']}/"
        if op == "write":
            yield {f"{prefix}words": {"text": value}}
        else:
            yield {f"{prefix}choice": {"first": value, "last": value, "revealed": bool(value)}}
    elif op in WRITING_EDITS and course:
        documents = course_documents(course)
        lessons = [key.removesuffix("position") for key in documents if key.endswith("/position")]
        key = edit["name"] if op == "describe" else lessons[edit["index"]] + edit["name"]
        prefix = draft_prefix(draft or digest(course.model_dump_json().encode()))
        if not draft:
            yield {prefix + name: each for name, each in documents.items()}
        yield {prefix + key: value}
