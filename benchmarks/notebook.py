"""Updates a second while a point is dragged on a board in JupyterLab, at 200 points."""

from pathlib import Path
from tempfile import TemporaryDirectory

from .driver import Tab, chromium
from .gestures import CIRCLE
from .jupyter import JupyterLab, Notebook

START = """import numpy as np
import linclass_core, sklearn.linear_model
from linclass_app import board
y = np.arange(200) % 2
X = np.random.RandomState(0).randn(200, 2) + y[:, None]"""
MODELS = "linclass_core.LogisticRegression()", "sklearn.linear_model.LogisticRegression()"


def main() -> None:
    cells = [START, *(f"board(X, y, {model})" for model in MODELS)]
    with TemporaryDirectory() as folder, JupyterLab(Path(folder), cells) as lab, chromium() as b:
        notebook = Notebook(page := Tab.new(b).page, lab)
        notebook.run(0)
        for number, model in enumerate(MODELS, 1):
            notebook.run(number)
            board = notebook.board(number).get_by_test_id("board")
            board.hover(position={"x": 400, "y": 150})
            page.mouse.down()
            circle = f"(_, seconds) => ({CIRCLE})([400, 190, seconds])"
            rates = [board.evaluate(circle, seconds) for seconds in (0.5, 2, 2, 2)]
            page.mouse.up()
            print(f"{model}: {sorted(rates[1:])[1]:.0f} updates a second")


if __name__ == "__main__":
    main()
