"""Tables as Import reads them, for tests of the engine."""

from base64 import b64encode

import numpy as np
import pandas as pd

from linclass_app.scene import Points
from tests.browsing import Browser


def ask(data, tab=None, name="file", **choices):
    """What Import offers for bytes, text or a data frame."""
    data = data.to_csv(index=False) if isinstance(data, pd.DataFrame) else data
    data = data.encode() if isinstance(data, str) else data
    return (tab or Browser()).ask(
        "table", name=name, data=b64encode(data).decode(), choices=choices
    )


def points_of(data, **choices):
    return Points(**ask(data, **choices)["edit"]["points"])


def put(tab, data, **choices):
    """Presses Put on the board, or with ``test_set`` Add as held-out points."""
    offer = ask(data, tab, **choices)
    assert "edit" in offer, offer["reason"]
    return tab.do(**offer["edit"])


def table(size, seed):
    random = np.random.RandomState(seed)
    ill = random.rand(size) < 0.35
    columns = {
        "pulse": random.normal(70, 9, size).round(1),
        "age": (random.normal(45, 10, size) + 8 * ill).round(2),
        "income": np.exp(random.normal(10, 0.5, size) - 0.4 * ill).round(2),
        "sex": random.choice(["f", "m"], size),
    }
    return pd.DataFrame(columns | {"state": np.where(ill, "ill", "well")})


TRAIN, TEST = table(60, 0), table(25, 1)
