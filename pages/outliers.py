"""Drag one point and see which methods care, and why."""

import numpy as np
import streamlit as st

from linclass_app.figures.picture import Layout
from linclass_app.scene import Role, Scene
from linclass_app.ui import data_controls, method_controls, state, widgets
from linclass_app.ui.page import Page


def with_flipped_outliers(scene: Scene) -> Scene:
    """Each outlier goes to the next class that has points."""
    points = scene.points
    present = np.union1d(points.labels, [0, 1] if len(set(points.labels)) < 2 else [])
    following = np.roll(present, -1)[np.searchsorted(present, points.labels)].astype(int)
    labels = np.where(points.roles == Role.OUTLIER, following, points.labels)
    return scene.but(points=points.but(labels=labels))


def add_typed() -> None:
    """The cluster is laid out as the board's outlier tool does it."""
    typed = st.session_state

    def with_cluster(scene: Scene) -> Scene:
        index, view = np.arange(scene.settings.cluster_size), scene.view
        spiral = np.sqrt(index) * np.array([np.cos(2.4 * index), np.sin(2.4 * index)])
        X = (typed.outlier_x, typed.outlier_y) + 0.015 * np.ptp([view.x, view.y], axis=1) * spiral.T
        points = scene.points.plus(X, typed.outlier_class, Role.OUTLIER)
        return scene.but(points=points).with_settings(outliers_on=True)

    state.change(with_cluster)


def controls() -> None:
    scene = state.scene()
    classes = {label: widgets.plain(name) for label, name in enumerate(scene.points.class_names)}
    st.header("Outliers")
    widgets.toggle("Outliers count in the fit", "outliers_on")
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        with st.popover("Add", width="stretch"):
            widgets.slider("Points in a new cluster, typed or clicked", "cluster_size", 1, 20, 1)
            for column, axis in zip(st.columns(2), "xy", strict=True):
                name = widgets.plain(scene.points.axis_names["xy".index(axis)])
                column.number_input(name, value=4.0, step=0.5, format="%g", key=f"outlier_{axis}")
            st.radio(
                "Class", classes, format_func=classes.get, key="outlier_class", horizontal=True
            )
            st.button("Add outliers here", on_click=add_typed, type="primary")
        widgets.action("Flip label", with_flipped_outliers)
    method_controls.method(with_options=False)
    method_controls.rivals(with_lead_options=True)
    st.header("Show")
    widgets.toggle("Side by side", "side_by_side")
    widgets.toggle("Damage map", "damage_map")
    if scene.settings.damage_map:
        widgets.pick(
            "Of one point of class", "damage_class", dict(enumerate(scene.points.class_names))
        )
    widgets.choice(
        "Size points by", "size_by", {"none": "None", "loss": "Loss", "influence": "Influence"}
    )
    if scene.settings.damage_map or scene.settings.size_by != "none":
        widgets.pick(
            "For the method", "focus", {model.method: model.entry.name for model in scene.models}
        )
    data_controls.data()


PAGE = Page(
    "outliers",
    Layout(
        layers=(
            "damage",
            "plain-regions",
            "ghosts",
            "margins",
            "boundaries",
            "sized-points",
            "size-legend",
            "ellipses",
            "mistakes",
            "angles",
            "ranks",
        ),
        panels=("effect", "losses", "influence", "sweep"),
    ),
    controls,
    tools=("point", "outlier", "brush", "erase", "relabel", "pan"),
)

if __name__ == "__main__":
    PAGE.show()
