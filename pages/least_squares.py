"""Least squares on 1-of-K targets."""

import streamlit as st

from linclass_app.figures.picture import Layout
from linclass_app.ui import data_controls, method_controls, widgets
from linclass_app.ui.navigation import script_of
from linclass_app.ui.page import Page


def controls() -> None:
    data_controls.data()
    method_controls.method(["least-squares"])
    method_controls.rivals()
    st.header("Show")
    widgets.toggle("Side by side", "side_by_side")
    widgets.toggle("Outputs outside [0, 1]", "overshoot")
    widgets.toggle("Misclassified points", "mistakes")
    st.page_link(
        script_of("outliers"), label="Open the Outliers lab", icon=":material/arrow_forward:"
    )


PAGE = Page(
    "least-squares",
    Layout(
        layers=("regions", "overshoot", "ghosts", "boundaries", "points", "mistakes", "segment"),
        panels=("planes", "solution", "masking", "fit"),
    ),
    controls,
)

if __name__ == "__main__":
    PAGE.show()
