"""Long work, done a slice at a time, so that it shows progress and gives way to the next edit.

A job is a generator of (share done, result so far). Nothing runs in the background: a job that
no request asks for again is simply never resumed.
"""

from collections.abc import Callable, Hashable, Iterator
from threading import Lock
from time import perf_counter
from typing import Any

from cachetools import LRUCache

Steps = Iterator[tuple[float, Any]]


class Job:
    def __init__(self, steps: Steps) -> None:
        self._steps, self._lock = steps, Lock()
        self.progress, self.done = 0.0, False
        self.result: Any = None

    def run_until(self, deadline: float) -> None:
        if perf_counter() >= deadline:
            return
        with self._lock:
            while not self.done and perf_counter() < deadline:
                step = next(self._steps, None)
                if step is None:
                    self.done = True
                else:
                    self.progress, self.result = step


_jobs: LRUCache[Hashable, Job] = LRUCache(64)
_jobs_lock = Lock()


def find_job(key: Hashable, start: Callable[[], Steps] | None) -> Job | None:
    """The job with this key; given ``start``, a new one if there is none."""
    with _jobs_lock:
        if key not in _jobs and start:
            _jobs[key] = Job(start())
        return _jobs.get(key)
