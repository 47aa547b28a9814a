"""A line placed by hand."""

import streamlit as st

from linclass_app.figures.picture import Layout
from linclass_app.scene import Scene, handles
from linclass_app.ui import data_controls, method_controls, widgets
from linclass_app.ui.page import Page


def centred(scene: Scene) -> Scene:
    """The placed line through the middle of the view, with a w that is easy to grab."""
    others = [model.method for model in scene.models if model.method != handles.PLACED]
    scene = scene.with_methods([handles.PLACED, *others]).with_options(handles.PLACED, w1=1, w2=0)
    scene = handles.drag(scene, "line", scene.view.at(0.5, 0.5))
    return handles.drag(scene, "normal", scene.view.at(0.66, 0.62))


def controls() -> None:
    data_controls.data()
    method_controls.method([handles.PLACED, "logistic", "fisher"])
    widgets.action("Centre the line", centred)
    method_controls.rivals()
    st.header("Show")
    widgets.toggle("Misclassified points", "mistakes")


PAGE = Page(
    "geometry",
    Layout(
        layers=("regions", "boundaries", "points", "mistakes", "construction", "probe"),
        panels=("distances", "activation", "importance"),
    ),
    controls,
)

if __name__ == "__main__":
    PAGE.show()
