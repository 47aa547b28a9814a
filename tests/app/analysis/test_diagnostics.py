"""Leverage, Cook's distance and robust distances against statsmodels and scikit-learn."""

import csv
import io

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.stats import beta, chi2
from sklearn.covariance import EmpiricalCovariance, MinCovDet
from sklearn.linear_model import Ridge

from linclass_app.analysis import diagnostics, outliers
from linclass_app.analysis.cut_offs import ordinary_cut_off, robust_cut_off
from linclass_app.figures.picture import draw
from linclass_app.files.panel_csv import panel_csv
from linclass_app.lessons.builtin.diagnosis import LESSONS
from linclass_app.lessons.builtin.outliers import in_the_lab
from linclass_app.lessons.lesson import scene
from linclass_app.navigation.site_map import PAGES
from linclass_app.scene import Model, Points, Role
from tests.scenes import fits_of

MASKED, LEAVE_OUT = LESSONS
LAYOUT = PAGES["outliers"].layout
seeds = pytest.mark.parametrize("seed", range(101, 105))
OTHER_SEEDS = range(101, 121)


def fitted(model, **knobs):
    return fits_of(in_the_lab(model, **knobs))[0]


def assert_same(found, leverage, residual, cooks_distance):
    assert_allclose(found.leverage, leverage, atol=1e-6)
    assert_allclose(found.residual, residual, rtol=1e-4, atol=1e-6)
    assert_allclose(found.cooks_distance, cooks_distance, rtol=1e-4, atol=1e-8)


@seeds
def test_least_squares_agrees_with_statsmodels(seed):
    fit = fitted("least-squares", sample_seed=seed)
    oracle = sm.OLS(fit.sample.labels, sm.add_constant(fit.sample.X)).fit().get_influence()
    expected = oracle.hat_matrix_diag, oracle.resid_studentized_internal, oracle.cooks_distance[0]
    assert_same(diagnostics.diagnose(fit), *expected)


@seeds
def test_logistic_regression_agrees_with_statsmodels(seed):
    fit = fitted("logistic", sample_seed=seed, kind="wrong-label", direction=174, count=3)
    model = sm.GLM(fit.sample.labels, sm.add_constant(fit.sample.X), sm.families.Binomial())
    oracle = model.fit(tol=1e-12).get_influence()
    expected = oracle.hat_matrix_diag, oracle.resid_studentized, oracle.cooks_distance[0]
    assert_same(diagnostics.diagnose(fit), *expected)


def test_with_a_penalty_a_leverage_is_still_the_pull_of_a_target_on_its_own_score():
    fit = fitted(Model.of("least-squares", alpha=100))
    X = fit.sample.X
    hat = Ridge(alpha=100).fit(X, np.eye(len(X))).predict(X)
    assert_allclose(diagnostics.diagnose(fit).leverage, np.diag(hat))


@seeds
def test_distances_agree_with_scikit_learn(seed):
    fit = fitted("gaussian", sample_seed=seed, sample_size=400)
    found = diagnostics.diagnose(fit)
    for label in (0, 1):
        rows = fit.sample.labels == label
        X = fit.sample.X[rows]
        assert_allclose(found.ordinary[rows] ** 2, EmpiricalCovariance().fit(X).mahalanobis(X))
        robust = np.sqrt(MinCovDet(random_state=0).fit(X).mahalanobis(X))
        assert_allclose(found.robust[rows], robust, rtol=0.1, atol=0.1)


@pytest.mark.parametrize("method", ["least-squares", "logistic"])
def test_class_weights_count_as_they_do_in_statsmodels(method):
    shown = in_the_lab(method, kind="wrong-label", direction=174, count=3)
    (fit,) = fits_of(shown.with_settings(class_weights="costs", false_negative_cost=5))
    y, X = fit.sample.labels, sm.add_constant(fit.sample.X)
    family = sm.families.Binomial() if method == "logistic" else sm.families.Gaussian()
    oracle = sm.GLM(y, X, family, var_weights=1 + 4.0 * y).fit(tol=1e-12).get_influence()
    expected = oracle.hat_matrix_diag, oracle.resid_studentized, oracle.cooks_distance[0]
    assert_same(diagnostics.diagnose(fit), *expected)
    rest = sm.GLM(y[2:], X[2:], family, var_weights=1 + 4.0 * y[2:]).fit(tol=1e-12)
    refit = diagnostics.without(fit, [0, 1])
    assert refit.line[1] / refit.line[2] == pytest.approx(rest.params[1] / rest.params[2])


@pytest.mark.parametrize(
    ("size", "features"), [(9, 2), (20, 2), (40, 2), (45, 2), (300, 2), (20, 1)]
)
def test_one_in_forty_of_a_gaussians_points_passes_each_cut_off(size, features):
    random, passed = np.random.RandomState(5), []
    for _ in range(2500 // size):
        points = Points.of(random.randn(2 * size, 2), np.arange(2 * size) % 2)
        (fit,) = fits_of(scene(points.but(has_one_feature=features == 1), "gaussian"))
        passed.append(np.greater(diagnostics.diagnose(fit), diagnostics.cut_offs(fit.sample)))
    assert_allclose(np.hstack(passed).mean(axis=1), 0.025, atol=0.011)


@pytest.mark.parametrize("features", [1, 2])
def test_the_cut_offs_agree_with_scipy(features):
    for size in (6, 7, 40, 5000):
        exact = (size - 1) * beta.ppf(0.975, features / 2, (size - features - 1) / 2)
        assert ordinary_cut_off(size, features) ** 2 == pytest.approx(exact, rel=1e-4)
    assert robust_cut_off(10**9, features) ** 2 == pytest.approx(chi2.ppf(0.975, features))


def with_a_far_point(method, far):
    labels = np.arange(60) % 2
    X = np.random.RandomState(1).randn(60, 2) + labels[:, None]
    X[1] = far, far / 2
    return diagnostics.diagnose(fits_of(scene(Points.of(X, labels), method))[0])


def test_a_very_far_point_is_found_and_spoils_no_other_points_value():
    assert diagnostics.worst(with_a_far_point("least-squares", 999_999), 1) == [1]
    near, far = (with_a_far_point("logistic", far).leverage for far in (1e3, 1e12))
    assert_allclose(far, near, atol=1e-6)
    near, far = (with_a_far_point("gaussian", far).robust for far in (1e3, 1e12))
    assert far.argmax() == 1
    assert_allclose(np.delete(far, 1), np.delete(near, 1), rtol=1e-6)


SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
ON_A_LINE = [[n, 2 * n] for n in range(14)]


@pytest.mark.parametrize(
    ("method", "X", "labels", "words"),
    [
        ("logistic", SQUARE, [0, 0, 1, 1], "separates"),
        ("least-squares", SQUARE, [0, 0, 1, 1], "no residuals"),
        ("least-squares", SQUARE[:3], [0, 0, 1], "One point alone"),
        ("least-squares", SQUARE, [0, 1, 2, 2], "two classes"),
        ("svm", SQUARE, [0, 0, 1, 1], "is for least squares"),
        ("gaussian", SQUARE, [0, 0, 1, 1], "need 6 points"),
        ("gaussian", ON_A_LINE, [0, 1] * 7, "one line"),
        ("gaussian", [*ON_A_LINE, [3, 1], [5, 0]], [0, 1] * 8, "one line"),
        ("least-squares", SQUARE * 1251, [0, 1, 1, 0] * 1251, "up to 5,000"),
    ],
)
def test_a_sentence_says_why_there_is_no_chart(method, X, labels, words):
    (block,) = draw(scene(Points.of(X, labels), method, panel="diagnose"), LAYOUT)["blocks"]
    assert words in block["html"]


def test_marks_crosses_and_the_file_name_the_scenes_rows_when_some_are_held_out():
    start = LEAVE_OUT.scene()
    roles = np.where(np.arange(85) < 7, Role.HELD_OUT, Role.TRAINING)
    shown = start.but(points=start.points.but(roles=roles))
    X, y = shown.points.X[7:], shown.points.labels[7:]
    cooks = sm.OLS(y, sm.add_constant(X)).fit().get_influence().cooks_distance[0]
    worst = np.argsort(-cooks)[:10] + 7

    picture = draw(shown, LAYOUT)
    *marks, crossed = (each["marks"] for each in picture["blocks"][1]["traces"] if "marks" in each)
    assert sorted(np.concatenate(marks)) == list(range(7, 85))
    (layer,) = (each for each in picture["boards"][0]["layers"] if each["name"] == "left-out")
    assert list(crossed) == list(layer["traces"][-1]["rows"]) == list(worst)
    rows = list(csv.DictReader(io.StringIO(panel_csv(shown, LAYOUT)[1:])))[:78]
    assert_allclose([float(row["Cook's distance"]) for row in rows], cooks)
    assert {int(row["point"]) - 1 for row in rows if row["left out"] == "yes"} == set(worst)


def masking(fit):
    """How many outliers are among the five most influential, and the ten furthest."""
    is_outlier = fit.sample.roles == Role.OUTLIER
    *_, (_, moves) = outliers.influences(fit)
    furthest = diagnostics.worst(diagnostics.diagnose(fit), 10)
    return is_outlier[np.argsort(-moves)[:5]].sum(), is_outlier[furthest].sum()


def test_a_cluster_masks_itself_from_influence_and_not_from_robust_distances():
    assert masking(fits_of(MASKED.scene())[0]) == (0, 10)
    found = np.array([masking(fitted("gaussian", sample_seed=seed)) for seed in OTHER_SEEDS])
    assert np.median(found[:, 0]) == 0
    assert found[:, 1].min() >= 9


def after_leaving_out_ten(fit):
    """The outliers that stay, and the rotation from the clean fit."""
    refit = diagnostics.without(fit, diagnostics.worst(diagnostics.diagnose(fit), 10))
    return len(refit.sample.outliers), outliers.rotation(outliers.clean_fit(fit), refit)


def test_leaving_out_the_worst_cures_five_and_not_ten():
    fit = fits_of(LEAVE_OUT.scene())[0]
    stay, angle = after_leaving_out_ten(fit)
    before = outliers.rotation(outliers.clean_fit(fit), fit)
    assert stay == 0 and f"from {before:.0f}° to {angle:.0f}°" in LEAVE_OUT.finding
    five, ten = (
        np.median(
            [
                after_leaving_out_ten(fitted("least-squares", sample_seed=seed, count=count))
                for seed in OTHER_SEEDS
            ],
            axis=0,
        )
        for count in (5, 10)
    )
    assert five[0] == 0 and five[1] < 8
    assert ten[0] >= 5 and ten[1] > 20
