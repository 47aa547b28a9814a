"""Which class is positive, and what goes when its data does."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from linclass_app.sidebar.parts import editing
from tests.browsing import Browser
from tests.scenes import all_words, finished_picture, fits_of, panel_text
from tests.tables import put

is_fraud = np.arange(200) < 20
X = np.random.RandomState(0).randn(200, 2).round(3) + is_fraud[:, None]
FRAUD = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "kind": np.where(is_fraud, "fraud", "legit")})


def positive(tab):
    return tab.scene.points.class_names[tab.scene.classes[1]]


def control(tab, name):
    return next(each for each in editing(tab.state["controls"]) if each["id"] == name)


def missed(tab):
    return np.sum(fits_of(tab.scene)[0].predict(X[is_fraud]) != 0)


def test_decisions_starts_on_the_rarer_class_and_other_pages_on_the_later():
    tab = put(Browser(), FRAUD)
    assert positive(tab) == "legit" and positive(tab.do("visit", to="decisions")) == "fraud"
    scores = LogisticRegression(C=np.inf).fit(X, is_fraud).decision_function(X)
    words = panel_text("decisions", tab.scene, panel="precision-recall")
    assert f"Average precision {average_precision_score(is_fraud, scores):.3f} for fraud" in words
    assert missed(tab) > missed(tab.do("set", name="false_negative_cost", value=20))
    assert positive(tab.do("erase", rows=[99]).do("visit", to="logistic")) == "legit"
    assert positive(put(Browser("decisions"), FRAUD)) == "fraud"


def test_a_choice_in_import_or_on_decisions_holds_on_every_page():
    tab = put(Browser(), FRAUD, positive="legit").do("visit", to="decisions")
    assert positive(tab) == "legit"
    tab.do(**control(tab, "positive")["edit"], value=0).load()
    assert positive(tab) == positive(tab.do("visit", to="logistic")) == "fraud"
    assert positive(tab.do("generate")) == "B"


def test_every_cost_and_curve_names_the_class():
    tab = put(Browser("decisions"), FRAUD)
    assert control(tab, "false_negative_cost")["label"].endswith("fraud called legit")
    assert control(tab, "false_positive_cost")["label"].endswith("legit called fraud")
    for panel in ("roc", "precision-recall", "costs"):
        blocks = finished_picture("decisions", tab.scene, panel=panel)["blocks"]
        (chart,) = (block for block in blocks if block["kind"] == "chart")
        assert "fraud" in all_words(chart["x"])


def test_a_threshold_is_typed_as_a_probability():
    tab = put(Browser("decisions"), FRAUD)
    tab.do(**control(tab, "cut")["edit"], value=0.2)
    assert tab.scene.settings.decisions.cut == pytest.approx(np.log(0.25))
    assert control(tab, "cut")["value"] == 0.2
    assert "between 0 and 1" in tab.do("threshold", value=20).state["notice"]
    assert "score" in control(tab.do("method", value="svm"), "cut")["label"]


@pytest.mark.parametrize(
    "other_data",
    [
        lambda tab: put(tab, FRAUD[1:]),
        lambda tab: tab.do("generate"),
        lambda tab: tab.do("clear"),
        lambda tab: put(tab.do("visit", to="playground"), FRAUD[1:]).do("visit", to="decisions"),
    ],
)
def test_a_cut_goes_with_its_data(other_data):
    tab = put(Browser("decisions"), FRAUD[5:]).do("threshold", value=0.2)
    put(tab.do("move", rows=[0], to=[[0, 0]]), FRAUD[:5], test_set=True)
    assert tab.scene.settings.decisions.cut is not None
    assert other_data(tab).scene.settings.decisions.cut is None


def test_a_lessons_direction_does_not_stay_on_the_users_points():
    assert Browser("fisher").scene.settings.fisher.angle is not None
    assert put(Browser(), FRAUD).do("visit", to="fisher").scene.settings.fisher.angle is None
