"""Whether a cell of text is a number, a word or a missing value."""

import re

MISSING = {
    "",
    "?",
    "na",
    "n/a",
    "nan",
    "null",
    "<na>",
    "#n/a",
    "#nv",
    "#div/0!",
    "#value!",
    "#num!",
}
# Among names these can be classes, such as + and -.
MISSING_NUMBER = MISSING | {"none", "missing", "n.a.", ".", "-", "--", "–", "—"}
# Signs of a unit, and marks that only group digits.
DECORATION = "^[$€£¥₹₩₽₺₪฿] ?|[ \u00a0\u202f]?[%€₽]$"
GROUPING = " '’\u00a0\u202f"


def _pattern(point: str, thousands: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands}{GROUPING}][0-9]{{3}})+)"
    digits = rf"(?:{whole}(?:[{point}][0-9]*)?|[{point}][0-9]+)"
    return rf"[+-]?(?:{digits}(?:[eE][+-]?[0-9]+)?|[iI]nf)"


OTHER_MARK = {".": ",", ",": "."}
PATTERNS = {point: _pattern(point, thousands) for point, thousands in OTHER_MARK.items()}
_ANY_NUMBER = re.compile("|".join(PATTERNS.values()))


def is_number(cell: str) -> bool:
    bare = re.sub(DECORATION, "", cell).replace("−", "-")
    return bool(_ANY_NUMBER.fullmatch(bare))


def is_word(cell: str) -> bool:
    return not is_number(cell) and cell.lower() not in MISSING_NUMBER
