"""The sentences under the board."""

from collections.abc import Iterator

import numpy as np

from ..analysis.remarks import remark
from ..fitting.fits import Failure
from ..methods.absent import absent_method
from ..methods.catalogue import catalogue
from .context import Context
from .description import classes_never_predicted

# As a share of the board.
MARKER_SIZE = 0.025


def failures_on(context: Context) -> list[str]:
    """Why a method is not on the board."""
    results = zip(context.scene.models, context.results, strict=True)
    notes = [
        f"{model.entry.name} cannot run: see its error."
        if each.kind and catalogue().code
        else each.reason
        for model, each in results
        if isinstance(each, Failure)
    ]
    if absent := [slug for slug in context.scene.chosen if slug not in catalogue()]:
        names = " and ".join(absent_method(slug).name for slug in absent)
        notes.append(f"This scene names a method that is not here, so it opens without {names}.")
    return notes


def notes_on(context: Context) -> list[str]:
    notes, several = failures_on(context), len(context.results) > 1
    for words in dict.fromkeys(filter(None, map(remark, context.fits))):
        names = "; ".join(fit.method.name for fit in context.fits if remark(fit) == words)
        notes.append(f"{names}: {words[0].lower()}{words[1:]}" if several else words)
    if context.fits:
        notes += classes_never_predicted(context, context.fits)
        notes += [context.lead.features.remark, *_hidden_regions(context)]
    return notes


def output_of(context: Context) -> str:
    """The errors of the user's code, and what it printed as it was loaded and fitted."""
    if not (code := catalogue().code):
        return ""
    results = zip(context.scene.models, context.results, strict=True)
    theirs = [
        result for model, result in results if model.method in catalogue() and model.entry.is_users
    ]
    # What was typed in a lesson has no say on a board that does not show it.
    entries = [model.entry for model in context.scene.models]
    is_shown = code.lesson is None or any(
        each in code.methods or each.slug not in catalogue() for each in entries
    )
    errors = [
        code.error if is_shown else "",
        *(each.reason for each in theirs if isinstance(each, Failure) and each.kind),
    ]
    parts = [*errors, code.printed if is_shown else "", *(each.printed for each in theirs)]
    return "\n".join(part.rstrip("\n") for part in parts if part)


def _hidden_regions(context: Context) -> Iterator[str]:
    """A class that is very tight can have a region that its own markers cover."""
    partition = context.partition(context.lead)
    if not partition.spots:
        return
    for label, region in zip(context.lead.classes, partition.regions, strict=True):
        corners = np.vstack([np.empty((0, 2)), *(np.reshape(part, (-1, 2)) for part in region)])
        if len(corners) and (np.ptp(corners, axis=0) < MARKER_SIZE * context.visible.size).all():
            name = context.points.class_names[label]
            yield (
                f"The region of class {name} is hardly larger than its markers: zoom in to see it."
            )
