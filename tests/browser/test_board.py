import io

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from playwright.sync_api import expect

from linclass_app.lessons.lesson import sample, scene
from linclass_app.methods.catalogue import BUILT_IN
from linclass_core import LogisticRegression
from tests.scenes import FOUR


def test_twenty_quick_clicks_give_twenty_points(visit):
    tab = visit()
    tab.use_tool("Clear the board")
    tab.wait_for_points(0)
    for pixel in [tab.pixel(0.4 * (i // 2) - 2, 1) for i in range(20)]:  # double clicks, too
        tab.page.mouse.click(*pixel)
    assert len(tab.scene.points) == 20
    tab.wait_for_points(20)


def test_from_an_empty_board_to_a_boundary(visit):
    tab = visit()
    status = tab.page.locator(".lc-status")
    tab.use_tool("Clear the board")
    expect(status).to_contain_text("Click on the board")
    tab.click(-1, -1)
    expect(status).to_contain_text("Every point is in class A")
    tab.page.keyboard.press("2")
    tab.click(1, 1)
    expect(status).to_contain_text("no finite weights")
    expect(tab.page.locator(".lc-panel")).to_contain_text("0 of the 2 points")


def test_the_boundary_follows_a_drag_before_it_is_committed(visit):
    tab = visit(scene=FOUR)
    equation = tab.page.locator(".lc-equation")
    before, frames = equation.text_content(), tab.frames
    tab.page.wait_for_timeout(200)
    tab.drag((2, 0), (4, 3), release=False)
    expect(equation).not_to_have_text(before)
    assert tab.frames > frames
    expect(tab.page.get_by_test_id("board")).to_have_attribute("data-ready", "false")
    tab.page.mouse.up()
    assert_allclose(tab.scene.points.X[2], [4, 3], atol=0.03)


def test_the_board_stops_being_ready_at_the_moment_of_an_edit(visit):
    slider = visit("/logistic?lesson=separable").page.locator(".lc-lesson input[type=range]")
    ready = slider.evaluate("""(range) => {
      range.stepUp();
      for (const name of ['input', 'change']) range.dispatchEvent(new Event(name));
      return document.querySelector('[data-testid=board]').dataset.ready;
    }""")
    assert ready == "false"


def test_tools_and_undo(visit):
    tab = visit(scene=FOUR)
    keys = tab.page.keyboard
    keys.press("n")
    keys.press("l")
    tab.click(-2, 2)
    assert tab.scene.points.labels.tolist() == [0, 2, 1, 1]
    keys.press("e")
    tab.drag((2, 1), (2, -3))
    assert tab.scene.points.labels.tolist() == [0, 2]
    keys.press("b")
    tab.drag((-3, -3), (3, -3))
    assert len(tab.scene.points) > 8
    keys.press("Control+z")
    keys.press("Control+z")
    assert tab.scene.points.labels.tolist() == [0, 2, 1, 1]
    tab.use_tool("Redo")
    assert len(tab.scene.points) == 2


def test_pan_zoom_and_fit(visit):
    tab = visit(scene=FOUR)
    tab.use_tool("Pan")
    tab.drag((-4, 0), (1, 0))
    assert_allclose(tab.scene.view.x, [-10, 0], atol=0.05)
    tab.page.get_by_role("button", name="2 points out of view").click()
    assert_allclose(tab.scene.view.x, [-2.32, 2.32])
    tab.page.mouse.move(*tab.pixel(0, 0))
    tab.page.mouse.wheel(0, 100)
    tab.page.wait_for_timeout(500)
    assert tab.scene.view.x[1] > 2.5
    (x0, y0), (x1, y1) = tab.pixel(0, 0), tab.pixel(1, 1)
    assert x1 - x0 == pytest.approx(y0 - y1, abs=0.05)


def test_hover_reads_out_the_posterior(visit):
    tab = visit()
    points = tab.scene.points
    tab.page.mouse.move(*tab.pixel(-2, 2.5))
    cells = tab.page.locator(".lc-readout tbody td")
    expect(cells).to_have_count(2)
    expected = LogisticRegression().fit(points.X, points.labels).predict_proba([[-2, 2.5]])[0]
    assert_allclose(list(map(float, cells.all_text_contents())), expected, atol=0.02)


def test_generators_and_methods(visit):
    tab = visit()
    tab.press("Generate")
    tab.press("Three in a row")
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_role("button", name="Class C")).to_be_visible()
    tab.page.get_by_role("combobox", name="Method").click()
    tab.page.get_by_role("option", name="Least squares", exact=True).click()
    expect(tab.page.locator(".lc-panel")).to_contain_text("Least squares draws")
    tab.press("Undo")
    expect(tab.page.get_by_role("combobox", name="Method")).to_have_value("Logistic regression")


def test_points_are_typed_as_people_type_them_and_kept_until_applied_or_discarded(visit):
    tab = visit(scene=FOUR)
    cell = tab.page.get_by_label
    tab.more_controls().press("Table")
    cell("x₁ of row 4").fill("99")
    tab.page.keyboard.press("Escape")
    tab.more_controls().press("Table")
    expect(cell("x₁ of row 4")).to_have_value("99")
    tab.press("Discard")
    tab.more_controls().press("Table")
    cell("x₁ of row 1").fill(".5")
    cell("x₂ of row 1").fill("1e-3")
    tab.press("Remove row 2")
    tab.press("Add a point")
    tab.page.keyboard.type("3,5")
    tab.press("Apply")
    expect(tab.page.get_by_role("alert")).to_contain_text("row 5 needs both coordinates")
    cell("x₂ of row 5").fill("-1,000")
    tab.page.get_by_text("Names of the axes").click()
    cell("Class 1").fill("B")
    tab.press("Apply")
    expect(tab.page.get_by_role("alert")).to_contain_text("same name")
    cell("Class 1").fill("Cats")
    tab.press("Close")
    tab.click(0, 4)
    tab.wait_for_points(5)
    tab.more_controls().press("Table")
    tab.press("Apply")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    points = tab.scene.points
    assert_allclose(points.X, [[0.5, 1e-3], [2, 0], [2, -2], [0, 4], [3.5, -1000]], atol=0.03)
    assert points.X[0, 1] == 1e-3 and points.class_names[0] == "Cats"


def test_nothing_changes_by_accident(visit):
    tab = visit()
    before, header = tab.scene, tab.page.get_by_test_id("stHeader")
    method = tab.page.get_by_role("combobox", name="Method")
    for menu in (
        method,
        tab.page.get_by_role("button", name="Generate"),
        header.get_by_role("button", name="More"),
    ):
        menu.click()
        tab.page.wait_for_timeout(400)
        tab.click(4, -4)
        tab.page.wait_for_timeout(300)
        assert tab.scene == before
    method.click()
    tab.page.keyboard.press("Escape")
    tab.page.keyboard.type("nf")
    tab.page.keyboard.press("Escape")
    assert tab.scene == before


def test_a_point_can_be_dragged_straight_after_undo(visit):
    tab = visit(scene=FOUR)
    tab.drag((2, 0), (4, 4))
    start, end, mouse = tab.settle().pixel(2, 0), tab.pixel(0, -4), tab.page.mouse
    mouse.move(*start)
    tab.page.keyboard.press("Control+z")
    mouse.down()
    mouse.move(*end)
    mouse.up()
    tab.page.wait_for_timeout(500)
    assert_allclose(tab.scene.points.X, [[-2, 0], [-2, 2], [0, -4], [2, -2]], atol=0.05)


PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def swipe(tab, *fingers):
    """Each finger goes from one pixel to another."""
    touch = tab.page.context.new_cdp_session(tab.page)
    for n, places in enumerate(np.linspace(*np.swapaxes(fingers, 0, 1), 6).tolist()):
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(places)]
        kind = "touchMove" if n else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    tab.page.wait_for_timeout(150)  # or the page would fly on
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def check_touch(tab):
    """On a phone that shows FOUR."""
    page, board, before = tab.page, tab.page.get_by_test_id("board"), tab.scene
    box = board.bounding_box()
    assert box["y"] < 100 and box["width"] == 390 and box["height"] > 350
    expect(page.get_by_role("img", name="linclass")).to_be_in_viewport()
    page.get_by_role("button", name="All tools").tap()
    tools = page.locator(":popover-open")
    assert tools.bounding_box()["y"] >= box["y"] + box["height"]
    page.touchscreen.tap(*tab.pixel(4.5, 3))
    expect(tools).to_have_count(0)
    swipe(tab, [tab.pixel(2, 4), tab.pixel(4.5, 4)])
    assert tab.scene == before
    tab.page.touchscreen.tap(*tab.pixel(3, 3))
    tab.wait_for_points(5)
    swipe(tab, [tab.pixel(2, 0), tab.pixel(2, 2)])
    assert_allclose(tab.scene.points.X[2], [2, 2], atol=0.1)
    swipe(tab, [tab.pixel(4, -3), tab.pixel(4, -4.5)], [tab.pixel(4, -1), tab.pixel(4, 1)])
    before = tab.scene
    assert np.ptp(before.view.y) < 6 and board.bounding_box() == box
    page.get_by_role("tab", name="Controls").tap()
    page.locator(".lc-sheet-controls").get_by_text("More controls").tap()
    swipe(tab, [(5, 800), (5, 600)])
    page.wait_for_function("document.querySelector('.lc-sheet-controls').scrollTop > 30")
    assert tab.scene == before and board.bounding_box() == box
    page.get_by_role("combobox", name="Method").select_option(label="Perceptron")
    assert tab.scene.models[0].method == "perceptron"
    for scheme in ("dark", "light"):
        page.get_by_role("button", name="Menu", exact=True).tap()
        page.get_by_role("button", name="Theme", exact=True).tap()
        expect(page.locator(".lc-stage")).to_have_css("color-scheme", scheme)
        expect(page.get_by_role("menu")).to_have_count(0)
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(page.get_by_role("tab", name="Controls")).to_have_count(0)
    expect(page.locator(".lc-stage").get_by_role("combobox", name="Method")).to_have_count(0)


def test_touch_at_phone_width(new_tab, server):
    check_touch(new_tab(**PHONE).open(server.url, FOUR))


def test_a_saved_board_has_whole_ticks_and_a_whole_legend_in_any_font(visit, new_tab, tmp_path):
    points = FOUR.points.but(y=7e4 * FOUR.points.y, class_names=("W" * 100, "<b>&"))
    tab = visit(scene=scene(points, *BUILT_IN))
    tab.press("Share")
    tab.download("Board as SVG").rename(path := tmp_path / "board.svg")
    page = new_tab().page
    page.goto(path.as_uri())
    frame = page.locator(":root").bounding_box()
    title = page.locator(".ytitle").bounding_box()
    ticks = [tick.bounding_box()["x"] for tick in page.locator(".ytick text").all()]
    assert min(ticks) > title["x"] + title["width"]
    for font in ("", "DejaVu Sans"):
        names = page.locator(".legendtext")
        names.evaluate_all("(all, font) => all.forEach((t) => (t.style.fontFamily = font))", font)
        assert "<b>&" in names.all_text_contents() and names.count() > 10
        for box in (name.bounding_box() for name in names.all()):
            assert box["x"] + box["width"] < frame["width"]
            assert box["y"] + box["height"] < frame["height"]


@pytest.mark.parametrize(
    ("top", "value", "hover"),
    [
        (40, -8.667481e-11, "0"),
        (40, 13.98765, "13.99"),
        (9e4, 52000.4, "52000"),
        (4e-5, 2e-6, "0.000002"),
    ],
)
def test_an_axis_writes_numbers_without_prefixes(visit, top, value, hover):
    texts = visit(scene=FOUR).page.evaluate(
        """async ([top, value]) => {
          const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
          const address = loaded.find((name) => name.endsWith("draw/plotly.js"));
          const { Plotly, axisLayout } = await import(address);
          const graph = document.body.appendChild(document.createElement("div"));
          const yaxis = axisLayout({ title: "", range: [-top / 10, top] });
          await Plotly.newPlot(graph, [{ x: [0], y: [value], hoverinfo: "y" }], { yaxis });
          Plotly.Fx.hover(graph, [{ curveNumber: 0, pointNumber: 0 }]);
          await new Promise((resolve) => setTimeout(resolve, 100));
          return [...graph.querySelectorAll(".ytick, .hovertext")].map((t) => t.textContent);
        }""",
        [top, value],
    )
    assert texts[-1] == hover and not any(map(str.isalpha, "".join(texts)))


def test_the_canvas_and_plotly_draw_the_same_picture(visit):
    tab = visit(scene=scene(sample("blobs", blobs=10), "gaussian", "least-squares", shading=True))
    plot = tab.page.locator("[data-testid=board] .lc-plot")
    expect(plot).not_to_contain_class("lc-live")
    by_plotly = plot.screenshot()
    plot.evaluate("(node) => node.classList.add('lc-live')")
    first, second = (
        np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)
        for png in (by_plotly, plot.screenshot())
    )
    assert np.mean(np.abs(first - second).max(axis=2) > 48) < 0.002
