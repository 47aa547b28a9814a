"""Every edit that the log can hold, and those among them that need more than the scene."""

from dataclasses import replace
from typing import Any, Literal, get_args

from pydantic import Field

from linclass_core.validation import Refusal

from ..analysis.decisions import CUT_HANDLES, with_cut_dragged, with_threshold
from ..analysis.experiment import design_of, samples_done
from ..datasets.generators import generate
from ..datasets.knobs import all_outliers_read, knobs_on_the_board
from ..datasets.lab import regenerated
from ..files.courses import is_course, read_course
from ..files.scenes import SceneError, page_scene_from, read_link, read_scene
from ..navigation.site_map import HOME, PAGES
from ..scene import Points, Recipe, Scene, View
from ..scene.choices import ControlEdit
from ..scene.edits import PointEdit, SceneEdit
from ..scene.handles import drag
from ..scene.holding_out import with_test_set
from ..scene.value import Position, Tagged, UnknownName, Value
from .attempts import with_attempt_kept
from .course_edits import CourseEdit, opened
from .lesson_edits import LessonEdit
from .workspace import Workspace, WorkspaceEdit

MADE_ELSEWHERE = "it was made on other points"


class Travel(WorkspaceEdit):
    op: Literal["undo", "redo"]

    def apply(self, workspace: Workspace) -> Workspace:
        return workspace.undo() if self.op == "undo" else workspace.redo()


class Visit(WorkspaceEdit):
    """Goes to a page. ``by_address`` says that the browser loaded the page's address."""

    op: Literal["visit"] = "visit"
    to: str
    by_address: bool = False

    def apply(self, workspace: Workspace) -> Workspace:
        if self.to not in PAGES:
            raise UnknownName.among(PAGES, "page", self.to)
        return workspace.arrive_at(self.to) if self.by_address else workspace.visit(self.to)


class FollowLink(WorkspaceEdit):
    """The query of an address: a packed ``scene``, or else the name of a ``lesson``."""

    op: Literal["link"] = "link"
    scene: str | None = None
    lesson: str = ""

    def apply(self, workspace: Workspace) -> Workspace:
        if self.scene is None:
            there = self._on_the_lesson(workspace)
        else:
            there = replace(
                workspace.load(read_link(self.scene), "link"), touched=workspace.touched
            )
        is_a_step = there.history.now != workspace.visit(there.page).history.now
        return replace(there, linked=there.history.now.record.id if is_a_step else "")

    def _on_the_lesson(self, workspace: Workspace) -> Workspace:
        """A link to a lesson of the host's course works while a draft is open, too."""
        for each in (workspace, replace(workspace, draft="")):
            page_lesson = each.syllabus.lesson_at(workspace.page, self.lesson)
            former = course.former_keys if (course := each.syllabus.course) else {}
            if (
                self.lesson in ("", page_lesson.lesson.slug)
                or f"{each.page}/{self.lesson}" in former
            ):
                return each.resume(page_lesson)
        raise SceneError(
            f"This page has no lesson “{self.lesson[:40]}”. If it belongs to a course, open "
            "that course with Import."
        )


class Traverse(WorkspaceEdit):
    """The browser's Back undoes the link that it leaves, and Forward follows it again."""

    op: Literal["back", "forward"]

    def apply(self, workspace: Workspace) -> Workspace:
        history = workspace.history
        if self.op == "back":
            return workspace.undo() if history.now.record.id == workspace.linked else workspace
        return (
            workspace.redo()
            if history.future and history.future[-1].id == workspace.linked
            else workspace
        )


class OpenScene(WorkspaceEdit):
    """Opens a scene or a course. ``content`` is a file's text, or a scene as data."""

    op: Literal["open"] = "open"
    content: str | dict[str, Any]
    name: str = Field(default="The scene file", max_length=300)

    def apply(self, workspace: Workspace) -> Workspace:
        if isinstance(self.content, str) and is_course(self.content, self.name):
            return opened(workspace, read_course(self.content, self.name))
        if isinstance(self.content, str):
            return workspace.load(read_scene(self.content.encode(), self.name), "link")
        return workspace.load(page_scene_from(dict(self.content), self.name), "link")


class ImportPoints(WorkspaceEdit):
    op: Literal["import"] = "import"
    points: Points

    def apply(self, workspace: Workspace) -> Workspace:
        view = View.around(self.points)
        return workspace.load(workspace.now.with_data(self.points, view, own=True))


class AddTestSet(WorkspaceEdit):
    """Adds test rows, which have the board's axes and classes."""

    op: Literal["add-test-set"] = "add-test-set"
    points: Points

    def apply(self, workspace: Workspace) -> Workspace:
        scene = workspace.now.scene
        made_for = self.points.class_names, self.points.axis_sources
        if made_for != (scene.points.class_names, scene.points.axis_sources):
            raise Refusal(MADE_ELSEWHERE)
        points = with_test_set(scene.points, self.points)
        scene = scene.but(points=points, view=View.around(points, scene.view.equal_scale))
        return workspace.load(workspace.now.but(scene=scene, own=True))


class Generate(WorkspaceEdit):
    """New points by the scene's recipe with one ingredient changed; by default, the seed."""

    op: Literal["generate"] = "generate"
    name: Literal["shape", "size", "noise", "balance", "blobs", "seed"] = "seed"
    value: Any = None

    def apply(self, workspace: Workspace) -> Workspace:
        scene = workspace.now.scene
        recipe = scene.points.recipe or Recipe()
        value = recipe.seed + 1 if self.value is None else self.value
        points = generate(recipe.but(**{self.name: value}))
        if not scene.points.class_source:  # a table's positive class goes with the table
            points = points.but(first_is_positive=scene.points.first_is_positive)
        return workspace.load(workspace.now.with_data(points, View(), own=False))


class UseMyPoints(WorkspaceEdit):
    op: Literal["use-mine"] = "use-mine"

    def apply(self, workspace: Workspace) -> Workspace:
        mine = workspace.my_points
        return workspace.load(workspace.now.with_points_of(mine.page_scene)) if mine else workspace


class SendHome(WorkspaceEdit):
    """Copies this page's points to the Playground, and goes there."""

    op: Literal["send-home"] = "send-home"

    def apply(self, workspace: Workspace) -> Workspace:
        sent, there = workspace.now.scene, workspace.visit(HOME)
        scene = there.now.scene.with_points(sent.points, sent.view)
        scene = scene.with_settings(held_out_percent=sent.settings.board.held_out_percent)
        return there.load(there.now.but(scene=scene, own=True))


class Drag(SceneEdit):
    """Moves a handle. Those of the cut need the fit, which a scene does not hold."""

    op: Literal["drag"] = "drag"
    handle: str = Field(max_length=40)
    to: Position

    def apply(self, scene: Scene) -> Scene:
        moved = with_cut_dragged if self.handle in CUT_HANDLES else drag
        return moved(scene, self.handle, self.to)


class TurnKnob(SceneEdit):
    """A knob of the outliers' generator; with none, the next sample.

    ``seed`` picks one of the experiment's samples, whose outliers stand for all on the board.
    """

    keeps_rows = False
    op: Literal["knob"] = "knob"
    name: Literal["count", "distance", "direction", "kind", "sample_size", "sample_seed", ""] = ""
    value: Any = None
    seed: int | None = None

    def apply(self, scene: Scene) -> Scene:
        changes: dict[str, Any] = {self.name: self.value} if self.name else {}
        if self.seed is not None:
            changes["sample_seed"] = self.seed
        elif not self.name:
            changes["sample_seed"] = scene.settings.experiment.sample_seed + 1
        if "sample_seed" in changes:
            changes["resampled"] = True
        if self.seed is None:
            return regenerated(scene, knobs_on_the_board(scene).but(**changes))
        return regenerated(scene, all_outliers_read(scene).knobs.but(**changes), set_aside=True)


class SetThreshold(SceneEdit):
    """The cut as a posterior of the positive class. It needs the fit, as a dragged cut does."""

    op: Literal["threshold"] = "threshold"
    value: float

    def apply(self, scene: Scene) -> Scene:
        return with_threshold(scene, self.value)


class StopExperiment(SceneEdit):
    """Stops the experiment, and notes in the scene how many samples were done."""

    op: Literal["stop"] = "stop"

    def apply(self, scene: Scene) -> Scene:
        return scene.with_settings(running=False, stopped_after=samples_done(design_of(scene)))


Journey = Travel | Visit | FollowLink | Traverse
Loading = OpenScene | ImportPoints | AddTestSet | Generate | UseMyPoints | SendHome
Edit = (
    PointEdit
    | Drag
    | ControlEdit
    | SetThreshold
    | TurnKnob
    | StopExperiment
    | Journey
    | Loading
    | LessonEdit
    | CourseEdit
)
_edits = Tagged("op", get_args(Edit))


class Entry(Value):
    """An edit, with the page and the lineage of points on which it was made, where those count."""

    edit: Any
    page: str = ""
    on: str = ""
    # What to tell the user once the edit is made.
    notice: str = Field(default="", max_length=1000)

    @property
    def parsed(self) -> Edit:
        return _edits.validate(self.edit)

    def apply(self, workspace: Workspace) -> Workspace:
        """An edit that arrives after the user has left its page still goes to that page."""
        edit, there = self.parsed, workspace
        if self.page in workspace.histories:
            there = replace(workspace, page=self.page)
        elif self.page in PAGES:
            there = workspace.visit(self.page)
        if self.on and self.on != there.history.now.lineage:
            raise Refusal(MADE_ELSEWHERE)
        if isinstance(edit, SceneEdit):
            changed = there.change(edit.apply(there.now.scene), edit.keeps_rows)
        else:
            changed = edit.apply(there)
        page = PAGES[changed.page]
        if page.fixed_points and changed.now.scene.points != page.lessons[0].points:
            raise Refusal("this page's points cannot be changed")
        changed = with_attempt_kept(there, changed)
        return changed.visit(workspace.page) if changed.page == there.page else changed
