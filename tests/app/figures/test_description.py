"""What is said of a board agrees with scikit-learn's fit of it."""

import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from linclass_app.lessons.lesson import sample, scene
from linclass_app.navigation.site_map import PAGES
from tests.scenes import finished_picture

SIDES = {"above": (0, 1), "below": (0, -1), "right of": (1, 0), "left of": (-1, 0)}


def numbers(words):
    return np.array(re.findall(r"-?\d+(?:\.\d+)?", words.replace("−", "-")), float)


@pytest.mark.parametrize("seed", range(8))
def test_the_line_the_sides_and_the_mistakes(seed):
    points, turn = sample("overlapping", 60, seed=seed), np.exp(1j * seed * np.pi / 4)
    turned = (points.X @ [1, 1j]) * turn
    X, y = np.c_[turned.real, turned.imag], points.labels
    spoken = finished_picture("playground", scene(points.placed_at(X), "logistic"))["spoken"]
    oracle = LogisticRegression(C=np.inf, tol=1e-10).fit(X, y)
    course, side = re.search("runs from (.*), with B (.*) it", spoken["boundaries"]).groups()
    ends = numbers(course).reshape(2, 2)
    assert abs(oracle.decision_function(ends)).max() < 0.1 * np.linalg.norm(oracle.coef_)
    assert oracle.predict([ends.mean(axis=0) + SIDES[side]]) == 1
    middle = numbers(re.search("Class A lies around (.*?)\\. ", spoken["layout"])[1])
    assert middle == pytest.approx(np.median(X[y == 0], axis=0), abs=0.051)
    assert spoken["misclassified"] == np.flatnonzero(oracle.predict(X) != y).tolist()


def test_outliers_are_told_by_how_far_they_turn_each_line():
    spoken = finished_picture("outliers", PAGES["outliers"].lessons[0].scene())["spoken"]
    assert spoken["turns"] == "Least squares turned 27°, Logistic regression 0°."
    assert "Class B has 10 outliers" in spoken["layout"]


def test_a_hidden_fit_is_not_given_away():
    work = PAGES["outliers"].lessons[0].scene().with_settings(fit_hidden=True)
    spoken = finished_picture("outliers", work)["spoken"]
    assert [name for name, words in spoken.items() if words] == ["layout"]
