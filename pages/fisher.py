"""Projection onto a direction, and Fisher's choice of it."""

from linclass_app.figures.picture import Layout
from linclass_app.ui import data_controls, method_controls
from linclass_app.ui.page import Page


def controls() -> None:
    data_controls.data(folded=False)
    method_controls.method(["fisher"])
    method_controls.rivals()


PAGE = Page(
    "fisher",
    Layout(
        layers=("shadows", "named-boundaries", "points", "direction"),
        panels=("criterion", "scatter", "fit"),
    ),
    controls,
)

if __name__ == "__main__":
    PAGE.show()
