"""The centres of a Gaussian basis."""

import numpy as np

from ...fitting.features import Bumps, features_of
from ...palette import ACCENT, faded
from ..context import Context
from ..traces import Trace, handle, joined, line, text
from .gaussians import CIRCLE


def bumps(context: Context) -> list[Trace]:
    features = features_of(context.scene)
    if not isinstance(features, Bumps):
        return []
    centres, names = np.array(features.centres), features.names
    return [
        line(
            joined(centre + CIRCLE * features.widths for centre in centres),
            faded(ACCENT, 0.5),
            1.2,
            (4, 4),
        ),
        *(trace for j, centre in enumerate(centres) for trace in handle(centre, f"centre:{j}")),
        text(centres + context.visible.screen_unit * [0, 0.03], names, ACCENT, "top center", 16),
    ]
