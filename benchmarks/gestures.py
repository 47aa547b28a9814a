"""Timings of a click and a drag, taken inside the page."""

import math
import time

from .driver import BOARD, Tab

# Resolves to the milliseconds from the next press to the next new boundary on the screen.
AWAIT_FRAME = f"""() => {{
  window.latency = new Promise((resolve) => addEventListener('pointerdown', (press) => {{
    new MutationObserver(() => resolve(performance.now() - press.timeStamp))
      .observe({BOARD}, {{attributeFilter: ['data-frames']}});
  }}, {{once: true, capture: true}}));
}}"""


def click_latency(tab: Tab, pixel: tuple[float, float], watcher: str = AWAIT_FRAME) -> float:
    tab.page.mouse.move(*pixel)
    tab.page.wait_for_timeout(700)
    tab.page.evaluate(watcher)
    tab.page.mouse.click(*pixel)
    return tab.page.evaluate("window.latency")


def drag_rate(tab: Tab, start: tuple[float, float], seconds: float = 3.0) -> float:
    """New boundaries a second while the point at ``start`` is moved round a circle."""
    (x, y), mouse = tab.pixel(*start), tab.page.mouse
    mouse.move(x, y)
    tab.page.wait_for_timeout(1000)
    mouse.down()
    mouse.move(x + 8, y)
    tab.page.wait_for_timeout(300)
    first, began = tab.frames, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        angle = 3 * elapsed
        mouse.move(x + 60 * math.sin(angle), y + 60 * (1 - math.cos(angle)))
    rate = (tab.frames - first) / elapsed
    mouse.up()
    return rate
