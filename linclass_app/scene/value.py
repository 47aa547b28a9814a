"""The base of a scene's parts: immutable, validated and bounded."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from linclass_core.validation import Refusal

MAX_COORDINATE = 1e20
# pydantic gives the first error only with all the others, at about a kilobyte each.
MOST_LISTED_ERRORS = 10_000

Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Position = tuple[Coordinate, Coordinate]
# The names and positions that lead to a field.
Place = tuple[str | int, ...]

# By pydantic's type of error, or by the first word of that.
PLAIN_WORDS = {
    "missing": "it is missing",
    "extra_forbidden": "there is no such field",
    "string_too_long": "it is over the limit of {max_length:,} characters",
    "string_too_short": "it is too short",
    "string_pattern_mismatch": "it has a character that is not allowed here",
    "too_long": "the list can have at most {max_length:,} items",
    "too_short": "the list needs {min_length:,} or more items",
    "greater_than": "it must be more than {gt:g}",
    "greater_than_equal": "it must be at least {ge:g}",
    "less_than": "it must be below {lt:g}",
    "less_than_equal": "it must be less than or equal to {le:g}",
    "finite_number": "it must be a finite number",
    "literal_error": "it must be {expected}",
    "enum": "it must be {expected}",
    "union_tag_invalid": "there is no {discriminator} {tag!r:.42}; choose from {expected_tags}",
    "union_tag_not_found": "{discriminator} is missing",
    "value_error": "{error}",
    "json": "Invalid JSON",
    "string": "it must be text, in quotes",
    "int": "it must be a whole number",
    "float": "it must be a number",
    "bool": "it must be true or false",
    **dict.fromkeys(["tuple", "list", "set", "frozen"], "it must be a list, in square brackets"),
    **dict.fromkeys(["model", "dict"], "it must be a table, or object, of named fields"),
}


def nearest(choices: Iterable[str], name: str) -> str | None:
    """The choice of which the name may be a misspelling."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    close = get_close_matches(name[:80].lower(), by_lower_case, n=1)
    return by_lower_case[close[0]] if close else None


class UnknownName(Refusal):
    """A method, an option or a page that this release does not have."""

    @classmethod
    def among(cls, choices: Iterable[str], kind: str, name: str) -> Self:
        choices = list(choices)
        guess = nearest(choices, name)
        advice = f"did you mean {guess!r}? If not, choose" if guess else "choose"
        listed = ", ".join(choices) or "none"
        return cls(f"there is no {kind} {name[:40]!r}; {advice} from {listed}")


class Value(BaseModel):
    # A validator is built when it is first used, which spares the site's start most of them.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def build_all(cls) -> None:
        """For a host with threads, since two of them must not build one validator at once."""
        for kind in cls.__subclasses__():
            kind.model_rebuild()
            kind.build_all()

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return type(self)(**fields | changes)


def is_unknown(error: ValueError) -> bool:
    """Whether the fault is a field or a name that this release does not have."""
    if not isinstance(error, ValidationError) or error.error_count() > MOST_LISTED_ERRORS:
        return False
    first = error.errors()[0]
    cause = first.get("ctx", {}).get("error")
    is_new_choice = first["type"] == "literal_error" and isinstance(first["input"], str)
    return first["type"] == "extra_forbidden" or is_new_choice or isinstance(cause, UnknownName)


def in_plain_words(error: ErrorDetails) -> str:
    """What is wrong with a value, without its place."""
    kind, context, given = error["type"], error.get("ctx", {}), error["input"]
    if kind == "missing" and error["loc"] and isinstance(error["loc"][-1], int):
        return "it is missing from the list"
    choices = re.findall("'(.*?)'", context["expected"]) if kind == "literal_error" else []
    if choices and isinstance(given, str):
        return str(UnknownName.among(choices, "choice", given))
    words = PLAIN_WORDS.get(kind) or PLAIN_WORDS.get(kind.partition("_")[0])
    return words.format(**context) if words else "this value is not allowed here"


def is_refusal(error: Exception) -> bool:
    """Whether the input was turned down on purpose. Any other error is a fault of ours."""
    if isinstance(error, ValidationError) and error.error_count() <= MOST_LISTED_ERRORS:
        cause = error.errors()[0].get("ctx", {}).get("error")
        return not isinstance(cause, Exception) or is_refusal(cause)
    return isinstance(error, Refusal | ValidationError)


def reason(error: Exception, *, with_place: bool = True) -> str:
    """One line on why a value was refused. Its place helps only someone who wrote a file."""
    if not isinstance(error, ValidationError):
        return str(error)
    if error.error_count() > MOST_LISTED_ERRORS:
        return f"it has {error.error_count():,} errors"
    first = error.errors()[0]
    message = in_plain_words(first)
    if not with_place:
        return re.sub("^it ", "the value ", message)
    place = ".".join(str(part)[:40] for part in first["loc"])
    return f"{place}: {message}" if place else message


class Tagged:
    """Picks a model from a union by its tag. Unlike pydantic's union, it builds only that one."""

    def __init__(self, tag: str, models: Iterable[type[Value]]) -> None:
        self.tag = tag
        self._models = {
            name: each for each in models for name in get_args(each.model_fields[tag].annotation)
        }

    def model_for(self, name: object) -> Any:
        if name not in list(self._models):
            raise UnknownName.among(self._models, self.tag, str(name))
        return self._models[name]

    def validate(self, fields: object) -> Any:
        if not isinstance(fields, dict) or self.tag not in fields:
            raise Refusal(f"{self.tag} is missing")
        return self.model_for(fields[self.tag]).model_validate(fields)
