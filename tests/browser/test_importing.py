"""The Import dialog, and cells that are pasted into Table."""

import io

import numpy as np
from openpyxl import Workbook
from playwright.sync_api import expect

from linclass_app.files.opening import offer_of
from linclass_app.files.scenes import read_scene
from linclass_app.files.table_choices import ENCODINGS, TableChoices
from linclass_app.scene import Points
from tests.browser.test_access import check_both_themes
from tests.scenes import FOUR, RELEASED
from tests.tables import TEST, TRAIN

GERMAN = "Reihe 3;;\nLänge;Höhe;Sorte\n1,5;2,25;grün\n2,5;3,5;grün\n4,25;1,75;weiß\n6;?;weiß\n"
DROP = """(board, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.csv"));
  board.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def upload(tab, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    tab.page.locator("input[type=file]").set_input_files(file)


def pick(tab, label, option):
    tab.page.get_by_role("dialog").get_by_label(label, exact=True).select_option(label=option)


def class_of_each(points):
    return [points.class_names[label] for label in points.labels]


def test_from_upload_to_boundary_and_a_bad_file_changes_nothing(visit):
    tab = visit()
    dialog = tab.page.get_by_role("dialog")
    tab.press("Import")
    upload(tab, "<b>bad.csv", b"\x89PNG" + bytes(99))
    expect(dialog.get_by_role("alert")).to_contain_text("<b>bad.csv is not")
    assert len(tab.scene.points) == 20
    upload(tab, "messung.dat", GERMAN.encode("cp1252"))
    expect(dialog.get_by_role("status")).to_contain_text("2 rows left out: row 1")
    expect(dialog.locator("summary")).to_contain_text("semicolons, Windows-1252")
    check_both_themes(tab)
    tab.press("Put on the board")
    tab.wait_for_points(3)
    expect(tab.page.get_by_test_id("board")).to_contain_text("Höhe")
    tab.press("Undo")
    tab.wait_for_points(20)

    tab.press("Import")
    upload(tab, "scene.json", (RELEASED / "scene-1.json").read_bytes())
    tab.press("Open the scene")
    tab.page.wait_for_url("**/basis")
    tab.wait_for_points(9)
    assert tab.scene == read_scene((RELEASED / "scene-1.json").read_bytes()).scene


def test_an_examples_classes_columns_and_projection(visit):
    tab = visit()
    dialog = tab.page.get_by_role("dialog")
    tab.press("Import")
    tab.press("Iris")
    expect(dialog).to_contain_text("Edgar Anderson")
    dialog.get_by_label("Use Fisher's projection").check()
    expect(dialog.get_by_label("Across", exact=True)).to_be_disabled()
    dialog.get_by_label("Use Fisher's projection").uncheck()
    tab.press("setosa 50")
    expect(dialog.get_by_role("status")).to_contain_text("100 points")
    expect(dialog.get_by_role("button", name="setosa")).to_be_focused()
    tab.press("Put on the board")
    tab.wait_for_points(100)
    assert tab.scene.points.class_names == ("versicolor", "virginica")


def test_pasted_rows_with_a_logarithm_and_a_dropped_test_set(visit):
    tab = visit()
    dialog = tab.page.get_by_role("dialog")
    tab.press("Import")
    tab.press("Paste")
    dialog.locator("textarea").fill("u\tv\tkind\n1,250\t10\ta\n3,500\t100\tb\n")
    expect(dialog.get_by_role("alert")).to_contain_text("1,250")
    expect(dialog.get_by_role("cell", name="3,500")).to_be_visible()
    expect(dialog.get_by_role("button", name="Put on the board")).to_be_disabled()
    pick(tab, "Decimal mark", "A comma: 1.234,5")
    tab.press("Put on the board")
    tab.wait_for_points(2)
    assert tab.scene.points.x.tolist() == [1.25, 3.5]

    tab.page.get_by_test_id("board").evaluate(DROP, "u,v,kind\n2.5,20,b\n1.5,30,a\n")
    tab.press("Add as held-out points")
    tab.wait_for_points(4)
    assert class_of_each(tab.scene.points) == list("abba") and len(tab.scene.training_points) == 2

    tab.page.get_by_test_id("board").evaluate(DROP, "u,v,kind\n2.5,10,b\n1.5,100,a\n")
    dialog.get_by_label("Logarithm up").check()
    tab.press("Put on the board")
    tab.wait_for_points(2)
    low, high = tab.scene.points.y
    assert np.isclose(high, 2 * low)


def test_spreadsheet_cells_fill_the_table_from_the_cell_on(visit):
    tab = visit(scene=FOUR)
    dialog = tab.page.get_by_role("dialog")
    cells = dialog.locator("tbody input")
    tab.more_controls().press("Table")
    cells.nth(6).evaluate(PASTE, "Preis\tHöhe\tSorte\r\n1.234,5\t2,5\tneu\r\n7\t8,25\tA\r\n")
    expect(dialog.get_by_role("status")).to_contain_text("Pasted 2 rows")
    cells.nth(1).evaluate(PASTE, "5\nx\n6\n7\n8\n9\n")
    expect(dialog.get_by_role("alert")).to_contain_text("That did not work")
    cells.nth(1).evaluate(PASTE, "0,5\n1,5\n")
    expect(cells.nth(3)).to_have_value("1.5")
    tab.page.keyboard.press("Escape")
    tab.more_controls().press("Table")
    tab.press("Apply")
    tab.wait_for_points(5)
    points, before = tab.scene.points, FOUR.points
    assert points.x.tolist() == [*before.x[:3], 1234.5, 7]
    assert points.y.tolist() == [0.5, 1.5, before.y[2], 2.5, 8.25]
    assert class_of_each(points) == [*class_of_each(before)[:3], "neu", "A"]
    assert points.axis_names == ("Preis", "Höhe")


def workbook():
    book, file = Workbook(), io.BytesIO()
    for row in (
        ["größe", "mass", "kind"],
        [1.5, 2, "a"],
        [2.5, 7, "b"],
        [4, 1.25, "b"],
        [3, 3, "a"],
    ):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def test_the_site_fetches_the_reader_when_needed_and_reads_as_the_app_does(new_tab, site):
    tab, held = new_tab(service_workers="block"), []
    tab.page.context.route("**/late.bin", lambda route: held.append(route), times=1)
    dialog = tab.open(f"{site.url}/").page.get_by_role("dialog")
    tab.press("Import")
    assert not held
    with tab.page.expect_request("**/late.bin"):
        tab.press("Penguins")
    expect(dialog).to_contain_text("Loading the reader")
    held[0].abort()
    expect(dialog.get_by_role("alert")).to_contain_text("the reader could not be loaded")
    tab.press("Close")

    files = {
        "messung.dat": (GERMAN.encode("cp1252"), None),
        "book.xlsx": (workbook(), None),
        "names.csv": ("1.5,2,成熟\n3,4.5,未熟\n".encode("gbk"), "gb18030"),
    }
    for name, (data, encoding) in files.items():
        edit = offer_of(data, name, TableChoices(encoding=encoding), FOUR.points)["edit"]
        expected = Points.model_validate(edit["points"])
        tab.press("Import")
        upload(tab, name, data)
        if encoding:
            dialog.locator("details").evaluate("fold => fold.open = true")
            pick(tab, "Encoding", ENCODINGS[encoding])
        tab.press("Put on the board")
        tab.wait_for_points(len(expected))
        assert tab.scene.points == expected


def test_a_test_file_keeps_the_boards_axes_and_stays_a_test_set(visit):
    tab = visit()
    dialog, legend = tab.page.get_by_role("dialog"), tab.page.locator(".lc-board .lc-legend")
    tab.press("Import")
    upload(tab, "train.csv", TRAIN.to_csv(index=False).encode())
    for menu, column in {"Class": "state", "Across": "age", "Up": "income"}.items():
        pick(tab, menu, column)
        expect(dialog.get_by_role("button", name="Put on the board")).to_be_enabled()
    dialog.get_by_label("Logarithm up").check()
    pick(tab, "Positive class", "ill")
    tab.press("Put on the board")
    tab.wait_for_points(60)
    tab.more_controls().press("Standardise")
    expect(tab.page.get_by_test_id("board")).to_contain_text("age, standardised")
    tab.page.reload()
    tab.wait_for_points(60)

    tab.press("Import")
    upload(tab, "test.csv", TEST.to_csv(index=False).encode())
    expect(dialog).to_contain_text("“age, standardised” and “log₁₀ income, standardised”")
    pick(tab, "Class", "sex")
    pick(tab, "Class", "state")
    tab.press("Add as held-out points")
    tab.wait_for_points(85)
    expect(legend).to_contain_text("held out")
    points = tab.go_to("decisions").scene.points
    assert points.first_is_positive
    assert np.allclose(points.held_out.x, (TEST.age - TRAIN.age.mean()) / TRAIN.age.std(ddof=0))
    tab.page.get_by_test_id("stExpander").get_by_text("More", exact=True).click()
    tab.press("Merge the test set into training")
    expect(legend).not_to_contain_text("held out")


def test_pasted_thousands_read_as_typed_ones_and_come_into_view(visit):
    tab = visit(scene=FOUR)
    tab.more_controls().press("Table")
    cells = tab.page.get_by_role("dialog").locator("tbody input")
    cells.nth(0).evaluate(PASTE, "25\t52,000\n31\t61,500\n48\t90,000\n52\t75,250\n")
    expect(cells.nth(1)).to_have_value("52000")
    tab.press("Apply")
    scene = tab.scene_after(FOUR)
    assert scene.points.y.tolist() == [52000, 61500, 90000, 75250]
    assert scene.view.shows(scene.points.X).all()
