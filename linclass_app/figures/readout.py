"""What the lead model says about the place under the pointer."""

from collections.abc import Iterable, Sequence

import numpy as np

from linclass_core.strict import CLAIMED_TWICE
from linclass_core.validation import Array

from ..analysis.decisions import is_rejected, reject_band
from ..analysis.multiclass import MulticlassRule
from ..fitting.capabilities import Duelling, GivesOnlyALine, GivesOnlyClasses
from ..fitting.fit import Fit
from ..fitting.fits import fit_scene
from ..scene import Scene
from .markup import class_name
from .tables import Table

# Past this many duels, the wins of each class stand for them.
MOST_DUELS = 6


def readout(scene: Scene, at: tuple[float, float], board: int = 0) -> str:
    """``board`` counts the plots when the methods stand side by side."""
    results = fit_scene(scene, scene.training_points)[board:]
    fit = next((result for result in results if isinstance(result, Fit)), None)
    if fit is None or scene.settings.predicting.fit_hidden:
        return ""
    place = np.array([at])
    names = [class_name(scene.points, label) for label in fit.classes]
    if (committee := MulticlassRule(fit, fit.strategy)).has_members:
        return _opinions(committee, place, names) + _decision(committee, place)
    if fit.can(Duelling):
        return _wins(fit, place, names)
    scores = fit.scores(place)[:, 0]
    band = reject_band(fit, scene.settings.decisions) if fit.has_one_score else None
    decided = class_name(scene.points, fit.predict(place)[0])
    decided = "<b>rejected</b>" if band and is_rejected(scores[1], band) else decided
    if fit.is_probabilistic:
        posteriors = (f"{p:.3f}" for p in fit.posteriors(place)[:, 0])
        return _table(["", "probability"], zip(names, posteriors, strict=True)) + (
            f"<p>Decision: {decided}</p>" if fit.cut or band else ""
        )
    if fit.can(GivesOnlyALine) or fit.can(GivesOnlyClasses):
        return f"<p>Predicts {decided}</p>"
    if fit.is_binary:
        return _table(["", "score"], [(decided, scores[1])])
    return _table(["", "score"], zip(names, scores, strict=True))


def _table(head: list[str], rows: Iterable[Sequence[object]]) -> str:
    return Table(head, rows).as_html()


def _wins(fit: Fit, place: Array, names: list[str]) -> str:
    (votes,) = fit.using(Duelling).votes(fit.opinions(place).T)
    return _table(["", "duels won"], zip(names, votes.astype(int), strict=True))


def _opinions(committee: MulticlassRule, place: Array, names: list[str]) -> str:
    fit, opinions = committee.fit, committee.opinions(place)[:, 0]
    if not fit.can(Duelling):
        claims = ("yes" if score > 0 else "no" for score in opinions)
        return _table(["", "claims it"], zip(names, claims, strict=False))
    if len(opinions) > MOST_DUELS:
        return _wins(fit, place, names)
    rows = (
        (f"{names[first]} or {names[second]}", names[second if score > 0 else first])
        for (first, second), score in zip(fit.using(Duelling).pairs_, opinions, strict=True)
    )
    return _table(["duel", "winner"], rows)


def _decision(committee: MulticlassRule, place: Array) -> str:
    (decision,) = committee.decisions(place)
    if decision >= 0:
        return f"<p>Decision: {class_name(committee.fit.sample, decision)}</p>"
    twice = "tied vote" if committee.strategy == "vote" else "claimed twice"
    return f"<p>Decision: <b>{twice if decision == CLAIMED_TWICE else 'unclaimed'}</b></p>"
