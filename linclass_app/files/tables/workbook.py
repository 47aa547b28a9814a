"""Rows from an xlsx workbook."""

import io
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from .limits import MAX_CELLS, Sheet, TableError, filled_rows

MAX_UNPACKED_BYTES = 50 * 2**20
EXCEL_ROWS = 2**20


def workbook_sheet(data: bytes, filename: str) -> Sheet:
    """The first visible sheet that has a table in it."""
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).filelist) > MAX_UNPACKED_BYTES:
            raise TableError(
                f"{filename} unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB, the limit."
            )
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            for sheet in book.worksheets:
                rows = filled_rows(_cells(sheet)) if sheet.sheet_state == "visible" else []
                if sum(len(row.cells) > 2 for row in rows) > 1:
                    return Sheet([row._replace(width=0) for row in rows])
    except TableError:
        raise
    except Exception:  # a damaged archive can make openpyxl raise almost anything
        raise TableError(f"{filename} is damaged, or is not an xlsx workbook.") from None
    raise TableError(f"No sheet of {filename} has a table of three columns or more.")


def _cells(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # The size that a sheet declares is often wrong, and every row would be padded to it.
    sheet.reset_dimensions()
    seen = 0
    for number, values in enumerate(sheet.iter_rows(max_row=EXCEL_ROWS, values_only=True), 1):
        seen += len(values)
        if seen > MAX_CELLS:
            raise TableError(f"The sheet spans more than {MAX_CELLS:,} cells, which is the limit.")
        yield number, list(map(_as_text, values))


def _as_text(value: object) -> str:
    # With an exponent, 1.234 cannot be taken for a thousand and more.
    return "" if value is None else f"{value:.16e}" if isinstance(value, float) else str(value)
