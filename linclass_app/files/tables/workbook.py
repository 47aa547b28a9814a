"""Rows from an xlsx workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from ..cells import is_number
from .limits import MAX_CELLS, SPARE_CELLS, Reading, Row, Sheet, TableError, filled_rows

MAX_UNPACKED_BYTES = 50 * 2**20
EXCEL_ROWS = 2**20


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


@contextmanager
def _visible_sheets(data: bytes, filename: str) -> Iterator[dict[str, Any]]:
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).filelist) > MAX_UNPACKED_BYTES:
            raise TableError(
                f"{filename} unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB, the limit."
            )
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            yield {
                sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"
            }
    except TableError:
        raise
    except Exception:  # a damaged archive can make openpyxl raise almost anything
        raise TableError(
            f"{filename} is damaged, or is not an xlsx workbook. Save the table as CSV or xlsx."
        ) from None


def sheet_names(data: bytes, filename: str) -> list[str]:
    with _visible_sheets(data, filename) as sheets:
        return list(sheets)


def workbook_sheet(data: bytes, filename: str, reading: Reading) -> Sheet:
    """Unless one is named, the visible sheet with the most rows of numbers."""
    with _visible_sheets(data, filename) as sheets:
        names = [reading.sheet] if reading.sheet in sheets else list(sheets)
        read = {name: filled_rows(_cells(sheets[name])) for name in names}
        name = max(read, key=lambda name: sum(map(_has_two_numbers, read[name])))
    rows = [row._replace(width=0) for row in read[name]]
    return Sheet(rows, reading._replace(sheet=name, separator=None, encoding=None))


def _has_two_numbers(row: Row) -> bool:
    return len(list(islice(filter(is_number, row.cells), 2))) == 2


def _cells(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # The size that a sheet declares is often wrong, and every row would be padded to it.
    sheet.reset_dimensions()
    seen = 0
    for number, values in enumerate(sheet.iter_rows(max_row=EXCEL_ROWS, values_only=True), 1):
        seen += len(values)
        if seen > MAX_CELLS + SPARE_CELLS:
            raise TableError(f"The sheet spans more than {MAX_CELLS:,} cells, which is the limit.")
        yield number, list(map(as_text, values))


def as_text(value: object) -> str:
    """With one more zero, the number 1.234 cannot be taken for a thousand and more."""
    text = "" if value is None else str(value)
    return text + "0" if isinstance(value, float) and re.search(r"\.\d{3}$", text) else text
