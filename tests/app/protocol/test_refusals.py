"""A refusal is told to the user in plain words. Any other error is logged as our own fault."""

import numpy as np

from linclass_app.scene.edits import Clear
from tests.browsing import Browser


def test_a_refusal_names_no_field():
    notice = Browser().do("add", at=[[1e300, 0]], label=0).state["notice"]
    assert notice.startswith("That change was not made: the value must be less than")


def test_an_error_of_numpys_is_a_fault_and_is_logged(monkeypatch, caplog):
    monkeypatch.setattr(Clear, "apply", lambda *_: np.ones(2) + np.ones(3))
    notice = Browser().do("clear").state["notice"]
    assert "fault in linclass" in notice and "broadcast" in caplog.text
    caplog.clear()
