"""Rows from delimited text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

import chardet
from clevercsv import Detector

from .limits import Sheet, TableError, filled_rows

# Given every encoding to choose from, chardet takes a short table with one accent for Chinese.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
SAMPLE_LINES, SAMPLE_LENGTH = 40, 20_000
COMMENT = re.compile(r"^[#%](?:[ #]+(.*))?$", re.MULTILINE)
EXCEL_HINT = re.compile(r'\A"?sep=.*')


def decoded(data: bytes) -> str | None:
    """None if it is not text."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    text = io.TextIOWrapper(io.BytesIO(data), found or "ascii", "replace").read()
    return None if found is None or "\0" in text else text


def text_sheet(data: bytes, filename: str) -> Sheet:
    if (text := decoded(data)) is None:
        raise TableError(f"{filename} is not a table of text. Save it as CSV or xlsx.")
    text = EXCEL_HINT.sub("", text.rstrip("\x1a"))
    body = COMMENT.sub("", text)
    above = text.split("\n", body.count("\n", 0, len(body) - len(body.lstrip())))[:-1]
    comment = COMMENT.sub(r"\1", above[-1]) if above else ""

    delimiter = _delimiter(body)
    rows = filled_rows(_cells(io.StringIO(body), delimiter))
    if delimiter == "\t" and len({row.width for row in rows[1:]}) > 1:
        # Runs of tabs that only line the columns up.
        packed = [row._replace(cells=list(filter(None, row.cells))) for row in rows]
        if len({len(row.cells) for row in packed[1:]}) == 1:
            rows = [row._replace(width=len(row.cells)) for row in packed]
    (_, names), *_ = _cells([comment], delimiter)
    return Sheet(rows, delimiter, [name.strip() for name in names])


def _delimiter(text: str) -> str:
    lines = islice((line.strip(" \n") for line in io.StringIO(text) if line.strip()), SAMPLE_LINES)
    # A comma between digits may be a decimal one; spaces then tell the columns apart.
    sample = "\n".join(re.sub(" +", " ", line) for line in lines)[:SAMPLE_LENGTH]
    if re.search(r"\d,\d+ -?\d+,\d", sample) and not re.search(r"[;\t]|,\D|,\S*,", sample):
        return " "
    dialect = Detector().detect(sample, delimiters=list(",;\t| ")) if sample else None
    return (dialect and dialect.delimiter) or " "


def _cells(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if reader.line_num - number > 2:
                raise csv.Error
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise TableError(
            f"Row {number:,} has a cell that does not end. Is a quotation mark left open?"
        ) from None
