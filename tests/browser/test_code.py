"""The page "Your code", in both hosts."""

import sys
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.driver import Server
from linclass_app.lessons.builtin.code import WELCOME

FISHER = """import numpy as np
print("<b>loaded</b>")
def fit(X, t):
    a, b = X[t == 1], X[t == -1]
    S = len(a) * np.cov(a.T, bias=True) + len(b) * np.cov(b.T, bias=True)
    w = np.linalg.solve(S, a.mean(0) - b.mean(0))
    return [-w @ (a.mean(0) + b.mean(0)) / 2, *w]
"""
ENDLESS = """def fit(X, t):
    while True:
        try:
            while True: pass
        except:
            pass
"""


def parts(tab):
    code = tab.page.locator(".lc-code")
    return code.get_by_label("Your code"), code.get_by_role("status"), code.get_by_role("alert")


def run(tab, source):
    box = parts(tab)[0]
    box.fill(source)
    box.press("Control+Enter")


def downloaded(tab, button):
    with tab.page.expect_download() as download:
        tab.press(button)
    return download.value.suggested_filename, Path(download.value.path()).read_text("utf-8")


def test_code_runs_only_on_run_and_is_handed_in(tab, site):
    tab.open(f"{site.url}/code/?lesson=fisher")
    box, status, _ = parts(tab)
    card, printed = tab.page.get_by_role("region", name="Lesson"), tab.page.get_by_role("log")
    expect(status).to_contain_text("not yours yet")
    box.fill("")
    box.press_sequentially("if r:\nf\n")
    box.press("Tab")
    box.press("g")
    box.press("Shift+Tab")
    expect(box).to_have_value("if r:\n    f\n    g")
    box.press("Control+z")
    expect(box).to_have_value("if r:\n    f\n        g")
    box.press("Escape")
    box.press("Tab")
    expect(box).not_to_be_focused()

    run(tab, FISHER)
    expect(status).to_have_text("Your code is on the board.")
    expect(printed).to_have_text("<b>loaded</b>")
    expect(card).to_contain_text("Goal reached")
    assert downloaded(tab, "Download") == ("mine.py", FISHER)
    tab.press("Previous lesson")
    expect(status).to_contain_text("not yours yet")
    expect(card.locator("[data-holds]")).to_have_count(0)
    tab.press("Next lesson")
    expect(box).to_have_value(FISHER)
    tab.press("Starter")
    tab.page.locator(".lc-code").get_by_text("Earlier version").click()
    tab.press("Use this one")

    tab.page.reload()
    tab.settle()
    expect(box).to_have_value(FISHER)
    expect(status).to_contain_text("not yours yet")
    expect(printed).to_have_count(0)
    tab.page.keyboard.press("g")
    tab.page.get_by_label("Your name").fill("Ada")
    _, handed_in = downloaded(tab, "Hand in")
    assert "&lt;b&gt;loaded" in handed_in and "Goal reached" in handed_in


def test_mistakes_and_hangs_get_a_sentence(tab, site):
    tab.open(f"{site.url}/code/")
    box, status, mistake = parts(tab)
    run(tab, f"{WELCOME}\nfrom numpy.testing import assert_allclose\nassert_allclose(1, 1 + 1e-9)")
    expect(status).to_have_text("Your code is on the board.")
    run(tab, "\nimport sklearn")
    expect(mistake).to_contain_text("This site cannot import sklearn")
    expect(tab.page.locator(".lc-marked-line")).to_have_attribute("data-line", "2")
    run(tab, ENDLESS)
    expect(mistake).to_contain_text("stopped after 3 s")
    hang = "import itertools\ndef fit(X, t):\n    any(itertools.repeat(0))"
    run(tab, hang)
    expect(tab.page.locator(".lc-status")).to_contain_text("Python was started again")
    tab.settle()
    expect(status).to_contain_text("not yours yet")
    expect(box).to_have_value(hang)
    run(tab, WELCOME)
    expect(status).to_have_text("Your code is on the board.")


def test_the_app_offers_the_starter(visit):
    tab = visit("/code")
    box, status, _ = parts(tab)
    expect(box).not_to_be_editable()
    expect(status).to_contain_text("linclass mine.py")
    assert downloaded(tab, "Download") == ("mine.py", WELCOME)


def test_the_app_shows_its_file_and_follows_saves(tab, spare_port, tmp_path):
    (file := tmp_path / "mine.py").write_text(FISHER)
    with Server(
        command=[sys.executable, "-m", "linclass_app.command", str(file)], port=spare_port
    ) as server:
        tab.open(f"{server.url}/code?lesson=fisher")
        box, status, mistake = parts(tab)
        expect(box).to_have_value(FISHER)
        expect(status).to_contain_text("Your code is on the board")
        expect(tab.page.get_by_role("region", name="Lesson")).to_contain_text("Goal reached")
        expect(tab.page.get_by_role("button", name="Kept as my answer")).to_be_disabled()
        file.write_text(FISHER + "oops")
        expect(box).to_have_value(FISHER + "oops")
        expect(mistake).to_contain_text("NameError")
        tab.page.goto("about:blank")
