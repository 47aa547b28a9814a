"""Layers of the board: each takes a Context and returns traces."""

from . import (
    bumps,
    committee,
    construction,
    decision,
    digits,
    gaussians,
    least_squares,
    outliers,
    probes,
    projection,
    solutions,
)

__all__ = [
    "bumps",
    "committee",
    "construction",
    "decision",
    "digits",
    "gaussians",
    "least_squares",
    "outliers",
    "probes",
    "projection",
    "solutions",
]
