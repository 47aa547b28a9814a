"""The centres of a Gaussian basis."""

import numpy as np

from ...features import subscript
from ...palette import ACCENT, faded
from ..context import Context
from ..traces import Trace, handle, joined, line, text
from .gaussians import CIRCLE


def bumps(context: Context) -> list[Trace]:
    basis = context.scene.basis
    if basis.kind != "gaussian" or not basis.centres:
        return []
    centres = np.array(basis.centres)
    names = [f"φ{subscript(j + 1)}" for j in range(len(centres))]
    return [
        line(
            joined(centre + basis.width * CIRCLE for centre in centres),
            faded(ACCENT, 0.5),
            1.2,
            (4, 4),
        ),
        *(trace for j, centre in enumerate(centres) for trace in handle(centre, f"centre:{j}")),
        text(centres + context.visible.screen_unit * [0, 0.03], names, ACCENT, "top center", 16),
    ]
