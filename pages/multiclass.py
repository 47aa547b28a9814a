"""Many classes from two-class classifiers, and from K scores."""

from linclass_app.figures.picture import Layout
from linclass_app.ui import data_controls, method_controls, widgets
from linclass_app.ui.page import Page
from linclass_app.verdicts import STRATEGY_NAMES


def controls() -> None:
    data_controls.data()
    method_controls.method()
    widgets.choice("Strategy", "strategy", STRATEGY_NAMES)


PAGE = Page(
    "multiclass",
    Layout(
        layers=("undivided", "committee-regions", "members", "points", "segment"),
        panels=("strategies", "convexity"),
    ),
    controls,
)

if __name__ == "__main__":
    PAGE.show()
