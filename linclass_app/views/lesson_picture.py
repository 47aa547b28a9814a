"""The picture of an open lesson: its scene, its hint, and the verdicts that follow a drag."""

from ..exercises.answered import next_to_reveal, status_html
from ..figures.blocks import Block, html
from ..figures.layers.hint import drag_hint
from ..figures.layout import Layout, Panel
from ..figures.markup import note
from ..figures.panels.code import PANEL as CODE_PANEL
from ..figures.picture import Effort, Picture, draw
from ..lessons.lesson import Lesson
from ..navigation.site_map import PAGES
from ..prose.markdown import explained
from ..scene import Scene
from ..workspace.workspace import Workspace
from ..writing.answers import Answer

RUN_IS_THE_ANSWER = "The chart of the whole run appears once the question is answered."


def picture_of(workspace: Workspace, scene: Scene, aspect: float, effort: Effort) -> Picture:
    """``scene`` is the workspace's, perhaps with a gesture's proposal applied."""
    lesson, layout = workspace.page_lesson.lesson, PAGES[workspace.page].layout
    answer = workspace.answer
    if lesson.hint and lesson.is_undragged(scene.points):
        layout = layout._replace(layers=(*layout.layers, drag_hint(*lesson.hint)))
    picture = draw(scene, keeping_the_answer(layout, lesson, answer, scene), aspect, effort)
    # A scene that the user has changed back is not rewound.
    is_opened = workspace.history.now.made_by == "lesson"
    return picture | {
        "blocks": picture["blocks"] if layout.is_plain else with_tips(picture["blocks"]),
        "exerciseStatus": status_html(lesson, answer, scene) if effort.panel else None,
        "fromStart": is_opened and _plays_from_start(layout, lesson, scene),
        "untouched": lesson.is_untouched(scene),
    }


def with_tips(blocks: list[Block] | None) -> list[Block] | None:
    return blocks and [
        each | {"html": explained(each["html"])} if each["kind"] == "html" else each
        for each in blocks
    ]


def keeping_the_answer(layout: Layout, lesson: Lesson, answer: Answer, scene: Scene) -> Layout:
    """The layout without a chart of the run, if that would answer the lesson's open question."""
    if _plays_from_start(layout, lesson, scene) and next_to_reveal(lesson, answer):
        return layout._replace(panels=tuple(map(_without_the_run, layout.panels)))
    return layout


def _plays_from_start(layout: Layout, lesson: Lesson, scene: Scene) -> bool:
    panel = layout.open_panel(scene)
    return panel.follows_player and panel is not CODE_PANEL and lesson.is_untouched(scene)


def _without_the_run(panel: Panel) -> Panel:
    return panel._replace(draw=lambda context: [html(note(RUN_IS_THE_ANSWER))])
