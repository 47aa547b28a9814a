"""The Outliers lab's generator: a sample of its Gaussians or the user's points, and outliers."""

import numpy as np

from linclass_core.outlier_samples import Sample
from linclass_core.validation import Array, Refusal

from ..scene import Origin, Points, Role, Scene, View
from ..scene.points import COLUMNS
from ..scene.settings import Experiment


def are_generated(knobs: Experiment, points: Points) -> bool:
    """Whether the clean points are a whole sample of the generator's, and nothing else."""
    is_generated = points.origins == Origin.GENERATED
    is_clean = (points.roles != Role.OUTLIER) & (points.origins != Origin.SET_ASIDE)
    in_sample = is_generated if knobs.kind == "label-flips" else is_clean
    return bool(is_generated[is_clean].all() and in_sample.sum() == knobs.sample_size)


def is_replaceable(points: Points) -> Array:
    """Which rows are outliers that the knobs may replace."""
    is_the_labs = np.isin(points.origins, (Origin.GENERATED, Origin.PLACED))
    return is_the_labs & (points.roles == Role.OUTLIER)


def _kept(knobs: Experiment, points: Points) -> Points:
    """The rows that outlast a new sample, in the roles that the user gave them."""
    goes = is_replaceable(points) | (points.origins == Origin.REPEAT)
    if are_generated(knobs, points):
        goes |= points.origins == Origin.GENERATED
    kept = points.only(~goes).restored
    return kept.but(origins=kept.origins_as_own)


def own_points(scene: Scene) -> Points | None:
    """The points to resample, or None if the clean ones are the generator's."""
    knobs = scene.settings.experiment
    if are_generated(knobs, scene.points):
        return None
    kept = _kept(knobs, scene.points)
    return kept.only(kept.roles == Role.TRAINING)


def as_data(own: Points) -> tuple[Array, Array]:
    if own.has_one_feature:
        raise Refusal("outliers are generated for two features; add some with the outlier tool")
    classes, y = np.unique(own.labels, return_inverse=True)
    if len(classes) != 2:
        raise Refusal(
            "outliers are generated for two classes; erase the others, or reset the lesson"
        )
    return own.X, y


def lab_points(knobs: Experiment) -> Points:
    X, y, is_outlier = _spoiled(Sample(knobs.sample_seed, knobs.sample_size), knobs)
    origins = np.full(len(y), Origin.GENERATED)
    return Points.of(X, y).but(roles=Role.OUTLIER * is_outlier, origins=origins)


def _spoiled(sample: Sample, knobs: Experiment) -> tuple[Array, Array, Array]:
    return sample.spoiled(knobs.count, knobs.distance, knobs.direction, knobs.kind)


def regenerated(scene: Scene, knobs: Experiment, set_aside: bool = False) -> Scene:
    """The scene with these knobs, and the sample that they make.

    With ``set_aside``, the user's own outliers are held out until the next sample.
    """
    points = sample_for(scene, knobs)
    if set_aside:
        is_own = (points.roles == Role.OUTLIER) & (points.origins == Origin.USER)
        points = points.but(
            roles=np.where(is_own, Role.HELD_OUT, points.roles),
            origins=np.where(is_own, Origin.SET_ASIDE, points.origins),
        )
    are_the_first = knobs.count > 0 and not is_replaceable(scene.points).any()
    scene = scene.but(points=points).with_settings(**dict(knobs), outliers_on=True)
    if are_the_first and not scene.view.shows(points.X[is_replaceable(points)]).any():
        return scene.but(view=View.around(points, scene.view.equal_scale))
    return scene


def sample_for(scene: Scene, knobs: Experiment) -> Points:
    """The points that take the place of the scene's, and keep their names."""
    before = scene.settings.experiment
    kept = _kept(before, scene.points)
    if not are_generated(before, scene.points):
        return _resampled(kept, knobs)
    made = lab_points(knobs)
    made = made.with_first_two_swapped() if kept.first_is_positive else made
    return kept.but(**{name: np.r_[getattr(made, name), getattr(kept, name)] for name in COLUMNS})


def _resampled(own: Points, knobs: Experiment) -> Points:
    """The user's points stay, hollow if they are not in the sample. Repeats and outliers follow."""
    rows = np.flatnonzero(own.roles == Role.TRAINING)
    sample = Sample(knobs.sample_seed, len(rows), as_data(own.only(rows)), knobs.resampled)
    X, y, is_outlier = _spoiled(sample, knobs)
    labels, clean = np.unique(own.labels[rows])[y], np.flatnonzero(~is_outlier)
    drawn, first = np.unique(sample.rows[clean], return_index=True)
    is_left_out = np.isin(np.arange(len(own)), np.delete(rows, drawn))
    points = own.but(
        roles=np.where(is_left_out, Role.HELD_OUT, own.roles),
        origins=np.where(is_left_out, Origin.LEFT_OUT, own.origins),
    )
    again = np.delete(clean, first)
    points = points.plus(X[again], labels[again], origin=Origin.REPEAT)
    return points.plus(X[is_outlier], labels[is_outlier], Role.OUTLIER, Origin.GENERATED)
