"""The preview socket: questions in, answers out, in turn with every other user's."""

import asyncio
from contextlib import suppress
from time import thread_time

from starlette.requests import HTTPConnection
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1009_MESSAGE_TOO_BIG
from starlette.websockets import WebSocket, WebSocketDisconnect

from .answering import MAX_MESSAGE_BYTES, answer

# Previews share one interpreter with the pages' reruns, so they take turns in two lanes: one for
# users whose last request was quick and one for the rest. A heavy scene never blocks a light one.
QUICK_SECONDS = 0.015
# A request that turns out to be heavy gives up the quick lane after this long.
MOST_QUICK_SECONDS = 0.1
_quick_lane, _slow_lane = asyncio.Lock(), asyncio.Lock()


class Connection:
    def __init__(self) -> None:
        self.is_quick = True

    async def answer_in_turn(self, message: str | bytes) -> bytes:
        lane, patience = (_quick_lane, MOST_QUICK_SECONDS) if self.is_quick else (_slow_lane, None)
        async with lane:
            work = asyncio.create_task(asyncio.to_thread(self.answer, message))
            await asyncio.wait([work], timeout=patience)
        return await work

    def answer(self, message: str | bytes) -> bytes:
        started = thread_time()
        reply = answer(message)
        self.is_quick = thread_time() - started < QUICK_SECONDS
        return reply


def is_same_origin(socket: HTTPConnection) -> bool:
    """Browsers always send an origin; a script that sends none is no other site's page."""
    origin = socket.headers.get("origin")
    return origin is None or origin.partition("://")[2] == socket.headers.get("host")


async def serve_previews(socket: WebSocket) -> None:
    if not is_same_origin(socket):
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
