"""What a user can choose about a table, and what is offered in return. It loads no reader."""

from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ..scene.value import Value
from .saved_work import Version

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
# By Python's own name for each.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "mac-roman": "Mac Roman",
    "gb18030": "GBK (Simplified Chinese)",
    "big5": "Big5 (Traditional Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "EUC-KR (Korean)",
}
Names = Annotated[tuple[str, ...], Field(max_length=1000)]


class TableChoices(Value):
    """What is None is guessed, and so is a column that the table does not have."""

    # A row's number, or 0 for none.
    header: int | None = Field(default=None, ge=0)
    sheet: str | None = None
    separator: Literal[tuple(SEPARATORS)] | None = None  # type: ignore[valid-type]
    encoding: str | None = None
    decimal: Literal[".", ","] | None = None
    na_is_a_name: bool | None = None
    across: str | None = None
    # "" for none, which leaves one feature.
    up: str | None = None
    label: str | None = None
    # Whether the class is a column of numbers cut in two, and the largest value of the first class.
    is_cut: bool | None = None
    cut_at: float | None = None
    # Columns for Fisher's projection, which then stands for across and up.
    projected: Names | None = None
    # The names of the classes to keep, and of the positive one.
    classes: Names | None = None
    positive: str | None = None
    log_across: bool | None = None
    log_up: bool | None = None
    # The column that says which rows are the test set, or "" for none.
    split: str | None = None
    # Unless that column says train and test: the number from which rows are held out, or the word.
    split_at: float | str | None = None
    # Whether the rows join the board's points as held-out ones.
    test_set: bool = False


class ShownRow(TypedDict):
    number: int
    cells: list[str]
    use: str  # "header", why the row is left out, or ""


class TableColumn(TypedDict):
    name: str
    position: int  # among a row's cells
    numeric: bool
    axis: bool  # it can be an axis: it holds numbers, or two words
    measured: bool  # it is no id or class, so it is worth projecting
    splits: bool  # it can be the split


class TableClass(TypedDict):
    name: str
    count: int
    kept: bool


class Offer(TypedDict, total=False):
    """What a file holds. ``again`` comes alone; else there is a ``reason``, ``documents`` or an
    ``edit``. A table has its rows, columns, choices and classes as far as it could be read.
    """

    again: bool  # the engine no longer has the file of this digest
    digest: str
    kind: Literal["table", "scene", "course", "work"]
    rows: list[ShownRow]
    columns: list[TableColumn]
    sheets: list[str]  # of a workbook
    separators: dict[str, str]  # the names to choose among, for text
    encodings: dict[str, str]
    choices: TableChoices  # with the guesses filled in
    classes: list[TableClass]
    splitWords: list[str]  # those at which the split's column can hold rows out
    account: str
    asTestSet: str  # the account of the table as the board's test set, if it can be that
    credit: str
    reason: str
    edit: dict[str, Any]
    notice: str  # for the edit's entry
    documents: list[Version]
