"""A page is a layout for the board and a function that draws its controls."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from ..board import component
from ..figures.picture import Effort, Layout, draw
from ..lessons import TOPICS
from ..palette import CLASS_LOOKS
from ..scene import Scene
from ..scene.offered import offered_options
from ..workspace import Moment
from . import state
from .navigation import script_of
from .sharing import header_buttons

# The page's own run starts long work only briefly; the browser asks for the rest.
FIRST_SLICE = Effort(seconds=0.02)


@dataclass(frozen=True)
class Page:
    slug: str
    layout: Layout
    controls: Callable[[], None]
    tools: tuple[str, ...] = ("point", "brush", "erase", "relabel", "pan")

    def show(self) -> None:
        state.arrive(self.slug).receive(component.received_log())
        state.follow_link(self.slug)
        if (destination := state.take_destination()) not in (None, self.slug):
            st.switch_page(script_of(str(destination)))
        _stage(self, _seen_by_controls(state.scene()))
        header_buttons(self.layout)
        with st.sidebar:
            self.controls()


def _seen_by_controls(scene: Scene) -> object:
    points = scene.points
    names = points.class_names, points.axis_names
    options = [offered_options(scene, model) for model in scene.models]
    return (
        options,
        scene.models,
        scene.basis,
        scene.settings,
        names,
        round(points.held_out_share * 20),
    )


@st.fragment
def _stage(page: Page, shown_in_controls: object) -> None:
    """Most edits rerun only this, and leave the controls alone."""
    session = state.session()
    session.receive(component.received_log())
    # Read in this order, the scene holds at least every edit that is acknowledged.
    acknowledged, workspace = session.acknowledged, session.workspace
    now = workspace.now
    if _seen_by_controls(now.scene) != shown_in_controls:
        st.rerun()
    component.mount(
        {
            "session": session.id,
            "acknowledged": acknowledged,
            "moment": now.model_dump(),
            "canUndo": workspace.can_travel(workspace.past),
            "canRedo": workspace.can_travel(workspace.future),
            "notice": session.notice,
            "layout": page.layout.model_dump(),
            "tools": page.tools,
            "fixedPoints": TOPICS[now.page].fixed_points,
            "lesson": _lesson(now),
            "palette": CLASS_LOOKS,
            "picture": draw(now.scene, page.layout, session.aspect, FIRST_SLICE),
        }
    )


def _lesson(now: Moment) -> dict[str, Any]:
    topic = TOPICS[now.page]
    step = topic.step(now.step)
    return {
        "steps": [each.slug for each in topic.steps],
        "index": topic.steps.index(step),
        "title": step.title,
        "text": step.words(now.scene),
        "task": step.task,
        "otherPoints": now.own and not step.is_about(now.scene.points),
    }
