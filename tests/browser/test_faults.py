"""Nothing is lost or shown stale when the network, the server or the user interrupts."""

import re
import shutil
import subprocess
import sys

import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from benchmarks.driver import Server, free_port, wait_for_port
from linclass_app.navigation.site_map import PAGES
from tests.scenes import FOUR, ROOT, panel_text, require

KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); sockets.push(this); }
  send(message) { super.send(message); this.sendAgain = () => super.send(message); }
};"""
NOTE_DIALOGS = """new MutationObserver((changes) => {
  const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
  window.hadDialog ||= added.some((node) => node.textContent.includes("Connection error"));
}).observe(document.body, { childList: true, subtree: true })"""
NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off; client_body_temp_path body; proxy_temp_path proxy;
  fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  {upstream}
  server {{ listen 127.0.0.1:{port}; {location} }}
}}"""


def expect_the_fit_of_the_acknowledged_scene(tab):
    wanted = "".join(panel_text("playground", tab.scene).split())
    loosely = re.compile(r"\s*".join(map(re.escape, wanted)))
    expect(tab.page.locator(".lc-panel")).to_have_text(loosely)


def expect_a_live_drag(tab):
    before = tab.page.locator(".lc-equation").text_content()
    tab.drag((-2, 2), (-4, -3), release=False)
    expect(tab.page.locator(".lc-equation")).not_to_have_text(before)
    tab.page.mouse.up()


def test_both_sockets_drop_in_the_middle_of_a_drag(new_tab, server):
    tab = new_tab(offline=False)
    tab.page.add_init_script(KEEP_SOCKETS)
    tab.open(server.url, FOUR).drag((2, 0), (3, 1), release=False)
    tab.page.context.set_offline(True)
    tab.page.evaluate("sockets.forEach((socket) => socket.close())")
    tab.page.mouse.move(*tab.pixel(4, 3), steps=3)
    tab.page.mouse.up()
    tab.click(0, -4)
    expect(tab.page.locator(".lc-status")).to_contain_text("Waiting for the server")

    tab.page.context.set_offline(False)
    tab.wait_for_points(5)
    assert_allclose(tab.scene.points.X[[2, 4]], [[4, 3], [0, -4]], atol=0.03)
    expect_the_fit_of_the_acknowledged_scene(tab)
    expect(tab.page.locator(".lc-status")).not_to_contain_text("Waiting")
    expect_a_live_drag(tab)


def test_the_app_works_with_the_preview_blocked(new_tab, server):
    tab = new_tab()
    tab.page.route_web_socket("**/_linclass/preview", lambda socket: socket.close())
    tab.open(server.url, FOUR).drag((2, 0), (4, 3))
    for x in range(5):
        tab.click(x - 2, -4)
    tab.wait_for_points(9)
    assert_allclose(tab.scene.points.X[2], [4, 3], atol=0.03)
    expect_the_fit_of_the_acknowledged_scene(tab)

    tab.go_to("outliers")
    tab.open_panel("Influence")  # long work
    expect(tab.page.locator(".lc-panel")).to_contain_text("The points that matter most")


def test_a_restart_loses_neither_old_points_nor_those_made_meanwhile(tab, spare_port):
    with Server(port=spare_port) as server:
        tab.open(server.url, FOUR)
        tab.click(0, 4)
        tab.wait_for_points(5)
        server.stop()
        tab.click(0, -4)
        server.start()
        tab.wait_for_points(6)
        assert_allclose(tab.scene.points.X, [*FOUR.points.X, [0, 4], [0, -4]], atol=0.03)
        expect_the_fit_of_the_acknowledged_scene(tab)
        expect_a_live_drag(tab)


def test_every_key_reaches_an_answer_while_the_server_is_down(tab, spare_port):
    course = ROOT / "tests" / "room.toml"
    command = [sys.executable, "-m", "linclass_app.command", str(course)]
    with Server(command=command, port=spare_port) as server:
        tab.open(server.url)
        while not (box := tab.page.get_by_role("textbox", name="Your answer")).is_visible():
            tab.press("Next lesson")
            tab.settle()
        box.click()
        tab.page.evaluate(NOTE_DIALOGS)
        server.stop()
        typed = ""
        while len(typed) < 10 or not tab.page.evaluate("window.hadDialog"):
            assert len(typed) < 600, "Streamlit no longer shows its dialog."
            tab.page.keyboard.type("abcde", delay=40)
            typed += "abcde"
        tab.page.keyboard.type("and on", delay=40)
        expect(box).to_have_value(f"{typed}and on")
        expect(tab.page.get_by_test_id("stSidebarUserContent")).to_have_attribute("inert", "")


def test_two_tabs_keep_their_own_work(visit, new_tab, server):
    first, second = visit(scene=FOUR), new_tab().open(server.url, FOUR)
    first.click(0, 4)
    second.click(0, -4)
    second.click(1, -4)
    second.wait_for_points(6)
    first.page.reload()
    first.wait_for_points(5)
    for tab, height in ((first, 4), (second, -4)):
        assert tab.scene.points.y[4] == pytest.approx(height, abs=0.03)
        expect_the_fit_of_the_acknowledged_scene(tab)


def test_a_page_switch_ends_the_playback(visit):
    tab = visit("/perceptron")
    tab.page.get_by_label("Steps a second").select_option("1")
    tab.press("Play")
    tab.go_to("playground")
    expect(tab.page.locator(".lc-player")).to_be_hidden()
    expect_the_fit_of_the_acknowledged_scene(tab)
    # Plotly takes over only from a canvas that has stopped moving.
    expect(tab.page.locator("[data-testid=board] .lc-plot")).not_to_contain_class("lc-live")
    tab.page.go_back()
    expect(tab.page.locator(".lc-caption")).to_contain_text("Start.")


@pytest.mark.parametrize(("processes", "strips"), [(1, True), (2, False)])
def test_under_a_path_behind_nginx_as_the_manual_says(
    processes, strips, new_tab, tmp_path, request
):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    require(nginx, "nginx is not installed.")
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    for in_manual in (8501, 8502)[:processes]:
        server = Server(*[] if strips else ["--server.baseUrlPath=linclass"]).start()
        request.addfinalizer(server.stop)
        manual = manual.replace(f":{in_manual};", f":{server.port};")
    location, upstream = re.findall("```nginx(.*?)```", manual, re.S)
    if strips:
        location = re.sub("(proxy_pass .*);", r"\1/;", location)
    if processes > 1:
        location = re.sub("proxy_pass .*", "proxy_pass http://linclass;", location)
    port = free_port()
    configuration = NGINX.format(port=port, location=location, upstream=upstream * (processes > 1))
    (tmp_path / "nginx.conf").write_text(configuration)
    proxy = subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    request.addfinalizer(lambda: (proxy.terminate(), proxy.wait()))
    wait_for_port(port, proxy)

    base = f"http://127.0.0.1:{port}/linclass"
    tab = new_tab().open(f"{base}/least-squares", FOUR.with_settings(panel="fit"), "least-squares")
    expect_a_live_drag(tab)
    tab.press("Share")
    expect(tab.page.locator(".lc-link code")).to_contain_text(f"{base}/least-squares?scene=")
    assert len(tab.download("Points as CSV").read_bytes().splitlines()) == 5


def test_a_late_resend_does_not_bring_back_the_last_lessons_controls(new_tab, server):
    tab, steps = new_tab(), PAGES["outliers"].lessons
    tab.page.add_init_script(KEEP_SOCKETS)
    tab.open(f"{server.url}/outliers?lesson={steps[1].slug}")
    tab.press("Next lesson")
    expect(tab.page.get_by_role("combobox", name="Method")).to_have_value(
        "LDA (Gaussian, shared Σ)"
    )
    tab.page.wait_for_timeout(300)
    tab.page.evaluate("sockets.find((s) => s.url.endsWith('stream')).sendAgain()")
    tab.page.wait_for_timeout(500)
    assert tab.scene == steps[3].scene()
