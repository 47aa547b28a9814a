"""The published site beside the app: a first visit, or drags."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser

from linclass_app.hosts.publish.site import publish
from linclass_app.navigation.site_map import HOME, PAGES, address_of

from .driver import BOARD, FileServer, Server, Tab, chromium
from .floor import build_floor
from .gestures import PIXEL, rate_from
from .relay import Relay

VISITS = 5
FIGURE = "?embed=true&figure=true"
# Times and bytes are taken inside the page, which Playwright's polling would only blur.
WATCH = f"""new MutationObserver(() => {{
  const board = {BOARD};
  const add = (sum, entry) => sum + (entry.transferSize ?? 0);
  const loaded = () => performance.getEntries().reduce(add, 0);
  if (board?.dataset.frames > 0) window.first ??= [performance.now(), loaded()];
  if (board?.dataset.ready == 'true') window.live ??= performance.now();
}}).observe(document, {{subtree: true, attributeFilter: ['data-frames', 'data-ready']}})"""
BYTES_BY = """(time) => performance.getEntries()
  .filter((entry) => performance.timeOrigin + entry.startTime < time)
  .reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""


class Visit(NamedTuple):
    """Seconds and bytes to the first picture, and until the page is live."""

    first: float
    first_bytes: float
    live: float
    live_bytes: float


def first_visit(browser: Browser, url: str, query: str = "") -> Visit:
    page = Tab.new(browser).page
    page.add_init_script(WATCH)
    page.goto(f"{url}/{query}", wait_until="commit")
    page.wait_for_function("window.live", timeout=120_000, polling=500)
    (first, loaded), live, origin = page.evaluate(
        "[window.first ?? [0, 0], live, performance.timeOrigin]"
    )
    in_all = page.evaluate(BYTES_BY, origin + live)
    in_all += sum(worker.evaluate(BYTES_BY, origin + live) for worker in page.workers)
    page.context.close()
    return Visit(first / 1000, loaded, live / 1000, in_all)


def first_visits(browser: Browser, app_url: str, folder: Path) -> None:
    build_floor(bare := folder.with_name("floor"))
    with FileServer(folder) as site, FileServer(bare) as floor, Relay(site) as slow:
        first_visit(browser, app_url)  # so that the server is warm
        # In turns, so that a busy spell slows all three alike.
        visits = (app_url, ""), (floor.url, ""), (site.url, ""), (site.url, FIGURE)
        turns = [[first_visit(browser, *each) for each in visits] for _ in range(VISITS)]
        of_app, of_floor, of_site, of_figure = map(Visit._make, np.median(turns, axis=0))
        of_slow = first_visit(browser, slow.url)
    for name, visit in (("App", of_app), ("Site", of_site), ("Site at 10 Mbit/s", of_slow)):
        print(
            f"{name}: first picture {visit.first:.2f} s and {visit.first_bytes / 1e3:,.0f} kB, "
            f"live {visit.live:.2f} s"
        )
    print(f"A bare worker with NumPy: {of_floor.live:.2f} s")
    print(f"The site's first picture takes {of_site.first / of_app.first:.2f} of the app's time.")
    print(f"A figure is live in {of_figure.live / of_floor.live:.2f} times the bare worker's time.")
    print(
        f"The site is live in {of_site.live / of_app.live:.2f} times the app's time and "
        f"{of_site.live / of_floor.live:.2f} times the bare worker's, after "
        f"{of_site.live_bytes / 1e6:.1f} MB from a server that does not compress."
    )


def first_drag(browser: Browser, url: str, page: str) -> list[float]:
    """A new visitor drags the lesson's last point as soon as the page is live, and again later."""
    tab, work = Tab.new(browser), PAGES[page].lessons[0].scene()
    tab.page.goto(f"{url}{address_of(page)}")
    tab.settle()
    pixel = tab.page.evaluate(PIXEL, [work.points.X[-1].tolist(), work.view.x, work.view.y])
    rates = [rate_from(tab, pixel, 2, rest=0)]
    tab.page.wait_for_timeout(8000)
    rates.append(rate_from(tab, pixel, 2))
    assert len(tab.scene.points) == len(work.points), "The press missed the point."
    tab.page.context.close()
    return rates


def drags(browser: Browser, app_url: str, folder: Path) -> None:
    with FileServer(folder) as site:
        for name, url in (("App", app_url), ("Site", site.url)):
            for page in (HOME, "outliers", "generative"):
                first, later = first_drag(browser, url, page)
                print(
                    f"{name}, {page}: {first:.0f} a second at first, {later:.0f} later", flush=True
                )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--drags", action="store_true", help="time drags in place of first visits")
    measure = drags if parser.parse_args().drags else first_visits
    with TemporaryDirectory() as scratch, chromium() as browser, Server() as app:
        publish(folder := Path(scratch, "course", "site"))
        measure(browser, app.url, folder)


if __name__ == "__main__":
    main()
