"""Names, contrast, focus, a board in words, and no motion for those who ask for none."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from linclass_app.navigation.site_map import PAGES
from tests.scenes import FOUR

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]


def violations(tab, rules):
    options = {"runOnly": rules, "resultTypes": ["violations"]}
    found = Axe().run(tab.page, options=options).response["violations"]
    return [f"{node['html'][:200]} {node['failureSummary']}" for r in found for node in r["nodes"]]


def check_both_themes(tab):
    for theme, rules in (("dark", ["color-contrast"]), ("light", WCAG)):
        tab.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        expect(tab.page.locator(".lc-stage")).to_have_css("color-scheme", theme)
        assert violations(tab, rules) == []


def test_every_page_has_a_whole_board_and_axe_finds_nothing(visit):
    """The pages share their colours, so the dark theme is checked on the fullest card alone."""
    tab = visit("/logistic")
    check_both_themes(tab)
    for page in PAGES:
        box = tab.go_to(page).page.get_by_test_id("board").bounding_box()
        assert box["height"] >= 480 and box["y"] + box["height"] <= 768, page
        assert violations(tab, WCAG) == [], page


def test_axe_finds_nothing_in_the_dialogs(visit):
    tab = visit(scene=FOUR)
    tab.page.emulate_media(reduced_motion="reduce")
    dialogs = {"List the keys": "Pan", "Share": "holds", "Course": "Set up", "Import": "10 classes"}
    for button, words in dialogs.items():
        (tab.use_tool if button == "List the keys" else tab.press)(button)
        expect(tab.page.get_by_role("dialog")).to_contain_text(words)
        check_both_themes(tab)
        tab.page.keyboard.press("Escape")


def test_the_board_is_described_and_focus_shows(visit):
    tab = visit(scene=FOUR)
    words = "The board. 4 points, 2 in class A, 2 in class B. Least squares misclassifies 0."
    expect(tab.page.get_by_role("img", name=words)).to_be_visible()
    tab.page.get_by_role("button", name="Class A").focus()
    tab.page.keyboard.press("Tab")
    second = tab.page.get_by_role("button", name="Class B")
    expect(second).to_be_focused()
    expect(second).to_have_css("outline-width", "2px")


def test_the_line_swings_unless_motion_is_reduced(visit):
    tab, painted = visit("/perceptron"), {}
    tab.press("Jump to start")
    for motion in ("no-preference", "reduce"):
        tab.page.emulate_media(reduced_motion=motion)
        before = tab.settle().frames
        tab.press("Step forward")
        tab.page.wait_for_timeout(600)
        painted[motion] = tab.frames - before
    assert painted["reduce"] == 1 < painted["no-preference"]


def test_shortcuts_work_after_a_click_on_a_control_and_leave_a_tabbed_one_its_keys(visit):
    tab = visit()
    keys, method = tab.page.keyboard, tab.page.get_by_role("combobox", name="Method")
    method.click()
    tab.page.get_by_role("option", name="Perceptron").click()
    expect(tab.page.locator(".lc-panel")).to_contain_text("corrects its line")
    keys.press("Control+z")
    expect(method).to_have_value("Logistic regression")

    tab.go_to("perceptron")
    caption, pocket = tab.page.locator(".lc-caption"), tab.page.get_by_text("Pocket: keep the best")
    keys.press("Home")
    expect(caption).to_contain_text("Start.")
    pocket.click()
    expect(caption).to_contain_text("from the pocket")
    keys.press("Space")
    expect(caption).to_contain_text("Update")
    assert tab.scene.models[0].options["pocket"]

    pocket.click()
    keys.press("Shift+Tab")
    keys.press("Space")
    tab.page.wait_for_function("!document.activeElement.checked")
    assert tab.page.evaluate("document.activeElement.ariaLabel") == "Bias w₀"
