"""The marks as a table with a row for each student, in CSV or in a workbook."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO

from ..exercises.answered import asked_in
from ..files.points_csv import as_csv, guarded
from .marks import Marked
from .register import Register, Student

# They could steer the terminal that the marks are printed on, and XML cannot hold them.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
COLUMN_WIDTH = 18

# A mark is 1 or 0, and None leaves a cell empty.
Value = str | float | datetime | None


def _table(register: Register) -> list[list[Value]]:
    def cleaned(value: Value) -> Value:
        if isinstance(value, str):
            return CONTROL_CHARACTERS.sub(" ", value).strip() or None
        return int(value) if isinstance(value, bool) else value

    header: list[Value] = [name for name, _ in _row(register, Student("", Marked(file="")))]
    rows = ([value for _, value in _row(register, each)] for each in register.students)
    return [[*map(cleaned, row)] for row in (header, *rows)]


def _row(register: Register, student: Student) -> Iterator[tuple[str, Value]]:
    marked = student.marked
    yield from (("name", marked.name), ("id", student.id))
    totals: Counter[str] = Counter()
    for key, heading, lesson in register.lessons:
        for kind, _ in asked_in(lesson):
            mark = student.mark(key, kind)
            yield from ((f"{heading}: {name}", value) for name, value in kind.cells(mark))
            # An answer that cannot be judged does not count against the student.
            if kind.is_counted and not (mark.flag and mark.last_is_right is None):
                totals["right at first"] += bool(mark.first_is_right)
                totals["right at last"] += bool(mark.last_is_right)
                totals["out of"] += 1
    yield from ((name, totals[name]) for name in ("right at first", "right at last", "out of"))
    yield "lessons answered", len(marked.answered)
    yield "flags", " ".join(marked.flags)
    yield "handed in", datetime.fromtimestamp(marked.time // 1000, UTC).replace(tzinfo=None)
    yield "file", marked.file


def marks_csv(register: Register) -> str:
    """It starts with a byte order mark, without which Excel does not take it for UTF-8."""

    def written(column: Value, value: Value) -> str | float:
        if isinstance(value, datetime):
            return f"{value:%Y-%m-%d %H:%M} UTC"
        if isinstance(value, str):
            # An id of digits must match the platform's own.
            return value if column == "id" and value.isdecimal() else guarded(value)
        return "" if value is None else value

    table = _table(register)
    return "\ufeff" + as_csv([*map(written, table[0], row)] for row in table)


def marks_xlsx(register: Register) -> bytes:
    from openpyxl import Workbook  # here, so that the site starts without it
    from openpyxl.styles import Alignment, Font

    book, file = Workbook(), BytesIO()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Marks", "C2"
    for number, row in enumerate(_table(register), 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                cell.data_type = "s"  # or text that starts with = would be a formula
            elif isinstance(value, datetime):
                cell.number_format = 'yyyy-mm-dd hh:mm "UTC"'
    for cell in sheet[1]:
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        sheet.column_dimensions[cell.column_letter].width = COLUMN_WIDTH + 4 * (
            cell.value == "handed in"
        )
    book.save(file)
    return file.getvalue()
