"""The perceptron, update by update."""

from linclass_app.controls import Toggle
from linclass_app.figures.layers import decision, solutions
from linclass_app.figures.layout import Layout, Panel
from linclass_app.figures.panels import summary, updates
from linclass_app.figures.playback import perceptron, steps
from linclass_app.lessons.builtin.perceptron import LESSONS
from linclass_app.navigation.page import Page
from linclass_app.sidebar.data import DATA, has_two_classes
from linclass_app.sidebar.methods import LeadOptions, method
from linclass_app.sidebar.parts import Control, Fixed, section

PAGE = Page(
    slug="perceptron",
    title="Perceptron",
    section="Discriminants",
    line="Learning from one mistake at a time.",
    book="4.1.7",
    order=35,
    lessons=LESSONS,
    layout=Layout(
        layers=(
            decision.regions,
            solutions.fan,
            solutions.widest_margin,
            decision.boundaries,
            decision.points,
            decision.mistakes,
        ),
        panels=(
            Panel("updates", "Updates", updates.progress, follows_player=True),
            Panel("weight-space", "Weight space", updates.weight_space, follows_player=True),
            Panel("fit", "Fit", summary.equations),
        ),
        playback=steps.yielded_or(perceptron.updates),
    ),
    controls=(
        DATA,
        section(
            "Method",
            method(["perceptron", lambda each: each.is_users]),
            LeadOptions(),
            Fixed(
                "note",
                "From zero weights, η only scales them: the lines and mistakes are the same.",
            ),
            Control(Toggle("fan", "Solutions from many starts"), when=has_two_classes),
            Control(Toggle("widest_margin", "The widest margin"), when=has_two_classes),
        ),
    ),
)
