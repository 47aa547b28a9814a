"""Timings of a click and a drag, taken inside the page."""

from collections.abc import Sequence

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


# A mouse gives a page one move for each frame. Sent one by one through Playwright, the moves
# would set the pace themselves, so they are made inside the page.
CIRCLE = f"""([x, y, seconds]) => new Promise((resolve) => {{
  const [board, began] = [{BOARD}, performance.now()];
  const [surface, first] = [board.querySelector('.lc-plot'), board.dataset.frames];
  (function move() {{
    const elapsed = (performance.now() - began) / 1000;
    if (elapsed > seconds) return resolve((board.dataset.frames - first) / elapsed);
    const turn = (2 * Math.PI * elapsed) / seconds;
    const at = {{clientX: x - 60 * Math.sin(turn), clientY: y + 60 * (1 - Math.cos(turn))}};
    surface.dispatchEvent(new PointerEvent('pointermove', {{bubbles: true, pointerId: 1, ...at}}));
    requestAnimationFrame(move);
  }})();
}})"""


# Where a place is on a board with equal scales, without Plotly. The margins are those of plot.js.
PIXEL = f"""([[x, y], across, up]) => {{
  const plot = {BOARD}.querySelector('.lc-plot');
  const box = plot.getBoundingClientRect();
  const scale = Math.max(1, parseFloat(getComputedStyle(plot).fontSize) / 15);
  const [width, height] = [box.width - 54 * scale, box.height - 50 * scale];
  const unit = Math.max((across[1] - across[0]) / width, (up[1] - up[0]) / height);
  return [
    box.left + 48 * scale + width / 2 + (x - (across[0] + across[1]) / 2) / unit,
    box.top + 6 * scale + height / 2 - (y - (up[0] + up[1]) / 2) / unit,
  ];
}}"""


def drag_rate(tab: Tab, start: Sequence[float], seconds: float = 3.0) -> float:
    """New boundaries a second while the point at ``start`` is moved round a circle."""
    return rate_from(tab, tab.pixel(*start), seconds)


def rate_from(tab: Tab, pixel: Sequence[float], seconds: float, rest: int = 1000) -> float:
    (x, y), mouse = pixel, tab.page.mouse
    mouse.move(x, y)
    tab.page.wait_for_timeout(rest)
    mouse.down()
    tab.page.evaluate(CIRCLE, [x, y, 0.3])
    rate = tab.page.evaluate(CIRCLE, [x, y, seconds])
    mouse.up()
    return rate


def playback_rate(tab: Tab, speed: int) -> float:
    """Frames a second over two seconds of playing, at ``speed`` steps a second."""
    tab.page.wait_for_timeout(1000)
    tab.page.get_by_label("Steps a second").select_option(str(speed))
    tab.press("Play")
    return tab.page.evaluate(
        f"""async () => {{
          const [first, began] = [{BOARD}.dataset.frames, performance.now()];
          await new Promise((resolve) => setTimeout(resolve, 2000));
          return (1000 * ({BOARD}.dataset.frames - first)) / (performance.now() - began);
        }}"""
    )
