"""The edits that choose the course that a tab shows. The browser itself edits a draft."""

from dataclasses import replace
from secrets import token_urlsafe
from typing import Literal

from pydantic import Field

from ..courses.course import Course
from ..files.courses import EXAMPLE_COURSES, read_course
from ..writing.documents import Documents
from ..writing.drafts import LAST_OPENED, course_documents, draft_prefix
from .workspace import Workspace, WorkspaceEdit


def using(workspace: Workspace, draft: str) -> Workspace:
    documents = workspace.documents.with_values({LAST_OPENED: draft or None})
    return replace(workspace, draft=draft).with_documents(documents)


def opened(workspace: Workspace, course: Course) -> Workspace:
    """Opens a course on its first lesson, as a new draft unless the user has it already."""
    values = course_documents(course)
    items = Documents().with_values(values).under("")
    titles = (key for key, _ in workspace.documents.under("course/") if key.count("/") == 1)
    drafts = dict.fromkeys(key.partition("/")[0] for key in titles)
    draft = next(
        (each for each in drafts if workspace.documents.under(draft_prefix(each)) == items), ""
    )
    if not draft:
        draft = token_urlsafe(9)
        values = {draft_prefix(draft) + key: value for key, value in values.items()}
        workspace = replace(workspace, documents=workspace.documents.with_values(values))
    workspace = using(workspace, draft)
    return workspace.resume(next(iter(workspace.syllabus.course_lessons.values())))


class UseDraft(WorkspaceEdit):
    """Shows the draft with this id. With none, it shows the host's course, if there is one."""

    op: Literal["use-draft"] = "use-draft"
    value: str = Field(max_length=40)

    def apply(self, workspace: Workspace) -> Workspace:
        return using(workspace, self.value)


class OpenExample(WorkspaceEdit):
    op: Literal["example"] = "example"
    value: Literal[tuple(EXAMPLE_COURSES)]  # type: ignore[valid-type]

    def apply(self, workspace: Workspace) -> Workspace:
        return opened(
            workspace, read_course(EXAMPLE_COURSES[self.value].read_text(encoding="utf-8"))
        )


CourseEdit = UseDraft | OpenExample
