"""Controls that bring points to the board."""

from dataclasses import replace
from typing import Any

import streamlit as st

from ..generators import SHAPES, generate
from ..scene import MAX_CLASSES, Scene, View
from . import state
from .importing import import_data
from .point_table import edit_points
from .widgets import action, bound, showing

SIZES = (10, 20, 50, 100, 200, 500, 1000, 5000, 20_000, 50_000)


def data(folded: bool = True) -> None:
    """On a lesson page the generators are folded away, to leave room for its own controls."""
    st.header("Data")
    if not folded:
        _thumbnails()
    with st.container(horizontal=True, gap="xsmall", wrap=False, key="data-buttons"):
        with st.popover("Generate" if folded else "Adjust", width="stretch"):
            if folded:
                _thumbnails()
            _recipe()
        if st.button("Import", width="stretch"):
            import_data()
        if st.button("Table", width="stretch"):
            edit_points()
    action("Standardise", Scene.standardised, help="Give both features mean 0 and spread 1.")


def _generate(**changes: Any) -> None:
    recipe = replace(state.recipe(), **changes)
    state.remember_recipe(recipe)
    points = generate(recipe).holding_out(state.scene().points.held_out_share)
    state.load_points(points, View())


def _thumbnails() -> None:
    with st.container(key="shapes"):
        for slug, shape in SHAPES.items():
            key, chosen = f"shape-{slug}", {"shape": slug}
            st.button(shape.name, key, help=shape.name, on_click=_generate, kwargs=chosen)


def _recipe() -> None:
    recipe = state.recipe()

    def control(widget: Any, label: str, name: str, **arguments: Any) -> None:
        value = getattr(recipe, name)
        showing(
            widget,
            label,
            f"recipe-{name}",
            value,
            lambda new: _generate(**{name: new}),
            **arguments,
        )

    st.caption(f"Shape: {SHAPES[recipe.shape].name}. A change here draws new points.")
    control(st.select_slider, "Points", "size", options=SIZES, format_func="{:,}".format)
    control(st.slider, "Noise", "noise", min_value=0.0, max_value=2.0, step=0.1, format="%.1f")
    control(st.slider, "Class balance", "balance", min_value=0.05, max_value=0.95, step=0.05)
    if recipe.shape == "blobs":
        control(st.slider, "Classes", "blobs", min_value=2, max_value=MAX_CLASSES)
    st.button("Draw again", on_click=_generate, kwargs={"seed": recipe.seed + 1}, width="stretch")


def held_out() -> None:
    def holding_out(scene: Scene, percent: int) -> Scene:
        return scene.but(points=scene.points.holding_out(percent / 100))

    percent = 5 * round(state.scene().points.held_out_share * 20)
    limits = {"min_value": 0, "max_value": max(80, percent), "step": 5, "format": "%d%%"}
    bound(st.slider, "Held out (hollow)", "held-out", percent, holding_out, **limits)
