"""Keeps the open scene in step with a catalogue in which a user's methods come and go."""

from dataclasses import replace

from ..methods.catalogue import catalogue
from ..methods.method import FIRST_OF_USER
from ..scene import Scene
from ..scene.scene import USUAL_METHOD
from ..workspace.snapshots import Maker, Snapshot
from ..workspace.workspace import Workspace

# On a first visit to these pages, the method that the host was started on leads the lesson's.
COMPARING_PAGES = ("outliers",)


def with_methods_here(workspace: Workspace) -> Workspace:
    workspace = _with_the_lessons_code(workspace)
    return _showing(workspace, workspace.now.scene.with_methods_here())


def _with_the_lessons_code(workspace: Workspace) -> Workspace:
    """A lesson about code shows the student's code for that lesson, and no other lesson's."""
    scene, made_by = workspace.now.scene, workspace.history.now.made_by
    if not workspace.page_lesson.lesson.code or made_by == "link":
        return workspace
    file, code = catalogue().file, catalogue().code_for(workspace.answer.prefix)
    if code is None:
        lecturers = file.methods if file else ()
        kept = [m.method for m in scene.models if not m.entry.is_users or m.entry in lecturers]
        if len(kept) < len(scene.models) or scene.chosen:
            scene = scene.with_methods(kept or [USUAL_METHOD]).but(chosen=())
        return _showing(workspace, scene)
    # The app has no Run, so there the lesson opens on the file.
    if code is not file or made_by != "lesson" or scene.models[0].entry.is_users:
        return workspace
    rivals = (model.method for model in scene.models if not model.entry.is_users)
    lead = code.answer.slug if code.answer else FIRST_OF_USER
    return _showing(workspace, scene.with_methods([lead, *rivals]), "user")


def after_new_code(workspace: Workspace) -> Workspace:
    """If the code no longer has the method that led, as after a renaming, its answer leads."""
    code, scene = catalogue().code, workspace.now.scene
    lead, *rivals = (model.method for model in scene.models)
    if code and code.answer and lead not in catalogue():
        rivals = [slug for slug in rivals if slug not in (FIRST_OF_USER, code.answer.slug)]
        workspace = _showing(workspace, scene.with_methods([code.answer.slug, *rivals]))
    return with_methods_here(workspace.with_lessons_renewed())


def on_first_visit(workspace: Workspace) -> Workspace:
    start, scene = workspace.start, workspace.now.scene
    is_on_code = start and start.page_scene.scene.models[0].method == FIRST_OF_USER
    is_a_link = workspace.history.now.made_by == "link"
    if not is_on_code or is_a_link or workspace.page not in COMPARING_PAGES:
        return workspace
    rivals = (model.method for model in scene.models if not model.entry.is_users)
    return _showing(workspace, scene.with_methods([FIRST_OF_USER, *rivals]), "user")


def _showing(workspace: Workspace, scene: Scene, made_by: Maker | None = None) -> Workspace:
    """With this scene in place of the open one. The user did nothing, so it is no step to undo."""
    if scene is workspace.now.scene:
        return workspace
    now = workspace.history.now
    step = Snapshot.of(workspace.now.but(scene=scene), made_by or now.made_by, now.lineage)
    history = replace(workspace.history, now=step)
    return replace(workspace, histories={**workspace.histories, workspace.page: history})
