"""Tables as people save them, the guesses made about them, and the refusals."""

import csv
import io
import re
import zipfile
from collections import namedtuple

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from linclass_app.datasets.examples import EXAMPLES
from linclass_app.files.opening import read_start
from linclass_app.files.points_csv import points_as_csv
from linclass_app.files.table_choices import TableChoices
from linclass_app.files.tables import TableError, limits, read_table
from linclass_app.files.tables.formats import read_sheet
from linclass_app.files.tables.layout import table_from
from linclass_app.files.tables.offer import table_offer
from linclass_app.lessons.lesson import sample
from linclass_app.scene import Points
from linclass_app.scene.holding_out import with_test_set
from tests.scenes import AWKWARD_NAMES

CLEAN = "Länge,h,kind\n1.5,-2.25,grün\n2.5,3,grün\n4.25,1000.75,weiß\n5,0.5,weiß\n"
X = [[1.5, -2.25], [2.5, 3], [4.25, 1000.75], [5, 0.5]]
HEADER, BODY = CLEAN.split("\n", 1)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


Imported = namedtuple("Imported", "points left_out")


def imported(data, **options):
    data = data if isinstance(data, bytes) else data.encode()
    offer = table_offer(data, "file", TableChoices(**options), Points.of([], []))
    if "reason" in offer:
        raise TableError(offer["reason"])
    left_out = {
        row["number"]: row["use"] for row in offer["rows"] if row["use"] not in ("", "header")
    }
    return Imported(Points(**offer["edit"]["points"]).without_source, left_out)


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def lines_of(text, change):
    return "".join(f"{change(n, line)}\n" for n, line in enumerate(text.splitlines()))


CELLS = [HEADER.split(","), *([*x, k] for x, k in zip(X, ["grün"] * 2 + ["weiß"] * 2, strict=True))]
SAME_TABLE = {
    **{name: CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")},
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "runs of tabs": CLEAN.replace(",", "\t").replace("\t3", "\t\t3"),
    "bars": CLEAN.replace(",", " | "),
    "aligned": "  " + CLEAN.replace(",", "   ").replace("\n", " \n ").replace("  -", " -"),
    "padded": CLEAN.replace(",", ", "),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "quoted decimal commas": lines_of(GERMAN, lambda _, line: f'"{line}"').replace(";", '","'),
    "thousands": CLEAN.replace("1000.75", '"1,000.75"'),
    "german thousands": GERMAN.replace("1000", "1.000"),
    "french thousands": GERMAN.replace("1000", "1\u202f000"),
    "real minus": CLEAN.replace("-", "−"),
    "excel's hint": "sep=;\n" + GERMAN,
    "title": "Trial 3 of the spring series\n\n" + CLEAN,
    "title with a comma": "Trial 3, spring\nRows,4\n" + CLEAN,
    "title over spaces": "The third trial of 2020\n" + CLEAN.replace(",", " "),
    "spreadsheet": ("Reihe 3;;\r\n;;\r\n" + GERMAN.replace("\n4", "\n;;\n4")).encode("cp1252"),
    "units": f"{HEADER}\ncm,cm,\n{BODY}",
    "footer": CLEAN + "\nSource: our lab, 2020\n",
    "total": CLEAN + "Total,1002,\n",
    "repeated header": CLEAN.replace("\n4.25", f"\n{HEADER}\n4.25"),
    "empty columns": lines_of(CLEAN, lambda _, line: f",{line},,"),
    "trailing commas": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "write.csv": lines_of(CLEAN, lambda n, line: f'"{n or ""}",{line}'),
    "write.table": lines_of(CLEAN, lambda n, line: f'"{n}",' * bool(n) + line).replace(",", " "),
    "savetxt": "# made by NumPy\n# " + CLEAN.replace(",", " ").replace("1.5", "1.500000e+00"),
    "ids": lines_of(CLEAN, lambda n, line: f"{n * 37 % 11 if n else 'PlantID'},{line}"),
    "label first": lines_of(CLEAN, lambda _, line: ",".join(np.roll(line.split(","), 1))),
    "single quotes": re.sub("(grün|weiß)", r"'\1'", CLEAN),
    "a debt": CLEAN.replace("-2.25", "−$2.25").replace("1000.75", '"$1,000.75"'),
    "an accountant's debt": CLEAN.replace("-2.25", "($2.25)"),
    "sampled row names": lines_of(CLEAN, lambda n, line: f'"{n * 377 % 1009 or ""}",{line}'),
    "yen": CLEAN.replace("\n1.5", "\n¥1.5"),
    "a long note": lines_of(CLEAN, lambda n, line: line + (',"a\nb, 2\nc\nd"' if n else ",note")),
    "behind a codebook": workbook([["name", "low", "high"], ["h", 0, 9], ["g", 1, 2]], CELLS),
    "parquet": pd.read_csv(io.StringIO(CLEAN)).to_parquet(),
    "xlsx": workbook(CELLS),
    "xlsx with notes": workbook([["Read me"]], [["Trial 3"], [], *([None, *row] for row in CELLS)]),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_it_reads_like_the_clean_file(name):
    expected = Points.of(X, [0, 0, 1, 1], ("grün", "weiß"), ("Länge", "h"))
    assert imported(SAME_TABLE[name]).points == expected


@pytest.mark.parametrize("top", ["", "A title\n", "0,1,kind\n", "# only a comment\n"])
def test_without_a_header_no_row_is_lost(top):
    assert imported(top + BODY).points.X.tolist() == X


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("1.000000", "0.000000", ("0", "1")),
        ("+1", "-1", ("-1", "1")),
        ("10", "2", ("2", "10")),
        ("None", "Mild", ("Mild", "None")),
        ("-", "+", ("+", "-")),
        ("TRUE", "FALSE", ("FALSE", "TRUE")),
    ],
)
@pytest.mark.parametrize("form", ["{x} {y} {label}", "{label},{x},{y}"])
def test_labels(first, second, names, form):
    rows = zip(X, [first, first, second, second], strict=True)
    points = imported("\n".join(form.format(x=x, y=y, label=k) for (x, y), k in rows)).points
    assert points.class_names == names and points.labels.tolist() == [1, 1, 0, 0]
    assert points.X.tolist() == X


@pytest.mark.parametrize("mark", ["", "?", "NA", "nan", "#N/A", "-"])
def test_rows_with_a_missing_value_are_counted(mark):
    points, left_out = imported(f"{HEADER}\n{mark},1,grün\n{BODY}7,{mark},weiß\n7,7,NA\n")
    assert points.X.tolist() == X and left_out == dict.fromkeys([2, 7, 8], "a missing value")


def test_an_open_decimal_mark_is_asked_about():
    text = 'a,b,c\n"1,234",1,x\n"2,500",2,y\n'
    with pytest.raises(TableError, match=r"Row 2, column “a”.*1,234"):
        imported(text)
    assert imported(text, decimal=",").points.x.tolist() == [1.234, 2.5]
    assert imported(text, decimal=".").points.x.tolist() == [1234, 2500]
    assert imported("1 500 000,75;1;x\n2'000;2;y").points.x.tolist() == [1500000.75, 2000]
    assert read_table(b"1.234 5.678 0\n2.345 6.789 1\n", "f")["column 1"][0] == 1.234


def with_sheet(xml):
    source, file = zipfile.ZipFile(io.BytesIO(workbook())), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name in source.namelist():
            part = source.read(name)
            packed.writestr(name, part.replace(b"<sheetData>", b"<sheetData>" + xml))
    return file.getvalue()


REFUSED = {
    "most often in column “pay”": lambda: "pay,age,kind\n,2,a\n,4,b\n1,,a\n",
    "No table was found": lambda: "",
    "is not text": lambda: b"\x89PNG\r\n\x1a\n" + bytes(200),
    "old or locked Excel": lambda: bytes.fromhex("d0cf11e0a1b1"),
    "damaged": lambda: workbook(CELLS)[:900],
    "No column holds numbers": lambda: "a,b,c\nd,e,f\n",
    "12 different values": lambda: "".join(f"{n}.5,1.{n}5\n" for n in range(12)),
    "Row 3, column “h”: “3o” is not a number": lambda: CLEAN.replace(",3,", ",3o,"),
    "Row 3, column “h”: “inf” is beyond": lambda: CLEAN.replace(",3,", ",inf,"),
    "Row 3 has 4 values": lambda: CLEAN.replace(",3,", ",3,1,"),
    "Row 3 has 2 values": lambda: CLEAN.replace(",3,", ",").replace(",", " "),
    "Row 2 has a cell that does not end": lambda: CLEAN.replace(",gr", ',"gr', 1) + BODY,
    "11 different values": lambda: "".join(f"{n}.5,1.{n},k{n}\n" for n in range(11)),
    "limit of 20 MB": lambda: bytes(20 * 2**20 + 1),
    "more than 100,000 rows": lambda: "1,2,a\n" * 100_001,
    "more than 1,000 columns": lambda: "1," * 2000,
    "unpacks to more than": lambda: with_sheet(b"<row><c><v>1</v></c></row>" * 2_100_000),
    "spans more than": lambda: with_sheet(b'<row><c r="XFD1"/></row>' * 5000),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_names_its_cause(words):
    with pytest.raises(TableError, match=words):
        imported(REFUSED[words]())


def test_damaged_files_give_points_or_a_refusal():
    random, outcomes = np.random.RandomState(0), set()
    files = [data if isinstance(data, bytes) else data.encode() for data in SAME_TABLE.values()]
    for _ in range(120):
        data = bytearray(files[random.randint(len(files))])
        for at in random.randint(len(data), size=random.randint(1, 6)):
            data[at : at + random.randint(6)] = random.choice(
                list(b'\n,;" \t.e-9#\0\xff'), 1
            ).tolist()
        try:
            outcomes.add(type(imported(bytes(data)).points))
        except TableError as error:
            outcomes.add(str(error)[-1])
    assert {Points, "."} <= outcomes <= {Points, ".", "?"}


def test_the_examples():
    points, left_out = imported(EXAMPLES["penguins"].read())
    assert points.axis_names == ("bill_length_mm", "bill_depth_mm")
    assert np.bincount(points.labels).tolist() == [151, 68, 123] and len(left_out) == 2

    iris = pd.read_csv(io.BytesIO(EXAMPLES["iris"].read())).iloc[:, :4]
    points = imported(EXAMPLES["iris"].read(), projected=list(iris)).points
    oracle = LinearDiscriminantAnalysis().fit_transform(iris, points.labels)
    assert np.abs(np.corrcoef(points.X.T, oracle.T)[[0, 1], [2, 3]]) == pytest.approx(1)


def test_two_classes_project_onto_two_uncorrelated_directions():
    rows = np.c_[np.random.RandomState(0).randn(50, 4) * [1, 10, 100, 0], np.arange(50) % 2]
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    points = imported(text, projected=[f"column {n}" for n in range(1, 5)]).points
    assert np.corrcoef(points.X.T)[0, 1] == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize(
    "name",
    [*AWKWARD_NAMES, "NA", "", "1.0", "-1", "'=x", "'a'", "a;=b", "# x", "a,b", "class", "x₂"],
)
def test_exported_points_come_back_unchanged_and_hold_no_formula(name):
    points = with_test_set(sample("outliers", 30), sample("moons", 10))
    points = points.but(x=points.x / 3, class_names=("z", name), axis_names=(name, "y"))
    data = points_as_csv(points)
    assert imported(data) == (points, {})
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)
    assert not any(cell[0] in "=+-@" for row in rows for cell in row if isinstance(cell, str))


def test_plain_points_are_exported_as_three_columns():
    points = Points.of([[1, 2], [2, 0], [3, 0]], [0, 1, 1], ("0", "1"))
    assert pd.DataFrame(read_table(points_as_csv(points), "")).shape == (3, 3)
    assert imported(points_as_csv(points)).points == points


@pytest.mark.parametrize("name", SAME_TABLE)
def test_every_row_is_a_point_or_the_header_or_is_named(name):
    data = SAME_TABLE[name] if isinstance(SAME_TABLE[name], bytes) else SAME_TABLE[name].encode()
    sheet, table = read_sheet(data, "file"), table_from(read_sheet(data, "file"))
    named = [*table.rows, *table.left_out, table.reading.header]
    assert sorted(named) == sorted(row.number for row in (*sheet.rows, *sheet.comments))


def test_the_command_gives_the_account(tmp_path):
    file = tmp_path / "table.csv"
    file.write_text(f"Trial\n{HEADER}\n<0.1,<0.1,grün\n{BODY}1,,grün\n(3),(4),weiß\n", "cp1252")
    assert read_start(str(file)).notice == (
        "4 points in grün, weiß. "
        "4 rows left out: row 1 (above the header); rows 3, 9 (not read as numbers); row 8 (a "
        "missing value). Read as Windows-1252 (Western) text parted by commas, with the header in "
        "row 2. The class is “kind”."
    )


@pytest.mark.parametrize(
    ("header", "axes"),
    [("2019,2020,kind", ("2019", "2020")), ("% fat,h,kind", ("% fat", "h")), ("0,1,y", ("0", "1"))],
)
def test_headers_that_look_like_something_else(header, axes):
    points = imported(f"{header}\n{BODY.replace('grün', '0').replace('weiß', '1')}").points
    assert points.axis_names == axes and points.X.tolist() == X


def test_every_guess_can_be_overruled():
    assert len(imported(f"2019,2020,kind\n{BODY}", header=0).points) == 5
    assert imported(f"1.5,0.5,a\n{BODY}", header=1).points.axis_names == ("1.5", "0.5")
    assert imported("1;2,3,4,a\n5;6,7,8,b\n", separator=",").points.x.tolist() == [3, 7]
    chinese = CLEAN.replace("Länge", "重量").replace("grün", "成熟").replace("weiß", "未熟")
    assert imported(chinese.encode("gbk"), encoding="gb18030").points.axis_names[0] == "重量"
    assert len(imported(workbook(CELLS[:4], CELLS), sheet="Sheet1").points) == 3
    regions = CLEAN.replace("grün", "NA").replace("weiß", "EU")
    assert imported(regions).points.class_names == ("EU", "NA")
    assert len(imported(regions, na_is_a_name=False).points) == 2


@pytest.mark.parametrize(
    "form", [str, repr, lambda rows: str(rows.tolist()).replace("], ", "],\n")]
)
def test_a_printed_or_saved_array(form):
    rows, file = np.c_[[1.5, 2.5, 4.25, 5], [2, 3, 1, 0.5], [0, 0, 1, 1]], io.BytesIO()
    np.save(file, rows)
    expected = Points.of(rows[:, :2], [0, 0, 1, 1], "01", ("column 1", "column 2"))
    assert imported(form(rows)).points == imported(file.getvalue()).points == expected


@pytest.mark.parametrize(
    ("data", "filename", "name"),
    [
        (b"% a\n@RELATION t\n@data\n1,2,a", "t.txt", "ARFF"),
        (b"PK\x03\x04", "t.ods", "ODS"),
        (b"PK\x03\x04", "t.npz", "NumPy"),
        (b"MATLAB 5.0 MAT-file", "t", "MATLAB"),
        (b"\x80\x04\x95", "t", "pickle"),
        (b"+1 1:0.5 2:3\n", "t", "LIBSVM"),
    ],
)
def test_a_known_format_is_refused_by_name_with_the_way_out(data, filename, name):
    with pytest.raises(TableError, match=f"{name}.*CSV"):
        read_table(data, filename)


def test_the_class_is_no_split_flag_and_keeps_its_name():
    text = "is_test,y,a,b\n" + "".join(f"{n // 4},{n % 3},{n}.5,1.{n}\n" for n in range(6))
    assert imported(text).points.axis_names == ("a", "b")
    assert imported(text).points.class_names == ("0", "1", "2")
    doses = workbook([[*x, k] for x, k in zip(X * 2, [0.5, "low", "high", "low"] * 2, strict=True)])
    assert "0.5" in imported(doses).points.class_names


def test_a_class_that_is_left_out_is_gone():
    points = imported(points_as_csv(sample("row", 30)), classes=["C", "B"]).points
    assert points.class_names == ("B", "C") and np.bincount(points.labels).tolist() == [10, 10]


def test_the_header_does_not_count_towards_the_cells(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 12)
    assert len(imported(CLEAN).points) == 4
    with pytest.raises(TableError, match="cells"):
        imported(CLEAN + BODY)
