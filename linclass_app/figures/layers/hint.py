"""The invitation to a first drag."""

import numpy as np

from ...palette import ACCENT, faded
from ..context import Context
from ..layout import Layer
from ..traces import Trace, arrow, line, markers, text


def drag_hint(row: int, to: tuple[float, float]) -> Layer:
    def hint(context: Context) -> list[Trace]:
        start, window = context.points.X[row], context.visible
        way = (to - start) / np.linalg.norm((to - start) / window.screen_unit)
        traces = [
            markers(start, faded(ACCENT, 0.12), 32, edge=ACCENT, edge_width=2.5),
            line([start + 0.04 * way, to], faded(ACCENT, 0.6), 2, (2, 6)),
            *arrow(to - 0.06 * way, np.array(to), ACCENT, window, 2),
            text(start + window.screen_unit * [0, 0.04], ["Drag me"], ACCENT, "top center", 18),
        ]
        return [trace | {"passing": True} for trace in traces]

    return hint
