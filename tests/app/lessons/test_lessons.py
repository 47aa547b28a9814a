"""Each number and claim in a lesson, held against the lesson's own scene."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm
from sklearn.svm import SVC

from linclass_app.analysis import digits
from linclass_app.analysis.learning_curves import mean_test_errors, parameter_counts
from linclass_app.analysis.least_squares import outputs
from linclass_app.analysis.multiclass import MulticlassRule
from linclass_app.analysis.outliers import clean_fit, rotation
from linclass_app.analysis.projection import Projection, degrees_of
from linclass_app.lessons.builtin.perceptron import BY_HAND
from linclass_app.methods.catalogue import BUILT_IN
from linclass_app.navigation.site_map import PAGES
from linclass_app.scene import Basis, Role
from linclass_app.scene.cities import with_climate
from linclass_core import LogisticRegression
from linclass_core.separability import is_separable
from linclass_core.strict import CLAIMED_TWICE, UNCLAIMED
from tests.scenes import finished_picture, fits_of, layer, lesson, panel_text

PLACES = np.random.RandomState(0).uniform(-5, 5, (20_000, 2))


def errors(scene):
    return [fit.errors(fit.sample) for fit in fits_of(scene)]


def turns(scene):
    return [rotation(clean_fit(fit), fit) for fit in fits_of(scene)]


def held_out_error(scene):
    unseen = scene.points.held_out
    return fits_of(scene)[0].errors(unseen) / len(unseen)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_a_few_short_lessons(page):
    steps = PAGES[page].lessons
    assert (
        1 <= len({step.slug for step in steps}) == len(steps) <= (17 if page == "outliers" else 10)
    )
    assert all(len(step.text + step.finding + step.task) < 420 for step in steps)


def test_playground():
    logistic, fisher, nearest_mean = errors(lesson("playground", "compare")[0])
    assert nearest_mean > 3 * max(logistic, fisher)
    curved, _ = lesson("playground", "curve")
    assert errors(curved) == [0] and errors(curved.but(basis=Basis()))[0] > 50


def test_too_correct_points():
    scene, text = lesson("outliers", "too-correct")
    squares, logistic = turns(scene)
    assert f"least-squares line by {squares:.0f}°" in text and logistic < 0.5
    assert np.sum(scene.points.roles == Role.OUTLIER) == 10


def test_wrong_labels_and_their_cure():
    scene, text = lesson("outliers", "wrong-labels")
    squares, logistic, svm = turns(scene)
    assert f"regression by {logistic:.0f}°" in text and f"SVM by {svm:.0f}°" in text
    assert abs(squares - logistic) < 2 and np.sum(scene.points.roles == Role.OUTLIER) == 5
    assert turns(lesson("outliers", "cure")[0])[0] < 1


def test_outliers_inflate_the_covariance_and_turn_three_lines_alike():
    (fit,) = fits_of(lesson("outliers", "covariance")[0])
    after, before = (each.estimator.covariances_[0, 0, 0] for each in (fit, clean_fit(fit)))
    assert round(after / before) == 6
    angles = [degrees_of(fit.line[1:]) for fit in fits_of(lesson("outliers", "parallel")[0])]
    assert np.ptp(angles) < 1e-6


def test_geometry():
    scene, text = lesson("geometry", "normal")
    assert "4/2 = 2" in text and "−w₀ / ‖ w ‖ 2 " in panel_text("geometry", scene)

    contest, _ = lesson("geometry", "contest")
    X, labels = contest.points.X, contest.points.labels
    angles = np.radians(np.arange(360))
    along = X @ [np.cos(angles), np.sin(angles)]
    fewest = ((along[:, None] > along) != labels[:, None, None]).sum(axis=0).min()
    by_hand, logistic = errors(contest)
    assert fewest < logistic < by_hand

    (fit,) = fits_of(lesson("geometry", "units")[0])
    w = np.abs(fit.line[1:])
    standardised = w * fit.sample.X.std(axis=0)
    assert w[1] > 20 * w[0] and standardised[0] > 5 * standardised[1]


def verdicts(scene, strategy, places=PLACES):
    return MulticlassRule(fits_of(scene.with_settings(strategy=strategy))[0], strategy).decisions(
        places
    )


def test_many_classes():
    scene, _ = lesson("multiclass", "rest")
    assert set(verdicts(scene, "rest")) == {0, 1, 2, CLAIMED_TWICE, UNCLAIMED}
    assert set(verdicts(scene, "rest-but-last")) == {0, 1, 2, CLAIMED_TWICE}
    assert set(verdicts(scene, "argmax")) == {0, 1, 2}

    duels, _ = lesson("multiclass", "duels")
    triangle = verdicts(duels, "all-duels") < 0
    assert triangle.mean() > 0.003 and (triangle == (verdicts(duels, "vote") < 0)).all()

    row, _ = lesson("multiclass", "pairwise")
    assert (verdicts(row, "all-duels", row.points.X) == row.points.labels).all()
    assert not is_separable(row.points.X, (row.points.labels == 1).astype(int))


def test_least_squares():
    (fit,) = fits_of(lesson("least-squares", "overshoot")[0])
    values = outputs(fit, fit.sample.X)
    assert_allclose(values.sum(axis=0), 1)
    assert (values < 0).any(axis=0).mean() > 0.4

    scene, text = lesson("least-squares", "masking")
    middle = scene.points.only(scene.points.labels == 1)
    squares, softmax = (len(middle) - fit.errors(middle) for fit in fits_of(scene))
    assert f"only {squares} of its {len(middle)} points" in text and f"all {softmax}" in text
    assert turns(lesson("least-squares", "far-points")[0])[0] > 20


def test_fisher():
    scene, _ = lesson("fisher", "means")
    (fit,) = fits_of(scene)
    means, best = Projection(fit, scene.settings.fisher.angle), Projection(fit, None)
    assert means.rule.errors(fit.sample) > 10 and best.rule.errors(fit.sample) == 0
    assert best.criterion(best.angle) >= best.criterion(np.arange(0, 180, 0.1)).max()
    assert means.w @ means.gap > best.w @ best.gap
    round_clouds = Projection(fits_of(lesson("fisher", "isotropic")[0])[0], None)
    assert round_clouds.best == pytest.approx(degrees_of(round_clouds.gap), abs=0.05)


def test_the_perceptron_makes_the_updates_of_the_textbook_loop():
    w, path = np.zeros(3), [np.zeros(3)]
    for _ in range(30):
        for x, t in zip(np.c_[np.ones(10), BY_HAND.X], 2 * BY_HAND.labels - 1, strict=True):
            if t * w @ x <= 0:
                path.append(w := w + t * x)
    scene, _ = lesson("perceptron", "convergence")
    for rate in (1, 0.25):  # from w = 0 the rate changes only the scale
        (fit,) = fits_of(scene.with_options("perceptron", rate=rate))
        assert_allclose(fit.estimator.history_["weights"], rate * np.array(path))
    mistakes = finished_picture("perceptron", scene)["blocks"][0]["traces"][0]["y"]
    assert (np.diff(mistakes) > 0).any() and mistakes[-1] == 0


def test_perceptron_solutions_pocket_and_xor():
    assert errors(lesson("perceptron", "weight-space")[0]) == [0]

    scene, _ = lesson("perceptron", "many-solutions")
    picture = finished_picture("perceptron", scene)
    assert layer(picture, "fan")[0]["legend"].startswith("30 solutions")
    widest = layer(picture, "widest-margin")[-1]
    oracle = SVC(kernel="linear", C=1e6).fit(scene.points.X, scene.points.labels)
    assert_allclose(oracle.decision_function(np.c_[widest["x"], widest["y"]]), 0, atol=0.01)

    (fit,) = fits_of(lesson("perceptron", "pocket")[0])
    wrong = np.flatnonzero(fit.predict(fit.sample.X) != fit.sample.labels)
    assert wrong.tolist() == [29] and not is_separable(fit.sample.X, fit.sample.labels)

    (fit,) = fits_of(lesson("perceptron", "xor")[0])
    weights = fit.estimator.history_["weights"]
    assert_allclose(weights[-4:], weights[-8:-4])


def test_the_race():
    scene, _ = lesson("logistic", "race")
    X, labels = scene.points.X, scene.points.labels
    newton = LogisticRegression().fit(X, labels)
    assert newton.n_iter_ < 10
    for solver in ("gd", "sgd"):
        rate = scene.settings.logistic.race_rate
        slow = LogisticRegression(solver=solver, learning_rate=rate, max_iter=60, random_state=0)
        assert slow.fit(X, labels).history_["loss"][-1] > 1.01 * newton.history_["loss"][-1]
    assert "does not converge" not in panel_text("logistic", scene)
    assert "does not converge" in panel_text("logistic", scene, race_rate=0.3)


def test_scaling_thresholds_and_the_penalty():
    scene, _ = lesson("logistic", "probability")
    plain, sharp, strict = (
        fits_of(scene.with_settings(**change))[0]
        for change in ({}, {"sharpness": 4}, {"threshold": 0.8})
    )
    assert_allclose(sharp.line, 4 * plain.line)
    assert (strict.predict(PLACES) == (plain.estimator.predict_proba(PLACES)[:, 1] > 0.8)).all()
    separable, _ = lesson("logistic", "separable")
    assert fits_of(separable)[0].estimator.separated_
    assert fits_of(separable.with_options("logistic", alpha=0.1))[0].estimator.converged_


def test_the_prior_slides_the_line_towards_the_rarer_class():
    scene, _ = lesson("generative", "prior")
    even, uneven = (fits_of(scene.with_options("gaussian", prior=p))[0] for p in (0.5, 0.1))
    assert_allclose(uneven.line - even.line, [np.log(9), 0, 0], atol=1e-9)


def test_the_two_cities():
    scene, text = lesson("generative", "cities")
    vancouver, honolulu = norm.pdf(15, [10, 25], 5)
    posterior = 0.1 * vancouver / (0.1 * vancouver + 0.9 * honolulu)
    panel, on_board = (panel_text("generative", scene, panel=name) for name in ("cities", "bayes"))
    for number in (f"{vancouver:.4f}", f"{honolulu:.4f}", f"{posterior:.2f}"):
        assert number in text and number in panel
    assert f"{posterior:.3f}" in on_board


@pytest.mark.parametrize("prior", [0.1, 0.24])
@pytest.mark.parametrize(("mean", "spread"), [(10, 5), (8, 5), (12, 3)])
def test_the_cities_have_one_prior_on_the_board_and_in_the_panel(prior, mean, spread):
    scene = lesson("generative", "cities")[0].with_options("gaussian", prior=prior)
    scene = with_climate(scene, 0, mean, spread).with_settings(probe=(17, 30))
    joint = norm.pdf(17, [mean, 25], [spread, 5]) * [prior, 1 - prior]
    on_board = fits_of(scene)[0].posteriors(np.array([scene.settings.board.probe]))[:, 0]
    assert_allclose(on_board, joint / joint.sum(), atol=1e-4)
    assert f"{joint[0] / joint.sum():.3f}" in panel_text("generative", scene)


def test_a_finding_goes_when_the_scene_changes_and_not_when_the_look_does():
    for step in (step for topic in PAGES.values() for step in topic.lessons if step.finding):
        scene = step.scene()
        assert step.finding in step.words(scene.with_settings(panel="other", shading=True))
        flipped = scene.but(points=scene.points.but(labels=scene.points.labels[::-1]))
        assert step.words(flipped) == step.text


def test_the_masked_class_returns_when_an_end_class_is_erased():
    scene, _ = lesson("least-squares", "masking")
    two = scene.but(points=scene.points.only(scene.points.labels != 2))
    assert fits_of(two)[0].errors(two.points) == 0


def test_counts():
    scene, _ = lesson("generative", "counts")
    (fit,) = fits_of(scene)
    first, second = (scene.points.X[scene.points.labels == k].mean(axis=0) for k in (0, 1))
    assert_allclose(fit.line[1:], np.log(second / first))
    (refusal,) = fits_of(scene.with_options("exponential-family", family="bernoulli"))
    assert "must be 0 or 1" in refusal.reason


def test_generative_against_discriminative():
    (*_, (_, holds)), (*_, (_, fails)) = mean_test_errors(True), mean_test_errors(False)
    assert (holds[:2, 0] < holds[:2, 1]).all() and abs(holds[-1, 0] - holds[-1, 1]) < 0.003
    assert (fails[-2:, 0] > fails[-2:, 1] + 0.01).all()
    assert parameter_counts(100) == (5251, 101)


def test_bases():
    assert fits_of(lesson("basis", "xor")[0])[0].estimator.converged_
    assert errors(lesson("basis", "bumps")[0]) == [0]
    scene, text = lesson("basis", "overfitting")
    cubic = scene.but(basis=scene.basis.but(degree=3))
    assert errors(scene) == [0] and f"all {len(scene.training_rows)} training points" in text
    assert f"{held_out_error(scene):.0%} of the others, against {held_out_error(cubic):.0%}" in text
    cured, text = lesson("basis", "penalty")
    assert f"errs on {held_out_error(cured):.0%}" in text
    assert held_out_error(cured.with_options("least-squares", alpha=1000)) > 2 * held_out_error(
        cured
    )


def test_digits():
    scene, _ = lesson("digits", "accuracy")
    assert len(scene.points) == 1797
    assert digits.accuracy(scene.models[0]) > 0.95 and held_out_error(scene) > 0.25
    W = digits.classifier(scene.models[0]).coef_
    assert ((W - W.mean(axis=0))[0].reshape(8, 8)[3:5, 3:5] < 0).all()
    assert "Read as 2" in panel_text("digits", lesson("digits", "draw")[0])


def test_the_closing_lesson_opens_on_four_lines_and_lists_the_rest():
    work = lesson("summary", "all")[0]
    assert len(fits_of(work)) == 4
    assert all(BUILT_IN[slug].name in panel_text("summary", work) for slug in BUILT_IN.fitted)
