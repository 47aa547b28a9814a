"""Who held points out and what their axes are, for points stored before that was recorded."""

from typing import Any

import numpy as np

from ..scene import Points, Role
from ..scene.holding_out import with_share_held_out, with_test_set_merged
from ..scene.source import FISHER_AXES, LOG, STANDARDISED, AxisSource, SourceColumn


def with_inferred_sources(points: Any, held_out_percent: Any) -> Any:
    """Both are as a file has them. Faulty ones pass through, for later validation to name."""
    try:
        old = Points.model_validate(points)
        origins = _with_share_known(old, held_out_percent / 100).origins
    except (ValueError, TypeError, OverflowError):
        return points
    return {"axis_sources": [*map(_source_named, old.axis_names)]} | points | {"origins": origins}


def _with_share_known(points: Points, share: float) -> Points:
    """Held-out points are a test set, unless they are just those that the share would pick."""
    picked = with_share_held_out(with_test_set_merged(points), share)
    is_the_same = np.array_equal(picked.roles == Role.HELD_OUT, points.roles == Role.HELD_OUT)
    return picked if is_the_same else points


def _source_named(name: str) -> AxisSource:
    if name in FISHER_AXES or name.endswith(STANDARDISED):
        return AxisSource(is_known=False)
    if name.startswith(LOG):
        return AxisSource(columns=(SourceColumn(name=name.removeprefix(LOG)),), log=True)
    return AxisSource()
