"""The Outliers lab's generator: a sample of its Gaussians or the user's points, and outliers."""

from functools import lru_cache

import numpy as np

from linclass_core.outlier_samples import Sample

from ..scene import Points, Role, Scene
from ..scene.settings import Experiment


@lru_cache(maxsize=64)
def _gaussian_sample(seed: int, size: int) -> Points:
    sample = Sample(seed, size)
    return Points.of(sample.X, sample.y)


def own_points(scene: Scene) -> Points | None:
    """The points to resample, or None if the clean ones are the generator's."""
    knobs, points = scene.settings.experiment, scene.points
    generated = _gaussian_sample(knobs.sample_seed, knobs.sample_size)
    rest_are_outliers = (points.roles[len(generated) :] == Role.OUTLIER).all()
    if rest_are_outliers and np.array_equal(points.X[: len(generated)], generated.X):
        return None
    rows = np.flatnonzero(points.roles != Role.OUTLIER)[: knobs.own_rows or None]
    return points.only(rows).but(roles=np.zeros_like(rows))


def as_data(own: Points) -> tuple[np.ndarray, np.ndarray]:
    classes, y = np.unique(own.labels, return_inverse=True)
    if len(classes) != 2:
        raise ValueError("outliers are generated for two classes; erase the others, or press R")
    return own.X, y


def lab_points(knobs: Experiment) -> Points:
    X, y, is_outlier = _spoiled(Sample(knobs.sample_seed, knobs.sample_size), knobs)
    return Points.of(X, y).but(roles=Role.OUTLIER * is_outlier)


def _spoiled(sample: Sample, knobs: Experiment) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return sample.spoiled(knobs.count, knobs.distance, knobs.direction, knobs.kind)


def regenerated(scene: Scene, **changes: object) -> Scene:
    """The scene with other knobs, and the sample that they make."""
    own, scene = own_points(scene), scene.with_settings(**changes, outliers_on=True)
    knobs = scene.settings.experiment
    if own is None:
        made = lab_points(knobs)
        made = made.with_first_two_swapped() if scene.points.first_is_positive else made
        columns = {name: getattr(made, name) for name in ("x", "y", "labels", "roles")}
        return scene.but(points=scene.points.but(**columns))
    return scene.but(points=_resampled(own, knobs)).with_settings(own_rows=len(own))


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
