"""Any data, any method."""

import streamlit as st

from linclass_app.figures.picture import Layout
from linclass_app.ui import data_controls, method_controls, widgets
from linclass_app.ui.page import Page


def controls() -> None:
    data_controls.data(folded=False)
    method_controls.method()
    method_controls.rivals()
    method_controls.basis()
    st.header("Show")
    widgets.toggle("Posterior shading", "shading", help="For methods that give probabilities.")
    widgets.toggle("Misclassified points", "mistakes")
    data_controls.held_out()


PAGE = Page(
    "playground",
    Layout(
        layers=("shading", "regions", "margins", "boundaries", "points", "mistakes", "bumps"),
        panels=("fit", "confusion", "surface"),
    ),
    controls,
)

if __name__ == "__main__":
    PAGE.show()
