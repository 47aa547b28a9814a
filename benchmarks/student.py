"""A user without a browser: it sends the server what the board's modules would."""

import asyncio
import json
from time import perf_counter
from typing import Any

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

Edit = dict[str, Any]
POINTS = 200
FRAME = 1 / 60
# As pace.js does, one frame in this many also asks for the panel.
PANEL_EVERY = 6


class Student:
    def __init__(self, url: str, seed: int) -> None:
        self.url, self.random = url.replace("http", "ws", 1), np.random.default_rng(seed)
        self.pending: list[Edit] = []
        self.made_at: list[float] = []
        self.waits: list[float] = []
        self.frames = self.added = 0
        self.data: dict[str, Any] = {}
        self.mounted = asyncio.Event()

    async def arrive(self) -> None:
        self.stream = await connect(f"{self.url}/_stcore/stream", max_size=None, proxy=None)
        self.preview = await connect(f"{self.url}/_linclass/preview", max_size=None, proxy=None)
        self.listener = asyncio.create_task(self._listen())
        await self.stream.send(BackMsg(rerun_script=ClientState()).SerializeToString())
        await self.mounted.wait()
        await self.make({"op": "generate", "name": "size", "value": POINTS})
        while self.pending:
            await asyncio.sleep(0.05)
        self.first_count, self.waits = self.count, []

    async def leave(self) -> None:
        await asyncio.gather(self.stream.close(), self.preview.close(), self.listener)

    @property
    def count(self) -> int:
        """The acknowledged points, as the picture's summary states them."""
        return int(self.data["picture"]["summary"].split()[0].replace(",", ""))

    @property
    def lost(self) -> int:
        return self.first_count + self.added - self.count

    async def _listen(self) -> None:
        async for raw in self.stream:
            delta = ForwardMsg.FromString(raw).delta
            if not delta.new_element.HasField("bidi_component"):
                continue
            component = delta.new_element.bidi_component
            self.widget, self.fragment = component.id, delta.fragment_id
            before, self.data = self.data.get("acknowledged", 0), json.loads(component.bytes)
            done = self.data["acknowledged"] - before
            self.waits += [perf_counter() - then for then in self.made_at[:done]]
            del self.pending[:done], self.made_at[:done]
            self.mounted.set()

    def new_point(self) -> Edit:
        at = self.random.uniform(-4, 4, (1, 2)).round(2).tolist()
        return {"op": "add", "at": at, "label": int(self.random.integers(2))}

    async def click(self, with_preview: bool = True) -> None:
        self.added += 1
        await self.make(self.new_point(), with_preview)

    async def make(self, edit: Edit, with_preview: bool = False) -> None:
        """The wait is counted until Streamlit acknowledges the edit."""
        self.pending.append(edit)
        self.made_at.append(perf_counter())
        log = self._log() | {"has": " ".join(self.data["roots"])}
        message = BackMsg(rerun_script=ClientState(fragment_id=self.fragment))
        message.rerun_script.widget_states.widgets.add(
            id=self.widget, json_value=json.dumps({"log": log})
        )
        if with_preview:
            await asyncio.gather(
                self._picture(None, True), self.stream.send(message.SerializeToString())
            )
        else:
            await self.stream.send(message.SerializeToString())

    async def drag(self) -> None:
        """Until cancelled: one request in flight, and at most one a frame."""
        while True:
            due, to = perf_counter() + FRAME, self.random.uniform(-4, 4, (1, 2)).tolist()
            await self._picture(
                {"op": "move", "rows": [0], "to": to}, self.frames % PANEL_EVERY == 0
            )
            self.frames += 1
            await asyncio.sleep(due - perf_counter())

    async def _picture(self, draft: Edit | None, panel: bool) -> None:
        question = self._log() | {"ask": "picture", "draft": draft, "live": True, "panel": panel}
        await self.preview.send(json.dumps(question))
        reply = await self.preview.recv(decode=False)
        if not reply.startswith(b'{"picture"'):
            raise RuntimeError(reply)

    def _log(self) -> dict[str, Any]:
        first, entries = self.data["acknowledged"] + 1, [{"edit": edit} for edit in self.pending]
        return {"session": self.data["session"], "first": first, "entries": entries}
