"""The first screen is quiet, and a lesson is the same whichever came before it."""

from playwright.sync_api import expect

CONTROLS = """(all) => all.filter((each) => {
  const {width, height} = each.getBoundingClientRect();
  return each.checkVisibility({visibilityProperty: true}) && width * height > 4;
}).length"""


def test_the_first_screen_has_at_most_thirty_controls_and_remembers_its_details(visit):
    tab = visit()
    kinds = "a[href], button, input, select, textarea, summary, [role=tab], [role=slider]"
    assert tab.page.locator(kinds).evaluate_all(CONTROLS) <= 30
    errors = tab.page.get_by_text("Standard errors")
    expect(errors).to_be_hidden()
    tab.page.get_by_text("The equation and the details").click()
    expect(errors).to_be_visible()
    tab.page.reload()
    expect(errors).to_be_visible()


def test_the_eraser_does_not_follow_into_the_next_lesson(visit):
    tab = visit("/outliers")
    tab.press("Erase")
    tab.press("Next lesson")
    before = tab.scene.points
    tab.drag(before.X[-1], before.X[-1] + [0, 2])
    after = tab.scene.points
    assert len(after) == len(before) and after.y[-1] > before.y[-1] + 1.5
