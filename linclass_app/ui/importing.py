"""The dialog that brings in a table, a scene or a course."""

import numpy as np
import streamlit as st

from ..files.courses import course_file
from ..files.limits import MAX_BYTES
from ..files.opening import EXAMPLES, left_out_words, read_file
from ..files.scenes import SceneError, scene_file
from ..files.tables import Table, TableError
from ..files.tables.columns import Choice, guess, measurements, numeric_columns, points_from
from ..files.tables.limits import MAX_ROWS
from ..files.tables.values import AmbiguousNumbers
from ..scene import MAX_CLASSES
from ..topics.course import Course
from ..topics.moment import Moment
from ..words import counted
from . import state
from .markdown import plain

PREVIEW_ROWS = 20
LIMITS = (
    f"CSV, TSV, text, xlsx, a scene or a course. Up to {MAX_BYTES >> 20} MB, {MAX_ROWS:,} rows and "
    f"{MAX_CLASSES} classes."
)

# Every change of a column reruns the dialog, which need not read the file again.
_read = st.cache_resource(max_entries=4, ttl=600, show_spinner="Reading")(read_file)


@st.dialog("Import", width="medium")
def import_data() -> None:
    if not (source := _source()):
        return
    try:
        content = _content(*source)
        if isinstance(content, Moment):
            _offer_scene(content)
        elif isinstance(content, Course):
            _offer_course(content)
        elif content:
            _offer_table(content)
    except (TableError, SceneError) as error:
        st.error(plain(str(error)))


def _source() -> tuple[bytes, str] | None:
    ways = ["File", "Paste", *EXAMPLES]
    way = st.segmented_control(
        "From", ways, default="File", required=True, label_visibility="collapsed"
    )
    if way in EXAMPLES:
        st.caption(EXAMPLES[way].credit)
        return EXAMPLES[way].path.read_bytes(), way
    if way == "Paste":
        text = st.text_area("Paste rows, such as cells copied from a spreadsheet", height=120)
        st.button("Read")  # leaving the text area is what sends it
        return (text.encode(), "The pasted text") if text.strip() else None
    file = st.file_uploader(LIMITS)
    return (file.getvalue(), file.name) if file else None


def _content(data: bytes, name: str) -> Table | Moment | Course | None:
    try:
        return _read(data, name)
    except AmbiguousNumbers as question:
        st.warning(plain(str(question)))
    marks = {".": "A point: 1,234.5", ",": "A comma: 1.234,5"}
    mark = st.radio("Decimal mark", marks, None, marks.get, horizontal=True)
    return _read(data, name, mark) if mark else None


def _offer_scene(saved: Moment) -> None:
    methods = ", ".join(model.entry.name for model in saved.scene.models)
    st.write(f"A scene of {counted(len(saved.scene.points), 'point')} with {methods}.")
    if st.button("Open the scene", type="primary"):
        state.send({"op": "open", "content": scene_file(saved).decode()})
        st.rerun()


def _offer_course(course: Course) -> None:
    st.text(f"“{course.title}”, a course of {counted(len(course.lessons), 'lesson')}.")
    if st.button("Open the course", type="primary"):
        state.send({"op": "open", "content": course_file(course)})
        st.rerun()


def _offer_table(table: Table) -> None:
    st.dataframe(table.frame.head(PREVIEW_ROWS).map(_shown), height=178, hide_index=True)
    points, left_out = points_from(table, _choice(table))
    kept = list(range(points.labels.max() + 1))
    if len(kept) > 2:
        names = [plain(name) for name in points.class_names]
        label = "Classes to keep (some pages need exactly two)"
        kept = (
            st.pills(
                label, kept, selection_mode="multi", default=kept, format_func=names.__getitem__
            )
            or kept
        )
        points = points.only(np.isin(points.labels, kept))
    classes = ", ".join(points.class_names[label] for label in sorted(kept))
    st.text(f"{counted(len(points), 'point')} in {classes}. {left_out_words(left_out)}")
    if st.button("Put on the board", type="primary"):
        state.send({"op": "import", "points": points})
        state.session().notice = state.session().notice or left_out_words(left_out)
        st.rerun()


def _shown(value: object) -> str:
    return f"{value:.10g}".replace("nan", "") if isinstance(value, float) else str(value)


def _choice(table: Table) -> Choice:
    frame, guessed = table.frame, guess(table.frame)
    names, numeric = list(frame), numeric_columns(frame)
    across, up, classes = st.columns(3)
    label = classes.selectbox("Class", names, names.index(guessed.label))
    measured = measurements(frame, label)
    project = len(measured) > 2 and st.toggle("Use Fisher's projection of several columns")
    features = [
        column.selectbox(title, numeric, numeric.index(name), disabled=project)
        for column, title, name in zip(
            (across, up), ("Across", "Up"), guessed.features, strict=True
        )
    ]
    if project:
        features = st.multiselect("Columns to project", numeric, measured)
    return Choice(features, label)
