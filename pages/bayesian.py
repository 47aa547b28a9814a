"""A distribution over lines, in place of the best one."""

from linclass_app.controls import Toggle
from linclass_app.figures.layers import bayesian, bumps, decision, probes
from linclass_app.figures.layout import Layout, Panel
from linclass_app.figures.panels import bayesian as bayesian_panels
from linclass_app.figures.panels import summary, surface
from linclass_app.lessons.builtin.bayesian import LESSONS
from linclass_app.navigation.page import Page
from linclass_app.sidebar.data import DATA, SHADING
from linclass_app.sidebar.methods import BASIS, LeadOptions, method
from linclass_app.sidebar.parts import Control, section

PAGE = Page(
    slug="bayesian",
    title="Bayesian logistic regression",
    section="Probabilities",
    line="Many likely lines in place of one.",
    book="4.4 and 4.5",
    order=115,
    lessons=LESSONS,
    layout=Layout(
        layers=(
            decision.shading,
            decision.regions,
            bayesian.drawn_lines,
            bayesian.mode_contours,
            decision.contours,
            decision.boundaries,
            decision.points,
            bumps.bumps,
            probes.probe_of("prediction"),
        ),
        panels=(
            Panel("weights", "Weights", bayesian_panels.over_weights),
            Panel("prediction", "Probe", bayesian_panels.prediction),
            Panel("evidence", "Evidence", bayesian_panels.evidence),
            Panel("surface", "3D", surface.posterior_surface),
            Panel("fit", "Fit", summary.equations),
        ),
    ),
    controls=(
        DATA,
        section("Method", method(["bayesian"]), LeadOptions(), *BASIS),
        section(
            "Show",
            Control(Toggle("drawn_lines", "Lines from the posterior")),
            SHADING,
            Control(Toggle("mode_contours", "Contours of the mode")),
        ),
    ),
)
