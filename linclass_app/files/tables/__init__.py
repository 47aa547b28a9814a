"""From a file as people really save it to a table, and from a table to points."""

import pandas as pd

from ..limits import MAX_BYTES
from .formats import READERS, frame_sheet, refuse_known_format
from .layout import Table, table_from
from .limits import Reading, Sheet, TableError
from .text import text_sheet
from .workbook import is_workbook, workbook_sheet

__all__ = ["Reading", "Table", "TableError", "read_numbered", "read_sheet", "read_table"]

GUESSED = Reading()


def read_sheet(data: bytes, filename: str, reading: Reading = GUESSED) -> Sheet:
    """The rows as text, before any is taken for a header or left out."""
    if len(data) > MAX_BYTES:
        raise TableError(f"{filename} is larger than the limit of {MAX_BYTES >> 20} MB.")
    refuse_known_format(data, filename)
    if data.startswith(tuple(READERS)):
        return frame_sheet(data, filename, reading)
    return (workbook_sheet if is_workbook(data) else text_sheet)(data, filename, reading)


def read_numbered(data: bytes, filename: str, reading: Reading = GUESSED) -> Table:
    return table_from(read_sheet(data, filename, reading))


def read_table(data: bytes, filename: str) -> pd.DataFrame:
    """All the file's columns, with numbers as numbers."""
    return read_numbered(data, filename).frame
