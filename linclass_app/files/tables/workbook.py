"""Rows from an xlsx workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from ..cells import is_number
from ..table_choices import TableChoices
from .limits import (
    EXCEL_ROWS,
    MAX_CELLS,
    MAX_UNPACKED_BYTES,
    Sheet,
    TableError,
    as_text,
    filled_rows,
)

MAX_WORKBOOK_CELLS = 500_000
# The time that openpyxl takes over one tag, in cells, by the part of the archive that holds it.
COSTS = {"xl/worksheets/": 0.4, "xl/sharedStrings": 1, "xl/styles": 5, "xl/workbook": 50, "": 0.4}
MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]+(\d+)"')
FORMULA = re.compile(rb'<c r="([A-Z]+(\d+))"([^<>]*)><f[^<]*(?:</f>)?(?:<v>([^<]*))?')


def workbook_sheet(data: bytes, reading: TableChoices) -> Sheet:
    """Unless one is named, the visible sheet with the most rows of numbers."""
    from openpyxl import load_workbook

    _check_size(archive := ZipFile(io.BytesIO(data)))
    with warnings.catch_warnings(action="ignore"):  # about styles and the like
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets = {each.title: each for each in book.worksheets if each.sheet_state == "visible"}
        names = [reading.sheet] if reading.sheet in sheets else list(sheets)
        # Read in this quick way, a sheet tells nothing of its merged cells or its formulas.
        xml = {name: archive.read(sheets[name]._worksheet_path) for name in names}
        read = {name: filled_rows(_cells(sheets[name], xml[name])) for name in names}
    name = max(read, key=lambda name: sum(_numbers_up_to_two(row.cells) for row in read[name]))
    rows = [row._replace(width=0) for row in read[name]]
    formulas = FORMULA.findall(xml[name])
    # Some libraries store 0 for every formula, and ask Excel to work them out on opening.
    is_asked = book.calculation and book.calculation.fullCalcOnLoad
    are_blank = is_asked and {each[3] for each in formulas} == {b"0"}
    lacking = [f for f in formulas if are_blank or not (f[3] or b't="str"' in f[2])]
    is_footer = lacking and rows and int(lacking[0][1]) >= rows[-1].number  # such as totals
    fault = (
        (
            f"Cell {lacking[0][0].decode()} of sheet “{name}” holds a formula with no stored "
            "value. Open the workbook in a spreadsheet program, and save it again."
        )
        if lacking and not is_footer
        else ""
    )
    return Sheet(
        rows, reading.but(sheet=name, separator=None, encoding=None), (), list(sheets), fault
    )


def _check_size(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.filelist) > MAX_UNPACKED_BYTES:
        raise TableError(
            f"The workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB, the limit."
        )
    cells = 0.0
    for name in archive.namelist():
        xml, cost = archive.read(name), next(COSTS[key] for key in COSTS if name.startswith(key))
        cells += 20 + max(cost * (xml.count(b"<") - xml.count(b"</")), xml.count(b"<c"))
        if cells > MAX_WORKBOOK_CELLS:
            raise TableError(
                f"The workbook holds more than about {MAX_WORKBOOK_CELLS:,} cells, which is the "
                "limit for xlsx. Save the sheet as CSV."
            )


def _numbers_up_to_two(cells: list[str]) -> int:
    return len(list(islice(filter(is_number, cells), 2)))


def _cells(sheet: Any, xml: bytes) -> Iterator[tuple[int, list[str]]]:
    """A merged cell counts for each of its rows."""
    from openpyxl.utils import column_index_from_string as column

    ends = {(int(top), column(at.decode()) - 1): int(end) for at, top, end in MERGED.findall(xml)}
    merged: dict[int, tuple[int, str]] = {}
    seen = 0
    # The size that a sheet declares is often wrong, and every row would be padded to it.
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(max_row=EXCEL_ROWS, values_only=True), 1):
        cells = list(map(as_text, values))
        if ends and any(cells):
            merged = {j: each for j, each in merged.items() if each[0] >= number}
            merged |= {j: (ends[number, j], c) for j, c in enumerate(cells) if (number, j) in ends}
            cells += [""] * (max(merged, default=0) + 1 - len(cells))
            cells = [merged[j][1] if j in merged else cell for j, cell in enumerate(cells)]
        if (seen := seen + len(cells)) > MAX_CELLS:
            raise TableError(f"The sheet spans more than {MAX_CELLS:,} cells, which is the limit.")
        yield number, cells
