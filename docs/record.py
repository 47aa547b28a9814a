"""Makes the README's recording and the manual's screenshot: `python -m docs.record`."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.driver import Server, Tab, chromium

HERE = Path(__file__).parent
FRAME_MS = 60
# A screenshot leaves the pointer out.
POINTER = """
const dot = document.body.appendChild(document.createElement('div'));
dot.style = `position: fixed; z-index: 9999999; width: 26px; height: 26px; top: -13px; left: -13px;
  border: 2px solid #1c2330; border-radius: 50%; pointer-events: none; translate: -50px`;
addEventListener('pointermove', ({x, y}) => (dot.style.translate = `${x}px ${y}px`));
"""


class Film:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def shoot(self, milliseconds: int = FRAME_MS) -> None:
        self.tab.page.wait_for_timeout(max(120, milliseconds))
        self.frames.append(Image.open(io.BytesIO(self.tab.page.screenshot())).convert("RGB"))
        self.durations.append(milliseconds)

    def drag(self, *places: Sequence[float], steps: int = 14) -> None:
        mouse, eased = self.tab.page.mouse, (1 - np.cos(np.linspace(0, np.pi, steps))) / 2
        mouse.move(*self.tab.pixel(*places[0]))
        mouse.down()
        for start, end in zip(np.array(places), np.array(places[1:]), strict=False):
            for share in eased:
                mouse.move(*self.tab.pixel(*(start + share * (end - start))))
                self.shoot()
        mouse.up()
        self.shoot(700)

    def visit(self, page: str) -> None:
        self.tab.go_to(page)
        self.shoot(1000)

    def save(self, path: Path) -> None:
        """With one palette for all frames, the file stores only what moves."""
        samples = Image.fromarray(np.vstack([np.asarray(frame) for frame in self.frames[::6]]))
        palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def main() -> None:
    with chromium() as browser, Server() as server:
        tab = Tab.new(browser).open(f"{server.url}/outliers")
        tab.page.wait_for_timeout(1000)
        tab.page.screenshot(path=HERE / "outliers.png")
        tab.page.evaluate(POINTER)
        film = Film(tab)
        film.shoot(1000)
        film.drag(tab.scene.points.X[-1].tolist(), (3, -3), (9, 5), (9, -1))
        tab.press("Undo")

        film.visit("perceptron")
        for _ in range(11):
            tab.page.keyboard.press("ArrowRight")
            film.shoot(450)

        film.visit("fisher")
        centre, start = (
            tab.scene.points.X.mean(axis=0),
            np.radians(tab.scene.settings.fisher.angle or 0),
        )
        turns = start - np.radians([0, 44])
        film.drag(*(centre + 4.46 * np.c_[np.cos(turns), np.sin(turns)]).tolist(), steps=20)
        film.shoot(1000)
        film.save(HERE / "recording.gif")


if __name__ == "__main__":
    main()
