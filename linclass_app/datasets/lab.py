"""The Outliers lab's generator: a sample of its Gaussians or the user's points, and outliers."""

from functools import lru_cache

import numpy as np

from linclass_core.outlier_samples import Sample
from linclass_core.validation import Array

from ..scene import Points, Role, Scene, View
from ..scene.settings import MOST_OUTLIERS, MOST_OUTLYING, Experiment


@lru_cache(maxsize=64)
def _gaussian_sample(seed: int, size: int) -> Points:
    sample = Sample(seed, size)
    return Points.of(sample.X, sample.y)


def are_generated(knobs: Experiment, points: Points) -> bool:
    """Whether the clean points are the generator's."""
    generated = _gaussian_sample(knobs.sample_seed, knobs.sample_size)
    rest_are_outliers = (points.roles[len(generated) :] == Role.OUTLIER).all()
    return bool(rest_are_outliers) and np.array_equal(points.X[: len(generated)], generated.X)


def own_points(scene: Scene) -> Points | None:
    """The points to resample, or None if the clean ones are the generator's."""
    return _own(scene.settings.experiment, scene.points)


def _own(knobs: Experiment, points: Points) -> Points | None:
    if are_generated(knobs, points):
        return None
    rows = np.flatnonzero(points.roles != Role.OUTLIER)
    if knobs.own_rows:  # later rows are a resample's repeats, or points that were added since
        first, later = np.split(rows, [knobs.own_rows])
        places = points.x + 1j * points.y  # one number each, so that isin compares whole places
        is_repeat = np.isin(places[later], places[first])
        rows = np.r_[first, later[~is_repeat]]
    return points.only(rows).but(roles=np.zeros_like(rows))


def without_the_labs_points(scene: Scene) -> Scene:
    """The user's points as they were before the lab resampled them or added to them."""
    own = own_points(scene) if scene.settings.experiment.own_rows else None
    return scene if own is None else scene.but(points=own, view=View.around(own))


def as_data(own: Points) -> tuple[Array, Array]:
    classes, y = np.unique(own.labels, return_inverse=True)
    if len(classes) != 2:
        raise ValueError(
            "outliers are generated for two classes; erase the others, or reset the lesson"
        )
    return own.X, y


def lab_points(knobs: Experiment) -> Points:
    X, y, is_outlier = _spoiled(Sample(knobs.sample_seed, knobs.sample_size), knobs)
    return Points.of(X, y).but(roles=Role.OUTLIER * is_outlier)


def _spoiled(sample: Sample, knobs: Experiment) -> tuple[Array, Array, Array]:
    return sample.spoiled(knobs.count, knobs.distance, knobs.direction, knobs.kind)


def knobs_on_the_board(scene: Scene) -> Experiment:
    """The knobs that describe the outliers as they are, since a hand may have changed them."""
    return _measured(scene.settings.experiment, scene.points)


@lru_cache(maxsize=8)
def _measured(knobs: Experiment, points: Points) -> Experiment:
    outliers = points.outliers
    knobs = knobs.but(count=min(len(outliers), MOST_OUTLIERS))
    if not len(outliers) or knobs.kind == "label-flips":
        return knobs
    own = _own(knobs, points)
    try:
        if _made(knobs, points, own).outliers == outliers:
            return knobs
        centre = outliers.X.mean(axis=0)
        if own is not None:
            spread = own.X.std(axis=0)
            centre = (centre - own.X.mean(axis=0)) / np.where(spread > 0, spread, 1)
        distance = min(round(float(np.hypot(*centre)), 1), MOST_OUTLYING)
        direction = round(np.degrees(np.arctan2(centre[1], centre[0])))
        placed = knobs.but(distance=distance, direction=direction, kind="too-correct")
        correct = _made(placed, points, own).outliers.labels[0]
    except ValueError:  # these points can get no generated outliers
        return knobs
    return placed if np.mean(outliers.labels == correct) >= 0.5 else placed.but(kind="wrong-label")


def regenerated(scene: Scene, **changes: object) -> Scene:
    """The scene with other knobs, and the sample that they make."""
    own, before = own_points(scene), knobs_on_the_board(scene)
    knobs = before.but(**changes, own_rows=len(own or ()))
    points = _made(knobs, scene.points, own)
    scene = scene.but(points=points).with_settings(**dict(knobs), outliers_on=True)
    are_the_first = before.count == 0 and knobs.count > 0
    if are_the_first and not _shows_any(scene.view, points.outliers.X):
        return scene.but(view=View.around(points, scene.view.equal_scale))
    return scene


def _shows_any(view: View, X: Array) -> bool:
    low, high = np.transpose([view.x, view.y])
    return bool(((low < X) & (high > X)).all(axis=1).any())


def _made(knobs: Experiment, points: Points, own: Points | None) -> Points:
    """The sample that takes the place of ``points``, and keeps their names."""
    if own is not None:
        return _resampled(own, knobs)
    made = lab_points(knobs)
    made = made.with_first_two_swapped() if points.first_is_positive else made
    return points.but(x=made.x, y=made.y, labels=made.labels, roles=made.roles)


def _resampled(own: Points, knobs: Experiment) -> Points:
    """The user's points stay, hollow if they are not in the sample. Repeats and outliers follow."""
    sample = Sample(knobs.sample_seed, len(own), as_data(own), knobs.resampled)
    X, y, is_outlier = _spoiled(sample, knobs)
    labels, clean = np.unique(own.labels)[y], np.flatnonzero(~is_outlier)
    drawn, first = np.unique(sample.rows[clean], return_index=True)
    roles = np.where(np.isin(np.arange(len(own)), drawn), Role.TRAINING, Role.HELD_OUT)
    again = np.delete(clean, first)
    points = own.but(roles=roles).plus(X[again], labels[again])
    return points.plus(X[is_outlier], labels[is_outlier], Role.OUTLIER)
