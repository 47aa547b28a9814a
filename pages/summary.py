"""All the methods on one set of points."""

from linclass_app.figures.layers import decision
from linclass_app.figures.layout import Layout, Panel
from linclass_app.figures.panels import summary, traits
from linclass_app.lessons.builtin.summary import LESSONS
from linclass_app.navigation.page import Page
from linclass_app.sidebar.data import OPEN_DATA
from linclass_app.sidebar.methods import RivalOptions, method, rivals
from linclass_app.sidebar.parts import section

PAGE = Page(
    slug="summary",
    title="All methods",
    section="More",
    line="What each assumes, optimises and gives.",
    book="4.1 to 4.5",
    order=130,
    lessons=LESSONS,
    layout=Layout(
        layers=(decision.boundaries, decision.points),
        panels=(Panel("traits", "Methods", traits.traits), Panel("fit", "Fit", summary.equations)),
    ),
    controls=(OPEN_DATA, section("Method", method(), rivals(), RivalOptions(with_lead=True))),
)
