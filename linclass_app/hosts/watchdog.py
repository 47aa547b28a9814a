"""A time limit for the app and the notebook: a thread that raises ``Stopped`` in slow code."""

import ctypes
import sys
import traceback
from contextlib import suppress
from functools import cache
from threading import Lock, Thread, get_ident
from time import monotonic, sleep

from ..usercode import guard
from ..usercode.guard import Stopped

CHECK_SECONDS = 0.05
# A first import of a large library can be slow, and one that is interrupted stays broken.
IMPORT_SECONDS = 20

_running: dict[int, "TimeLimit"] = {}
_lock = Lock()


def _raise_in(thread: int, kind: type[BaseException] | None) -> None:
    """None takes back an exception that has not arrived yet."""
    argument = ctypes.py_object(kind) if kind else None
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), argument)


class TimeLimit:
    """A ``Limiter``. One call into compiled code is stopped only when it returns."""

    def __init__(self, seconds: float) -> None:
        self.deadline, self.has_fired = monotonic() + seconds, False
        self.last_deadline = self.deadline + IMPORT_SECONDS
        self.seconds, self.thread = seconds, get_ident()

    def __enter__(self) -> None:
        _start_watching()
        _running[self.thread] = self

    def __exit__(self, *error: object) -> None:
        _running.pop(self.thread, None)
        # The watchdog may have found this limit just before it left.
        with _lock:
            if self.has_fired:
                _raise_in(self.thread, None)

    def check(self) -> None:
        stack = [frame for frame, _ in traceback.walk_stack(sys._current_frames()[self.thread])]
        files = [frame.f_code.co_filename for frame in stack]
        if any(name.startswith("<frozen importlib") for name in files):
            self.deadline = min(max(self.deadline, monotonic() + self.seconds), self.last_deadline)
        # Only the guard catches the exception. In this file the thread is on its way out.
        if monotonic() > self.deadline and guard.__file__ in files and __file__ not in files:
            self.has_fired = True
            _raise_in(self.thread, Stopped)


@cache
def _start_watching() -> None:
    Thread(target=_watch, name="linclass watchdog", daemon=True).start()


def _watch() -> None:
    while True:
        sleep(CHECK_SECONDS)
        with _lock:
            for limit in list(_running.values()):
                with suppress(KeyError):  # its thread has ended
                    limit.check()
