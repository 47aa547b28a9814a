"""The board as a Plotly figure, for use from Python."""

from collections.abc import Callable, Iterator
from html import escape
from textwrap import wrap
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass_core import LeastSquares
from linclass_core.answers import Answers, is_built_in
from linclass_core.validation import (
    Array,
    Refusal,
    as_features,
    as_labels,
    feature_names,
    sorted_classes,
)

from ..fitting.features import PLAIN
from ..fitting.fit import Fit
from ..fitting.foreign import as_ours
from ..palette import INK, MUTED, faded, rgb
from ..scene import MAX_CLASSES, Model, Points, Scene, View
from ..scene.points import DEFAULT_AXES
from .context import OVERSCAN, Context
from .geometry import Window
from .grid import CELLS
from .layers import decision
from .traces import CLEAR, Trace, class_markers, markers, pixels_of

WIDTH, HEIGHT, MARGIN, LEGEND = 760, 540, 55, 150
NOTE_WIDTH = 17
LAYERS = (decision.shading, decision.regions, decision.boundaries)


def plot(model: Any, X: ArrayLike, y: ArrayLike) -> Any:
    """A ``plotly.graph_objects.Figure`` of a classifier's regions and the points X, y.

    ``model`` is a fitted classifier, a function that predicts, or the weights [w₀, w₁, w₂].
    """
    import plotly.graph_objects as go  # the engine runs without it

    rows, axes = checked_rows(X)
    sorted_classes(y := as_labels(y, len(rows)))
    answers = _answers(model, X, rows, y)
    labels = _labels(answers.classes, np.ravel(y))
    wrong, shown = answers.positions(rows) != labels, _drawable(rows)
    points = Points.of(rows[shown], labels[shown], [str(k) for k in range(len(answers.classes))])
    view = View.around(points)
    window = Window.showing(view, (WIDTH - MARGIN - LEGEND) / (HEIGHT - 2 * MARGIN))

    traces, notes = _regions(answers, points, view, window)
    present = answers.classes[np.unique(points.labels)]
    for trace, name in zip(class_markers(points.X, points.labels, 9), present, strict=True):
        traces.append(trace | {"legend": str(name)})
    if (wrong & shown).any():
        size = 17 if len(points) <= 500 else 11
        ring = markers(rows[wrong & shown], CLEAR, size, edge=faded(INK, 0.75), edge_width=1.3)
        traces.append(ring | {"legend": "misclassified"})
    if not shown.all():
        count, mistakes = np.sum(~shown), np.sum(wrong & ~shown)
        notes.append(f"Rows with NaN, not drawn: {count} ({mistakes} misclassified)")

    frame = {"showline": True, "mirror": True, "gridcolor": _css(faded(MUTED, 0.14))}
    figure = go.Figure([_for_plotly(trace) for trace in traces])
    for note in notes:
        words = "<br>".join(wrap(note, NOTE_WIDTH))
        figure.add_scatter(x=[None], y=[None], name=words, mode="none", showlegend=True)
    figure.update_layout(template="simple_white", width=WIDTH, height=HEIGHT)
    figure.update_layout(margin={"l": MARGIN, "r": LEGEND, "t": MARGIN, "b": MARGIN})
    figure.update_xaxes(frame, title=escape(axes[0], False), range=window[:2], constrain="domain")
    figure.update_yaxes(frame, title=escape(axes[1], False), range=window[2:], constrain="domain")
    return figure.update_yaxes(scaleanchor="x" if view.equal_scale else False)


def checked_rows(X: ArrayLike) -> tuple[Array, list[str]]:
    """X as two columns of numbers, which may hold NaN, and their names."""
    names, rows = feature_names(X), as_features(X, nan_allowed=True)
    if rows.shape[1] != 2:
        raise Refusal(f"The board shows two features, and X has {rows.shape[1]}.")
    return rows, list(DEFAULT_AXES if names is None else names)


def _drawable(rows: Array) -> Array:
    """A mask of the rows that can be drawn."""
    shown = np.isnan(rows).sum(axis=1) == 0
    if not shown.any():
        raise Refusal("X has no row without NaN, so there is nothing to draw.")
    return shown


def check_classes(classes: Array) -> None:
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise Refusal(f"The board shows 2 to {MAX_CLASSES} classes, and this has {len(classes)}.")


def _answers(model: Any, X: Any, rows: Array, y: Array) -> Answers:
    """A model that was fitted on a data frame, or that takes nothing else, is asked with one."""
    if not hasattr(model, "predict"):
        model = SimpleNamespace(predict=model) if callable(model) else _with_weights(model, y)

    def framed(places: Array) -> Any:
        return type(X)(dict(zip(X.columns, places.T, strict=True)))

    plain = Answers(model, y)
    is_named = getattr(model, "feature_names_in_", None) is not None
    if hasattr(X, "columns") and (is_named or not plain.can_predict(rows)):
        return Answers(model, y, framed)
    if np.asarray(X).dtype.kind in "iu" and not plain.can_predict(rows):
        return Answers(model, y, lambda places: places.round().astype(int))
    return plain


def _with_weights(weights: Any, y: Array) -> Any:
    """A linear classifier: one row [w₀, w₁, w₂] for two classes, or a row for each class."""
    try:
        W = np.atleast_2d(np.asarray(weights, float))
    except (TypeError, ValueError):
        raise Refusal(
            "The model must have a method predict, or be a function or weights, and "
            f"{weights!r} is none of these."
        ) from None
    W, classes = W.T if W.shape == (3, 1) else W, np.unique(y)
    if W.ndim > 2 or W.shape[1] != 3 or not np.isfinite(W).all():
        raise Refusal("Weights must be three finite numbers [w₀, w₁, w₂], or such a row per class.")
    if len(classes) != max(2, len(W)):
        raise Refusal(f"These weights are for {max(2, len(W))} classes, and y has {len(classes)}.")
    model = LeastSquares()  # any linear classifier can hold them
    model.classes_, model.n_features_in_ = classes, 2
    W = W[1:] - W[:1] if len(W) == 2 else W
    model.intercept_, model.coef_ = W[:, 0], W[:, 1:]
    return model


def _labels(classes: Array, y: Array) -> Array:
    """y as positions among the classes."""
    check_classes(classes)
    matches = y[:, None] == classes
    if not matches.any(axis=1).all():
        raise Refusal("y has a label that the model was not fitted on.")
    return matches.argmax(axis=1)


def _regions(
    answers: Answers, points: Points, view: View, visible: Window
) -> tuple[list[Trace], list[str]]:
    """The model's traces, over as much of the window as it can answer for, and any note on that."""
    for window, moved, note in _domains(points.X, visible.grown(OVERSCAN)):
        asked = _through(moved, answers)
        places = np.r_[window.cells(CELLS)[2], window.polygon, points.X[:2000]]
        if not (is_built_in(answers.model) or asked.can_predict(places)):
            continue
        scene = Scene(points=points, models=(Model.of("logistic"),), view=view)
        context = Context(scene.with_settings(shading=True), visible)
        fit = Fit(scene.models[0], scene.models[0].entry, as_ours(asked, places), PLAIN, points)
        context.window, context.results = window, [fit]
        if note or len(np.unique(points.labels)) < len(answers.classes):
            # A refined grid reaches past the window, and is laid out by the points of every class.
            context.partition(fit).spots = []
        return [trace for layer in LAYERS for trace in layer(context)], [note] if note else []
    return [], ["No regions: the model cannot predict between the points"]


def _through(moved: Callable[[Array], Array], answers: Answers) -> Answers:
    return Answers(answers.model, answers.classes, lambda X: answers.given(moved(X)))


def _domains(X: Array, window: Window) -> Iterator[tuple[Window, Callable[[Array], Array], str]]:
    """Boxes to try, each with how a place is moved to where the model is asked, and a note."""
    yield window, lambda places: places.clip(window[::2], window[1::2]), ""
    low, high = X.min(axis=0), X.max(axis=0)
    if (low < high).all():
        box = Window(*np.c_[low, high].ravel().tolist())
        yield box, lambda places: places.clip(low, high), "Drawn only within the data's range"
    if not (X % 1).any():
        box = Window(*np.c_[low - 0.5, high + 0.5].ravel().tolist())
        yield box, lambda places: places.round().clip(low, high), "Drawn only for whole numbers"


def _css(colour: str) -> str:
    return f"rgba({','.join(map(str, rgb(colour)))},{colour.partition('/')[2] or 1})"


def _styled(part: Any, key: str = "") -> Any:
    if isinstance(part, dict):
        return {name: _styled(value, name) for name, value in part.items() if name != "dash"}
    return _css(part) if key.endswith("color") else part


def _for_plotly(trace: Trace) -> dict[str, Any]:
    if trace["mode"] != "raster":
        name = escape(trace.pop("legend", ""), False)
        hover = "x+y" if trace["mode"] == "markers" else "skip"
        return _styled(trace) | {"name": name, "showlegend": bool(name), "hoverinfo": hover}
    pixels = pixels_of(trace)
    xs, ys, _ = Window(*trace["box"]).cells(len(pixels))
    place = {"x0": xs[0], "dx": xs[1] - xs[0], "y0": ys[0], "dy": ys[1] - ys[0]}
    return {
        "type": "image",
        "z": pixels[::-1],
        "colormodel": "rgba256",
        "hoverinfo": "skip",
    } | place
