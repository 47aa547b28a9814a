"""Class densities and Bayes' rule."""

from functools import partial

import numpy as np
import streamlit as st

from linclass_app.densities import draw_points, is_generative
from linclass_app.figures.picture import Layout
from linclass_app.fit import Fit
from linclass_app.fitting import fit_scene
from linclass_app.scene import Scene
from linclass_app.scene.cities import CITIES, climate, shows_cities, with_climate
from linclass_app.ui import data_controls, method_controls, state, widgets
from linclass_app.ui.page import Page

GENERATIVE = ("gaussian", "gaussian-separate", "gaussian-diagonal", "exponential-family")


def with_samples(scene: Scene) -> Scene:
    fit = fit_scene(scene, scene.training_points)[0]
    if not (isinstance(fit, Fit) and is_generative(fit)):
        raise ValueError("there is no fitted generative model to sample from")
    return scene.but(points=scene.points.plus(*draw_points(fit, 50, np.random.default_rng())))


def with_city(city: int, part: int, scene: Scene, value: float) -> Scene:
    values = list(climate(scene, city))
    values[part] = value
    return with_climate(scene, city, *values)


def city_controls() -> None:
    st.header("The two cities")
    for part, (word, low) in enumerate((("mean", -1e6), ("σ", 0.0))):
        for city, column in enumerate(st.columns(2, gap="xsmall")):
            label, value = f"{CITIES[city]} {word}", round(climate(state.scene(), city)[part], 2)
            setter = partial(with_city, city, part)
            widgets.bound(column.number_input, label, label, value, setter, min_value=low, step=0.5)


def controls() -> None:
    if shows_cities(state.scene()):
        city_controls()
    data_controls.data()
    method_controls.method(GENERATIVE)
    method_controls.rivals((*GENERATIVE, "logistic"))
    widgets.action("Sample 50 new points", with_samples)
    st.header("Show")
    widgets.toggle("Means and ellipses", "ellipses")
    widgets.toggle("Posterior shading", "shading")
    widgets.choice(
        "Missing at the probe", "missing", {"none": "None", "first": "x₁", "second": "x₂"}
    )


PAGE = Page(
    "generative",
    Layout(
        layers=(
            "shading",
            "regions",
            "contours",
            "boundaries",
            "points",
            "ellipses",
            "mistakes",
            "missing-feature",
            "probe",
        ),
        panels=("parameters", "bayes", "surface", "cities", "learning-curves"),
    ),
    controls,
)

if __name__ == "__main__":
    PAGE.show()
