"""The preview socket's guards, on a server of the test's own."""

import threading
from concurrent.futures import ThreadPoolExecutor

import orjson
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.driver import Server
from linclass_app.board.preview import MAX_EDITS, MAX_MESSAGE_BYTES
from linclass_app.figures import context
from linclass_app.figures.picture import draw, encode
from linclass_app.fitting import fit_scene
from linclass_app.scene.edits import Move
from tests.scenes import FOUR, layout_of

LAYOUT = layout_of("playground")
GOOD = {"scene": FOUR.model_dump(mode="json"), "layout": LAYOUT.model_dump()}


@pytest.fixture(scope="module")
def preview():
    with Server() as server:
        address = f"ws://127.0.0.1:{server.port}/_linclass/preview"
        yield lambda origin=server.url: connect(address, origin=origin, proxy=None)


def ask(socket, message):
    socket.send(message if isinstance(message, str | bytes) else orjson.dumps(message))
    return orjson.loads(socket.recv(timeout=20))


def test_the_preview_is_the_picture_at_rest(preview):
    move = Move(rows=[0], to=[(3, 3)])
    with preview() as socket:
        reply = ask(socket, GOOD | {"edits": [move.model_dump()]})
    assert reply["picture"] == orjson.loads(encode(draw(move.apply(FOUR), LAYOUT)))


@pytest.mark.parametrize(
    "origin", ["http://other.invalid", "http://127.0.0.1:1", "null", "http://["]
)
def test_a_foreign_origin_is_refused(preview, origin):
    with pytest.raises(InvalidStatus, match="403"), preview(origin):
        pass


def test_an_oversized_message_closes_only_its_own_socket(preview):
    with preview() as socket, preview() as other:
        with pytest.raises(ConnectionClosed, match="1009"):
            ask(socket, " " * (MAX_MESSAGE_BYTES + 1))
        assert "picture" in ask(other, GOOD)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("", "Invalid JSON"),
        (b"\xff\x00", "Invalid JSON"),
        ("[" * 100_000, "Invalid JSON"),
        ([], "object"),
        ({"layout": GOOD["layout"]}, "must hold a scene"),
        (GOOD | {"layout": {"layers": ["x"], "panels": ["fit"]}}, "no part named"),
        (GOOD | {"aspect": 0}, "aspect"),
        (GOOD | {"edits": [{"op": "undo"}]}, "undo"),
        (GOOD | {"edits": [{"op": "clear"}] * (MAX_EDITS + 1)}, "at most"),
        (GOOD | {"edits": [{"op": "move", "rows": [9], "to": [[0, 0]]}]}, "no longer"),
        (GOOD | {"edits": [{"op": "move", "rows": [0], "to": [[0, 0]] * 2}]}, "one place"),
        (GOOD | {"edits": [{"op": "add", "at": [[1e300, 0]], "label": 0}]}, "less than"),
        (GOOD | {"edits": [{"op": "set", "values": {"x": 1}}]}, "not permitted"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_a_malformed_message_gets_a_reason_and_the_socket_lives(preview, message, cause):
    with preview() as socket:
        assert cause in ask(socket, message)["error"]
        assert "picture" in ask(socket, GOOD)


def test_one_users_fit_does_not_hold_up_anothers(monkeypatch):
    heavy, begun, release = FOUR.with_methods(["svm"]), threading.Event(), threading.Event()

    def fit_slowly(scene, sample):
        if scene is heavy:
            begun.set()
            release.wait()
        return fit_scene(scene, sample)

    monkeypatch.setattr(context, "fit_scene", fit_slowly)
    with ThreadPoolExecutor() as pool:
        pool.submit(draw, heavy, LAYOUT)
        try:
            assert begun.wait(20)
            assert "Least squares" in pool.submit(draw, FOUR, LAYOUT).result(20)["summary"]
        finally:
            release.set()
