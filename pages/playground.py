"""Any data, any method."""

from linclass_app.figures.layers import bumps, decision, solutions, truth
from linclass_app.figures.layout import Layout, Panel
from linclass_app.figures.panels import summary, surface
from linclass_app.lessons.builtin.playground import LESSONS
from linclass_app.navigation.page import Page
from linclass_app.sidebar.data import (
    FEW_DATA,
    HELD_OUT,
    MISTAKES,
    MORE_DATA,
    SHADING,
    TRUE_BOUNDARY,
)
from linclass_app.sidebar.methods import BASIS, LeadOptions, RivalOptions, method, rivals
from linclass_app.sidebar.parts import Group, section

PAGE = Page(
    slug="playground",
    title="Playground",
    line="Any points, any method.",
    order=10,
    lessons=LESSONS,
    layout=Layout(
        layers=(
            decision.shading,
            decision.regions,
            solutions.margins,
            truth.true_boundary,
            decision.boundaries,
            decision.points,
            decision.mistakes,
            bumps.bumps,
        ),
        panels=(
            Panel("fit", "Fit", summary.in_plain_words),
            Panel("surface", "3D", surface.posterior_surface),
        ),
        plays_yielded=True,
    ),
    controls=(
        FEW_DATA,
        section(
            "Method",
            method(),
            Group(
                "fold",
                "More controls",
                rivals(),
                LeadOptions(),
                *BASIS,
                RivalOptions(),
                Group("subsection", "What to show", SHADING, MISTAKES, TRUE_BOUNDARY, HELD_OUT),
                MORE_DATA,
            ),
        ),
    ),
)
