"""The real stage and the real engine, without Streamlit or Pyodide, so that a tab opens quickly."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePath
from urllib.parse import parse_qs, urlsplit

from linclass_app.files.courses import read_course
from linclass_app.files.start import Start
from linclass_app.hosts.assets import MEDIA_TYPES, assets
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import HOME, PAGES
from linclass_app.palette import CLASS_LOOKS
from linclass_app.protocol.engine import Engine

STYLES = '<link rel="stylesheet" href="/web/styles/for-app.css">'
PAGE = """<!doctype html><meta charset="utf-8">%s<main></main><script type="module">
import { Arrival } from "/web/stage/arrival.js";
import { buildStage } from "/web/stage/stage.js";
const [home, page, palette] = %s;
async function send(message) {
  const response = await fetch("/ask", { method: "POST", body: JSON.stringify(message) });
  if (!response.ok) throw new Error("the server does not answer");
  return response.json();
}
const address = (page) => new URL(home + page, location).href;
const host = { line: { send, mostInFlight: 1 }, address, waiting: "Waiting for the server." };
const stage = await buildStage(host, palette, new Arrival(page, address));
document.querySelector("main").append(stage.display.node);
stage.display.retheme();
window.stage = stage;
</script>"""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        if address.path.startswith("/web/"):
            name = address.path.removeprefix("/web/")
            return self.reply(assets()[name], MEDIA_TYPES[PurePath(name).suffix])
        if address.path == "/frames":
            sources = parse_qs(address.query).get("src", [])
            frames = (f'<iframe src="{each}" width=1000 height=700></iframe>' for each in sources)
            return self.reply(f"<!doctype html><p>Elsewhere{''.join(frames)}".encode(), "text/html")
        home, _, page = address.path.rpartition("/")
        data = json.dumps([f"{home}/", page if page in PAGES else HOME, CLASS_LOOKS])
        return self.reply((PAGE % (STYLES, data)).encode(), "text/html")

    def do_POST(self):
        message = self.rfile.read(int(self.headers["Content-Length"]))
        if self.server.is_down:
            return self.send_error(503)
        reply = self.server.engine.handle(message)
        if self.server.replies_to_lose:
            self.server.replies_to_lose -= 1
            return self.send_error(502)
        return self.reply(reply, "application/json")

    def reply(self, content, kind):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "max-age=3600")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class PlainHost(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.is_down, self.replies_to_lose = False, 0
        self.publish(None)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def publish(self, text):
        """Start again, on this edition of a course or on none."""
        self.text, course = text, text and read_course(text)
        first = course and PageScene.of_page_lesson(next(iter(course.page_lessons.values())))
        self.engine = Engine(course and Start(page_scene=first, course=course))

    def restart(self):
        self.publish(self.text)

    def handle_error(self, *_):
        """A tab that closes hangs up on its requests."""
