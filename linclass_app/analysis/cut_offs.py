"""The Mahalanobis distances that 2.5% of a Gaussian's points pass, in a sample of a given size.

The quantile of χ² is right only for a known mean and covariance. In a small sample the robust
distances are far larger than that, and the ordinary ones smaller.
"""

from math import sqrt

import numpy as np

from linclass_core import chi_squared
from linclass_core.mcd import COVERAGE

# By the size of the sample, for one feature and for two. From `python -m tools.robust_cut_offs`.
# fmt: off
SIMULATED = {
    6: (7.19, 7.52), 7: (5.05, 12.4), 8: (6.14, 8.42), 9: (4.7, 11.1),
    10: (4.92, 8.2), 11: (4.18, 9.68), 12: (4.23, 7.54), 13: (3.82, 8.49),
    14: (3.74, 6.97), 15: (3.54, 7.76), 16: (3.61, 6.39), 17: (3.44, 6.86),
    18: (3.41, 6.16), 19: (3.21, 6.32), 20: (3.26, 5.66), 21: (3.07, 5.74),
    22: (3.1, 5.15), 23: (3, 5.42), 24: (3.06, 5.04), 25: (2.96, 4.99),
    26: (2.99, 4.76), 27: (2.87, 4.84), 28: (2.87, 4.48), 29: (2.84, 4.64),
    30: (2.76, 4.34), 31: (2.76, 4.38), 32: (2.77, 4.2), 33: (2.72, 4.32),
    34: (2.71, 4.12), 35: (2.72, 4.2), 36: (2.76, 4), 37: (2.67, 4.05),
    38: (2.68, 3.92), 39: (2.65, 3.99), 40: (2.66, 3.83), 50: (2.58, 3.57),
    60: (2.54, 3.42), 80: (2.42, 3.18), 100: (2.38, 3.11), 150: (2.34, 2.96),
    200: (2.35, 2.9), 400: (2.26, 2.8), 1000: (2.26, 2.75),
}
# fmt: on


def robust_cut_off(size: int, features: int) -> float:
    """Between the simulated sizes, and from the largest on to χ², it is linear in 1 / size."""
    sizes = sorted(SIMULATED, reverse=True)
    limit = sqrt(chi_squared.quantile(COVERAGE, features))
    values = [limit, *(SIMULATED[each][features - 1] for each in sizes)]
    return float(np.interp(1 / size, [0, *(1 / each for each in sizes)], values))


def ordinary_cut_off(size: int, features: int) -> float:
    """Exact: d² / (N − 1) follows Beta(D / 2, (N − D − 1) / 2).

    It is summed as sin²θ, where the density of θ is sinᴰ⁻¹θ cosᴺ⁻ᴰ⁻²θ.
    """
    angles = np.linspace(0, min(np.pi / 2, 10 / sqrt(size)), 2001)
    density = np.sin(angles) ** (features - 1) * np.cos(angles) ** (size - features - 2)
    below = np.r_[0, np.cumsum(density[1:] + density[:-1])]
    return sqrt(size - 1) * float(np.sin(np.interp(COVERAGE, below / below[-1], angles)))
