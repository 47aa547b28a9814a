"""The only module that keeps work in Streamlit's session state."""

from collections.abc import Callable

import streamlit as st

from ..generators import Recipe
from ..lessons import HOME
from ..opening import start_file
from ..saving import SceneError, read_link
from ..scene import Points, Scene, View
from ..session import Session
from ..workspace import Moment, Workspace


def arrive(page: str) -> Session:
    """The user's session, moved to this page."""
    if "session" not in st.session_state:
        start, notice = start_file() or (Moment.of_lesson(page), "")
        st.session_state.session = Session(Workspace(start), notice=notice)
        if page == HOME:
            st.session_state.destination = start.page
    if session().workspace.now.page != page and "destination" not in st.session_state:
        session().update(lambda workspace: workspace.visit(page))
    return session()


def session() -> Session:
    return st.session_state.session


def scene() -> Scene:
    return session().workspace.now.scene


def change(edit: Callable[[Scene], Scene]) -> None:
    """Change the scene, as one step of undo."""
    session().update(lambda workspace: workspace.change(edit(workspace.now.scene)))


def load_points(points: Points, view: View | None = None) -> None:
    change(lambda scene: scene.with_points(points, view or View.around(points)))


def recipe() -> Recipe:
    """The generator's controls. They are not part of the scene, which stores only points."""
    return st.session_state.get("recipe", Recipe())


def remember_recipe(recipe: Recipe) -> None:
    st.session_state.recipe = recipe


def open_scene(saved: Moment) -> None:
    session().update(lambda workspace: workspace.open(saved))
    st.session_state.destination = saved.page


def take_destination() -> str | None:
    """The page of a scene that has just been opened."""
    return st.session_state.pop("destination", None)


def follow_link(page: str) -> None:
    """Open the scene or lesson step in the address. It is taken off, so a reload keeps edits."""
    packed, step = (st.query_params.pop(key, None) for key in ("scene", "lesson"))
    if packed is None and step is None:
        return
    try:
        linked = Moment.of_lesson(page, step or "") if packed is None else read_link(packed)
    except SceneError as error:
        session().notice = str(error)
        return
    session().update(lambda workspace: workspace.follow(linked))
    st.session_state.destination = linked.page
