"""The published site, from a subfolder of a plain file server."""

import gzip
import json
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from benchmarks.driver import FileServer
from linclass_app.figures.geometry import Window
from linclass_app.figures.picture import draw
from linclass_app.files.scenes import link, read_link, read_scene
from linclass_app.navigation.page_scene import PageScene
from linclass_app.navigation.site_map import PAGES
from linclass_app.scene.edits import Move
from tests.browser.test_access import check_both_themes
from tests.browser.test_board import PHONE, check_touch
from tests.scenes import FOUR, RELEASED

FAILED_PANEL = "could not be worked out"


def summary(tab):
    return (
        tab.settle()
        .page.get_by_test_id("board")
        .get_by_role("img")
        .first.get_attribute("aria-label")
    )


def test_every_page_gives_the_apps_summary(new_tab, site):
    tab = new_tab(service_workers="block").open(f"{site.url}/")
    for slug, page in PAGES.items():
        tab.go_to(slug)
        assert tab.page.url.rstrip("/").endswith(slug.replace("playground", "site"))
        box = tab.page.get_by_test_id("board").bounding_box()
        assert box["height"] >= 480 and box["y"] + box["height"] <= 768
        lesson = page.lessons[0]
        expect(tab.page.locator(".lc-lesson h1")).to_have_text(lesson.title)
        assert draw(lesson.scene(), page.layout)["summary"] in summary(tab)
        expect(tab.page.locator(".lc-panel")).not_to_contain_text(FAILED_PANEL)
    tab.page.go_back()
    expect(tab.page.locator(".lc-lesson")).to_have_attribute("data-page", "summary")
    assert not any(url.endswith("late.bin") for url in tab.asked)


def test_every_kind_of_control_and_every_export(tab, site):
    tab.open(f"{site.url}/")
    by = tab.page.get_by_label
    check_both_themes(tab)
    tab.press("Generate")
    tab.press("XOR")
    by("Points", exact=True).fill("1")
    tab.wait_for_points(20)
    tab.click(0, 0)  # closes the menu
    tab.more_controls()
    by("Penalty α").fill("4")
    tab.press("Gradient")
    by("Posterior shading").uncheck()
    by("Basis", exact=True).select_option(label="Chosen terms")
    tab.press("x₁²")
    by("Compare with").select_option(label="Perceptron")
    tab.page.get_by_text("Their options").click()
    by("Start w₁").fill(".5")
    by("Start w₁").press("Enter")
    tab.press("Standardise")
    made = tab.scene
    assert len(made.points) == 20 and "x1^2" in made.basis.terms and not made.settings.board.shading
    assert [made.models[0].options[key] for key in ("alpha", "solver")] == [1, "gd"]
    assert made.models[1].options["w1"] == 0.5
    assert_allclose(made.points.X.std(axis=0), 1)

    tab.press("Share")
    assert (
        read_link(tab.page.locator(".lc-link code").text_content().partition("=")[2]).scene == made
    )
    assert read_scene(tab.download("Scene file, to open again").read_bytes()).scene == made
    assert len(tab.download("Points as CSV").read_bytes().splitlines()) == 21
    subprocess.run([sys.executable, tab.download("Python script of the fit")], check=True)
    assert tab.download("Board as PNG").read_bytes().startswith(b"\x89PNG")
    tab.press("Close")
    assert not any(url.endswith("late.bin") for url in tab.asked)

    tab.go_to("outliers")
    tab.press("Add")
    tab.press("Add outliers here")
    tab.wait_for_points(91)
    tab.page.keyboard.press("Escape")
    tab.press("Import")
    chooser = tab.page.locator("input[type=file]")
    chooser.set_input_files({"name": "bad.json", "mimeType": "text/plain", "buffer": b"{"})
    expect(tab.page.get_by_role("dialog").get_by_role("alert")).to_contain_text(
        "bad.json is damaged"
    )
    chooser.set_input_files(RELEASED / "scene-1.json")
    tab.press("Open the scene")
    tab.page.wait_for_url("**/basis/")
    tab.wait_for_points(9)


def hold_the_engine(tab, address, lesson):
    """Opens a page whose engine waits to be let through. The tab then aims without Plotly."""
    held = []
    tab.page.context.route("**/engine.bin", lambda route: held.append(route), times=1)
    tab.page.goto(address)
    plot = tab.page.wait_for_selector("[data-testid=board] .lc-live")
    while not held:
        tab.page.wait_for_timeout(50)
    theme = "import(document.querySelector('link[href$=\"theme.js\"]').href)"
    scale = tab.page.evaluate(f"{theme}.then(({{ theme }}) => theme.scale)")
    left, right, top, below = (round(scale * margin) for margin in (48, 6, 6, 44))
    box = plot.bounding_box()
    width, height = int(box["width"]) - left - right, int(box["height"]) - top - below
    shown = Window.showing(lesson.scene().view, width / height)
    tab.pixel = lambda x, y: (
        box["x"] + left + width * (x - shown.left) / shown.size[0],
        box["y"] + top + height * (shown.top - y) / shown.size[1],
    )
    return held[0]


def test_a_click_before_the_engine_is_ready_is_kept_and_so_is_work_when_it_dies(new_tab, site):
    tab, lesson = new_tab(service_workers="block"), PAGES["outliers"].lesson("cure")
    held = hold_the_engine(tab, f"{site.url}/outliers/?lesson=cure", lesson)
    expect(tab.page.locator(".lc-lesson h1")).to_have_text(lesson.title)
    tab.click(2, -4)
    tab.drag((2, -4), (1, -3))
    expect(tab.page.get_by_text("Starting Python")).to_be_visible()
    held.continue_()
    assert_allclose(tab.scene.points.X[85:], [[1, -3]], atol=0.05)

    tab.page.workers[0].evaluate("setTimeout(() => close())")
    tab.page.wait_for_timeout(200)
    tab.click(0, 4)
    tab.wait_for_points(87)
    tab.press("Undo")
    tab.press("Undo")
    assert_allclose(tab.scene.points.X[85:], [[2, -4]], atol=0.05)


def test_a_click_after_next_waits_for_the_engine(new_tab, site):
    tab = new_tab(service_workers="block")
    held = hold_the_engine(tab, f"{site.url}/fisher/", PAGES["fisher"].lessons[0])
    tab.press("Next lesson")
    tab.click(0, 4.5)
    tab.page.wait_for_timeout(1700)
    held.continue_()
    tab.wait_for_points(len(PAGES["fisher"].lessons[1].points) + 1)


NEW_SERVICE_WORKER = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const newest = () => registration.installing ?? registration.waiting ?? registration.active;
  while (newest().state != "activated")
    await new Promise((resolve) => setTimeout(resolve, 100));
}"""


def test_a_released_link_opens_reloads_with_no_server_and_takes_a_new_publication_whole(
    new_tab, site_folder, tmp_path
):
    folder = shutil.copytree(site_folder, tmp_path / "course" / "site")
    query = (RELEASED / "link-1.txt").read_text().strip().partition("?")[2]
    released = read_scene((RELEASED / "scene-1.json").read_bytes()).scene
    with FileServer(folder) as server:
        tab = new_tab(locale="en").open(f"{server.url}/basis?{query}")
        assert tab.scene == released
        tab.page.wait_for_function("navigator.serviceWorker.controller")
    tab.page.reload()
    assert tab.scene == released
    tab.page.goto(f"{server.url}/fisher?lesson=optimum")
    tab.wait_for_points(160)

    (old,) = (folder / "assets").iterdir()
    old.rename(old.with_name("new"))
    for path in [*folder.glob("**/index.html"), folder / "offline.js"]:
        path.write_text(path.read_text("utf-8").replace(old.name, "new"), "utf-8")
    with server:
        tab.page.reload()
        tab.settle().page.evaluate(NEW_SERVICE_WORKER)
    tab.asked.clear()
    tab.page.reload()
    assert len(tab.scene.points) == 160 and not any(old.name in url for url in tab.asked)


def test_it_says_what_is_wrong_from_a_file_or_without_webassembly(new_tab, site, site_folder):
    page = new_tab().page
    page.goto((site_folder / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("python -m http.server")
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{site.url}/")
    expect(page.get_by_role("alert")).to_contain_text("WebAssembly")
    expect(page.get_by_test_id("board")).not_to_have_attribute("data-frames", "0")


class Careless(SimpleHTTPRequestHandler):
    """It knows no type for the wasm, and has the server's `fault`."""

    def guess_type(self, path):
        return "text/plain" if path.endswith("wasm.bin") else super().guess_type(path)

    def do_GET(self):
        fault = self.server.fault
        if isinstance(fault, int):
            self.send_error(fault)
        elif fault == "no index":
            self.send_error(404) if self.path.partition("?")[0].endswith("/") else super().do_GET()
        elif fault and self.path.endswith("wasm.bin"):
            content = Path(self.translate_path(self.path)).read_bytes()
            self.send_response(200)
            if fault == "dropped":
                self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content[:100_000])
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def careless(site_folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Careless, directory=site_folder)) as server:
        server.fault, server.url = None, f"http://127.0.0.1:{server.server_port}/"
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("fault", ["dropped", "cut short"])
def test_a_broken_download_is_reported(new_tab, careless, fault):
    careless.fault = fault
    tab = new_tab(service_workers="block")
    tab.page.goto(careless.url)
    expect(tab.page.get_by_role("alert")).to_contain_text("Python could not run here")
    expect(tab.page.get_by_text("Starting Python")).to_be_hidden()


def test_the_kept_site_outlasts_a_servers_failure_but_not_its_withdrawal(new_tab, careless):
    page = new_tab(locale="en").open(careless.url).page
    page.wait_for_function("navigator.serviceWorker.controller")
    careless.fault = 503
    assert page.reload().ok
    expect(page.get_by_test_id("board")).to_be_visible()
    careless.fault = 404
    assert page.reload().status == 404
    assert page.evaluate("caches.keys()") == []
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_the_site_on_a_phone(new_tab, site):
    tab = new_tab(**PHONE).open(f"{site.url}/", FOUR)
    expect(tab.page.get_by_role("button", name="Pages")).to_be_hidden()
    check_touch(tab)
    expect(tab.page.locator(".lc-sidebar").get_by_role("combobox", name="Method")).to_be_visible()


@pytest.mark.parametrize(
    "name", ["Mozilla Public License", "NumPy Developers", "Plotly", "Khan Academy", "Alpaydin"]
)
def test_the_licences_are_there(site_folder, name):
    assert name in (site_folder / "licences.txt").read_text("utf-8")


def test_every_lesson_has_a_first_picture_with_the_apps_summary(site_folder):
    """The site's own Python drew them, while it was built."""
    (folder,) = site_folder.glob("assets/*/first")
    for slug, page in PAGES.items():
        lessons = {"index": page.lessons[0]} | {each.slug: each for each in page.lessons}
        for name, lesson in lessons.items():
            text = (folder / slug / f"{name}.json").read_text("utf-8")
            shown = json.loads(text)["picture"]["summary"]
            assert "misclassifies" in shown and FAILED_PANEL not in text, (slug, name)
            assert shown == draw(lesson.scene(), page.layout)["summary"], (slug, name)


def test_iis_serves_every_extension_by_default(site_folder):
    known = {".html", ".js", ".css", ".json", ".svg", ".png", ".gif", ".txt", ".woff2", ".bin"}
    files = (path for path in site_folder.rglob("*") if path.is_file())
    assert [path.name for path in files if path.suffix not in known] == [".nojekyll"]


def test_a_server_with_no_directory_index(new_tab, careless):
    careless.fault = "no index"
    tab = new_tab(locale="en").open(f"{careless.url}index.html")
    page = tab.page
    page.wait_for_function("navigator.serviceWorker.controller")
    tab.go_to("fisher")
    assert page.url == f"{careless.url}fisher/index.html"
    addresses = page.locator("a[href]").evaluate_all("links => links.map((a) => a.href)")
    assert all(page.request.get(address).ok for address in set(addresses))
    tab.press("Share")
    expect(page.locator(".lc-link code")).to_contain_text("/fisher/index.html#scene=")
    assert page.goto(f"{careless.url}basis/").ok  # the service worker knows better
    assert page.url.endswith("/basis/index.html")
    careless.fault = 503
    assert page.reload().ok
    kept = "caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())"
    assert "/manual/" not in page.evaluate(f"{kept}.then((all) => all.map((r) => r.url).join())")


@pytest.mark.parametrize("host", ["site", "server"])
def test_a_scene_after_the_hash_opens_also_in_an_open_tab(tab, request, host):
    address = request.getfixturevalue(host).url + ("/basis/#" if host == "site" else "/basis#")
    other = FOUR.with_methods(["perceptron"])
    tab.open(link(PageScene(page="basis", scene=FOUR), address))
    assert tab.scene == FOUR and "#" not in tab.page.url
    tab.page.evaluate("window.isSameDocument = true")
    tab.page.goto(link(PageScene(page="basis", scene=other), address))
    tab.page.wait_for_url(lambda url: "#" not in url)
    assert tab.scene == other and tab.page.evaluate("window.isSameDocument")
    manual = tab.page.get_by_role("link", name="Manual").last.evaluate("(link) => link.href")
    assert tab.page.goto(manual).ok
    expect(tab.page.locator("h1")).to_have_text("linclass")


def film_of(site_folder):
    (path,) = site_folder.glob("assets/*/first/playground/*.bin")
    return json.loads(gzip.decompress(path.read_bytes()))


def test_the_film_is_of_real_fits(site_folder):
    film, page = film_of(site_folder), PAGES["playground"]
    assert_allclose(film["frames"][-1]["to"], page.lessons[0].hint[1])
    for frame in film["frames"][::7]:
        moved = Move(rows=[film["row"]], to=[frame["to"]]).apply(page.lessons[0].scene())
        assert frame["picture"]["summary"] == draw(moved, page.layout)["summary"]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_until_python_is_ready_a_film_plays_and_a_touch_is_kept(new_tab, site, motion):
    tab = new_tab(service_workers="block", reduced_motion=motion)
    page, lesson = tab.page, PAGES["playground"].lessons[0]
    held = hold_the_engine(tab, f"{site.url}/", lesson)
    board = page.get_by_test_id("board")
    expect(board).to_contain_text("Starting Python")
    if motion == "reduce":
        page.wait_for_timeout(1500)
        assert tab.frames < 4
    else:
        page.wait_for_function("document.querySelector('.lc-board').dataset.frames > 12")
    expect(board).not_to_contain_text("Drag me")
    tab.click(2, -4)
    expect(board).to_contain_text("the faded fit")
    box = board.bounding_box()
    held.continue_()
    assert_allclose(tab.scene.points.X, [*lesson.points.X, [2, -4]], atol=0.05)
    expect(page.locator(".lc-stale, .lc-starting:visible")).to_have_count(0)
    assert board.bounding_box() == box


def test_the_start_waits_for_ten_megabytes_at_most_and_the_axes_are_there(
    new_tab, site, site_folder
):
    tab, asked = new_tab(service_workers="block"), []
    tab.page.context.on("request", lambda request: asked.append(request.url))
    held = hold_the_engine(tab, f"{site.url}/index.html", PAGES["playground"].lessons[0])
    tab.page.wait_for_function("document.querySelector('.lc-board')?.dataset.frames > 12")
    has_ink_beside_the_plot = """(canvas) =>
      canvas.getContext("2d").getImageData(0, 0, 40, canvas.height).data.some(Boolean)"""
    assert tab.page.locator("[data-testid=board] canvas").first.evaluate(has_ink_beside_the_plot)
    names = {url.removeprefix(f"{site.url}/") for url in asked if url.startswith(site.url)}
    assert 8e6 < sum((site_folder / name).stat().st_size for name in names) < 10e6
    held.continue_()
    tab.page.wait_for_selector("[data-testid=board] .main-svg")
    assert not any(url.endswith("late.bin") for url in asked)


def test_first_pictures_shade_an_upright_board_and_a_wide_one(site_folder):
    (path,) = site_folder.glob("assets/*/first/playground/index.json")
    layers = json.loads(path.read_bytes())["picture"]["boards"][0]["layers"]
    (box,) = (t["box"] for each in layers for t in each["traces"] or () if t["mode"] == "raster")
    for aspect in (0.7, 1.75):
        shown = Window.showing(PAGES["playground"].lessons[0].scene().view, aspect)
        assert box[1] >= shown.right and box[3] >= shown.top


def test_an_import_that_the_build_did_not_foresee_fetches_the_rest(new_tab, site):
    tab = new_tab(service_workers="block")
    source = Path(__file__).parents[2] / "linclass_app/hosts/web/site/engine.js"
    unprepared = source.read_text("utf-8").replace("message.ask in NEED_LATE", "false")
    tab.page.context.route(
        "**/engine.js", lambda route: route.fulfill(body=unprepared, content_type="text/javascript")
    )
    tab.open(f"{site.url}/").press("Import")
    tab.press("Penguins")
    tab.press("Put on the board")
    tab.page.wait_for_function("document.querySelector('.lc-board').dataset.points > 300")
