"""A tour for someone who has never met a classifier."""

from linclass_app.figures import tour
from linclass_app.figures.layers import decision
from linclass_app.figures.layout import Layout, Panel
from linclass_app.lessons.builtin.start import LESSONS
from linclass_app.navigation.page import Page
from linclass_app.sidebar.parts import Fixed

PAGE = Page(
    slug="start",
    title="Start here",
    section="More",
    line="A ten-minute tour, with penguins.",
    order=140,
    lessons=LESSONS,
    layout=Layout(
        layers=(
            decision.shading,
            decision.regions,
            decision.boundaries,
            decision.points,
            decision.mistakes,
            tour.line_handles,
            tour.new_bird("sure"),
        ),
        panels=(
            Panel("sides", "The sides", tour.sides),
            Panel("mistakes", "Mistakes", tour.mistakes),
            Panel("learning", "Learning", tour.how_it_learns, follows_player=True),
            Panel("sure", "How sure", tour.sureness),
            Panel("unseen", "Other birds", tour.unseen),
            Panel("swing", "Two methods", tour.swing),
        ),
        playback=tour.corrections,
        is_plain=True,
    ),
    controls=(Fixed("link", "Leave the tour", "playground"),),
    tools=("move",),
    is_tour=True,
)
