"""The one way into a user's code. Whatever goes wrong there comes out as a ``CodeError``."""

import sys
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from types import TracebackType
from typing import Any, NoReturn, Self, TypeVar

import numpy as np

from linclass_core.validation import Array, Refusal

T = TypeVar("T")
# Given seconds, a context that raises Stopped in the code inside it once they have passed.
Limiter = Callable[[float], AbstractContextManager[object]]

TIME_LIMIT = 3.0
MOST_MESSAGE_CHARACTERS = 2_000


class Stopped(BaseException):
    """The time is up. It is no Exception, so that ``except Exception`` lets it pass."""


class CodeError(Refusal):
    """What is wrong with a user's code, and the line of their file if one is to blame."""

    def __init__(self, words: str, line: int | None = None) -> None:
        super().__init__(words)
        self.line = line


class TimedOut(CodeError):
    """The code was stopped."""


class Paused(TimedOut):
    """The code was not run, since it had to be stopped before."""


_limiter: Limiter = nullcontext


def limit_with(limiter: Limiter) -> None:
    """Each host says once how code is stopped there. Until then there is no time limit."""
    global _limiter
    _limiter = limiter


def refuse_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() has no keyboard to read here. Write the value in the code.")


def _how_to_install(module: str) -> str:
    package = "scikit-learn" if module == "sklearn" else "its package"
    return (
        f"Install {package} with pip, in the Python environment that runs linclass, which is "
        f"called {Path(sys.prefix).name}. Then save the file again."
    )


class Guard:
    """Calls the code of one method. After a timeout it refuses to, until ``resume``."""

    def __init__(self, source: str, filename: str, time_limit: float = TIME_LIMIT) -> None:
        self.source, self.filename, self.time_limit = source, filename, time_limit
        self._timeout: TimedOut | None = None

    def __deepcopy__(self, memo: object) -> Self:
        """All the copies of an estimator pause together."""
        return self

    def resume(self) -> None:
        self._timeout = None

    def call(self, work: Callable[..., T], *arguments: Any) -> T:
        if timeout := self._timeout:
            words = f"{timeout} It runs again when you change the code or the points."
            raise Paused(words, timeout.line)
        try:
            with np.errstate(all="ignore"), _limiter(self.time_limit):
                return work(*arguments)
        except CodeError:
            raise
        except BaseException as error:
            explained = self._explained(error)
        if isinstance(explained, TimedOut):
            self._timeout = explained
        raise explained

    def call_on(self, name: str, work: Callable[[Array], T], X: Array) -> T:
        """Calls ``work`` with a copy of X, which it must leave as it is."""
        given = np.array(X, float)
        result = self.call(work, given)
        if given.shape != np.shape(X) or ((given != X) & (given == given)).any():
            raise CodeError(
                f"{name} changed X in place, which would move the points. "
                "Begin with X = X.copy(), or write X = X - m in place of X -= m."
            )
        return result

    def blame(self, trace: TracebackType | None) -> tuple[int | None, str]:
        """The user's line at which an error arose, if any, and words for it."""
        frames = traceback.walk_tb(trace)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.filename]
        return (lines[-1], self._place(lines[-1])) if lines else (None, "")

    def _explained(self, error: BaseException) -> CodeError:
        line, place = self.blame(error.__traceback__)
        message = "".join(traceback.format_exception_only(error)).strip()
        if isinstance(error, SyntaxError) and error.filename == self.filename:
            line, message = error.lineno, f"{type(error).__name__}: {error.msg}"
            place = self._place(line)
        elif isinstance(error, SystemExit):
            message = "SystemExit: the code called exit(). Return from the function instead."
        elif isinstance(error, ModuleNotFoundError) and error.name:
            message += f". {_how_to_install(error.name.partition('.')[0])}"
        elif isinstance(error, RecursionError):
            message = "RecursionError: a function calls itself without end."
        elif isinstance(error, Stopped):
            message = (
                f"The code was stopped after {self.time_limit:g} s. "
                "Look for a loop that never ends."
            )
        message = message[:MOST_MESSAGE_CHARACTERS].encode(errors="replace").decode()
        kind = TimedOut if isinstance(error, Stopped) else CodeError
        return kind(message + place, line)

    def _place(self, line: int | None) -> str:
        if not line:
            return ""
        code = "".join(self.source.split("\n")[line - 1 : line]).strip()[:200]
        return f" ({self.filename}, line {line}{code and ': '}{code})"
