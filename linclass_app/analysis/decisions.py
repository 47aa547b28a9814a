"""The points on which a decision rule is judged, its reject band, and drags of its cut."""

import numpy as np

from linclass_core.activations import sigmoid
from linclass_core.validation import Array, Refusal

from ..fitting.fit import Fit
from ..fitting.fits import fit_scene
from ..fitting.thresholds import Counts, counts_of, posterior_at, score_at
from ..scene import Points, Scene
from ..scene.settings import Decisions

# The boundary on the board, and the operating point on each chart.
CUT_HANDLES = ("cut", "roc", "precision-recall", "cost")
LEAST_THRESHOLD = 0.001


def scoring_lead(scene: Scene) -> Fit | None:
    """The scene's first method, if it is fitted and has one score to cut."""
    lead = fit_scene(scene, scene.training_points)[0]
    return lead if isinstance(lead, Fit) and lead.has_one_score else None


def judged_points(scene: Scene, fit: Fit) -> Points:
    """The training or the held-out points, without any of a class that the fit has never seen."""
    if scene.settings.decisions.judged_on == "training":
        return fit.sample
    held_out = scene.points.held_out
    return held_out.only(np.isin(held_out.labels, fit.classes))


def curve_of(counts: Counts, kind: str) -> Array:
    """The "roc" or the "precision-recall" curve, shape (n + 1, 2)."""
    if kind == "roc":
        return np.c_[counts.false_positive_rate, counts.recall]
    return np.c_[counts.recall, counts.precision]


def with_cut_dragged(scene: Scene, handle: str, to: tuple[float, float]) -> Scene:
    """``to`` is a place on the board or on the chart that has this handle."""
    if (fit := scoring_lead(scene)) is None:
        raise Refusal("there is no score to cut")
    if handle == "cut":
        cut = fit.scores(np.array([to]))[1, 0]
    elif handle == "cost":
        threshold = float(np.clip(to[0], LEAST_THRESHOLD, 1 - LEAST_THRESHOLD))
        cut = score_at(fit, threshold) if fit.is_probabilistic else to[0]
    else:
        points = judged_points(scene, fit)
        if len(np.unique(points.labels)) < 2:
            raise Refusal("the curve needs points of both classes")
        counts = counts_of(fit, points)
        cut = counts.cuts[np.hypot(*(curve_of(counts, handle) - to).T).argmin()]
    return scene.with_settings(cut=float(cut))


def with_threshold(scene: Scene, threshold: float) -> Scene:
    """The scene cut where the positive class's posterior is ``threshold``."""
    if not 0 < threshold < 1:
        raise Refusal("a threshold is a probability, so it must lie between 0 and 1")
    if (fit := scoring_lead(scene)) is None or not fit.is_probabilistic:
        raise Refusal("this method has no posteriors")
    return scene.with_settings(cut=score_at(fit, threshold))


def reject_band(fit: Fit, decisions: Decisions) -> tuple[float, float] | None:
    """The scores between which no decision is made.

    At a threshold of 0.5 that is where neither posterior reaches θ. At another, the band is as
    wide in log-odds, and lies round the cut.
    """
    if not fit.is_probabilistic:
        if not decisions.reject_within:
            return None
        reach = decisions.reject_within * fit.scores(fit.sample.X)[1].std()
        return fit.cut - reach, fit.cut + reach
    if decisions.reject_below == 0.5:
        return None
    p = np.r_[posterior_at(fit, fit.cut).clip(1e-12, 1 - 1e-12), decisions.reject_below]
    middle, reach = np.log(p / (1 - p))
    low, high = sigmoid(np.array([middle - reach, middle + reach]))
    return score_at(fit, low), score_at(fit, high)


def is_rejected(scores: Array, band: tuple[float, float]) -> Array:
    return (band[0] < scores) & (scores < band[1])
