import re

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from linclass_app.analysis.decisions import judged_points, scoring_lead
from linclass_app.analysis.standard_errors import standard_errors
from linclass_app.figures.picture import draw, finished_blocks
from linclass_app.figures.readout import readout
from linclass_app.files.script import python_script
from linclass_app.fitting.foreign import fitted
from linclass_app.fitting.thresholds import Counts, counts_of
from linclass_app.lessons.builtin.decisions import LESSONS, rare_class
from linclass_app.lessons.lesson import scene
from linclass_app.methods.catalogue import BUILT_IN, using
from linclass_app.navigation.site_map import PAGES
from linclass_app.scene import Model, Points, Role
from linclass_app.scene.choices import Set
from linclass_app.sidebar.parts import editing
from linclass_app.usercode import load
from linclass_app.workspace.edits import Drag
from tests.browsing import Browser
from tests.scenes import fits_of

PAGE = PAGES["decisions"]
POINTS = rare_class(size=200, balance=0.8)
THEIRS = """
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

class Box:
    def fit(self, X, y): return self
    def predict(self, X): return (X > 0).all(axis=1).astype(int)

METHODS = {
    "forest": RandomForestClassifier(3, max_depth=3, random_state=0),
    "logistic": LogisticRegression(), "ridge": RidgeClassifier(), "svc": SVC(),
    "knn": KNeighborsClassifier(), "box": Box(), "function": lambda X, t: [0.1, 1, 2],
}
"""
SCORED = [f"user:{name}" for name in ("forest", "logistic", "ridge", "svc", "knn", "function")]


@pytest.fixture(autouse=True)
def with_their_methods():
    with using(BUILT_IN.with_code(load(THEIRS, "mine.py"))):
        yield


def words(shown, panel):
    blocks = finished_blocks(shown.with_settings(panel=panel), PAGE.layout)
    return re.sub("<[^>]*>", "", " ".join(block.get("html", "") for block in blocks))


def offered(shown):
    return {widget["id"] for widget in editing(PAGE.widgets(shown))}


@pytest.mark.parametrize("seed", range(20))
def test_curves_and_areas_are_scikit_learns_with_ties(seed):
    random = np.random.RandomState(seed)
    y = np.r_[True, False, random.rand(60) < 0.3]
    scores = (random.randn(62) + y).round(seed % 4 - 1)
    counts = Counts.of(scores, 0 * scores, y)
    fpr, tpr, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    assert np.allclose([counts.false_positive_rate, counts.recall], [fpr, tpr])
    assert np.allclose([counts.precision, counts.recall], [precision[::-1], recall[::-1]])
    assert counts.auc == pytest.approx(metrics.roc_auc_score(y, scores))
    assert counts.average_precision == pytest.approx(metrics.average_precision_score(y, scores))
    for cut in [*counts.cuts, *scores]:
        cost = np.mean(2 * ((scores > cut) & ~y) + 7 * ((scores <= cut) & y))
        assert counts.cost((2, 7))[counts.entry_at(cut)] == pytest.approx(cost)


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize("group", ["training", "held-out"])
def test_the_page_writes_the_numbers_of_the_chosen_points(group, swapped):
    shown = scene(POINTS.but(first_is_positive=swapped), "logistic", judged_on=group)
    shown = shown.with_settings(false_negative_cost=4, reject_below=0.7).holding_out(40)
    fit = scoring_lead(shown)
    points = shown.training_points if group == "training" else shown.points.held_out
    p, y = fit.posteriors(points.X)[1], points.labels == int(not swapped)
    on = f"for {'BA'[swapped]} on the {len(points)} {group} points"
    assert f"AUC {metrics.roc_auc_score(y, p):.3f} {on}" in words(shown, "roc")
    rates = f"{metrics.recall_score(y, p > 0.2):.1%}{metrics.precision_score(y, p > 0.2):.1%}"
    assert rates in words(shown, "roc")
    assert f"{metrics.average_precision_score(y, p):.3f} {on}" in words(shown, "precision-recall")
    cost = np.mean(((p > 0.2) & ~y) + 4 * ((p <= 0.2) & y))
    written = re.search(
        rf"= 0.20* .*cost (\S+) per {group}", words(shown, "costs").replace("Exp", " ")
    )
    assert float(written[1]) == pytest.approx(cost, rel=0.005)
    kept = np.maximum(p, 1 - p) >= 0.7
    rejecting = words(shown.with_settings(false_negative_cost=1), "reject")
    assert f"Rejected{np.sum(~kept)} of {len(points)}" in rejecting
    assert f"rest{np.sum((p > 0.5)[kept] != y[kept])} of {kept.sum()}" in rejecting


@pytest.mark.parametrize("method", [*BUILT_IN.fitted, *SCORED])
def test_the_board_and_the_script_follow_the_cut_and_the_weights(method, capsys):
    points = POINTS
    if BUILT_IN.get(method) and BUILT_IN[method].options_for(points.X) is None:
        points = points.placed_at(np.round(points.X + 7).clip(0))
    start = scene(points, "logistic").with_methods([method])
    start = start.with_settings(false_negative_cost=5, reject_below=0.7, reject_within=0.2)
    weighted = start.with_settings(class_weights="costs")
    assert ("class_weights" in offered(start)) == bool(scoring_lead(weighted).class_weights)
    for shown in (start, weighted, Drag(handle="roc", to=(0.3, 0.9)).apply(weighted)):
        fit, space = scoring_lead(shown), {}
        exec(python_script(shown), space)
        (model,) = space["models"].values()
        assert (model.predict(points.X) == fit.predict(points.X)).all()
        for panel in PAGE.layout.panels:
            picture = draw(shown.with_settings(panel=panel.name), PAGE.layout)
            assert f"misclassifies {fit.errors(points)}." in picture["summary"]
    place = tuple(points.X.mean(axis=0) + 0.123)
    fit = scoring_lead(Drag(handle="cut", to=place).apply(start))
    assert fit.cut == pytest.approx(fit.scores(np.array([place]))[1, 0])
    if fit.line is not None:
        assert fit.line @ [1, *place] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("kind, theirs", [("balanced", "balanced"), ("costs", {0: 1, 1: 5})])
def test_class_weights_are_scikit_learns(kind, theirs):
    shown = scene(POINTS, "logistic", class_weights=kind, false_negative_cost=5)
    fit = scoring_lead(shown.with_options("logistic", alpha=1))
    oracle = LogisticRegression(class_weight=theirs, tol=1e-10).fit(POINTS.X, POINTS.labels)
    assert fit.line == pytest.approx(np.r_[oracle.intercept_, oracle.coef_[0]], abs=1e-4)
    assert "No standard errors: with class weights" in words(shown, "fit")


def test_a_drag_is_one_undo_step_and_stays_on_its_page():
    tab = Browser("decisions")
    start = tab.scene
    fit = scoring_lead(tab.do("drag", handle="roc", to=[1, 1]).scene)
    assert (fit.predict(start.points.X) == 1).all()
    assert tab.workspace.visit("logistic").now.scene.settings.decisions.cut is None
    assert tab.do("undo").scene == start


def test_costs_take_over_from_a_dragged_cut_and_the_readout_agrees():
    shown = Set(name="false_negative_cost", value=9).apply(scene(POINTS, "logistic", cut=3))
    assert scoring_lead(shown).cut == pytest.approx(np.log(1 / 9))
    everything = scene(POINTS, "least-squares", cut=-50)
    assert f">{POINTS.class_names[1]}<" in readout(everything, (-4, -4))


def test_without_posteriors_costs_choose_the_cheapest_cut():
    shown = scene(POINTS, "least-squares", false_negative_cost=5)
    fit, y = scoring_lead(shown), POINTS.labels == 1
    scores = fit.scores(POINTS.X)[1]
    cost = [np.sum((scores > c) & ~y) + 5 * np.sum((scores <= c) & y) for c in [fit.cut, *scores]]
    assert cost[0] == min(cost)
    assert "no posteriors" in words(shown, "costs")


def test_what_cannot_be_judged_gets_a_sentence():
    shown = scene(POINTS, "logistic", judged_on="held-out")
    assert "No points are held out" in words(shown, "roc")
    roles = np.where((POINTS.labels == 0) & (np.arange(200) < 50), Role.HELD_OUT, Role.TRAINING)
    assert "No held-out point is in" in words(shown.but(points=POINTS.but(roles=roles)), "roc")
    assert "no score" in words(scene(POINTS, "user:box"), "roc")
    assert not offered(scene(POINTS, "user:box")) & {"cut", "false_negative_cost"}
    for method in ("perceptron", "user:knn", "user:function"):
        assert "class_weights" not in offered(scene(POINTS, method))


def test_the_opening_misses_about_half_of_the_rare_class():
    fit = scoring_lead(LESSONS[0].scene())
    assert 0.4 <= metrics.recall_score(fit.sample.labels, fit.predict(fit.sample.X)) <= 0.6


@pytest.mark.parametrize("seed", range(2, 12))
def test_the_lessons_reasons_hold_on_other_seeds(seed):
    rare = scoring_lead(scene(rare_class(seed), "logistic"))
    predicted, y = rare.predict(rare.sample.X), rare.sample.labels
    assert np.mean(predicted == y) > 0.94
    assert metrics.recall_score(y, predicted) < 0.8

    slid = scoring_lead(scene(rare.sample, "logistic", cut=-2))
    assert slid.line - rare.line == pytest.approx([2, 0, 0])

    points = rare_class(seed, 10_000, 0.9)
    costly = scene(points, "logistic", false_negative_cost=5, judged_on="held-out").holding_out(50)
    fit = scoring_lead(costly)
    counts = counts_of(fit, judged_points(costly, fit))
    cost = counts.cost((1, 5))
    assert cost[counts.entry_at(fit.cut)] < min(1.1 * cost.min(), cost[counts.entry_at(0)])
    weighted = scoring_lead(costly.with_settings(class_weights="costs"))
    assert np.mean(weighted.predict(points.X) == fit.predict(points.X)) > 0.98

    rejecting = words(scene(rare_class(seed, 300, 0.5), "logistic", reject_below=0.8), "reject")
    _, rest, everyone = map(float, re.findall(r"([\d.]+)%", rejecting))
    assert rest < everyone


@pytest.mark.parametrize("scale", [0.1, 0.3, 1, 7e-5])
def test_rounding_parts_no_tied_scores(scale):
    X = np.random.RandomState(0).randint(1, 8, (60, 2))
    points = Points.of(X, np.arange(60) % 2)
    work = scene(points, Model.of("by-hand", w0=0, w1=scale, w2=scale))
    (fit,) = fits_of(work.with_settings(cut=float(f"{6 * scale:g}")))
    counts, sums = counts_of(fit, points), X.sum(axis=1)
    assert counts.auc == pytest.approx(metrics.roc_auc_score(points.labels, sums))
    assert fit.predict(X).tolist() == list(sums > 6)
    assert counts.true_positives[counts.entry_at(fit.cut)] == points.labels[sums > 6].sum()


def test_a_users_model_keeps_its_ranking_where_posteriors_are_tiny():
    class Steep:
        def fit(self, X, y):
            return self

        def predict_proba(self, X):
            p = np.exp(-5 * np.sum(X**2, axis=1)).clip(None, 0.9)
            return np.c_[1 - p, p]

        def predict(self, X):
            return self.predict_proba(X).argmax(axis=1)

    X = np.c_[np.linspace(0.2, 9, 30), np.zeros(30)]
    scores = fitted(Steep(), X, np.arange(30) % 2, lambda: X).decision_function(X)
    assert (np.diff(scores) < 0).all()


def test_weights_of_one_and_one_leave_the_standard_errors():
    work = scene(
        Points.of([[0, 0], [1, 2], [2, 1], [3, 3], [2, 2], [0, 1]], [0, 1] * 3), "logistic"
    )
    work = work.but(points=work.points.plus([[1, 2], [2, 1]], [0, 1]))
    plain, weighted = (fits_of(work.with_settings(class_weights=w))[0] for w in ("none", "costs"))
    assert weighted.class_weights == (1, 1)
    assert standard_errors(weighted) == pytest.approx(standard_errors(plain))
