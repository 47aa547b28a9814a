"""The preview socket: a scene and some edits in, a picture out. It changes no one's work."""

import asyncio
from contextlib import suppress
from time import thread_time
from typing import Annotated

from pydantic import Field
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1009_MESSAGE_TOO_BIG
from starlette.websockets import WebSocket, WebSocketDisconnect

from ..figures.picture import SLICE, USUAL_ASPECT, Effort, Layout, draw, encode
from ..figures.readout import readout
from ..scene import Scene
from ..scene.edits import SceneEdit
from ..scene.value import Position, Value, reason

MAX_MESSAGE_BYTES = 8_000_000
MAX_EDITS = 500
# Previews share one interpreter with the pages' reruns, so they take turns in two lanes: one for
# users whose last request was quick and one for the rest. A heavy scene never blocks a light one.
QUICK_SECONDS = 0.015
# A request that turns out to be heavy gives up the quick lane after this long.
MOST_QUICK_SECONDS = 0.1
_quick_lane, _slow_lane = asyncio.Lock(), asyncio.Lock()

Aspect = Annotated[float, Field(ge=0.05, le=20)]


class Request(Value):
    """``scene`` may be left out while it is the one that this socket last received."""

    scene: Scene | None = None
    edits: list[Annotated[SceneEdit, Field(discriminator="op")]] = Field(
        default=[], max_length=MAX_EDITS
    )
    layout: Layout
    aspect: Aspect = USUAL_ASPECT
    live: bool = False
    panel: bool = True
    hover: Position | None = None
    board: int = Field(default=0, ge=0)


class Connection:
    def __init__(self) -> None:
        self.scene: Scene | None = None
        self.is_quick = True

    async def answer_in_turn(self, message: str | bytes) -> bytes:
        lane, patience = (_quick_lane, MOST_QUICK_SECONDS) if self.is_quick else (_slow_lane, None)
        async with lane:
            work = asyncio.create_task(asyncio.to_thread(self.answer, message))
            await asyncio.wait([work], timeout=patience)
        return await work

    def answer(self, message: str | bytes) -> bytes:
        started = thread_time()
        try:
            reply = self._reply(Request.model_validate_json(message))
        except ValueError as error:
            reply = {"error": reason(error)}
        self.is_quick = thread_time() - started < QUICK_SECONDS
        return encode(reply)

    def _reply(self, request: Request) -> dict[str, object]:
        scene = self.scene = request.scene or self.scene
        if scene is None:
            raise ValueError("the first request must hold a scene")
        for edit in request.edits:
            scene = edit.apply(scene)
        if request.hover:
            return {"readout": readout(scene, request.hover, request.board)}
        effort = Effort(0 if request.live else SLICE, request.panel)
        return {"picture": draw(scene, request.layout, request.aspect, effort)}


def _is_same_origin(socket: WebSocket) -> bool:
    """Browsers always send an origin; a script that sends none is no other site's page."""
    origin = socket.headers.get("origin")
    return origin is None or origin.partition("://")[2] == socket.headers.get("host")


async def serve_previews(socket: WebSocket) -> None:
    if not _is_same_origin(socket):
        await socket.close(WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    connection = Connection()
    with suppress(WebSocketDisconnect):
        while (event := await socket.receive())["type"] == "websocket.receive":
            message = event.get("text") or event.get("bytes") or ""
            if len(message) > MAX_MESSAGE_BYTES:
                await socket.close(WS_1009_MESSAGE_TOO_BIG, "The message is too large.")
                return
            await socket.send_bytes(await connection.answer_in_turn(message))
