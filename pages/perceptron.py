"""The perceptron, update by update."""

import streamlit as st

from linclass_app.figures.picture import Layout
from linclass_app.ui import data_controls, method_controls, widgets
from linclass_app.ui.page import Page


def controls() -> None:
    data_controls.data()
    method_controls.method(["perceptron"])
    st.caption("From w = 0, η changes only the length of w: the lines and mistakes are the same.")
    widgets.toggle("Solutions from many starts", "fan")
    widgets.toggle("The widest margin", "widest_margin")


PAGE = Page(
    "perceptron",
    Layout(
        layers=("regions", "fan", "widest-margin", "boundaries", "points", "mistakes"),
        panels=("updates", "weight-space", "fit"),
        playback="perceptron",
    ),
    controls,
)

if __name__ == "__main__":
    PAGE.show()
