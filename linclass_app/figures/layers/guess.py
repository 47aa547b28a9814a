"""The line that a student expects, before and after the fit is revealed."""

from ...palette import ACCENT
from ...scene import handles
from ..context import Context
from ..geometry import chord
from ..traces import Trace, handle, line


def guess(context: Context) -> list[Trace]:
    predicting = context.settings.predicting
    if not predicting.guess:
        return []
    ends = chord(context.window, handles.guessed_weights(context.scene))
    traces = [line(ends, ACCENT, 3, (2, 4), legend="your prediction")]
    if predicting.fit_hidden:
        traces += [*handle(predicting.guess[0], "guess:0"), *handle(predicting.guess[1], "guess:1")]
    return traces
