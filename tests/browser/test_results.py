"""Class results in both hosts."""

import io

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from linclass_app.marking.folders import marked_in
from linclass_app.marking.marks import Marker
from linclass_app.marking.register import Register
from linclass_app.marking.spreadsheet import marks_csv, marks_xlsx
from tests import marked_class as known


def open_results(tab, folder):
    (folder / "week.toml").write_text(known.TOML, encoding="utf-8")
    tab.press("Import")
    tab.page.locator("dialog [type=file]").set_input_files(folder / "week.toml")
    tab.page.locator("dialog .lc-primary:enabled").click()
    expect(tab.page.locator(".lc-lesson h1")).to_have_text("Choose")
    tab.page.get_by_title("The outline (G)").click()
    tab.press("Class results")
    return tab.page.get_by_role("dialog", name="Class results")


@pytest.mark.parametrize("host", ["server", "site"])
def test_a_platforms_zip_gives_the_screens_and_the_commands_marks(host, request, tab, tmp_path):
    tab.open(f"{request.getfixturevalue(host).url}/")
    dialog, keys = open_results(tab, tmp_path), tab.page.keyboard
    (tmp_path / "class.zip").write_bytes(known.platform_zip())
    dialog.get_by_label("Hand-ins").set_input_files(tmp_path / "class.zip")
    expect(dialog.get_by_role("status")).to_have_text("3 students counted, from 8 files.")
    marked = marked_in(tmp_path / "class.zip", Marker(known.COURSE))
    saved = tab.download("CSV").read_bytes().decode()
    assert saved == marks_csv(Register.of(marked, known.COURSE))

    keys.press("PageDown")
    expect(dialog.locator(".lc-tally b")).to_have_text(["1", "2", "0"])
    expect(dialog.get_by_text("Right: 1 at first, 2 at last.")).to_be_hidden()
    keys.press("a")
    expect(dialog.get_by_text("Right: 1 at first, 2 at last.")).to_be_visible()
    for key in ("PageDown", "ArrowRight"):
        keys.press(key)
    expect(dialog.locator(".scatterlayer .js-line")).to_have_count(3)  # two students and the fit
    for key in ("PageDown", "PageDown"):
        keys.press(key)
    expect(dialog.get_by_text(known.MARKUP)).to_be_visible()
    expect(dialog.get_by_text("Ada Å")).to_be_hidden()
    tab.press("Show names")
    expect(dialog.get_by_text("Ada Å")).to_be_visible()
    assert tab.page.evaluate("window.ran") is None


def test_the_dialog_and_the_command_agree_on_an_awkward_class(tab, site, tmp_path):
    """Both hosts unpack zips with the same scripts, and the site must fetch its workbook writer."""
    tab.open(f"{site.url}/")
    dialog = open_results(tab, tmp_path)
    (tmp_path / "class.zip").write_bytes(known.awkward_zip())
    dialog.get_by_label("Hand-ins").set_input_files(tmp_path / "class.zip")
    register = Register.of(marked_in(tmp_path / "class.zip", Marker(known.COURSE)), known.COURSE)
    counted = f"3 students counted, from {register.files} files."
    expect(dialog.get_by_role("status")).to_have_text(counted, timeout=30_000)
    for line in register.skipped:
        expect(dialog).to_contain_text(line["name"])
        expect(dialog).to_contain_text(line["text"])
    saved, made = tab.download("Save the marks").read_bytes(), marks_xlsx(register)
    assert cells_of(saved) == cells_of(made)


def cells_of(workbook):
    return list(load_workbook(io.BytesIO(workbook)).active.values)
