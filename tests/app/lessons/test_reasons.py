"""Each lesson's reason holds on other seeds and under an oracle's fit, so it is no accident."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
from sklearn.linear_model import LogisticRegression, Perceptron, RidgeClassifier
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.neighbors import NearestCentroid
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

import linclass_core as lc
from linclass_app.analysis.outliers import clean_fit, rotation
from linclass_app.lessons.lesson import sample
from linclass_app.scene.holding_out import with_share_held_out
from tests.scenes import experiment, fits_of, lesson

seeds = pytest.mark.parametrize("seed", range(101, 109))
PLACES = np.random.RandomState(0).uniform(-5, 5, (4000, 2))


def squares(alpha=0.0):
    return RidgeClassifier(alpha=alpha, solver="svd")


def logistic(C=1e8):
    return LogisticRegression(C=C, solver="newton-cholesky")


def data(shape, size, seed, **recipe):
    points = sample(shape, size, seed=seed, **recipe)
    return points.X, points.labels


def angle(v, w):
    return np.degrees(np.arccos(np.clip(v @ w / np.linalg.norm(v) / np.linalg.norm(w), -1, 1)))


def turn(model, points):
    return angle(*(model.fit(points.X[:n], points.labels[:n]).coef_.ravel() for n in (80, None)))


@seeds
def test_a_slant_defeats_the_means_and_not_fisher_or_logistic_regression(seed):
    X, y = data("correlated", 200, seed)
    nearest, *others = (
        1 - m.fit(X, y).score(X, y) for m in (NearestCentroid(), LDA(), logistic(1))
    )
    assert nearest > 2 * max(others)


@seeds
def test_new_features_let_a_linear_method_bend(seed):
    for shape, columns in (("circles", slice(None)), ("xor", [0, 1, 3])):
        X, y = data(shape, 100, seed)
        Phi = PolynomialFeatures(2, include_bias=False).fit_transform(X)[:, columns]
        assert (
            logistic(1).fit(X, y).score(X, y) < 0.8 < 0.96 < logistic(1).fit(Phi, y).score(Phi, y)
        )


@seeds
def test_too_correct_points_turn_the_three_parallel_lines_alone(seed):
    points = experiment(10, (9, -1), seed)
    assert turn(squares(), points) > 15 > 1 > turn(logistic(), points)
    assert turn(LDA(), points) == pytest.approx(turn(squares(), points))
    before, after = (
        LDA(store_covariance=True).fit(points.X[:n], points.labels[:n]) for n in (80, None)
    )
    assert after.covariance_[0, 0] > 4 * before.covariance_[0, 0]


@seeds
def test_a_too_correct_point_has_a_steep_loss_and_leverage_only_before_it_pulls(seed):
    points = experiment(10, (9, -1), seed)
    X, t = points.X, 2 * points.labels - 1
    before, after = (abs(t - squares().fit(X[:n], t[:n]).decision_function(X)) for n in (80, None))
    assert before[80:].mean() > 4 * before[:80].mean() and after[80:].mean() < after[:80].mean()


@seeds
def test_wrong_labels_turn_every_unbounded_loss(seed):
    points = experiment(5, (-9, 1), seed)
    assert min(turn(m, points) for m in (squares(), logistic(), SVC(kernel="linear"))) > 10
    assert turn(lc.LogisticRegression(label_noise=0.05), points) < 5


def test_only_w_and_w0_together_leave_the_line_in_place():
    work = lesson("geometry", "normal")[0]
    longer = work.with_options("by-hand", w1=3.2, w2=2.4)
    first, second, third = (
        fits_of(each)[0].predict(PLACES)
        for each in (work, longer, longer.with_options("by-hand", w0=-8))
    )
    assert (first != second).any() and (first == third).all()


@seeds
def test_committees_leave_gaps_and_duels_keep_the_middle_class(seed):
    X, y = data("blobs", 90, seed, blobs=3, noise=0.8)
    claims = (OneVsRestClassifier(squares()).fit(X, y).decision_function(PLACES) > 0).sum(axis=1)
    assert set(claims) == {0, 1, 2}
    X, y = data("row", 90, seed, noise=0.8)
    assert OneVsOneClassifier(logistic(10)).fit(X, y).score(X, y) == 1
    assert logistic().fit(X, y == 1).predict(X[y == 1]).mean() < 0.2


@seeds
def test_least_squares_masks_the_middle_class_and_softmax_does_not(seed):
    X, y = data("row", 150, seed)
    masked, kept = (m.fit(X, y).score(X[y == 1], y[y == 1]) for m in (squares(), logistic(10)))
    assert masked < 0.6 and kept > 0.95


@seeds
def test_the_perceptrons_line_depends_on_the_order_and_the_pocket_beats_the_last(seed):
    X, y = data("separable", 30, seed)
    lines = [Perceptron(random_state=order, tol=None).fit(X, y) for order in range(6)]
    assert all(line.score(X, y) == 1 for line in lines)
    assert max(angle(lines[0].coef_[0], line.coef_[0]) for line in lines) > 5
    y = np.r_[y[:-1], 1 - y[-1]]
    last, best = (
        lc.Perceptron(max_epochs=10, pocket=p).fit(X, y).score(X, y) for p in (False, True)
    )
    assert best >= max(last, 0.9)


@seeds
def test_a_prior_slides_the_line_and_separate_covariances_bend_it(seed):
    X, y = data("unequal", 120, seed)
    even, uneven = (lc.GaussianClassifier(priors=p).fit(X, y) for p in ([0.5, 0.5], [0.1, 0.9]))
    assert_allclose(uneven.coef_, LDA(solver="lsqr").fit(X, y).coef_)
    assert uneven.predict(PLACES).mean() > even.predict(PLACES).mean()
    ends = QDA().fit(X, y).decision_function([[-4, 0], [0, 0], [4, 0]])
    assert abs(np.diff(ends, 2)[0]) > 1


@seeds
def test_classes_that_are_not_gaussian_need_not_hurt_the_generative_fit(seed):
    random, y = np.random.RandomState(seed), np.arange(8000) % 2
    X = random.laplace(size=(8000, 2)) + 1.5 * y[:, None]
    generative, direct = (
        m.fit(X[:4000], y[:4000]).score(X[4000:], y[4000:]) for m in (LDA(), logistic())
    )
    assert abs(generative - direct) < 0.005
    assert "When they are not, it can keep" in lesson("generative", "discriminative")[1]


@seeds
def test_newton_needs_far_fewer_passes_than_the_slope_alone(seed):
    X, y = data("correlated", 60, seed, noise=1.7)
    X = 0.65 * X + (1.2, -1)
    slow = lc.LogisticRegression(solver="gd", max_iter=60).fit(X, y)
    assert logistic().fit(X, y).n_iter_[0] < 10 and not slow.converged_


def held_out_errors(points, degree, alpha):
    Phi, seen = (
        PolynomialFeatures(degree, include_bias=False).fit_transform(points.X),
        points.roles == 0,
    )
    model = squares(alpha).fit(Phi[seen], points.labels[seen])
    return int(np.sum(model.predict(Phi[~seen]) != points.labels[~seen]))


@seeds
def test_degree_eight_overfits_and_a_penalty_helps(seed):
    points = sample("moons", 300, noise=2.0, seed=seed)
    points = with_share_held_out(points.but(x=points.x / 3, y=points.y / 3), 0.8)
    assert held_out_errors(points, 8, 0) > 1.3 * max(
        held_out_errors(points, 3, 0), held_out_errors(points, 8, 1)
    )


@pytest.mark.parametrize(("slug", "alpha"), [("overfitting", 0), ("penalty", 1)])
def test_the_stated_held_out_error_is_the_oracles_too(slug, alpha):
    work, text = lesson("basis", slug)
    assert f"{held_out_errors(work.points, 8, alpha) / 240:.0%}" in text


def test_one_wrong_label_hurts_probit_more_and_five_hurt_both():
    work, text = lesson("outliers", "probit")
    probit, logistic = (rotation(clean_fit(fit), fit) for fit in fits_of(work))
    assert f"by {probit:.0f}°, and logistic regression by {logistic:.0f}°" in text
    for count, least, most in ((1, 1.7, 4), (5, 0.9, 1.1)):
        turns = []
        for seed in range(20):
            points = experiment(count, (-9, 1), seed)
            X, y = sm.add_constant(points.X), points.labels
            for oracle in (sm.Probit, sm.Logit):
                v, w = (oracle(y[:n], X[:n]).fit(disp=0).params[1:] for n in (80, None))
                turns.append(np.arccos(v @ w / np.linalg.norm(v) / np.linalg.norm(w)))
        assert least < np.median(turns[::2]) / np.median(turns[1::2]) < most
