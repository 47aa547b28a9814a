"""Class densities and Bayes' rule."""

from functools import partial

import numpy as np
import streamlit as st

from linclass_app.densities import draw_points, is_generative
from linclass_app.figures.picture import Layout
from linclass_app.fit import Fit
from linclass_app.fitting import fit_scene
from linclass_app.scene import Scene
from linclass_app.scene.cities import CITIES, with_city_settings
from linclass_app.ui import data_controls, method_controls, state, widgets
from linclass_app.ui.page import Page

GENERATIVE = ("gaussian", "gaussian-separate", "gaussian-diagonal", "exponential-family")


def with_samples(scene: Scene) -> Scene:
    fit = fit_scene(scene, scene.training_points)[0]
    if not (isinstance(fit, Fit) and is_generative(fit)):
        raise ValueError("there is no fitted generative model to sample from")
    return scene.but(points=scene.points.plus(*draw_points(fit, 50, np.random.default_rng())))


def with_city(name: str, index: int, scene: Scene, value: float) -> Scene:
    values = list(getattr(scene.settings, name))
    values[index] = value
    return with_city_settings(scene, **{name: values})


def city_controls() -> None:
    st.header("The 1D example")
    widgets.slider("Temperature", "temperature", -10.0, 45.0, 0.5, through=with_city_settings)
    widgets.slider("Prior of Vancouver", "city_prior", 0.01, 0.99, 0.01, through=with_city_settings)
    fields = (("city_means", "mean", -50.0, 60.0), ("city_spreads", "σ", 0.5, 30.0))
    for name, word, low, high in fields:
        values = getattr(state.scene().settings, name)
        for index, column in enumerate(st.columns(2, gap="xsmall")):
            label, setter = f"{CITIES[index]} {word}", partial(with_city, name, index)
            limits = {"min_value": low, "max_value": high, "step": 0.5, "format": "%g"}
            widgets.bound(
                column.number_input, label, f"{name}-{index}", values[index], setter, **limits
            )


def controls() -> None:
    if state.scene().settings.panel == "cities":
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
