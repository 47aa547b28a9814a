"""outlier_study against a plain loop over scikit-learn's estimators, on the same samples."""

from collections.abc import Iterator, Sequence
from time import perf_counter

import numpy as np
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from threadpoolctl import threadpool_limits

import linclass_core as core
from linclass_core.outlier_samples import Sample
from linclass_core.study import sample_seeds

OURS = {
    "least squares": core.LeastSquares(),
    "Fisher": core.FisherDiscriminant(),
    "Gaussian": core.GaussianClassifier(),
    "logistic": core.LogisticRegression(),
}
THEIRS = {
    "least squares": RidgeClassifier(alpha=0),
    "Fisher": LinearDiscriminantAnalysis(),
    "Gaussian": LinearDiscriminantAnalysis(solver="lsqr"),
    "logistic": LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8),
}


def plain_loop(counts: Sequence[int], repeats: int, kind: str) -> Iterator[tuple[float, float]]:
    """Each rotation and error. As in the study, a sample's clean fit is made once."""
    for seed in sample_seeds(0, repeats):
        sample = Sample(seed, 80)
        clean = [clone(model).fit(sample.X, sample.y).coef_.ravel() for model in THEIRS.values()]
        for count in counts:
            X, y, _ = sample.spoiled(count, 9, -6, kind)
            for v, model in zip(clean, THEIRS.values(), strict=True):
                fitted = clone(model).fit(X, y)
                w = fitted.coef_.ravel()
                cosine = v @ w / np.linalg.norm(v) / np.linalg.norm(w)
                yield np.degrees(np.arccos(min(1, cosine))), 1 - fitted.score(*sample.unseen)


def main() -> None:
    with threadpool_limits(1):
        started = perf_counter()
        study = core.outlier_study(OURS, count=range(1, 11), random_state=0)
        between = perf_counter()
        rotations, _ = np.transpose(list(plain_loop(range(1, 11), 30, "too-correct")))
        ours, theirs = between - started, perf_counter() - between
    print(f"linclass {ours:.2f} s, the loop {theirs:.2f} s, ratio {ours / theirs:.2f}")
    print(f"Largest difference in rotation: {np.abs(study['rotation'] - rotations).max():.1g}°")


if __name__ == "__main__":
    main()
