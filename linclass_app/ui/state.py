"""The only module that keeps work in Streamlit's session state."""

from collections.abc import Callable

import streamlit as st

from ..generators import Recipe
from ..scene import Points, Scene, View
from ..session import Session
from ..workspace import Moment, Workspace


def arrive(page: str) -> Session:
    """The user's session, moved to this page."""
    if "session" not in st.session_state:
        st.session_state.session = Session(Workspace(Moment.of_lesson(page)))
    if session().workspace.now.page != page:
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


def follow_link() -> None:
    """Open the lesson step that the address names. It is taken off, so a reload keeps edits."""
    step = st.query_params.get("lesson")
    if step is not None:
        session().update(
            lambda workspace: workspace.follow(Moment.of_lesson(workspace.now.page, step))
        )
        del st.query_params["lesson"]
