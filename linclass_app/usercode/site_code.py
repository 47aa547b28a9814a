"""Which lesson a user's code answers."""

from dataclasses import dataclass

from ..methods.catalogue import catalogue
from ..methods.method import UserCode


@dataclass(frozen=True, eq=False)
class SiteCode(UserCode):
    """Code that answers only the lesson in which it was typed.

    ``lesson`` is the prefix of that lesson's answer. It is empty for a lecturer's own code.
    """

    lesson: str = ""


def code_for(lesson: str) -> UserCode | None:
    """The code that answers a lesson: what was run in it, or the file that the app has open."""
    code = catalogue().code
    return None if isinstance(code, SiteCode) and code.lesson != lesson else code
