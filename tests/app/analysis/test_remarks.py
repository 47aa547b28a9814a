"""What the product says in words about a fit, held against oracles on seeded random scenes."""

import re

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from linclass_app.analysis.remarks import remark
from linclass_app.lessons.goals import prediction_verdict
from linclass_app.lessons.lesson import sample, scene
from linclass_app.scene import Model, Points, handles
from tests.scenes import finished_picture, fits_of, lesson, notes, panel_text


def random_points(seed, K=2):
    """Few, and on whole numbers, so that ties and every kind of separation turn up."""
    random = np.random.RandomState(seed)
    labels = np.arange(random.randint(2 * K, 14)) % K
    X = random.randn(len(labels), 2) * 1.5 + random.randn(K, 2)[labels] * random.uniform(0, 3)
    return Points.of(X.round(), labels)


def margin_rows(points):
    K, Phi = points.labels.max() + 1, np.c_[np.ones(len(points)), points.X]
    eye = np.eye(K)
    pairs = zip(Phi, points.labels, strict=True)
    return np.array([np.kron(eye[t] - eye[k], phi) for phi, t in pairs for k in range(K) if k != t])


def is_separable(points):
    A = margin_rows(points)
    return linprog(np.zeros(A.shape[1]), -A, -np.ones(len(A)), bounds=(None, None)).success


def has_no_optimum(points):
    A = margin_rows(points)
    return linprog(-A.sum(axis=0), -A, np.zeros(len(A)), bounds=(-1, 1)).fun < -1e-7


@pytest.mark.parametrize("K", [2, 3])
def test_what_is_said_of_separation(K):
    seen = set()
    for seed in range(60):
        points = random_points(seed, K)
        perceptron, logistic = map(remark, fits_of(scene(points, "perceptron", "logistic")))
        assert ("would never end" not in perceptron) == is_separable(points), seed
        assert ("These classes can be separated" in logistic) == is_separable(points), seed
        assert ("no finite weights" in logistic) == has_no_optimum(points), seed
        seen.add((is_separable(points), has_no_optimum(points)))
    assert len(seen) == 3


def gradient_descent_converges(points, alpha, rate):
    """From beside scikit-learn's optimum, so that only a run that cannot settle there fails."""
    oracle = LogisticRegression(C=1 / alpha, tol=1e-12, max_iter=9999).fit(points.X, points.labels)
    best, Phi = np.c_[oracle.intercept_, oracle.coef_], np.c_[np.ones(len(points)), points.X]
    T = np.eye(points.labels.max() + 1)[points.labels][:, -len(best) :]
    nudge = 1e-4 * np.random.RandomState(0).randn(*best.shape)
    W = best + nudge
    for _ in range(1500):
        odds = np.exp((Phi @ W.T).clip(-300, 300))
        Y = odds / (odds.sum(axis=1, keepdims=True) + (len(W) == 1))
        W = W - rate * ((Y - T).T @ Phi + alpha * W * [0, 1, 1])
    return np.abs(W - best).max() < 2e-3


@pytest.mark.parametrize("shape", ["correlated", "blobs"])
def test_gradient_descent_is_said_not_to_converge_only_when_it_cannot(shape):
    seen = set()
    for seed, rate in enumerate([0.01, 0.03, 0.1, 0.1, 0.3, 0.3, 1]):
        points = sample(shape, 40, noise=2, blobs=3, seed=seed)
        work = scene(points, Model.of("logistic", alpha=0.1), race=True, race_rate=rate)
        said = "does not converge" in panel_text("logistic", work, panel="race")
        assert said != gradient_descent_converges(points, 0.1, rate), (seed, rate)
        seen.add(said)
    assert seen == {True, False}


def test_the_race_lesson_converges_with_a_penalty():
    work = lesson("logistic", "race")[0].with_options("logistic", alpha=0.1)
    assert gradient_descent_converges(work.points, 0.1, 0.1)
    assert "does not converge" not in panel_text("logistic", work)


@pytest.mark.parametrize("seed", range(20))
def test_a_singular_covariance_and_a_missing_inverse_are_named_when_they_are_there(seed):
    points = random_points(seed)
    points = points.but(y=2 * points.x + (points.labels if seed % 3 else 0)) if seed % 2 else points
    means = np.array([points.X[points.labels == k].mean(axis=0) for k in (0, 1)])
    is_singular = np.linalg.matrix_rank(points.X - means[points.labels], 1e-9) < 2
    words = remark(fits_of(scene(points, "gaussian"))[0])
    assert ("singular" in words) == is_singular or "weights are zero" in words
    lacks_inverse = np.linalg.matrix_rank(np.c_[np.ones(len(points)), points.X]) < 3
    for alpha in (0, 1):
        work = scene(points, Model.of("least-squares", alpha=alpha))
        words = panel_text("least-squares", work, panel="solution")
        assert ("shortest" in words) == (lacks_inverse and not alpha)


@pytest.mark.parametrize("seed", range(10))
def test_the_verdict_on_a_predicted_line(seed):
    points, random = sample("overlapping", 30, noise=2, seed=seed), np.random.RandomState(seed)
    work = scene(points, "logistic", guess=random.randn(2, 2).tolist())
    oracle = LogisticRegression(C=1e9, tol=1e-10).fit(points.X, points.labels)
    w0, *w = handles.guessed_weights(work)
    wrong = np.sum((points.X @ w + w0 > 0) != points.labels)
    cosine = abs(oracle.coef_[0] @ w) / np.linalg.norm(oracle.coef_) / np.linalg.norm(w)
    assert [*map(int, re.findall(r"\d+", prediction_verdict(work)))] == [
        min(wrong, 30 - wrong),
        np.sum(oracle.predict(points.X) != points.labels),
        round(np.degrees(np.arccos(cosine))),
    ]


@pytest.mark.parametrize(
    ("x", "sum_ends"), [(12.345, "= <b>(1, 12.345, 1)"), (np.pi, "≈ <b>(1, 3.142, 1)")]
)
def test_the_perceptrons_arithmetic_is_whole_or_says_that_it_is_rounded(x, sum_ends):
    work = scene(Points.of([[x, 1], [-1, -3]], [1, 0]), "perceptron")
    assert sum_ends in finished_picture("perceptron", work)["playback"]["frames"][1]["caption"]


def test_the_formulas_show_the_step_of_the_chosen_solver():
    work = lesson("logistic", "irls")[0].with_options("logistic", solver="gd", steps=10)
    frames = finished_picture("logistic", work)["playback"]["frames"]
    shown = [re.findall(r"= (?:<b>)?(\([^x]*?\))", frame["marks"]["formulas"]) for frame in frames]
    assert [each[-1] for each in shown[:-1]] == [each[0] for each in shown[1:]]
    for solver in ("gd", "sgd"):
        assert "H⁻¹" not in panel_text("logistic", work.with_options("logistic", solver=solver))


def test_the_bayesian_panels_reach_as_far_as_their_sliders():
    work = lesson("bayesian", "lines")[0].but(points=sample("overlapping", 500))
    assert "inner shapes" in panel_text("bayesian", work)
    chart = finished_picture("bayesian", lesson("bayesian", "evidence")[0])["blocks"][0]
    assert chart["x"]["ticks"][-1] == 8


@pytest.mark.parametrize(
    ("page", "panel", "method"),
    [
        ("playground", "fit", "logistic"),
        ("playground", "fit", "gaussian-separate"),
        ("geometry", "distances", "fisher"),
        ("geometry", "importance", "fisher"),
        ("least-squares", "solution", "least-squares"),
        ("logistic", "formulas", "logistic"),
        ("basis", "feature-space", "logistic"),
    ],
)
def test_equations_name_the_axes(page, panel, method):
    points = sample("overlapping", 30, noise=2).but(axis_names=("age", "<b>pay</b>"))
    words = panel_text(page, scene(points, method), panel=panel)
    assert "age" in words and "<b>pay</b>" in words
    assert "x₁" not in words or "x₁ is age" in words


@pytest.mark.parametrize(
    ("shares", "effect"),
    [((0.2, 0.8), "lets flag outweigh all else"), ((0.2, 0.2), "ignores flag")],
)
def test_a_robust_gaussian_says_what_it_does_with_a_0_1_feature(shares, effect):
    labels, x = np.arange(200) % 2, np.random.RandomState(0).randn(200)
    flag = np.arange(200) // 2 < 100 * np.array(shares)[labels]
    points = Points.of(np.c_[x + labels, flag], labels, axis_names=("size", "flag"))
    work = scene(points, "robust-gaussian")
    words, (fit,) = notes("playground", work), fits_of(work)
    assert effect in words and "no spread" not in words
    assert f"sets {np.sum(~fit.estimator.inliers_)} points aside" in words
    by_flag = np.array_equal(fit.predict(points.X), flag)
    assert by_flag if shares[0] != shares[1] else fit.line[2] == 0
