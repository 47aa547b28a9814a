"""Debian's Firefox and WebKit, which Playwright cannot drive, through the W3C's own protocols."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

from websockets.sync.client import connect

from benchmarks.driver import free_port, wait_for_port
from tests.scenes import require

# Without a graphics card, and for a page that lives for seconds, these halve a test's time.
QUICK_WEBKIT = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "JSC_useOMGJIT": "0"}


class Driven:
    """Both protocols take the same actions. A subclass has `open`, `value` and `act`."""

    def wait_for(self, expression, seconds=90):
        deadline = time.monotonic() + seconds
        while not (found := self.value(expression)):
            assert time.monotonic() < deadline, (expression, self.value("document.body.innerText"))
            time.sleep(0.1)
        return found

    def pointer(self, *steps):
        """Each step is a place, "down" or "up"."""
        actions = [
            {"type": f"pointer{step.title()}", "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "x": round(step[0]), "y": round(step[1]), "duration": 30}
            for step in steps
        ]
        self.act([{"type": "pointer", "id": "mouse", "actions": actions}])

    def key(self, key):
        actions = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.act([{"type": "key", "id": "keys", "actions": actions}])

    def middle_of(self, selector):
        box = self.wait_for(f"document.querySelector({selector!r})?.getBoundingClientRect()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, label):
        self.pointer(self.middle_of(f'[aria-label="{label}"]'), "down", "up")


class Firefox(Driven):
    def __init__(self, socket):
        self.socket = socket
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]
        size = {"width": 1366, "height": 768}
        self.call("browsingContext.setViewport", context=self.context, viewport=size)

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def enter_frame(self):
        (page,) = self.call("browsingContext.getTree", root=self.context)["contexts"]
        self.context = page["children"][0]["context"]

    def open(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def value(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        reply = self.call("script.evaluate", target={"context": self.context}, **script)
        return json.loads(reply["result"]["value"])

    def act(self, actions):
        self.call("input.performActions", context=self.context, actions=actions)


class WebKit(Driven):
    def __init__(self, port):
        self.port, self.session = port, ""
        self.session = "/" + self.call("", capabilities={})["sessionId"]
        self.call("/window/rect", width=1366, height=840)

    def call(self, path, method="POST", **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, f"/session{self.session}{path}", json.dumps(body))
        response = connection.getresponse()
        reply = json.load(response)["value"]
        assert response.status == 200, reply
        return reply

    def open(self, url):
        self.call("/url", url=url)

    def value(self, expression):
        script = f"return JSON.stringify(({expression}) ?? null)"
        return json.loads(self.call("/execute/sync", script=script, args=[]))

    def act(self, actions):
        self.call("/actions", actions=actions)


@contextmanager
def running(name, *arguments, port=None, **options):
    program = require(shutil.which(name), f"{name} is not installed.")
    process = subprocess.Popen([program, *arguments], stderr=subprocess.DEVNULL, **options)
    try:
        if port:
            wait_for_port(port, process)
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def firefox(folder, preferences=""):
    (folder / "user.js").write_text(preferences)
    port = free_port()
    flags = "--headless", "--no-remote", "--profile", folder, f"--remote-debugging-port={port}"
    with (
        running("firefox-esr", *flags, port=port),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket,
    ):
        yield Firefox(socket)


@contextmanager
def webkit(folder):
    screen = "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"
    with running("Xvfb", *screen, stdout=subprocess.PIPE) as display:
        number, port = int(display.stdout.readline()), free_port()
        environment = os.environ | QUICK_WEBKIT | {"DISPLAY": f":{number}", "HOME": str(folder)}
        with running("WebKitWebDriver", f"--port={port}", port=port, env=environment):
            browser = WebKit(port)
            try:
                yield browser
            finally:
                browser.call("", "DELETE")
