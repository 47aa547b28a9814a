"""What a scene holds in place of a user's method whose code is not running."""

from functools import lru_cache
from typing import NoReturn

from linclass_core.validation import Refusal

from .method import USER_PREFIX, Method


class _NotRunning:
    def fit(self, X: object, y: object) -> NoReturn:
        raise Refusal("Correct the error in the code.")


@lru_cache(maxsize=256)
def absent_method(slug: str) -> Method:
    return Method(slug, slug.removeprefix(USER_PREFIX) or "Your code", _NotRunning)
