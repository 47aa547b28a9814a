"""A shaded drag on /logistic, over loopback and over a link of 50 ms and 10 Mbit/s."""

from statistics import median

from linclass_app.scene import Basis

from .drags import Bench, usual_scene
from .driver import Server, Tab, chromium
from .relay import Relay

DRAGS = 3


def main() -> None:
    with chromium() as browser, Server() as server, Relay(server) as slow:
        rates = []
        for url in (server.url, slow.url):
            bench, work = Bench(Tab.new(browser), url), usual_scene("logistic", Basis())
            rates.append(median(float(bench.drag(work, "logistic")) for _ in range(DRAGS)))
            bench.tab.page.context.close()
    print(f"Direct {rates[0]:.0f}, slow {rates[1]:.0f} updates a second: {rates[1] / rates[0]:.2f}")


if __name__ == "__main__":
    main()
