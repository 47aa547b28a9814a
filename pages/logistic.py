"""Logistic and softmax regression: the posterior, and how it is found."""

from linclass_app.controls import Number, Toggle
from linclass_app.figures.layers import decision, probes
from linclass_app.figures.layout import Layout, Panel
from linclass_app.figures.panels import derivation, posterior, race, summary, surface
from linclass_app.figures.playback import descent, steps
from linclass_app.lessons.builtin.logistic import LESSONS
from linclass_app.navigation.page import Page
from linclass_app.sidebar.data import DATA, SHADING, has_two_classes
from linclass_app.sidebar.methods import LeadOptions, method
from linclass_app.sidebar.parts import Control, section

RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1)

PAGE = Page(
    slug="logistic",
    title="Logistic regression",
    section="Probabilities",
    line="From a score to a probability.",
    book="4.3.2 to 4.3.4",
    order=90,
    lessons=LESSONS,
    layout=Layout(
        layers=(
            decision.shading,
            decision.regions,
            decision.contours,
            decision.boundaries,
            derivation.weighted_points,
            decision.mistakes,
            probes.probe,
        ),
        panels=(
            Panel("probe", "Probe", posterior.at_probe),
            Panel("surface", "3D", surface.posterior_surface),
            Panel("fit", "Fit", summary.equations_in_full),
            Panel("formulas", "Formulas", derivation.formulas, follows_player=True),
            Panel("race", "Race", race.losses, follows_player=True),
            Panel("loss-contours", "Weights", race.paths, follows_player=True),
        ),
        playback=steps.yielded_or(descent.iterations),
    ),
    controls=(
        DATA,
        section(
            "Method",
            method(["logistic", lambda each: each.is_users]),
            LeadOptions(),
            Control(Toggle("race", "Race the three solvers")),
            Control(
                Number("race_rate", "Learning rate η", stops=RATES),
                when=lambda scene: scene.racers,
            ),
        ),
        section(
            "Show",
            Control(Number("sharpness", "Scale w and w₀ by", stops=(0.1, 0.25, 0.5, 1, 2, 4, 10))),
            Control(Number("threshold", "Threshold", 0.5, 0.01, 0.99, 0.01), when=has_two_classes),
            SHADING,
        ),
    ),
)
