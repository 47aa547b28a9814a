"""From a file as people really save it to a table, and from a table to points."""

import pandas as pd

from ..limits import MAX_BYTES
from .layout import Table, table_from
from .limits import TableError
from .text import text_sheet
from .workbook import workbook_sheet

__all__ = ["Table", "TableError", "read_numbered", "read_table"]

OLD_EXCEL = bytes.fromhex("d0cf11e0")


def read_numbered(data: bytes, filename: str, decimal: str | None = None) -> Table:
    """``decimal`` is "." or ",", for a file that leaves it open."""
    if len(data) > MAX_BYTES:
        raise TableError(f"{filename} is larger than the limit of {MAX_BYTES >> 20} MB.")
    if data.startswith(OLD_EXCEL):
        raise TableError(f"{filename} is an old or locked Excel file. Save it as xlsx or CSV.")
    read = workbook_sheet if data.startswith(b"PK\x03\x04") else text_sheet
    return table_from(read(data, filename), decimal)


def read_table(data: bytes, filename: str) -> pd.DataFrame:
    """All the file's columns, with numbers as numbers."""
    return read_numbered(data, filename).frame
