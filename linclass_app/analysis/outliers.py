"""What outliers do to a straight boundary, measured by refitting.

Angles and distances are taken after dividing each coordinate by its ``unit``: see Scene.unit.
"""

from collections.abc import Iterator

import numpy as np

from linclass_core.study import angle_between
from linclass_core.validation import Array

from ..fitting.features import plain_features
from ..fitting.fit import Fit
from ..fitting.fits import Failure, fit_model, refitted
from ..scene import Model, Points, Role

SWEEP_STEPS = 25
DAMAGE_GRIDS = (6, 14, 30)
ORDERS = 12

Unit = tuple[float, float]
RAW: Unit = (1.0, 1.0)


def clean_points(points: Points) -> Points:
    return points.only(points.roles == Role.TRAINING)


def _straight(result: object) -> Fit | None:
    if isinstance(result, Fit) and result.line is not None and result.line[1:].any():
        return result
    return None


def refit(model: Model, sample: Points) -> Fit | None:
    """The fit, if it is one straight line. Thousands of these would flush the cache."""
    result = fit_model(model, sample, plain_features(sample))
    if isinstance(result, Failure) and result.kind:  # or it would be drawn as doing no harm
        raise result.kind(result.reason, result.line)
    return _straight(result)


def without_outliers(fit: Fit) -> Fit | None:
    return refitted(fit, clean_points(fit.sample))


def clean_fit(fit: Fit) -> Fit | None:
    """The same model without the outliers, if both boundaries are straight lines."""
    return _straight(without_outliers(fit)) if _straight(fit) else None


def signed_distances(fit: Fit, X: Array, unit: Unit = RAW) -> Array:
    assert fit.line is not None
    return (X @ fit.line[1:] + fit.line[0]) / np.hypot(*(fit.line[1:] * unit))


def rotation(before: Fit, after: Fit | None, unit: Unit = RAW) -> float:
    """The angle between the two weight vectors, in degrees."""
    if after is None or after.line is None or before.line is None:
        return np.nan
    return angle_between(before.line[1:] * unit, after.line[1:] * unit)


def shift(before: Fit, after: Fit, unit: Unit = RAW) -> float:
    """How far the line moves at the centre of the points that ``before`` was fitted to."""
    return displacement(before, after, before.sample.X.mean(axis=0), unit)


def displacement(before: Fit, after: Fit, X: Array, unit: Unit = RAW) -> float:
    """How far the line moves, as the root mean square over the points X."""
    moves = signed_distances(after, X, unit) - signed_distances(before, X, unit)
    return float(np.sqrt(np.mean(moves**2)))


def influences(fit: Fit, unit: Unit = RAW) -> Iterator[tuple[float, Array | None]]:
    """For each point, how far the line moves among the clean points without it.

    It is infinite if there is no line without the point.
    """
    sample, clean = fit.sample, clean_points(fit.sample)
    X = clean.X if len(clean) else sample.X
    moves = np.full(len(sample), np.inf)
    for n in range(len(sample)):
        if without := refit(fit.model, sample.only(np.arange(len(sample)) != n)):
            moves[n] = displacement(fit, without, X, unit)
        yield (n + 1) / len(sample), moves if n + 1 == len(sample) else None


def rotations_by_order(fit: Fit, unit: Unit = RAW) -> Iterator[tuple[float, Array | None]]:
    """The rotation again, with the same points listed in other orders."""
    random, angles = np.random.RandomState(0), []
    for order in range(1, ORDERS + 1):
        sample = fit.sample.only(random.permutation(len(fit.sample)))
        before = refit(fit.model, clean_points(sample))
        angles.append(rotation(before, refit(fit.model, sample), unit) if before else np.nan)
        yield order / ORDERS, np.array(angles) if order == ORDERS else None


def outlier_distance(points: Points, unit: Unit = RAW) -> float:
    """From the centre of the clean points to that of the outliers."""
    offset = points.outliers.X.mean(axis=0) - clean_points(points).X.mean(axis=0)
    return float(np.linalg.norm((offset / unit)[: points.n_features]))


def sweep(
    clean: tuple[Fit, ...], points: Points, by: str, unit: Unit = RAW
) -> Iterator[tuple[float, Array | None]]:
    """Rows of the distance or number, then each method's rotation and share of clean errors."""
    base, outliers = clean[0].sample, points.outliers
    offset = outliers.X.mean(axis=0) - base.X.mean(axis=0)
    if by == "distance":
        factors = np.linspace(0, 2, SWEEP_STEPS)
        amounts = factors * outlier_distance(points, unit)
        variants = (base.plus(outliers.X + (f - 1) * offset, outliers.labels) for f in factors)
    else:
        amounts = np.unique(np.linspace(0, max(20, 2 * len(outliers)), SWEEP_STEPS).round())
        picks = (np.arange(int(count)) % len(outliers) for count in amounts)
        variants = (base.plus(outliers.X[rows], outliers.labels[rows]) for rows in picks)
    rows = []
    for amount, variant in zip(amounts, variants, strict=True):
        rows.append([amount])
        for before in clean:
            after = refit(before.model, variant)
            rows[-1] += [
                rotation(before, after, unit),
                after.errors(base) / len(base) if after else np.nan,
            ]
        yield len(rows) / len(amounts), np.array(rows) if len(rows) == len(amounts) else None


def damage_map(
    fit: Fit, label: int, box: tuple[float, float, float, float], unit: Unit = RAW
) -> Iterator[tuple[float, Array | None]]:
    """The rotation caused by one more point at each cell of the box, on finer and finer grids."""
    total, done, finished = sum(side**2 for side in DAMAGE_GRIDS), 0, None
    for side in DAMAGE_GRIDS:
        xs, ys = (
            low + (np.arange(side) + 0.5) / side * (high - low) for low, high in (box[:2], box[2:])
        )
        angles = np.zeros((side, side))
        for row, column in np.ndindex(side, side):
            spoiled = fit.sample.plus([xs[column], ys[row]], label)
            angles[row, column] = rotation(fit, refit(fit.model, spoiled), unit)
            done += 1
            finished = np.nan_to_num(angles) if row == column == side - 1 else finished
            yield done / total, finished
