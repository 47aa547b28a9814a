"""Fields in which the place of a probe is typed."""

from linclass_core.validation import Array

from ...controls import Number, Widget
from ...scene import handles
from ..blocks import Block
from ..context import Context


def probe_fields(context: Context) -> Block:
    return _fields(_row(context, "probe", "Probe", handles.probe(context.scene)))


def segment_fields(context: Context) -> Block:
    """For the two probes P and Q."""
    p, q = handles.probe(context.scene), handles.second_probe(context.scene)
    return _fields(_row(context, "probe", "P", p), _row(context, "second_probe", "Q", q))


def _fields(*rows: Widget) -> Block:
    """By its name it is left out when presenting, where the probes are dragged."""
    return {"kind": "controls", "name": "probes", "widgets": rows}


def _row(context: Context, handle: str, name: str, place: Array) -> Widget:
    fields = [
        Number(f"{handle}-{axis}", f"{name}: {title}").widget(
            place[axis], {"op": "probe", "handle": handle, "axis": axis}
        )
        for axis, title in enumerate(context.points.axis_names[: context.points.n_features])
    ]
    return {"kind": "row", "id": handle, "label": "", "members": fields}
