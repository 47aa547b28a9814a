"""A user without a browser: it sends the server what the board's modules would."""

import asyncio
from time import perf_counter
from typing import Any

import numpy as np
import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

Edit = dict[str, Any]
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
        self.sent_scene: object = None
        self.mounted = asyncio.Event()

    async def arrive(self) -> None:
        self.stream = await connect(f"{self.url}/_stcore/stream", max_size=None, proxy=None)
        self.preview = await connect(f"{self.url}/_linclass/preview", max_size=None, proxy=None)
        self.listener = asyncio.create_task(self._listen())
        await self.stream.send(BackMsg(rerun_script=ClientState()).SerializeToString())
        await self.mounted.wait()

    async def leave(self) -> None:
        await asyncio.gather(self.stream.close(), self.preview.close(), self.listener)

    @property
    def lost(self) -> int:
        return self.first_count + self.added - len(self.data["moment"]["scene"]["points"]["x"])

    async def _listen(self) -> None:
        async for raw in self.stream:
            delta = ForwardMsg.FromString(raw).delta
            if not delta.new_element.HasField("bidi_component"):
                continue
            component = delta.new_element.bidi_component
            self.widget, self.fragment = component.id, delta.fragment_id
            before, self.data = self.data.get("acknowledged", 0), orjson.loads(component.bytes)
            done = self.data["acknowledged"] - before
            self.waits += [perf_counter() - then for then in self.made_at[:done]]
            del self.pending[:done], self.made_at[:done]
            if not self.mounted.is_set():
                self.first_count = len(self.data["moment"]["scene"]["points"]["x"])
                self.mounted.set()

    def new_point(self) -> Edit:
        at = self.random.uniform(-4, 4, (1, 2)).round(2).tolist()
        return {"op": "add", "at": at, "label": int(self.random.integers(2))}

    async def click(self, with_preview: bool = True) -> None:
        """Add a point. The wait is counted until Streamlit acknowledges it."""
        self.pending.append(self.new_point())
        self.made_at.append(perf_counter())
        self.added += 1
        first = self.data["acknowledged"] + 1
        log = {
            "session": self.data["session"],
            "first": first,
            "edits": self.pending,
            "aspect": 1.2,
        }
        message = BackMsg(rerun_script=ClientState(fragment_id=self.fragment))
        message.rerun_script.widget_states.widgets.add(
            id=self.widget, json_value=orjson.dumps({"log": log}).decode()
        )
        if with_preview:
            await asyncio.gather(
                self._picture([], True), self.stream.send(message.SerializeToString())
            )
        else:
            await self.stream.send(message.SerializeToString())

    async def drag(self) -> None:
        """Until cancelled: one request in flight, and at most one a frame."""
        while True:
            due, to = perf_counter() + FRAME, self.random.uniform(-4, 4, (1, 2)).tolist()
            await self._picture(
                [{"op": "move", "rows": [0], "to": to}], self.frames % PANEL_EVERY == 0
            )
            self.frames += 1
            await asyncio.sleep(due - perf_counter())

    async def _picture(self, draft: list[Edit], panel: bool) -> None:
        scene, edits = self.data["moment"]["scene"], self.pending + draft
        request = {"edits": edits, "layout": self.data["layout"], "live": True, "panel": panel}
        if scene is not self.sent_scene:
            request["scene"] = self.sent_scene = scene
        await self.preview.send(orjson.dumps(request))
        reply = await self.preview.recv(decode=False)
        if not reply.startswith(b'{"picture"'):
            raise RuntimeError(reply)
