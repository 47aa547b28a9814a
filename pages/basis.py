"""Fixed basis functions: curved in the plane, flat among the features."""

import streamlit as st

from linclass_app.figures.picture import Layout
from linclass_app.ui import data_controls, method_controls, state, widgets
from linclass_app.ui.page import Page


def controls() -> None:
    data_controls.data()
    method_controls.method(with_options=False)
    method_controls.basis()
    method_controls.folded_options(state.scene().models[0])
    st.header("Show")
    data_controls.held_out()
    widgets.toggle("Posterior shading", "shading")
    widgets.toggle("Misclassified points", "mistakes")


PAGE = Page(
    "basis",
    Layout(
        layers=("shading", "regions", "boundaries", "points", "mistakes", "bumps"),
        panels=("feature-space", "overfitting", "fit"),
    ),
    controls,
)

if __name__ == "__main__":
    PAGE.show()
