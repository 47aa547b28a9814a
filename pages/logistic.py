"""Logistic and softmax regression: the posterior, and how it is found."""

import streamlit as st

from linclass_app.figures.picture import Layout
from linclass_app.ui import data_controls, method_controls, state, widgets
from linclass_app.ui.page import Page


def controls() -> None:
    data_controls.data()
    method_controls.method(["logistic"])
    widgets.toggle("Race the three solvers", "race")
    if state.scene().settings.race:
        widgets.stops("Learning rate η", "race_rate", (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1))
    st.header("Show")
    widgets.stops("Scale w and w₀ by", "sharpness", (0.1, 0.25, 0.5, 1, 2, 4, 10))
    widgets.slider("Threshold (two classes)", "threshold", 0.01, 0.99, 0.01)
    widgets.toggle("Posterior shading", "shading")


PAGE = Page(
    "logistic",
    Layout(
        layers=("shading", "regions", "contours", "boundaries", "points", "mistakes", "probe"),
        panels=("probe", "surface", "fit", "race", "loss-contours"),
        playback="descent",
    ),
    controls,
)

if __name__ == "__main__":
    PAGE.show()
