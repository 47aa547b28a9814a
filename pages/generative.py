"""Class densities and Bayes' rule."""

from linclass_app.controls import Choice, Number, Toggle
from linclass_app.figures.layers import decision, gaussians, probes, truth
from linclass_app.figures.layout import Layout, Panel
from linclass_app.figures.panels import bayes, cities, learning_curves, surface
from linclass_app.lessons.builtin.generative import LESSONS
from linclass_app.navigation.page import Page
from linclass_app.scene import Scene
from linclass_app.scene.cities import CITIES, climate, shows_cities
from linclass_app.sidebar.data import DATA, SHADING, TRUE_BOUNDARY, has_two_features
from linclass_app.sidebar.methods import LeadOptions, RivalOptions, method, rivals
from linclass_app.sidebar.parts import Control, Group, section

GENERATIVE = (lambda method: method.is_generative,)


def missing_feature(scene: Scene) -> Choice:
    first, second = scene.points.axis_names
    names = {"none": "None", "first": first or "x₁", "second": second or "x₂"}
    return Choice("missing", "Missing at the probe", "none", names)


def one_city(city: int, name: str, word: str) -> Control:
    return Control(
        Number(f"{name}-{city}", f"{CITIES[city]} {word}"),
        shows=lambda scene: round(climate(scene, city)._asdict()[name], 2),
        sends={"op": "climate", "city": city, "name": name},
    )


def both_cities(name: str, word: str) -> Group:
    return Group("row", "", one_city(0, name, word), one_city(1, name, word))


PAGE = Page(
    slug="generative",
    title="Generative models",
    section="Probabilities",
    line="Model each class, then use Bayes' rule.",
    book="4.2",
    order=80,
    lessons=LESSONS,
    layout=Layout(
        layers=(
            decision.shading,
            decision.regions,
            decision.contours,
            truth.true_boundary,
            decision.boundaries,
            decision.points,
            gaussians.ellipses,
            decision.mistakes,
            probes.missing_feature,
            probes.probe,
        ),
        panels=(
            Panel("parameters", "Model", bayes.parameters),
            Panel("bayes", "Bayes", bayes.rule_at_probe),
            Panel("surface", "3D", surface.posterior_surface),
            Panel("cities", "1D", cities.along_one_axis),
            Panel("learning-curves", "Or logistic?", learning_curves.comparison),
        ),
        aside=gaussians.model_samples,
    ),
    controls=(
        section(
            "The two cities",
            both_cities("mean", "mean"),
            both_cities("spread", "σ"),
            when=shows_cities,
        ),
        DATA,
        section(
            "Method",
            method(GENERATIVE),
            LeadOptions(),
            rivals((*GENERATIVE, "logistic")),
            RivalOptions(),
        ),
        section(
            "Show",
            Control(Toggle("ellipses", "Means and ellipses"), when=has_two_features),
            Control(Toggle("model_samples", "Samples from the model"), when=has_two_features),
            TRUE_BOUNDARY,
            SHADING,
            Control(missing_feature, when=has_two_features),
        ),
    ),
)
