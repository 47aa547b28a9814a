"""How course platforms name a class's files: whose each is, and which are the platform's own."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

ATTEMPT = r"_attempt_\d{4}(?:-\d\d){5}"
# Each finds a student's id in one name of a path.
MOODLE = re.compile(r"_(\d+)_assignsubmission_")
BRIGHTSPACE = re.compile(r"^(\d+)-\d+ - .+ - ")
# It takes the task's name too, from which a username with underscores cannot be told by itself.
BLACKBOARD = re.compile(rf"^(.+?_.+?){ATTEMPT}")
CANVAS = re.compile(r"^([^_]*)(?i:_late)?_(\d+)_\d{3,}_.")
OWN_FILES = re.compile(
    rf"{ATTEMPT}\.txt$|^(?:[^/]+/)?index\.html$|_assignsubmission_(?:onlinetext|comments)"
)


class Owner(NamedTuple):
    """A student on a platform. Canvas's ``name`` keeps apart files that only look like its own."""

    id: str
    name: str = ""


def owners(paths: list[str]) -> list[Owner | None]:
    """For each of a class's files, whose it is, if its path says so."""
    names = [path.split("/") for path in paths]
    attempts = [found[1] for each in names if (found := _outermost(BLACKBOARD, each))]
    task = max(1, _shared([*{tuple(stem.split("_")[:-1]) for stem in attempts}]))
    # The lecturer's own folder or zip can have any name.
    round_all = _shared([each[:-1] for each in names]) if len(names) > 1 else 0

    def owner(names: list[str]) -> Owner | None:
        if found := _outermost(MOODLE, names) or _outermost(BRIGHTSPACE, names):
            return Owner(found[1])
        if found := _outermost(BLACKBOARD, names):
            return Owner("_".join(found[1].split("_")[task:]))
        found = _outermost(CANVAS, names[round_all:])
        return Owner(found[2], found[1]) if found else None

    return [*map(owner, names)]


def _outermost(pattern: re.Pattern[str], names: list[str]) -> re.Match[str] | None:
    """The student chose the later names."""
    return next(filter(None, map(pattern.search, names)), None)


def _shared(lists: Sequence[Sequence[str]]) -> int:
    """How many first words all the lists have in common."""
    return len([*takewhile(lambda words: len({*words}) == 1, zip(*lists, strict=False))])


def is_the_platforms(path: str) -> bool:
    return bool(OWN_FILES.search(path))
