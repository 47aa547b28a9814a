"""Course files. Whatever a release wrote must open in every later one."""

import re
import textwrap
import tomllib
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import BaseModel, ValidationError

from ..courses.course import Course, WrittenLesson
from .backslashes import with_backslashes_kept
from .course_errors import START_A_LESSON, CodeError, invalid_field, syntax_error, wrong_heading
from .scenes import SceneError, checked_version
from .toml_source import as_typed, entries, line_at

FORMAT, VERSION = "linclass-course", 1
MAX_COURSE_LENGTH = 6_000_000
MAX_NESTING = 10
# The parser's time grows with the square of a key's parts.
ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*){40}""")
NUMBERS = re.compile(r"\[\n((?: +-?\d[\d.e+-]*,\n)+) *\]")
# The library's way to write these would be read back as the start of a command, such as \frac.
BY_NUMBER = {r"\b": r"\u0008", r"\f": r"\u000c", r"\r": r"\u000d"}
EXAMPLE_COURSES = {
    path.stem: path for path in sorted((Path(__file__).parents[1] / "courses").glob("*.toml"))
}


def is_course(text: str, filename: str) -> bool:
    return filename.lower().endswith(".toml") or bool(
        re.search(rf"(?m)^\s*format\s*=\s*.{FORMAT}", text[:4000])
    )


def read_course(text: str, source: str = "The course file") -> Course:
    if len(text) > MAX_COURSE_LENGTH:
        raise SceneError(f"{source} is over the limit of {MAX_COURSE_LENGTH:,} characters.")
    text = with_backslashes_kept(as_typed(text))
    course = _course_in(text, source)
    if isinstance(course, CodeError):
        raise SceneError(f"{source}{',' if course.place or course.line else ':'} {course}.")
    return course


def _course_in(text: str, source: str) -> Course | CodeError:
    too_deep = f"tables or lists are nested more than {MAX_NESTING} deep"
    if endless := ENDLESS_KEY.search(text):
        return CodeError((), too_deep, line_at(text, endless.start()))
    try:
        content = tomllib.loads(text)
    except RecursionError:
        content = None
    except ValueError as error:
        return syntax_error(text, error)
    if content is None or _is_deeper(content, MAX_NESTING):
        deep = next((each for each in entries(text) if len(each.place) >= MAX_NESTING), None)
        return CodeError(deep.place[:3], too_deep, deep.line) if deep else CodeError((), too_deep)
    if content.pop("format", None) != FORMAT:
        words = f'a course must start with format = "{FORMAT}"'
        return CodeError((), words, CodeError(("format",), "").found_in(text).line or 1)
    version = re.fullmatch(r"([1-9]\d{0,8})(\.0+)?", str(content.pop("version", "")).strip())
    if not version:
        words = f"write version = {VERSION}, on the line after format"
        return CodeError(("version",), words).found_in(text)
    checked_version(int(version[1]), VERSION, source)
    try:
        course = Course.model_validate(content)
    except ValidationError as error:
        return wrong_heading(text) or invalid_field(error).found_in(text)
    return course if course.lessons else CodeError((), f"there are no lessons; {START_A_LESSON}")


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(part, levels - 1) for part in parts)


def written(value: BaseModel) -> dict[str, Any]:
    return value.model_dump(mode="json", exclude_defaults=True)


def course_file(course: Course) -> str:
    head = {"format": FORMAT, "version": VERSION, "title": course.title}
    top = tomli_w.dumps(head | written(course.model_copy(update={"lessons": ()})))
    text = "\n".join([top, *map(lesson_file, course.lessons)])
    return re.sub(r"\\.", lambda escape: BY_NUMBER.get(escape[0], escape[0]), text)


def lesson_file(lesson: WrittenLesson) -> str:
    fields = written(lesson)
    tables = {name: value for name, value in fields.items() if isinstance(value, dict)}
    words = {name: value for name, value in fields.items() if name not in tables}
    top = "[[lessons]]\n" + tomli_w.dumps(words, multiline_strings=True)
    return "\n".join([top, *(_table(name, table) for name, table in tables.items())])


def _table(name: str, table: dict[str, Any]) -> str:
    text = tomli_w.dumps({"lessons": {name: table}}, multiline_strings=name != "scene")
    return NUMBERS.sub(_in_rows, text) if name == "scene" else text


def _in_rows(numbers: re.Match[str]) -> str:
    """The library gives each number a line, which would bury the words."""
    row = " ".join(numbers[1].split()).removesuffix(",")
    wrapped = textwrap.fill(row, 96, break_on_hyphens=False)
    return f"[{row}]" if len(row) < 80 else f"[\n{textwrap.indent(wrapped, '    ')}\n]"
