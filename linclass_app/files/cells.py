"""Whether a cell of text is a number, a word or a missing value."""

import re
from unicodedata import normalize

MISSING = {"", "?", "na", "n/a", "nan", "null", "<na>"}
# Among names these can be classes, such as + and -.
MISSING_NUMBER = MISSING | {"none", "missing", "n.a.", ".", "-", "--", "–", "—"}
# A spreadsheet's errors, in any language: #REF!, #¡VALOR!, #N/A, Err:502 and so on.
ERROR = re.compile(r"(?i)#[¡¿]?[^\W\d][\w/ .]*[!?]|#(n/?[abdv]|н/д|getting_data|#+)|err:\d{3}")
# Signs of a unit, and marks that only group digits.
CURRENCY = "[$€£¥₹₩₽₺₪฿]"
DECORATION = re.compile(f"(?:^|(?<=^[-+])){CURRENCY} ?|[ \u00a0\u202f]?[%€₽]$")
# As a spreadsheet writes a negative amount.
DEBT = re.compile(rf"\(({CURRENCY}.*)\)")
GROUPING = " '’\u00a0\u202f"


def _pattern(point: str, thousands: str) -> re.Pattern[str]:
    in_threes = rf"[1-9][0-9]{{0,2}}(?:[{thousands}{GROUPING}][0-9]{{3}})+"
    # As in India: 10,00,000.
    in_twos = rf"[1-9][0-9]?(?:[{thousands}][0-9]{{2}})+[{thousands}][0-9]{{3}}"
    whole = rf"(?:[0-9]+|{in_threes}|{in_twos})"
    digits = rf"(?:{whole}(?:[{point}][0-9]*)?|[{point}][0-9]+)"
    return re.compile(rf"[+-]?(?:{digits}(?:[eE][+-]?[0-9]+)?|[iI]nf)")


OTHER_MARK = {".": ",", ",": "."}
PATTERNS = {point: _pattern(point, thousands) for point, thousands in OTHER_MARK.items()}


def bare(cell: str) -> str:
    debt = DEBT.fullmatch(cell)
    return DECORATION.sub("", f"-{debt[1]}" if debt else cell.replace("−", "-"))


def is_number(cell: str) -> bool:
    return bool(PATTERNS["."].fullmatch(cell := bare(cell)) or PATTERNS[","].fullmatch(cell))


def is_word(cell: str) -> bool:
    return not (is_number(cell) or cell.lower() in MISSING_NUMBER or ERROR.fullmatch(cell))


def spelling(name: str) -> str:
    """What stays of a name whatever its capitals, its spaces and the way its accents are stored."""
    plain = re.sub("[\u00ad\u200b-\u200f\u2060\ufeff]", "", normalize("NFKC", name)).casefold()
    return re.sub(r"(?<=[^\W\d])[ _-](?=[^\W\d])", " ", " ".join(plain.split()))
