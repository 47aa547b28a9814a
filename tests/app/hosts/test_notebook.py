"""The notebook's board, with messages in place of a browser."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.compose import ColumnTransformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression as Oracle
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from linclass_app import board, plot
from linclass_app.usercode.guard import TimedOut
from linclass_core import LeastSquares

RANDOM = np.random.RandomState(0)
Y = np.array([7, -2, 3] * 10)
X = RANDOM.randn(30, 2) + np.c_[Y, Y % 2] / 3
NAME = "a session of a test"


def edited(widget, *edits):
    message = {"ask": "sync", "session": NAME, "open": {"page": "playground"}}
    message["entries"] = [{"edit": edit} for edit in edits]
    return json.loads(widget._handle(json.dumps(message)))


def test_the_points_and_the_model_follow_with_the_labels_that_were_given():
    given, model = X.copy(), LinearDiscriminantAnalysis()
    widget = board(given, Y, {"LDA": model, "Ours": LeastSquares()})
    move, add = {"op": "move", "rows": [0], "to": [[9, 9]]}, {"op": "add", "at": [[1, 1]]}
    edited(widget, move, add | {"label": 2}, {"op": "erase", "rows": [1]})
    assert_allclose(widget.X, [[9, 9], *X[2:], [1, 1]])
    assert widget.y.tolist() == [7, *Y[2:], 7]
    assert_allclose(widget.model.coef_, LinearDiscriminantAnalysis().fit(widget.X, widget.y).coef_)
    assert (given == X).all() and not hasattr(model, "coef_")


def test_the_default_is_logistic_regression_on_an_example():
    widget = board()
    oracle = Oracle(C=np.inf, tol=1e-10).fit(widget.X, widget.y)
    assert_allclose(widget.model.coef_, oracle.coef_, rtol=1e-5)
    wrong = np.sum(oracle.predict(widget.X) != widget.y)
    assert edited(widget)["picture"]["summary"].endswith(f"misclassifies {wrong}.")


def test_a_function_gets_targets_of_one_and_minus_one():
    def fit(X, t):
        return np.linalg.lstsq(np.c_[np.ones(len(X)), X], t)[0]

    y = np.where(Y > 0, "yes", "no")
    widget = board(pd.DataFrame(X, columns=["u", "v"]), pd.Series(y), fit)
    assert (widget.model.predict(X) == LeastSquares().fit(X, y).predict(X)).all()
    assert edited(widget)["scene"]["points"]["axis_names"] == ["u", "v"]


@pytest.mark.parametrize(
    ("X", "y"), [(np.c_[X, X], Y), (X, Y[1:]), (X, 0 * Y), (X * np.inf, Y), (X[:, 0], Y)]
)
def test_bad_data_gets_the_error_of_plot(X, y):
    with pytest.raises(ValueError) as of_plot:
        plot(lambda rows: np.full(len(rows), y[0]), X, y)
    with pytest.raises(ValueError) as of_board:
        board(X, y)
    assert str(of_board.value) == str(of_plot.value)


def test_names_stay_text_in_the_page_and_in_the_still_picture():
    widget = board(X, np.where(Y > 0, "</script><b>", "a"), {"<i>": LeastSquares()})
    for text in (widget._page(), widget._repr_mimebundle_()[0]["image/svg+xml"]):
        assert "</script><b>" not in text and "<i>" not in text


@pytest.mark.parametrize("labels", [(1, 2), ("no", "yes"), (False, True)])
def test_the_board_fits_on_the_callers_labels_and_data_frame(labels):
    frame, y = pd.DataFrame(X, columns=["u", "v"]), np.array(labels)[(Y > 3) * 1]
    columns = ColumnTransformer([("named", StandardScaler(), ["u", "v"])])
    model = make_pipeline(columns, Oracle(class_weight={labels[0]: 20}))
    widget = board(frame, y, model)
    wrong = np.sum(model.fit(frame, y).predict(frame) != y)
    assert f"misclassifies {wrong}." in edited(widget)["picture"]["summary"]
    assert_allclose(widget.model.predict_proba(widget.X), model.predict_proba(frame))


def test_a_class_that_is_erased_leaves_the_others_their_labels():
    model = Oracle(class_weight={7: 30})
    widget = board(X, Y, model)
    update = edited(widget, {"op": "erase", "rows": np.flatnonzero(Y == -2).tolist()})
    wrong = np.sum(model.fit(widget.X, widget.y).predict(widget.X) != widget.y)
    assert f"misclassifies {wrong}." in update["picture"]["summary"]
    assert widget.model.classes_.tolist() == [3, 7]


def test_missing_values_are_refused_and_an_endless_loop_is_stopped():
    with pytest.raises(ValueError, match="NaN in row 0"):
        board(np.r_[[[np.nan, 0]], X[1:]], Y)
    with pytest.raises(ValueError, match="missing label"):
        board(X, [None, *map(str, Y[1:])])

    class Endless:
        def fit(self, X, y):
            while True:
                pass

        def predict(self, X): ...

    with pytest.raises(TimedOut):
        _ = board(X, Y, Endless).model
