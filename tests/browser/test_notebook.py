"""The widget in real JupyterLab, installed from a wheel, with scikit-learn as the oracle."""

import json

import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from sklearn.linear_model import LogisticRegression

from benchmarks.jupyter import JupyterLab, Notebook

CELLS = [
    """import json, sys, time
import numpy as np, pandas as pd
from sklearn.linear_model import LogisticRegression
from linclass_app import board
y = np.array(["no", "yes"] * 20)
X = pd.DataFrame(np.random.RandomState(0).randn(40, 2) + (y == "yes")[:, None], columns=["u", "v"])
given, model = X.copy(), LogisticRegression(tol=1e-10)
b = board(X, y, model)
b""",
    """def fit(X, t):
    return weights_that_do_not_exist
broken = board(X, y, fit)
broken""",
    """ok = X.equals(given) and not hasattr(model, "coef_") and "streamlit" not in sys.modules
found = b.X.values.tolist(), b.y.tolist(), b.model.coef_.tolist()
print(json.dumps([*found, len(broken.X), ok]))""",
    "time.sleep(6)",
    "b",
]


def test_a_drag_refits_in_the_kernel(new_tab, installed, tmp_path):
    page = new_tab(viewport={"width": 1366, "height": 1000}).page
    with JupyterLab(tmp_path, CELLS, installed[1]) as lab:
        notebook = Notebook(page, lab)
        notebook.run(0)
        notebook.run(1)
        expect(notebook.board(1).get_by_role("log")).to_contain_text("NameError")
        expect(notebook.board(1).get_by_role("log")).to_contain_text("line 2")

        frame = notebook.board(0)
        board = frame.get_by_test_id("board")
        box = board.bounding_box()
        page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 0.5 * box["height"])
        page.mouse.down()
        page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + 0.1 * box["height"], steps=6)
        page.mouse.up()
        expect(board).to_have_attribute("data-points", "41")
        summary = notebook.board(0).get_by_role("img").first.get_attribute("aria-label")
        X, y, coef, others, is_untouched = json.loads(notebook.run(2))
        oracle = LogisticRegression(tol=1e-10).fit(X, y)
        assert (len(X), y[-1], others, is_untouched) == (41, "no", 40, True)
        assert_allclose(coef, oracle.coef_, rtol=1e-6)
        assert f"misclassifies {np.sum(oracle.predict(X) != y)}." in summary

        notebook.run(3, wait=False)
        notebook.board(0).get_by_test_id("board").click(position={"x": 120, "y": 100})
        expect(frame.locator(".lc-status")).to_contain_text("The kernel is busy")
        expect(board).to_have_attribute("data-points", "42")
        page.keyboard.press("Control+z")
        expect(board).to_have_attribute("data-points", "41")
        notebook.run(4)
        notebook.board(4).get_by_role("button", name="Reset").click()
        expect(board).to_have_attribute("data-points", "40")

        notebook.command("docmanager:save")
        (output,) = json.loads(lab.notebook.read_bytes())["cells"][0]["outputs"]
        assert "".join(output["data"]["image/svg+xml"]).count("<circle") == 40
        assert lab.notebook.stat().st_size < 100_000
        page.goto("about:blank")
