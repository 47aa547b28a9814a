"""The edits that go from lesson to lesson."""

from typing import Literal

from pydantic import Field

from linclass_core.validation import Refusal

from ..analysis.code_scenes import REFERENCES, cases_for
from ..exercises.answered import next_to_reveal
from ..navigation.page_scene import PageScene
from ..navigation.site_map import BUILT_IN
from ..scene import Basis, View
from ..writing.answers import LEFT
from .attempts import with_scene_kept
from .workspace import Workspace, WorkspaceEdit


class OpenLesson(WorkspaceEdit):
    """A lesson of this page as it starts; by default, the open one."""

    op: Literal["lesson"] = "lesson"
    value: str = Field(default="", max_length=40)

    def apply(self, workspace: Workspace) -> Workspace:
        return workspace.show(
            PageScene.of_page_lesson(
                workspace.syllabus.lesson_at(workspace.page, self.value or workspace.now.lesson)
            )
        )


class Jump(WorkspaceEdit):
    """Goes to a lesson as the student left it, or with ``afresh`` as it starts."""

    op: Literal["jump"] = "jump"
    to: str
    afresh: bool = False

    def apply(self, workspace: Workspace) -> Workspace:
        if not (
            page_lesson := workspace.syllabus.course_lessons.get(self.to) or BUILT_IN.get(self.to)
        ):
            raise Refusal("that lesson is no longer in the course")
        if self.afresh:
            return workspace.with_answer(page_lesson, {LEFT: None}).show(
                PageScene.of_page_lesson(page_lesson)
            )
        return workspace.resume(page_lesson)


class Walk(WorkspaceEdit):
    """Goes to the next or previous lesson. With ``reveals``, a hidden answer is shown first."""

    op: Literal["walk"] = "walk"
    by: Literal[-1, 1]
    reveals: bool = False

    def apply(self, workspace: Workspace) -> Workspace:
        page_lesson, scene, route = workspace.page_lesson, workspace.now.scene, workspace.route
        lesson, answer = page_lesson.lesson, workspace.syllabus.answer_to(page_lesson)
        if self.reveals and scene.settings.predicting.fit_hidden:
            return workspace.change(scene.with_settings(fit_hidden=False))
        if self.reveals and (parts := next_to_reveal(lesson, answer)):
            return workspace.with_answer(page_lesson, parts)
        index = [each.key for each in route].index(page_lesson.key) + self.by
        return workspace.resume(route[index]) if 0 <= index < len(route) else workspace


class ShowAll(WorkspaceEdit):
    """For a figure, which asks nothing: shows the fit and all that an open question would hide."""

    op: Literal["show-all"] = "show-all"

    def apply(self, workspace: Workspace) -> Workspace:
        page_lesson, scene = workspace.page_lesson, workspace.now.scene
        while parts := next_to_reveal(page_lesson.lesson, workspace.answer):
            workspace = workspace.with_answer(page_lesson, parts)
        if scene.settings.predicting.guess:
            return workspace.change(scene.with_settings(guess=None, fit_hidden=False))
        return workspace


class ShowAnswer(WorkspaceEdit):
    """Puts the student's own answer to the open lesson back on the board."""

    op: Literal["show-answer"] = "show-answer"

    def apply(self, workspace: Workspace) -> Workspace:
        attempt = workspace.own_attempt
        return workspace.show_attempt(workspace.page_lesson, attempt) if attempt else workspace


class CodeHasRun(WorkspaceEdit):
    """Puts these ``methods`` on the board, and stores what the lesson's code draws there."""

    op: Literal["ran"] = "ran"
    methods: list[str] = Field(default=[], max_length=60)

    def apply(self, workspace: Workspace) -> Workspace:
        scene = workspace.now.scene
        if self.methods and self.methods[0] != scene.models[0].method:
            workspace = workspace.change(scene.with_methods(self.methods).with_settings(cut=None))
        return with_scene_kept(workspace, scene)


class ShowCheckedScene(WorkspaceEdit):
    """Puts on the board one of the sets of points on which a code exercise is checked."""

    op: Literal["check-scene"] = "check-scene"
    value: str = Field(max_length=40)

    def apply(self, workspace: Workspace) -> Workspace:
        cases = cases_for(REFERENCES.get(self.value.partition("/")[0], ""))
        if self.value not in cases:
            raise Refusal("no exercise is checked on such points")
        points = cases[self.value].points
        scene = workspace.now.scene.with_points(points, View.around(points))
        return workspace.change(scene.but(basis=Basis()), keeps_rows=False)


LessonEdit = OpenLesson | Jump | Walk | ShowAll | ShowAnswer | CodeHasRun | ShowCheckedScene
