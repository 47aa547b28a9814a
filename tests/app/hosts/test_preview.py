"""The preview socket's guards, on a server of the test's own."""

import asyncio
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.driver import Server
from benchmarks.student import POINTS, Student
from linclass_app.figures import context
from linclass_app.figures.picture import draw, encode
from linclass_app.fitting.fits import fit_scene
from linclass_app.hosts.server.engine import MAX_MESSAGE_BYTES
from linclass_app.prose.markdown import explained
from linclass_app.protocol.requests import MAX_ENTRIES
from linclass_app.scene.edits import Move
from linclass_core import LeastSquares
from tests.browsing import Browser
from tests.scenes import FOUR, layout_of

LAYOUT = layout_of("playground")
GOOD = {"ask": "picture"}


@pytest.fixture(scope="module")
def preview():
    async def new_session(url):
        await (student := Student(url, 0)).arrive()
        # A socket that closes takes the last session that it named with it.
        await student._send({"ask": "close", "session": "another"})
        await asyncio.gather(student.stream.close(), student.socket.close(), student.listeners)
        return student.session

    with Server() as server, ThreadPoolExecutor() as pool:
        GOOD["session"] = pool.submit(asyncio.run, new_session(server.url)).result()
        address = f"ws://127.0.0.1:{server.port}/_linclass/preview"
        yield lambda origin=server.url: connect(address, origin=origin, proxy=None)


def ask(socket, message):
    socket.send(json.dumps(GOOD | message) if isinstance(message, dict) else message)
    return json.loads(socket.recv(timeout=20))


def test_the_preview_is_the_picture_at_rest(preview):
    move, scene = (
        Move(rows=[0], to=[(3, 3)]),
        Browser().do("generate", name="size", value=POINTS).scene,
    )
    with preview() as socket:
        reply = ask(socket, {"proposal": move.model_dump()})
    at_rest = draw(move.apply(scene), LAYOUT)
    at_rest["blocks"][0]["html"] = explained(at_rest["blocks"][0]["html"])
    assert reply["picture"] == json.loads(encode(at_rest)) | {
        "exerciseStatus": "",
        "fromStart": False,
        "untouched": False,
    }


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
        ("[]", "object"),
        ({"aspect": 0}, "at least"),
        ({"proposal": {"op": "undo"}}, "undo"),
        ({"entries": [{"edit": {"op": "clear"}}] * (MAX_ENTRIES + 1)}, "at most"),
        ({"proposal": {"op": "move", "rows": [999], "to": [[0, 0]]}}, "no longer"),
        ({"proposal": {"op": "move", "rows": [0], "to": [[0, 0]] * 2}}, "one place"),
        ({"proposal": {"op": "add", "at": [[1e300, 0]], "label": 0}}, "less than"),
        ({"proposal": {"op": "set", "name": "x", "value": 1}}, "no such field"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_a_malformed_message_gets_a_reason_and_the_socket_lives(preview, message, cause):
    with preview() as socket:
        assert cause in ask(socket, message)["error"]
        assert "picture" in ask(socket, GOOD)


def test_a_session_that_is_not_there_is_said_to_be_forgotten(preview):
    with preview() as socket:
        assert ask(socket, {"session": "another"}) == {"forgotten": True}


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


def test_a_preview_and_a_rerun_that_come_together_share_one_fit(monkeypatch):
    fitted, fit = [], LeastSquares.fit

    def fit_slowly(estimator, X, y):
        fitted.append(estimator)
        time.sleep(0.2)
        return fit(estimator, X, y)

    monkeypatch.setattr(LeastSquares, "fit", fit_slowly)
    scene = FOUR.but(points=FOUR.points.plus([0.123, 4.56], 0))
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(fit_scene, [scene] * 2, [scene.points] * 2)
    assert fitted == [first[0].estimator] == [second[0].estimator]
