"""The app and the ordinary Streamlit design, side by side at 200 points."""

import sys
from statistics import median

from playwright.sync_api import Browser

from benchmarks.drags import usual_scene
from linclass_app.scene import Basis

from .driver import Server, Tab, chromium
from .gestures import click_latency, drag_rate

CLICKS = 15
BASELINE = [sys.executable, "-m", "streamlit", "run", "benchmarks/baseline_app.py"]
# The baseline runs as it would by itself, without this project's tuning.
BASELINE_FLAGS = ["--runner.postScriptGC", "true"]

AWAIT_BASELINE = """() => {
  const count = () => document.querySelectorAll('.scatterlayer .trace:last-child .point').length;
  const before = count();
  window.latency = new Promise((resolve) => addEventListener('pointerdown', (press) => {
    const poll = () => count() == before + 1
      ? resolve(performance.now() - press.timeStamp) : requestAnimationFrame(poll);
    poll();
  }, {once: true, capture: true}));
}"""


def baseline_latency(browser: Browser) -> float:
    with Server(*BASELINE_FLAGS, command=BASELINE) as server:
        tab = Tab.new(browser)
        tab.page.goto(server.url)
        box = tab.page.wait_for_selector(".nsewdrag").bounding_box()  # type: ignore[union-attr]
        assert box
        tab.page.wait_for_timeout(2000)
        pixels = [(box["x"] + 40 + 35 * i, box["y"] + 60) for i in range(CLICKS)]
        latency = median(click_latency(tab, pixel, AWAIT_BASELINE) for pixel in pixels)
        tab.page.context.close()
        return latency


def main() -> None:
    with chromium() as browser:
        slow = baseline_latency(browser)
        with Server() as server:
            tab = Tab.new(browser).open(server.url, usual_scene("logistic", Basis()))
            rate = drag_rate(tab, tuple(tab.scene.points.X[0]))
            quick = median(click_latency(tab, tab.pixel(0.5 * i - 4, 4.3)) for i in range(CLICKS))
    print(f"Click to new boundary: baseline {slow:.0f} ms, linclass {quick:.0f} ms")
    print(f"Ratio: {slow / quick:.0f} times faster")
    print(f"Drag: {rate:.0f} updates a second")


if __name__ == "__main__":
    main()
