"""The chosen image, and the drawn one, in Fisher's projection of the digits."""

from ...datasets import digits
from ...palette import ACCENT, INK
from ..context import Context
from ..traces import Trace, handle, markers, text


def chosen_digits(context: Context) -> list[Trace]:
    settings, lift = context.settings, context.visible.screen_unit * [0, 0.03]
    place = digits.projection().X[settings.digits.digit]
    traces = [*handle(place, "digit", INK), text(place + lift, ["image"], INK, "top center")]
    if any(settings.digits.strokes):
        drawn = digits.project(digits.drawn_image(settings.digits.strokes)[None])[0]
        traces += [
            markers(drawn, ACCENT, 18, "x", INK),
            text(drawn + lift, ["your drawing"], ACCENT, "top center"),
        ]
    return traces
