"""A student's assignment on the site, with no code."""

import re

import pandas as pd
from PIL import Image
from playwright.sync_api import expect


def test_an_experiment_is_run_stopped_and_taken_away(new_tab, site):
    tab = new_tab(color_scheme="dark").open(f"{site.url}/outliers/?lesson=luck")
    page, panel = tab.page, tab.page.locator(".lc-panel")
    page.get_by_label("Samples", exact=True).select_option(label="100 samples")
    expect(panel).to_contain_text("so far")
    tab.drag(tab.scene.points.X[-1], (5, 3))
    # The moved outlier changes the set-up, so the experiment starts again.
    tab.settle()
    expect(panel).to_contain_text("so far")
    tab.press("Stop")
    assert tab.scene.points.X[-1, 1] > 2
    stopped = panel.locator(".lc-note").text_content()
    page.wait_for_timeout(500)
    assert panel.locator(".lc-note").text_content() == stopped
    results = pd.read_csv(tab.download("CSV"))
    assert results.repeat.nunique() == int(re.search(r"of (\d+)", stopped)[1])

    chart = panel.locator(".lc-plot").first
    chart.click(position={"x": chart.bounding_box()["width"] - 20, "y": 30})
    tab.wait_for_points(110)
    tab.settle().press("Save the panel")
    whole = page.get_by_role("group", name="The whole panel")
    with page.expect_download() as svg:
        whole.get_by_role("button", name="SVG").click()
    for words in ("Least squares", "Bayes error", "number of outliers", "test error", "Median"):
        assert words in svg.value.path().read_text("utf-8")
    with page.expect_download() as png:
        whole.get_by_role("button", name="PNG").click()
    image = Image.open(png.value.path())
    assert image.width == 3000 and image.getpixel((0, 0))[:3] == (255, 255, 255)
    assert "rotation" in tab.download("Numbers as CSV").read_text("utf-8")
    tab.press("Close")
    assert len(re.findall(rb"/Type ?/Page\b", page.pdf(prefer_css_page_size=True))) == 1
