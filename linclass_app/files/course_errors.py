"""An error in a course in plain words, with its line, its lesson and its field."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, ValidationError

from ..courses.course import Course, WrittenLesson
from ..courses.written_scene import WrittenScene
from ..scene.value import Place, UnknownName, in_plain_words, nearest
from .toml_source import STRING_OR_COMMENT, entries, is_closed, line_at

THREE_QUOTES = "between '''three single quotes'''"
START_A_LESSON = "start each lesson with [[lessons]], in double brackets and with an s"
# By the words of the parser's message.
SYNTAX = {
    "twice|overwrite|mutate|redefine|Duplicate": (
        "this is given twice; take one out, or put [[lessons]] above it if a new lesson starts here"
    ),
    "Unclosed array": "a list lacks a comma here or at the end of the line above",
    "inline table|Invalid initial": (
        "a table in braces goes on one line, as in { a = 1, b = 2 }, with no comma at its end"
    ),
    "declaration": "a heading is a name in brackets, such as [[lessons]] or [lessons.question]",
    "Invalid value|Invalid date": (
        'a value is text in "quotes", a number such as 0.5, true or false in small letters, '
        "or a [list]"
    ),
    "Expected newline": (
        "the line goes on after its value; a number has a point and no unit, and text that has "
        f"quotes in it goes {THREE_QUOTES}"
    ),
    "character|hex|Unescaped": "there is a character here that a text cannot hold",
    "": f'a line has the form name = "value", and text of several lines goes {THREE_QUOTES}',
}


class CodeError(NamedTuple):
    place: Place
    words: str
    line: int | None = None

    def __str__(self) -> str:
        parts, place = [f"line {self.line}"] if self.line else [], self.place
        if place[:1] == ("lessons",) and len(place) > 1 and isinstance(place[1], int):
            parts, place = [*parts, f"lesson {place[1] + 1}"], place[2:]
        field = "".join(f"[{n + 1}]" if isinstance(n, int) else f".{n[:40]}" for n in place)[1:]
        return ": ".join(filter(None, [", ".join(filter(None, [*parts, field])), self.words]))

    def found_in(self, text: str) -> "CodeError":
        """With the line of its field, or else that of the nearest table round it."""
        lines: dict[Place, int] = {}
        for line, place, _ in entries(text):
            for depth in range(1, len(place) + 1):
                lines.setdefault(place[:depth], line)
        place = self.place
        while place and place not in lines:
            place = place[:-1]
        # A check of a whole table names in its words the field that is wrong.
        inside = {each[-1]: n for each, n in lines.items() if place and each[: len(place)] == place}
        names = [*self.place[len(place) :], *re.findall(r"[\w-]+", self.words.partition(";")[0])]
        is_whole = self.words != "it is missing" and len(place) > 1
        named = (inside[name] for name in names if is_whole and name in inside)
        return self._replace(line=next(named, lines.get(place)))


def invalid_field(error: ValidationError, model: type[BaseModel] = Course) -> CodeError:
    # A misspelt field is also a missing one, and the first says more.
    first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    place, words = first["loc"], in_plain_words(first)
    if first["type"] == "extra_forbidden":
        name, fields = str(place[-1]), _fields_at(model, place[:-1])
        words = str(UnknownName.among(fields, "field", name))
        if model is Course and name in WrittenLesson.model_fields and not nearest(fields, name):
            words += ". A lesson's own fields go straight under its [[lessons]]"
    elif named := re.fullmatch(r"([a-z_.]+): (.*)", words, re.DOTALL):
        place, words = (*place, *named[1].split(".")), named[2]
    return CodeError(place, words)


def _fields_at(model: Any, place: Place) -> list[str]:
    for name in (name for name in place if name in model.model_fields):
        types = [model.model_fields[name].annotation]
        for each in types:
            types += get_args(each)
        model = next((t for t in types if isinstance(t, type) and issubclass(t, BaseModel)), model)
    return list(model.model_fields)


def wrong_heading(text: str, last_line: float = float("inf")) -> CodeError | None:
    """The first heading that has no place in a course, and what to write instead."""
    lesson: Place = ()
    for line, place, brackets in takewhile(lambda each: each.line <= last_line, entries(text)):
        if not brackets:
            continue
        names = [name for name in place if isinstance(name, str)]
        typed = f"{brackets}{'.'.join(names)[:60]}{']' * len(brackets)}"
        if typed == "[[lessons]]":
            lesson = place
        elif len(names) == 1 and nearest(["lessons"], names[0]):
            number = int(lesson[1]) + 1 if lesson else 0
            return CodeError(("lessons", number), f"{typed} is no heading; {START_A_LESSON}", line)
        elif names[0] != "lessons":
            return CodeError(lesson, f"{typed} is no heading; {_instead(names, brackets)}", line)
        elif not lesson:
            return CodeError((), f"{typed} comes before any lesson; {START_A_LESSON}", line)
        elif brackets == "[[" and len(names) == 2:
            words = f"a lesson has only one of each part, so write [lessons.{names[1][:40]}]"
            return CodeError(lesson, words, line)
        elif len(names) > 1 and names[1] in WrittenScene.model_fields:
            return CodeError(
                lesson, f"{typed} is no heading; {_instead(names[1:], brackets)}", line
            )
    return None


def _instead(names: list[str], brackets: str) -> str:
    owners: dict[str, Iterable[str]] = {
        "": ["lessons"],
        "lessons.": ["question", "number", "predict", "goal", "write", "code", "scene"],
        "lessons.scene.": WrittenScene.model_fields,
    }
    for owner, parts in owners.items():
        if part := nearest(parts, names[0]):
            name = owner + ".".join([part, *names[1:]])[:60]
            brackets = "[" if name.count(".") == 1 else brackets
            return f"write {brackets}{name}{']' * len(brackets)}"
    return f"the course's own fields come first with no heading; then {START_A_LESSON}"


def syntax_error(text: str, error: ValueError) -> CodeError:
    """``error`` is the parser's, which often stops well after the cause."""
    if "integer string" in str(error) and (digits := re.search(r"[\d_]{4000}", text)):
        return _on_line(text, line_at(text, digits.start()), "the number has too many digits")
    stated = re.search(r"at line (\d+), column \d+\)$", str(error))
    line = int(stated[1]) if stated else line_at(text, len(text.rstrip()))
    quote = _unclosed_quote(text, line)
    if heading := wrong_heading(text, quote[0] if quote else line):
        return heading
    if quote:
        return _on_line(text, *quote)
    bare = STRING_OR_COMMENT.sub(lambda string: "\n" * string[0].count("\n"), text)
    code = bare.split("\n")[line - 1]
    if re.search(r"(^|[=,\[])\s*[“”„‘’«»]", code):
        return _on_line(text, line, 'these quotes are curly; type straight ones, as in "text"')
    if unseen := next((c for c in code if not c.isprintable() and c not in "\t\r"), ""):
        return _on_line(text, line, f"an invisible character (U+{ord(unseen):04X}) must be deleted")
    words = next(words for cause, words in SYNTAX.items() if re.search(cause, str(error)))
    if re.search(r"=\s*-?\d+,\d", code):
        words = "a number has a decimal point and no comma, as in 0.5"
    is_in_a_value = "declaration" not in str(error)
    if (
        is_in_a_value
        and (start := _unclosed_list(bare, line))
        and re.match(r"\s*+(\w+\s*=|\[+[a-z])|\s*$", code)
    ):
        return _on_line(text, start, "the [ that opens here has no closing ]")
    return _on_line(text, line, words)


def _unclosed_quote(text: str, last_line: int) -> tuple[int, str] | None:
    line, position = 1, 0
    for string in STRING_OR_COMMENT.finditer(text):
        line, position = line + text.count("\n", position, string.start()), string.start()
        typed, mark = string[0], string[0][:3]
        if line > last_line:
            break
        if mark in ("'''", '"""'):
            # What seems to close it may be there to open a later text.
            opens_another = re.search(rf"\n[ \t]*[a-z.]{{4,}} *= *\[? *{mark}$", typed[-80:])
            if opens_another or not is_closed(string):
                return line, f"the {mark} that opens here is not closed; end the text with {mark}"
        elif typed[0] != "#" and not is_closed(string):
            if text[:position].rstrip(" \t")[-1:] not in "=[,\n":
                return None  # an apostrophe, or the end of a text that was never opened
            if typed.rstrip(" \t\r,]}")[-1:] in "“”‘’":
                return line, f"the closing quote is curly; type a straight one: {typed[0]}"
            return line, (
                f"the {typed[0]} that opens here is not closed on its line; text of several "
                f"lines goes {THREE_QUOTES}"
            )
    return None


def _unclosed_list(bare: str, last_line: int) -> int | None:
    """The line of the first [ that is never closed, in a text without strings and comments."""
    opened: list[int] = []
    for bracket in re.finditer(r"[][]", bare):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
    line = line_at(bare, opened[0]) if opened else None
    return line if line and line <= last_line else None


def _on_line(text: str, line: int, words: str) -> CodeError:
    """With the line's field, or else with its lesson."""
    before = list(takewhile(lambda each: each.line <= line, entries(text)))
    here = next((each.place for each in before if each.line == line), None)
    last = before[-1].place if before else ()
    return CodeError(here or (last[:2] if last[:1] == ("lessons",) else ()), words, line)
