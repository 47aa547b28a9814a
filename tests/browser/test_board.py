import io

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from playwright.sync_api import expect

from linclass_app.topics.lesson import sample, scene
from linclass_core import LogisticRegression
from tests.scenes import FOUR


def test_twenty_quick_clicks_give_twenty_points(visit):
    tab = visit()
    tab.press("Clear the board")
    tab.wait_for_points(0)
    for pixel in [tab.pixel(0.4 * (i // 2) - 2, 1) for i in range(20)]:  # double clicks, too
        tab.page.mouse.click(*pixel)
    assert len(tab.scene.points) == 20
    tab.wait_for_points(20)


def test_from_an_empty_board_to_a_boundary(visit):
    tab = visit()
    status = tab.page.locator(".lc-status")
    tab.press("Clear the board")
    expect(status).to_contain_text("Click on the board")
    tab.click(-1, -1)
    expect(status).to_contain_text("Every point is in class A")
    tab.page.keyboard.press("2")
    tab.click(1, 1)
    expect(status).to_contain_text("no finite weights")
    expect(tab.page.locator(".lc-panel")).to_contain_text("0 of 2")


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
    tab.press("Redo")
    assert len(tab.scene.points) == 2


def test_pan_zoom_and_fit(visit):
    tab = visit(scene=FOUR)
    tab.press("Pan")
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
    tab.press("Three in a row")
    expect(tab.page.get_by_role("button", name="Class C")).to_be_visible()
    tab.page.get_by_role("combobox", name="Method").click()
    tab.page.get_by_role("option", name="Least squares").click()
    expect(tab.page.locator(".lc-panel")).to_contain_text("1-of-K targets")
    tab.press("Undo")
    expect(tab.page.get_by_role("combobox", name="Method")).to_have_value("Logistic regression")


def test_points_are_typed_as_people_type_them_and_an_abandoned_edit_is_gone(visit):
    tab = visit(scene=FOUR)
    cell = tab.page.get_by_label
    tab.press("Table")
    cell("x₁ of row 4").fill("99")
    tab.page.keyboard.press("Escape")
    tab.press("Table")
    cell("x₁ of row 1").fill(".5")
    cell("x₂ of row 1").fill("1e-3")
    tab.press("Remove row 2")
    tab.press("Add a point")
    tab.page.keyboard.type("3,5")
    tab.press("Apply")
    expect(tab.page.get_by_role("alert")).to_contain_text("row 5 needs both coordinates")
    cell("x₂ of row 5").fill("-1")
    tab.press("Apply")
    assert tab.scene.points.X.tolist() == [[0.5, 1e-3], [2, 0], [2, -2], [3.5, -1]]


def test_nothing_changes_by_accident(visit):
    tab = visit()
    before, header = tab.scene, tab.page.get_by_test_id("stHeader")
    method = tab.page.get_by_role("combobox", name="Method")
    for menu in (
        method,
        tab.page.get_by_role("button", name="Adjust"),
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


def test_touch_at_phone_width(new_tab, server):
    tab = new_tab(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    tab.open(server.url, FOUR)
    box = tab.page.get_by_test_id("board").bounding_box()
    assert box["y"] < 200 and box["width"] > 360
    tab.page.touchscreen.tap(*tab.pixel(0, 3))
    tab.wait_for_points(5)
    touch = tab.page.context.new_cdp_session(tab.page)
    for kind, places in [("Start", [(2, 0)]), ("Move", [(3, 1)]), ("Move", [(4, 2)]), ("End", [])]:
        fingers = [dict(zip("xy", tab.pixel(*place), strict=True)) for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    assert_allclose(tab.scene.points.X[2], [4, 2], atol=0.1)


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
