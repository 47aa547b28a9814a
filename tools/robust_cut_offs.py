"""Prints the table in analysis/cut_offs.py, by simulation. It takes about five minutes.

python -m tools.robust_cut_offs
"""

import numpy as np

from linclass_core.mcd import COVERAGE, minimum_covariance_determinant

# Small sizes are all listed, since an odd and an even one differ.
SIZES = (*range(6, 41), 50, 60, 80, 100, 150, 200, 400, 1000)
POINTS = 50_000


def cut_off(size: int, features: int) -> float:
    """The robust distance that 2.5% of the points pass, in Gaussian samples of this size."""
    samples = np.random.RandomState(size).randn(POINTS // size, size, features)
    squares = [minimum_covariance_determinant(X).squared_distances for X in samples]
    return float(np.sqrt(np.quantile(squares, COVERAGE)))


if __name__ == "__main__":
    for size in SIZES:
        print(f"{size}: ({cut_off(size, 1):.3g}, {cut_off(size, 2):.3g}),", flush=True)
