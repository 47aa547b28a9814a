"""Long work, done a slice at a time, so that it shows progress and gives way to the next edit.

A job is a generator of (share done, result so far). Nothing runs in the background: a job that
no request asks for again is simply never resumed.
"""

import atexit
import logging
from collections.abc import Callable, Hashable, Iterator
from threading import Lock
from time import perf_counter
from typing import Any

from cachetools import LRUCache, TTLCache

from ..usercode.guard import CodeError

Steps = Iterator[tuple[float, Any]]
# A job that nobody has asked for in this long has been abandoned.
IDLE_SECONDS = 60


class Job:
    def __init__(self, key: Hashable, steps: Steps) -> None:
        self._key, self._steps, self._lock = key, steps, Lock()
        self.progress, self.done = 0.0, False
        self.result: Any = None

    def run_until(self, deadline: float) -> None:
        """It takes one step however late it is, so that it always advances.

        A job that fails is done, and has no result. One that meets a CodeError is dropped.
        """
        with self._lock:
            try:
                while not self.done:
                    self.progress, self.result = next(self._steps)
                    if perf_counter() >= deadline:
                        break
            except StopIteration:
                self.done = True
            except CodeError:
                with _jobs_lock:
                    _in_use.pop(self._key, None)
                raise
            except Exception:
                logging.getLogger(__name__).exception("A job failed.")
                self.done, self.result = True, None
        if self.done:
            with _jobs_lock:
                _finished[self._key] = self


# Jobs in use leave by age, so that a full room cannot push out one another's work in progress.
_in_use: TTLCache[Hashable, Job] = TTLCache(4096, IDLE_SECONDS)
_finished: LRUCache[Hashable, Job] = LRUCache(64)
_jobs_lock = Lock()
# An unfinished generator must be closed while the names that it uses still exist.
atexit.register(_in_use.clear)


def find_job(key: Hashable, start: Callable[[], Steps] | None) -> Job | None:
    """The job with this key; given ``start``, a new one if there is none."""
    with _jobs_lock:
        job = _in_use.get(key) or _finished.get(key) or (Job(key, start()) if start else None)
        if job:
            _in_use[key] = job
            if job.done:
                _finished[key] = job
        return job
