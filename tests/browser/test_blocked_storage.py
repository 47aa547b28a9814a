"""A lesson in a frame on another site works where the browser really blocks storage."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.driver import BOARD, WINDOW, FileServer
from tests.browser.webdrivers import firefox
from tests.scenes import require

NOTICE = "nothing is kept"
THIRD_PARTIES_BLOCKED = {"profile": {"cookie_controls_mode": 1, "block_third_party_cookies": True}}
COOKIES_BLOCKED = 'user_pref("network.cookie.cookieBehavior", 2);'
IS_DENIED = "(() => { try { localStorage.length } catch { return true } })()"


@pytest.fixture(params=["server", "site"])
def elsewhere(request, tmp_path):
    """localhost and 127.0.0.1 count as two sites."""
    lesson = f"{request.getfixturevalue(request.param).url}/fisher?embed=true"
    (folder := tmp_path / "course" / "page").mkdir(parents=True)
    (folder / "index.html").write_text(f'<iframe src="{lesson}" width=1300 height=720></iframe>')
    with FileServer(folder) as other:
        yield f"{other.url}/".replace("127.0.0.1", "localhost")


def test_in_chromium(browser, elsewhere, tmp_path):
    # The headless shell has no such setting.
    program = require(shutil.which("chromium"), "chromium is not installed.")
    (settings := tmp_path / "profile" / "Default").mkdir(parents=True)
    (settings / "Preferences").write_text(json.dumps(THIRD_PARTIES_BLOCKED))
    with browser.browser_type.launch_persistent_context(
        settings.parent, executable_path=program, viewport=WINDOW
    ) as context:
        page = context.new_page()
        page.goto(elsewhere)
        inside = page.frame_locator("iframe")
        board = inside.get_by_test_id("board")
        expect(board).to_have_attribute("data-ready", "true", timeout=60_000)
        assert page.frames[1].evaluate(IS_DENIED)
        expect(inside.locator(".lc-status")).to_contain_text(NOTICE)
        board.click(position={"x": 300, "y": 20})
        expect(board).to_have_attribute("data-points", "161")


def test_in_firefox(elsewhere, tmp_path):
    with firefox(tmp_path, COOKIES_BLOCKED) as browser:
        browser.open(elsewhere)
        browser.enter_frame()
        browser.wait_for(f"{BOARD}?.dataset.ready == 'true'")
        assert browser.value(IS_DENIED)
        browser.wait_for(f"document.querySelector('.lc-status').textContent.includes({NOTICE!r})")
        x, y = browser.middle_of("[data-testid=board]")
        browser.pointer((x, y - 220), "down", "up")
        browser.wait_for(f"{BOARD}.dataset.points == 161")
