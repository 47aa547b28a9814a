"""A user without a browser: it sends the server what the board's modules would."""

import asyncio
import json
from collections import deque
from secrets import token_urlsafe
from time import perf_counter
from typing import Any, cast

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from websockets.asyncio.client import connect

Edit = dict[str, Any]
POINTS = 200
FRAME = 1 / 60
# These follow client.js, preview.js and pace.js.
SEND_SECONDS = 0.03
OVERLAP_SECONDS = 0.1
LEAST_PANEL_WAIT, MOST_PANEL_WAIT, REST_RATIO = 0.08, 1.0, 6


class Student:
    def __init__(self, url: str, seed: int) -> None:
        self.url, self.random = url.replace("http", "ws", 1), np.random.default_rng(seed)
        self.pending: list[Edit] = []
        self.made_at: list[float] = []
        self.waits: list[float] = []
        self.frame_waits: list[float] = []
        self.frames = self.added = 0
        self.panel_due = 0.0
        self.data: dict[str, Any] = {"acknowledged": 0, "roots": []}
        self.session = token_urlsafe(16)
        self.replies: deque[asyncio.Future[bytes]] = deque()
        self.syncing: asyncio.Task[None] | None = None

    async def arrive(self) -> None:
        """Streamlit's own socket is opened too, as a tab's is, though no edit here needs it."""
        self.stream = await connect(f"{self.url}/_stcore/stream", max_size=None, proxy=None)
        self.socket = await connect(f"{self.url}/_linclass/preview", max_size=None, proxy=None)
        self.listeners = asyncio.gather(self._listen(), self._drain())
        await self.stream.send(BackMsg(rerun_script=ClientState()).SerializeToString())
        await self._send(self._log() | {"ask": "sync", "open": {"page": "playground"}})
        await self.make({"op": "generate", "name": "size", "value": POINTS})
        await self.settle()
        self.first_count, self.waits = self.count, []

    async def settle(self) -> None:
        """Waits until every edit is acknowledged."""
        if self.syncing:
            await self.syncing

    async def leave(self) -> None:
        await self._send({"ask": "close", "session": self.session})
        await asyncio.gather(self.stream.close(), self.socket.close(), self.listeners)

    @property
    def count(self) -> int:
        """The acknowledged points, as the picture's summary states them."""
        return int(self.data["picture"]["summary"].split()[0].replace(",", ""))

    @property
    def lost(self) -> int:
        return self.first_count + self.added - self.count

    async def _listen(self) -> None:
        async for reply in self.socket:
            if not (waiting := self.replies.popleft()).cancelled():
                waiting.set_result(cast(bytes, reply))

    async def _drain(self) -> None:
        async for _ in self.stream:
            pass

    async def _send(self, message: dict[str, Any]) -> bytes:
        self.replies.append(reply := asyncio.get_running_loop().create_future())
        await self.socket.send(json.dumps(message))
        return await reply

    async def _sync(self) -> None:
        await asyncio.sleep(SEND_SECONDS)
        while self.pending:
            message = self._log() | {"ask": "sync", "has": " ".join(self.data["roots"])}
            before, self.data = self.data["acknowledged"], json.loads(await self._send(message))
            done = self.data["acknowledged"] - before
            self.waits += [perf_counter() - then for then in self.made_at[:done]]
            del self.pending[:done], self.made_at[:done]

    def new_point(self) -> Edit:
        at = self.random.uniform(-4, 4, (1, 2)).round(2).tolist()
        return {"op": "add", "at": at, "label": int(self.random.integers(2))}

    async def click(self, with_preview: bool = True) -> None:
        self.added += 1
        await self.make(self.new_point(), with_preview)

    async def make(self, edit: Edit, with_preview: bool = False) -> None:
        """The wait is counted until the engine acknowledges the edit."""
        self.pending.append(edit)
        self.made_at.append(perf_counter())
        if not self.syncing or self.syncing.done():
            self.syncing = asyncio.create_task(self._sync())
        if with_preview:
            await self._picture(None, True)

    async def drag(self) -> None:
        """Until cancelled: at most a request a frame, and two in flight while answers are quick."""
        flying: set[asyncio.Task[None]] = set()
        async with asyncio.TaskGroup() as tasks:
            while True:
                flying.add(tasks.create_task(self._frame()))
                await asyncio.sleep(FRAME)
                is_quick = self.frame_waits and self.frame_waits[-1] < OVERLAP_SECONDS
                if len(flying := {each for each in flying if not each.done()}) >= 1 + bool(
                    is_quick
                ):
                    _, flying = await asyncio.wait(flying, return_when=asyncio.FIRST_COMPLETED)

    async def _frame(self) -> None:
        began, to = perf_counter(), self.random.uniform(-4, 4, (1, 2)).tolist()
        if panel := began >= self.panel_due:
            self.panel_due = began + MOST_PANEL_WAIT
        is_drawn = await self._picture({"op": "move", "rows": [0], "to": to}, panel)
        self.frames += is_drawn
        self.frame_waits.append(wait := perf_counter() - began)
        if panel:
            self.panel_due = began + min(MOST_PANEL_WAIT, LEAST_PANEL_WAIT + REST_RATIO * wait)

    async def _picture(self, proposal: Edit | None, panel: bool) -> bool:
        """Whether it was drawn, and not skipped for a later message."""
        question = self._log() | {
            "ask": "picture",
            "proposal": proposal,
            "live": True,
            "panel": panel,
        }
        reply = await self._send(question)
        if reply != b"{}" and not reply.startswith(b'{"picture"'):
            raise RuntimeError(reply)
        return reply != b"{}"

    def _log(self) -> dict[str, Any]:
        first, entries = self.data["acknowledged"] + 1, [{"edit": edit} for edit in self.pending]
        return {"session": self.session, "first": first, "entries": entries}
