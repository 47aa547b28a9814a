"""A slow link on loopback: a relay that delays what it passes on, and limits its rate."""

import asyncio
import threading
from contextlib import suppress
from time import monotonic
from typing import Self

from .driver import Server, free_port


def _write(writer: asyncio.StreamWriter, data: bytes) -> None:
    if not writer.is_closing():
        writer.write(data)


class Relay:
    def __init__(
        self, server: Server, round_trip: float = 0.05, bits_a_second: float = 10e6
    ) -> None:
        self.target, self.port = server.port, free_port()
        self.url = server.url.replace(f":{server.port}", f":{self.port}")
        self.delay, self.rate = round_trip / 2, bits_a_second / 8
        # All connections share the link: this is when each direction is next free.
        self.free_at = [0.0, 0.0]

    def __enter__(self) -> Self:
        listening, self.closed = threading.Event(), threading.Event()

        async def serve() -> None:
            await asyncio.start_server(self._join, "127.0.0.1", self.port)
            listening.set()
            await asyncio.to_thread(self.closed.wait)

        self.thread = threading.Thread(target=asyncio.run, args=[serve()])
        self.thread.start()
        listening.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self.closed.set()
        self.thread.join()

    async def _join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._pass(reader, far_writer, 0), self._pass(far_reader, writer, 1)
            )

    async def _pass(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, way: int
    ) -> None:
        with suppress(ConnectionError):
            while data := await reader.read(16_384):
                self.free_at[way] = max(self.free_at[way], monotonic()) + len(data) / self.rate
                asyncio.get_running_loop().call_at(
                    self.free_at[way] + self.delay, _write, writer, data
                )
                await asyncio.sleep(self.free_at[way] - monotonic() - 0.01)
        asyncio.get_running_loop().call_at(
            max(self.free_at[way], monotonic()) + self.delay + 0.001, writer.close
        )
