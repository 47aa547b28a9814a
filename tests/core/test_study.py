import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.tree import DecisionTreeClassifier

from benchmarks.study import OURS, THEIRS, plain_loop
from linclass_core import GaussianClassifier, LeastSquares, outlier_study
from linclass_core.outlier_samples import BAYES_ERROR, Sample
from tests.samples import blobs


@pytest.mark.parametrize("models", [OURS, THEIRS], ids=["ours", "scikit-learn's"])
@pytest.mark.parametrize("kind", ["too-correct", "wrong-label"])
def test_it_agrees_with_a_plain_loop(models, kind):
    study = outlier_study(models, count=[0, 3, 10], kind=kind, repeats=4, random_state=0)
    rotations, errors = np.transpose(list(plain_loop([0, 3, 10], 4, kind)))
    assert_allclose(study["rotation"], rotations, atol=1e-3)
    assert_allclose(study["error"], errors, atol=1e-3)
    assert not any(hasattr(model, "coef_") for model in models.values())


def test_the_result_is_tidy_and_a_model_with_no_line_has_no_rotation():
    models = {"tree": DecisionTreeClassifier(), "QDA": GaussianClassifier(covariance="separate")}
    frame = pd.DataFrame(outlier_study(models, count=range(2), distance=(3, 6, 9), repeats=2))
    assert list(frame) == ["method", "count", "distance", "repeat", "rotation", "error"]
    assert len(frame) == 24 and frame.rotation.isna().all() and frame.error.between(0, 0.5).all()


def test_the_bayes_error_is_that_of_the_true_boundary():
    sample = Sample(0, 400_000)
    assert np.mean((sample.X @ [1, -1] > 0) != sample.y) == pytest.approx(BAYES_ERROR, abs=0.002)


def test_flips_change_so_many_labels_and_move_nothing():
    sample = Sample(1, 80)
    X, y, flipped = sample.spoiled(7, 9, 0, "label-flips")
    assert (X == sample.X).all() and ((y != sample.y) == flipped).all() and flipped.sum() == 7


def test_given_data_is_resampled_and_its_units_do_not_matter():
    X, y = blobs(0)
    plain, scaled = (
        outlier_study(OURS, repeats=3, random_state=1, data=(X * unit, y), unit=unit)
        for unit in ((1, 1), (1e6, 1e-3))
    )
    assert_allclose(scaled["rotation"], plain["rotation"], atol=1e-4)
    assert_allclose(scaled["error"], plain["error"])


@pytest.mark.parametrize(
    "wrong", [{"count": -1}, {"count": 1.5}, {"distance": []}, {"kind": "far"}, {"repeats": 0}]
)
def test_a_bad_argument_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        outlier_study({"least squares": LeastSquares()}, **wrong)
