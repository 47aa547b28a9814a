"""The board as a Plotly figure, for use from Python."""

from base64 import b64decode
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.validation import Array, as_features, as_labels, feature_names

from ..fitting.features import PLAIN
from ..fitting.fit import Fit
from ..fitting.foreign import as_ours
from ..palette import INK, MUTED, faded, rgb
from ..scene import MAX_CLASSES, Model, Points, Scene, View
from ..scene.points import DEFAULT_AXES
from .context import Context
from .geometry import Window
from .layers import decision
from .traces import CLEAR, Trace, class_markers, markers

WIDTH, HEIGHT, MARGIN, LEGEND = 760, 540, 55, 150
LAYERS = (decision.shading, decision.regions, decision.boundaries)


def plot(model: Any, X: ArrayLike, y: ArrayLike) -> Any:
    """A ``plotly.graph_objects.Figure`` of a fitted classifier's regions and the points X, y."""
    import plotly.graph_objects as go  # the engine runs without it

    names = feature_names(X)
    axes = DEFAULT_AXES if names is None else names
    points = _points(model, as_features(X), y)
    view = View.around(points)
    window = Window.showing(view, (WIDTH - MARGIN - LEGEND) / (HEIGHT - 2 * MARGIN))
    scene = Scene(points=points, models=(Model.of("logistic"),), view=view)
    context = Context(scene.with_settings(shading=True), window)
    given = _as_given(model, X)
    estimator = as_ours(model, given, np.r_[points.X[:500], window.cells(20)[2]])
    context.results = [Fit(scene.models[0], estimator, PLAIN, points)]

    traces = [trace for layer in LAYERS for trace in layer(context)]
    present = np.asarray(model.classes_)[np.unique(points.labels)]
    for trace, name in zip(class_markers(points.X, points.labels, 9), present, strict=True):
        traces.append(trace | {"legend": str(name)})
    wrong = np.asarray(model.predict(given(points.X))) != np.asarray(model.classes_)[points.labels]
    if wrong.any() and len(points) <= decision.MOST_RINGED:
        ring = markers(points.X[wrong], CLEAR, 17, edge=faded(INK, 0.75), edge_width=1.3)
        traces.append(ring | {"legend": "misclassified"})

    frame = {"showline": True, "mirror": True, "gridcolor": _css(faded(MUTED, 0.14))}
    figure = go.Figure([_for_plotly(trace) for trace in traces])
    figure.update_layout(template="simple_white", width=WIDTH, height=HEIGHT)
    figure.update_layout(margin={"l": MARGIN, "r": LEGEND, "t": MARGIN, "b": MARGIN})
    figure.update_xaxes(frame, title=escape(axes[0], False), range=window[:2], constrain="domain")
    figure.update_yaxes(frame, title=escape(axes[1], False), range=window[2:], constrain="domain")
    return figure.update_yaxes(scaleanchor="x" if view.equal_scale else False)


def _points(model: Any, X: Array, y: ArrayLike) -> Points:
    if (classes := getattr(model, "classes_", None)) is None:
        raise ValueError("The model has no classes_: it must be a classifier that is fitted.")
    if X.shape[1] != 2:
        raise ValueError(f"The board shows two features, and X has {X.shape[1]}.")
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"The board shows {MAX_CLASSES} classes, and this has {len(classes)}.")
    matches = as_labels(y, len(X))[:, None] == np.asarray(classes)
    if not matches.any(axis=1).all():
        raise ValueError("y has a label that the model was not fitted on.")
    return Points.of(X, matches.argmax(axis=1), [str(k) for k in range(len(classes))])


def _as_given(model: Any, X: Any) -> Any:
    """A model that was fitted on a data frame is asked with one."""
    if feature_names(X) is None or getattr(model, "feature_names_in_", None) is None:
        return np.asarray
    return lambda places: type(X)(dict(zip(X.columns, places.T, strict=True)))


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
    pixels = np.frombuffer(b64decode(trace["pixels"]), np.uint8).reshape(*trace["shape"], 4)
    xs, ys, _ = Window(*trace["box"]).cells(len(pixels))
    place = {"x0": xs[0], "dx": xs[1] - xs[0], "y0": ys[0], "dy": ys[1] - ys[0]}
    return {
        "type": "image",
        "z": pixels[::-1],
        "colormodel": "rgba256",
        "hoverinfo": "skip",
    } | place
