"""The same methods in 64 dimensions."""

import streamlit as st

from linclass_app.digits import METHODS_FOR_DIGITS
from linclass_app.figures.picture import Layout
from linclass_app.lessons import HOME
from linclass_app.ui import method_controls, state
from linclass_app.ui.navigation import script_of
from linclass_app.ui.page import Page


def controls() -> None:
    method_controls.method(METHODS_FOR_DIGITS)
    st.caption("The panels use all 64 pixels. The board's regions come from its two axes alone.")
    st.header("Data")
    if st.button("Send to the Playground", width="stretch"):
        shown = state.scene()
        state.arrive(HOME)
        state.load_points(shown.points, shown.view)
        st.switch_page(script_of(HOME))
    st.caption(
        "Optical Recognition of Handwritten Digits, by E. Alpaydin and C. Kaynak (1998). "
        "UCI Machine Learning Repository, CC BY 4.0. Hollow points are held out."
    )


PAGE = Page(
    "digits",
    Layout(
        layers=("regions", "points", "chosen-digits"),
        panels=("draw", "digit", "digit-weights", "accuracy", "digit-confusion"),
    ),
    controls,
    tools=("pan",),
)

if __name__ == "__main__":
    PAGE.show()
