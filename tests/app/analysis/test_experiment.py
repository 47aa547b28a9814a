"""The lab as an instrument, its lessons' reasons, and the figures and numbers that it gives out."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stdout

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model, neighbors, svm
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import linclass_core as lc
from benchmarks.study import THEIRS
from linclass_app import plot
from linclass_app.analysis import experiment, jobs
from linclass_app.analysis.outliers import clean_fit, rotation
from linclass_app.datasets.lab import own_points
from linclass_app.files.experiment import results_csv, results_of, results_script
from linclass_app.files.panel_csv import panel_csv
from linclass_app.lessons.lesson import sample, scene
from linclass_app.navigation.site_map import PAGES
from linclass_app.scene import Points, Role
from linclass_app.scene.edits import Add, AddOutliers, FlipOutliers, Move, Relabel
from linclass_app.workspace.edits import StopExperiment, TurnKnob
from linclass_core.outlier_samples import BAYES_ERROR
from tests.browsing import Browser
from tests.samples import blobs
from tests.scenes import ROOT, covers, finished_picture, fits_of, lesson, panel_text, polygons

LAB = lesson("outliers", "luck")[0].with_settings(repeats=3)
OWN = scene(sample("moons", 40), "least-squares", "logistic", panel="experiment", repeats=3)


def finished(work):
    finished_picture("outliers", work)
    return results_of(work)


@pytest.mark.parametrize(
    "work",
    [LAB.with_settings(vary=knob) for knob in ("count", "distance", "direction", "sample_size")]
    + [TurnKnob(name="kind", value="label-flips").apply(each) for each in (LAB, OWN)]
    + [OWN.with_methods(["gaussian-separate", "perceptron", "by-hand"])],
)
def test_the_script_gives_the_numbers_of_the_csv(work):
    results = finished(work)
    exec(results_script(results), found := {})
    saved, keys = pd.read_csv(io.StringIO(results_csv(results))), list(found["results"])[:7]
    both = saved.merge(found["results"], on=keys, validate="one_to_one")
    assert len(both) == len(saved) > 20
    assert_allclose(both[["rotation_x", "error_x"]], both[["rotation_y", "error_y"]], atol=1e-12)


@pytest.mark.parametrize("kind", ["too-correct", "wrong-label", "label-flips"])
@pytest.mark.parametrize("work", [LAB, OWN], ids=["lab", "own"])
def test_a_click_on_the_curve_loads_that_sample_and_leaves_the_chart(work, kind):
    work = TurnKnob(name="kind", value=kind).apply(work)
    results, chart = finished(work), finished_picture("outliers", work)["blocks"][1]
    for method, curve in enumerate(chart["picks"]):
        _, reading, edit = curve[4]
        loaded = TurnKnob(**edit).apply(work)
        fit = fits_of(loaded)[method]
        assert np.sum(loaded.points.roles == Role.OUTLIER) == 5
        assert rotation(clean_fit(fit), fit) == pytest.approx(reading, abs=1e-6)
        assert results_csv(results_of(loaded)) == results_csv(results)


def test_a_click_on_the_lower_chart_loads_the_sample_with_the_middle_error():
    results, chart = finished(LAB), finished_picture("outliers", LAB)["blocks"][2]
    for method, curve in enumerate(chart["picks"]):
        for setup, (_, reading, edit) in enumerate(curve):
            error = results.measure("error")[results.seeds.index(edit["seed"]), setup, method]
            assert 100 * error == pytest.approx(reading)


def forget_results():
    for cache in (jobs._in_use, jobs._finished, experiment._samples):
        cache.clear()


def test_what_is_on_the_screen_can_be_saved_after_it_is_forgotten():
    forget_results()
    shown = results_csv(finished(LAB))
    stopped = StopExperiment().apply(LAB.with_settings(repeats=30))
    for work in (LAB, stopped):
        forget_results()
        assert results_csv(results_of(work)) == shown
    assert "3 fresh samples so far" in panel_text("outliers", stopped)


def test_a_finished_job_outlasts_the_idle_time():
    job = jobs.find_job("finishes", lambda: iter([(1.0, "done")]))
    job.run_until(float("inf"))
    jobs._in_use.clear()
    assert jobs.find_job("finishes", None) is job


def test_rounding_error_is_no_rotation():
    turned = finished(LAB).measure("rotation")
    assert not ((turned > 0) & (turned < 1e-6)).any() and (turned[:, 1:, 1] == 0).any()


def test_the_script_can_be_redirected_on_windows():
    script = results_script(finished(LAB.with_methods(["gaussian"])))
    windows = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n", write_through=True)
    with redirect_stdout(windows):
        exec(script, {})
    written = windows.buffer.getvalue().decode()
    assert "Σ" in written and "\r\r" not in written and written.count("\r\n") == 31


def test_the_note_says_what_was_run_and_what_stands_for_mixed_outliers():
    plain = panel_text("outliers", LAB)
    assert "0 to 30 too-correct points at distance 9, direction −6°" in plain
    assert "stands for" not in plain
    mixed = Relabel(rows=[80, 81], label=0).apply(LAB)
    assert "are of mixed kinds: one cluster of the commoner" in panel_text("outliers", mixed)
    apart = AddOutliers(x=-9, y=1, label=0).apply(LAB)
    assert "outliers lie in several places: one cluster, at" in panel_text("outliers", apart)


def test_own_points_are_said_to_be_resampled_and_a_knob_leaves_them_in_place():
    assert "resamples of your own points" in panel_text("outliers", OWN)
    spoiled = TurnKnob(name="count", value=3).apply(OWN)
    assert (spoiled.points.X[:40] == OWN.points.X).all() and len(spoiled.training_rows) == 43
    three = scene(sample("row", 30), "logistic", panel="experiment")
    assert "two classes" in panel_text("outliers", three)


def knobs_shown(work):
    return {name: each["value"] for name, each in PAGES["outliers"].card_controls(work).items()}


def cluster(work):
    return work.points.only(work.points.roles == Role.OUTLIER)


def test_the_knobs_and_the_experiment_follow_a_dragged_or_flipped_cluster():
    to = cluster(LAB).X - cluster(LAB).X.mean(axis=0) + (6, -6)
    dragged = Move(rows=list(range(80, 90)), to=to.tolist()).apply(LAB)
    assert knobs_shown(LAB)["direction"] == -6
    assert [knobs_shown(dragged)[name] for name in ("distance", "direction")] == [8.5, -45]
    assert finished(dragged).quantiles("rotation")[1, 6, 0] < 10
    more = cluster(TurnKnob(name="count", value=11).apply(FlipOutliers().apply(dragged)))
    assert_allclose(more.X.mean(axis=0), (6, -6), atol=0.4)
    assert more.labels.tolist() == [0] * 11


def test_an_added_point_stays_and_leaves_the_cluster_where_it_was():
    work = LAB
    for count, place in ((11, [-1, 3]), (12, [-2, 3])):
        work = TurnKnob(name="count", value=count).apply(Add(at=[place], label=0).apply(work))
        assert place in work.points.X.tolist() and len(cluster(work)) == count
        assert_allclose(cluster(work).X.mean(axis=0), cluster(LAB).X.mean(axis=0), atol=0.5)


def test_an_added_point_that_shares_each_coordinate_with_another_stays():
    counts = Points.of([[0, 0], [1, 2], [2, 1], [4, 4], [5, 3], [3, 5]], [0, 0, 0, 1, 1, 1])
    resampled = TurnKnob().apply(scene(counts, "least-squares"))
    work = TurnKnob(name="count", value=2).apply(Add(at=[[1, 4]], label=0).apply(resampled))
    assert own_points(work).X.tolist() == [*counts.X.tolist(), [1, 4]]


def test_own_points_start_with_no_outliers_and_the_first_is_in_view():
    assert knobs_shown(OWN)["count"] == 0
    assert "no outliers" in panel_text("outliers", OWN, vary="distance")
    work = TurnKnob(name="count", value=1).apply(OWN)
    assert work.view.x[1] > cluster(work).x.item() > OWN.view.x[1]


def test_a_resample_does_not_follow_the_user_to_other_pages():
    tab = Browser().do("import", points=OWN.points).do("visit", to="outliers")
    resample = tab.do("knob", name="count", value=5).do("knob").scene
    assert len(resample.points) > 45
    for page in ("playground", "logistic"):
        assert tab.do("visit", to=page).scene.points == OWN.points
        assert not tab.state["lesson"]["myPoints"]
    assert tab.do("visit", to="outliers").scene == resample


def test_a_stopped_experiment_does_no_work():
    work = LAB.with_settings(repeats=99, running=False)
    assert "Stopped" in panel_text("outliers", work)


def medians(models, **knobs):
    study = pd.DataFrame(lc.outlier_study(models, random_state=7, **knobs))
    return study.groupby(["method", "count"])[["rotation", "error"]].median()


def test_the_spread_and_the_cost_of_too_correct_points():
    work, text = lesson("outliers", "luck")
    low, _, high = finished(work).quantiles("rotation")[:, 6, 0]
    assert f"{low:.0f}° to {high:.0f}°" in text
    error = medians(THEIRS).loc["least squares", 10].error
    assert error == pytest.approx(0.18, abs=0.015) and round(error / BAYES_ERROR) == 2


def test_how_many_wrong_labels_each_method_bears():
    noisy = {"svm": svm.SVC(kernel="linear"), "noisy": lc.LogisticRegression(label_noise=0.05)}
    turned = medians(THEIRS | noisy, kind="wrong-label", count=[1, 5, 7, 20]).rotation
    assert (turned.drop("noisy")[:, 1] > 2).all() and (turned.drop("noisy")[:, 5] > 20).all()
    assert turned["noisy", 7] < 1 and turned["noisy", 20] > 20


def test_the_perceptron_minds_only_wrong_labels():
    fit = fits_of(lesson("outliers", "perceptron")[0])[0]
    assert rotation(clean_fit(fit), fit) == 0
    oracle = {"p": linear_model.Perceptron(max_iter=30, tol=None, shuffle=False)}
    assert (
        medians(oracle).rotation.item()
        == 0
        < 45
        < medians(oracle, kind="wrong-label").rotation.item()
    )


def test_the_panels_numbers_are_the_medians():
    chart = pd.read_csv(io.StringIO(panel_csv(LAB, PAGES["outliers"].layout).split("\r\n\r\n")[0]))
    medians = chart.query("series == 'Least squares, median'")["rotation, °"]
    assert_allclose(medians, results_of(LAB).quantiles("rotation")[1, :, 0])


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("K", [2, 3])
@pytest.mark.parametrize(
    "model",
    [
        lc.LogisticRegression(),
        lc.OneVsOne(lc.LinearSVM()),
        lc.GaussianClassifier(covariance="separate"),
        linear_model.LogisticRegression(),
        linear_model.RidgeClassifier(),
        svm.SVC(kernel="linear"),
        neighbors.KNeighborsClassifier(15),
        make_pipeline(PolynomialFeatures(2), linear_model.LogisticRegression(max_iter=500)),
    ],
    ids=lambda model: type(model).__name__,
)
def test_plot_fills_the_regions_that_the_model_predicts(model, K):
    X, y = blobs(2, K, spread=2)
    frame, labels = pd.DataFrame(X, columns=["<b>a", "b"]), np.array(["no", "yes", "z<i>"])[y]
    figure = plot(model.fit(frame, labels), frame, labels)
    assert figure.layout.xaxis.title.text == "&lt;b&gt;a" and "no" in [t.name for t in figure.data]
    fills = [trace for trace in figure.data if trace.type == "scatter" and trace.fill]
    drawn = np.argmax([covers(polygons(trace), X) for trace in fills], axis=0)
    assert np.mean(model.classes_[drawn] == model.predict(frame)) > 0.97


def test_plot_names_what_is_wrong_and_needs_no_streamlit():
    X, y = blobs(0, D=3)
    with pytest.raises(ValueError, match="two features"):
        plot(lc.NearestMean().fit(X, y), X, y)
    with pytest.raises(ValueError, match="fitted"):
        plot(lc.NearestMean(), X[:, :2], y)
    program = """import sys, linclass_app, linclass_core
X, y = [[0, 0], [1, 1]], [0, 1]
linclass_app.plot(linclass_core.NearestMean().fit(X, y), X, y).to_json()
assert "streamlit" not in sys.modules"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_the_notebook_does_the_assignment():
    cells, found = json.loads((ROOT / "docs" / "outliers.ipynb").read_text("utf-8"))["cells"], {}
    install, *others = (cell for cell in cells if cell["cell_type"] == "code")
    assert install["source"] == ["%pip install --quiet .."]
    for cell in others:
        exec("".join(cell["source"]), found)
    assert found["summary"].loc["Least squares", "rotation"] == pytest.approx(27, abs=1)
    assert len(found["by_count"].data) == 8 and found["b"].model.score(found["X"], found["y"]) > 0.5


def test_python_ends_quietly_in_the_middle_of_an_experiment():
    script = """import sys
from linclass_app.figures.picture import Effort, draw
from linclass_app.navigation.site_map import PAGES
sys.kept = list(sys.modules.values())  # as a server's threads do, so Python has to empty them
page = PAGES["outliers"]
assert draw(page.lesson("breakdown").scene(), page.layout, effort=Effort(0.01))["progress"] < 1"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
