"""The file that a student hands in: its data, and its words. The browser adds pictures."""

from collections.abc import Mapping

from ..exercises import KINDS
from ..exercises.answered import asked_in, is_given, marks_of
from ..exercises.code import CODE, RUN, parts_of
from ..exercises.kind import CHANGED, EARLIER_EDITION
from ..files.hand_in import HandIn
from ..files.saved_work import Version
from ..lessons.lesson import Lesson
from ..methods.catalogue import catalogue
from ..navigation.site_map import PAGES, PageLesson
from ..prose.markdown import paragraphs
from ..workspace.workspace import Workspace
from ..writing.answers import Answer

AS_GIVEN = "<p><i>The lesson has changed since this answer was given:</i></p>"
REMOVED = "This lesson is no longer in the course."

# What was asked, the first answer and the last, as HTML.
Row = tuple[str, str, str]


def handed_in(workspace: Workspace) -> list[tuple[PageLesson, Answer]]:
    """The whole course, then answers to lessons that have left it.

    Without a course, the built-in lessons in which something was answered.
    """
    answers = _with_the_open_file(workspace).syllabus.answers
    found = [(each, answers.to(key)) for key, each in answers.lessons.items()]
    found = [(each, answer) for each, answer in found if answers.course or is_given(answer)]
    for key in answers.unclaimed:
        page, _, slug = key.partition("/")
        if page in PAGES and is_given(answer := answers.to(key)):
            title, scene = answers.title_of(key) or slug, PAGES[page].lessons[0].scene
            found.append((PageLesson(page, Lesson(slug[:40], title, REMOVED, "", scene)), answer))
    return found


def _with_the_open_file(workspace: Workspace) -> Workspace:
    """In the app, the file answers the open lesson if nothing was kept for it, or if it passes."""
    page_lesson = workspace.page_lesson
    answer = workspace.syllabus.answer_to(page_lesson)
    if not (page_lesson.lesson.code and (code := catalogue().code_for(answer.prefix))):
        return workspace
    text, run = parts_of(code, page_lesson.lesson)
    is_the_answer = not answer.get(CODE) or (run.passes and code.lesson is None)
    return (
        workspace.with_answer(page_lesson, {CODE: text, RUN: run}) if is_the_answer else workspace
    )


def hand_in_of(
    workspace: Workspace, name: str, time: int, stamps: Mapping[str, tuple[str, int]] = {}
) -> HandIn:
    """The file's data.

    ``stamps`` has the run and the time of each document, as the browser has them. A document
    without one counts as written at ``time``.
    """
    answers = _with_the_open_file(workspace).syllabus.answers
    documents = answers.documents.with_values({"name": name})
    versions = []
    for key in ["name", *(answers.prefix + rest for rest, _ in documents.under(answers.prefix))]:
        run, written = stamps.get(key, ("hand-in", time))
        versions.append(Version(key=key, run=run, time=written, value=documents.value(key)))
    title = answers.course.title if answers.course else ""
    return HandIn(name=name, course_id=answers.identity, title=title, time=time, documents=versions)


def answers_html(lesson: Lesson, answer: Answer) -> str:
    parts, marks = [paragraphs(lesson.text), paragraphs(lesson.task)], marks_of(lesson, answer)
    for kind in KINDS:
        asked = kind.asked(lesson)
        html = kind.handed_in(asked, lesson, answer) if asked else ""
        if kind.is_given(answer) and (not asked or marks[kind.name].flag == CHANGED):
            html += AS_GIVEN * (lesson.text != REMOVED) + kind.as_given(answer)
        parts.append(html and f"<h3>{kind.heading}</h3>{html}")
    return "".join(parts)


def summary_rows(lesson: Lesson, answer: Answer) -> list[Row]:
    """One for each thing that the lesson asks, or that was answered in an earlier edition."""
    marks = marks_of(lesson, answer)
    rows = {kind.heading: ("", EARLIER_EDITION) for kind in KINDS if kind.is_given(answer)}
    for kind, asked in asked_in(lesson):
        mark = marks[kind.name]
        rows[kind.heading] = (
            ("", EARLIER_EDITION) if mark.flag == CHANGED else kind.summary(asked, mark)
        )
    return [(kind.heading, *rows[kind.heading]) for kind in KINDS if kind.heading in rows]
