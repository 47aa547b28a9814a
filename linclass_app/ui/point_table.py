"""The points as a table: the keyboard's way to edit them, and to name classes and axes."""

import pandas as pd
import streamlit as st

from ..scene import Points
from ..scene.points import MAX_NAME_LENGTH, ROLE_NAMES
from ..scene.value import reason
from . import state
from .widgets import plain


@st.dialog("Points", width="medium")
def edit_points() -> None:
    points = state.scene().points
    with st.form("points", border=False, enter_to_submit=False):
        rows_tab, names_tab = st.tabs(["Points", "Names"])
        with rows_tab:
            rows = _rows(points)
        with names_tab:
            axes = _names("Axis", points.axis_names)
            classes = _names("Class", points.class_names)
        if not st.form_submit_button("Apply", type="primary"):
            return
    try:
        edited = points_from_rows(rows, points).but(class_names=classes, axis_names=axes)
    except ValueError as error:
        st.error(plain(f"Nothing was changed: {reason(error)}."))
        return
    state.change(lambda scene: scene.but(points=edited))
    st.rerun()


def _rows(points: Points) -> pd.DataFrame:
    names, roles = list(points.class_names), list(ROLE_NAMES)
    table = pd.DataFrame(
        {
            "x": points.x,
            "y": points.y,
            "class": pd.Series(names).take(points.labels).array,
            "role": pd.Series(roles).take(points.roles).array,
        }
    )
    columns = {
        "x": st.column_config.NumberColumn(points.axis_names[0], format="plain"),
        "y": st.column_config.NumberColumn(points.axis_names[1], format="plain"),
        "class": st.column_config.SelectboxColumn(options=names, default=names[0]),
        "role": st.column_config.SelectboxColumn(options=roles, default=roles[0]),
    }
    st.caption("Type in the last row to add a point. Select rows and press Delete to remove them.")
    return st.data_editor(
        table, num_rows="dynamic", column_config=columns, hide_index=True, height=360
    )


def _names(kind: str, names: tuple[str, ...]) -> tuple[str, ...]:
    columns = st.columns(2)
    return tuple(
        columns[index % 2].text_input(f"{kind} {index + 1}", name, MAX_NAME_LENGTH)
        for index, name in enumerate(names)
    )


def points_from_rows(rows: pd.DataFrame, before: Points) -> Points:
    rows = rows.reset_index(drop=True).dropna(how="all", subset=["x", "y"])
    incomplete = rows.index[rows[["x", "y", "class"]].isna().any(axis=1)]
    if len(incomplete):
        raise ValueError(f"row {incomplete[0] + 1} needs two coordinates and a class")
    return before.but(
        x=rows["x"].to_numpy(float),
        y=rows["y"].to_numpy(float),
        labels=pd.Index(before.class_names).get_indexer(rows["class"]),
        roles=pd.Index(ROLE_NAMES).get_indexer(rows["role"]).clip(0),
    )
