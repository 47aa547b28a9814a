"""The Diagnose chart and the board point at each other."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.scenes import imported
from tests.tables import TRAIN, points_of

ON_BOARD, ON_CHART = ".lc-board .lc-ring", ".lc-chart .lc-ring"


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_point_and_its_mark_are_ringed_together(visit):
    tab = visit("/outliers?lesson=leave-out")
    page, point = tab.page, tab.scene.points.X[tab.scene.points.X[:, 1].argmax()]
    assert (
        len({each.bounding_box()["y"] for each in page.locator(".lc-tabs button:visible").all()})
        == 1
    )

    page.mouse.move(*tab.pixel(*point))
    mark = centre(page, ON_CHART)
    page.mouse.move(*tab.pixel(8, 5))
    expect(page.locator(".lc-ring")).to_have_count(0)
    page.mouse.move(*mark)
    assert centre(page, ON_BOARD) == pytest.approx(tab.pixel(*point), abs=1)

    # Here its leverage is past the end of the axis, which stays as it is during the drag.
    tab.drag(point, (10, 6.5), release=False)
    chart = page.locator(".lc-chart .lc-plot").bounding_box()
    page.wait_for_function(
        "([ring, x]) => document.querySelector(ring).getBoundingClientRect().right > x",
        arg=[ON_CHART, chart["x"] + chart["width"]],
    )
    expect(page.locator(".lc-outside")).to_have_count(0)
    page.mouse.up()


def test_angles_do_not_overlap_on_a_small_board(new_tab, server):
    tab = new_tab(viewport={"width": 390, "height": 844})
    page = tab.open(f"{server.url}/outliers?lesson=parallel").page
    labels = page.locator(".lc-board .lc-plot:not(.lc-live) .textpoint")
    expect(labels).to_have_count(3)
    boxes = labels.evaluate_all("all => all.map((each) => each.getBoundingClientRect().toJSON())")
    for n, a in enumerate(boxes):
        for b in boxes[:n]:
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 4


def test_a_mark_tells_its_row_and_the_legend_hides_no_point(visit):
    rows = TRAIN.assign(income=np.r_[TRAIN.income[:41], -4e6, TRAIN.income[42:]])
    rows.loc[41, "age"] = 4000
    points = points_of(
        "A title\n" + rows.to_csv(index=False), across="age", up="income", label="state"
    )
    work = imported(points, "least-squares", "logistic", panel="diagnose")
    tab = visit("/outliers", scene=work, page="outliers")
    tab.page.mouse.move(*tab.pixel(4000, -4e6))
    expect(tab.page.get_by_role("tooltip")).to_contain_text(
        re.compile(r"Row 44 of the file.*\s+age 4,000, income -4,000,000\s+leverage")
    )
    box = tab.page.locator(".lc-board .lc-legend").bounding_box()
    x, y = np.transpose([tab.pixel(*place) for place in points.X]) - [[box["x"]], [box["y"]]]
    assert not ((x > 0) & (x < box["width"]) & (y > 0) & (y < box["height"])).any()
