"""Other programs' formats: the few that one library call reads, and the way out of the rest."""

import io
import re
from collections.abc import Callable
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.parquet

from .limits import (
    MAX_CELLS,
    MAX_ROWS,
    TOO_MANY_CELLS,
    TOO_MANY_ROWS,
    Reading,
    Sheet,
    TableError,
    filled_rows,
)
from .workbook import MAX_UNPACKED_BYTES, as_text

SAVE = "Save the table as CSV or xlsx"
UNPACK = "Unpack it, and open the table inside"
IN_PANDAS = "Load it in pandas, and save it as CSV with to_csv"


class Unread(NamedTuple):
    """A file is known by a pattern at its start, or else by its suffix."""

    name: str
    way_out: str
    start: bytes
    suffixes: str = ""


UNREAD = (
    Unread("an old or locked Excel file", SAVE, rb"\xd0\xcf\x11\xe0"),
    Unread(
        "an OpenDocument (ODS) file", SAVE, rb"PK.{28}mimetypeapplication/vnd\.oasis", "ods fods"
    ),
    Unread("a binary Excel (XLSB) file", SAVE, b"", "xlsb"),
    Unread("an Apple Numbers file", "Export the table, and save it as CSV or xlsx", b"", "numbers"),
    Unread("a Word document", "Copy the cells into Paste, or save them as CSV", b"", "docx odt"),
    Unread("a PDF", "Copy the rows into Paste, or save them as CSV", b"%PDF-"),
    Unread(
        "a Weka ARFF file", "Save it as CSV in Weka", rb"(?i:(?:.*\n)?[ \t]*@relation\s)", "arff"
    ),
    Unread("a NumPy archive (NPZ)", "Save one array with numpy.save, or as CSV", b"", "npz"),
    Unread("a MATLAB file", "Save it as CSV with writematrix", rb"MATLAB \d", "mat"),
    Unread("an R data file", "Save it as CSV with write.csv", rb"RD[XA]\d\n", "rds rda rdata"),
    Unread("an SPSS file", SAVE, rb"\$FL[23]", "sav zsav"),
    Unread("a SAS file", SAVE, b"HEADER RECORD", "sas7bdat xpt"),
    Unread("an HDF5 file", IN_PANDAS, rb"\x89HDF"),
    Unread("a Feather file", IN_PANDAS, b"ARROW1|FEA1"),
    Unread("a Python pickle, which could run code", IN_PANDAS, rb"\x80[\x02-\x05]", "pkl pickle"),
    Unread("an SQLite database", "Export a table, and save it as CSV", b"SQLite format 3"),
    Unread(
        "in the LIBSVM format",
        "Load it with scikit-learn, and save it as CSV",
        rb"[-+]?[\d.]+( \d+:[-+\d.e]+){2}",
    ),
    Unread(
        "an HTML or XML file",
        "Copy the cells into Paste, or save them as CSV",
        rb"(?i:\s*<(\?xml|!doctype|html|table))",
    ),
    Unread("compressed (gzip, bzip2, xz or 7z)", UNPACK, rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf"),
    Unread("a zip archive", UNPACK, b"", "zip"),
)


def refuse_known_format(data: bytes, filename: str) -> None:
    suffix, top = PurePath(filename).suffix[1:].lower(), data[:20_000].removeprefix(b"\xef\xbb\xbf")
    for name, way_out, start, suffixes in UNREAD:
        if suffix in suffixes.split() or (start and re.match(start, top, re.DOTALL)):
            raise TableError(f"{filename} is {name}, and linclass does not read it. {way_out}.")


def _parquet(file: io.BytesIO) -> pd.DataFrame:
    about = pyarrow.parquet.read_metadata(file)
    size = sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups))
    if about.num_rows * about.num_columns > MAX_CELLS or size > MAX_UNPACKED_BYTES:
        raise TableError(TOO_MANY_CELLS)
    return pd.read_parquet(file)


def _numpy(file: io.BytesIO) -> pd.DataFrame:
    frame = pd.DataFrame(np.load(file, allow_pickle=False))
    return frame.rename(
        columns=lambda name: f"column {name + 1}" if isinstance(name, int) else name
    )


# By the bytes that each starts with.
READERS: dict[bytes, Callable[[io.BytesIO], pd.DataFrame]] = {
    b"\x93NUMPY": _numpy,
    b"PAR1": _parquet,
    b"<stata_dta>": pd.read_stata,
}


def frame_sheet(data: bytes, filename: str, reading: Reading) -> Sheet:
    """The columns' names are row 1."""
    read = next(reader for start, reader in READERS.items() if data.startswith(start))
    try:
        frame = read(io.BytesIO(data))
    except TableError:
        raise
    except Exception:  # each library has errors of its own
        raise TableError(f"{filename} is damaged, or holds no plain table. {SAVE}.") from None
    if len(frame) > MAX_ROWS:
        raise TableError(TOO_MANY_ROWS)
    rows = chain([frame.columns], frame.itertuples(index=False))
    cells = ((n, list(map(as_text, row))) for n, row in enumerate(rows, 1))
    return Sheet(filled_rows(cells), Reading(1, na_is_a_name=reading.na_is_a_name))
