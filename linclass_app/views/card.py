"""What the lesson card says."""

from typing import Literal

from typing_extensions import TypedDict

from ..controls import Widget
from ..exercises import KINDS
from ..exercises.answered import asked_in, flags_of, marks_of, next_to_reveal
from ..exercises.kind import CardExercise
from ..lessons.lesson import Lesson
from ..navigation.site_map import PAGES, PageLesson
from ..prose.markdown import paragraphs, phrase
from ..words import counted
from ..workspace.workspace import Workspace
from ..writing.answers import NO_ANSWER, Answer


class Card(TypedDict):
    """Its title, texts and task are HTML."""

    key: str
    slug: str
    heading: str
    place: str  # such as "2 of 5", in the course or on the page
    isFirst: bool
    isLast: bool
    title: str
    text: str
    textWithoutFinding: str
    task: str
    wordsOnly: bool
    lineByLine: bool
    controls: list[Widget]
    answer: dict[Literal["prefix", "lesson"], str]  # the browser stores answers under the prefix
    exercises: dict[str, CardExercise]  # for the views in the browser, by kind
    code: dict[Literal["asked", "starter"], str] | None  # on the page that has the editor
    changed: str  # this and the next are sentences about an earlier answer, or empty
    keptAnswer: str
    asks: bool  # whether the lesson has any exercise
    handsIn: bool  # whether it belongs to a course that asks for answers
    otherPoints: bool  # whether the points on the board are not the lesson's
    clickerSteps: bool
    tools: tuple[str, ...]  # those that it needs in sight
    tabs: list[str] | None  # the panels that it brings forward, or None for all
    isFirstScreen: bool  # where a visitor starts, and is offered the tour
    isTour: bool
    further: dict[Literal["key", "words"], str] | None  # the page's lessons off the path
    myPoints: bool  # whether the user has points to go back to


def lesson_card(workspace: Workspace) -> Card:
    page_lesson, scene, route = workspace.page_lesson, workspace.now.scene, workspace.route
    lesson, answer = page_lesson.lesson, workspace.syllabus.answer_to(page_lesson)
    is_on_other_points = workspace.now.own and not lesson.is_about(scene.points)
    # A course may ask for the student's own data, and code is judged on any points.
    if is_on_other_points and not (workspace.is_in_course or lesson.code):
        lesson, answer = Lesson(lesson.slug, "Your own points", "", "", lesson.scene), NO_ANSWER
    is_open = scene.settings.predicting.fit_hidden or next_to_reveal(lesson, answer)
    offered = PAGES[page_lesson.page].card_controls(scene) if lesson.controls else {}
    course = workspace.syllabus.course if workspace.is_in_course else None
    flags = flags_of(lesson, answer, marks_of(lesson, answer))
    page, is_first = PAGES[page_lesson.page], page_lesson.key == route[0].key
    is_the_start = is_first and not (course or page.is_tour or workspace.now.own)
    opens = page.layout.open_panel(lesson.start).name
    has_all_tabs = is_on_other_points or lesson.tabs is None
    return {
        "key": page_lesson.key,
        "slug": lesson.slug,
        "heading": course.title if course else PAGES[page_lesson.page].title,
        "place": _place(page_lesson, route, is_in_course=bool(course)),
        "isFirst": is_first,
        "isLast": page_lesson.key == route[-1].key,
        "title": phrase(lesson.title),
        "text": paragraphs(
            lesson.text if is_open else lesson.words(scene), explains=not page.is_tour
        ),
        "textWithoutFinding": paragraphs(lesson.text, explains=not page.is_tour),
        "task": paragraphs(lesson.task, explains=not page.is_tour),
        "wordsOnly": lesson.words_only,
        "lineByLine": lesson.line_by_line,
        "controls": [
            # A label of its own tells it from the sidebar's Method menu.
            offered[name] | ({"label": "Classifier", "quiet": False} if name == "method" else {})
            for name in lesson.controls
            if name in offered
        ],
        "answer": {
            "prefix": workspace.syllabus.answer_to(page_lesson).prefix,
            "lesson": lesson.title,
        },
        "exercises": {kind.name: each for kind in KINDS if (each := kind.card(lesson, answer))},
        "code": code_card(page_lesson),
        "changed": " ".join(f"This lesson {flag}" for flag in flags),
        "keptAnswer": kept_answer(workspace, lesson, answer),
        "asks": lesson.asks,
        "handsIn": course is not None and any(each.lesson.asks for each in route),
        "otherPoints": is_on_other_points,
        "clickerSteps": lesson.clicker_steps,
        "tools": lesson.tools,
        "tabs": None if has_all_tabs else [opens, *(lesson.tabs or ())],
        "isFirstScreen": is_the_start,
        "isTour": page.is_tour and not course,
        "further": None if course or is_the_start else _further(page_lesson),
        "myPoints": workspace.my_points is not None,
    }


def _place(page_lesson: PageLesson, route: list[PageLesson], is_in_course: bool) -> str:
    is_further = page_lesson.lesson.is_further
    beside = [
        each.key
        for each in route
        if is_in_course or (each.page, each.lesson.is_further) == (page_lesson.page, is_further)
    ]
    place = f"{beside.index(page_lesson.key) + 1} of {len(beside)}"
    if is_in_course:
        return place
    return f"further study, {place}" if is_further else place if len(beside) > 1 else ""


def _further(page_lesson: PageLesson) -> dict[Literal["key", "words"], str] | None:
    """The page's last lesson on the path offers the rest."""
    lessons = PAGES[page_lesson.page].lessons
    further = [each for each in lessons if each.is_further]
    if not further or page_lesson.lesson is not [e for e in lessons if not e.is_further][-1]:
        return None
    words = f"Further study: {counted(len(further), 'more lesson')}"
    return {"key": PageLesson(page_lesson.page, further[0]).key, "words": words}


def code_card(page_lesson: PageLesson) -> dict[Literal["asked", "starter"], str] | None:
    """A lesson with no starter of its own has that of the page's first lesson."""
    if not (usual := PAGES[page_lesson.page].lessons[0].code):
        return None
    exercise = page_lesson.lesson.code or usual
    return {"asked": exercise.text, "starter": exercise.starter or usual.starter}


def kept_answer(workspace: Workspace, lesson: Lesson, answer: Answer) -> str:
    """A sentence for when the student's answer is another scene than the one on the board."""
    attempt, scene = workspace.own_attempt, workspace.now.scene
    if not attempt or attempt.scene.scene.is_the_same_as(scene):
        return ""
    if workspace.history.now.made_by == "link":
        return "This scene came from a link or a file. Your own is kept."
    found = (kind.reminder(asked, lesson, answer, scene) for kind, asked in asked_in(lesson))
    return next(filter(None, found), "")
