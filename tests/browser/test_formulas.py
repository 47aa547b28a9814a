"""Formulas as KaTeX draws them: on the card, in the author's list and in the handed-in file."""

import json
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.driver import Server

START = "from linclass_app.command import main; main()"
DRAWN = [
    r"$\bw$ $\pair{a}$ $\pair[b]{a}$ $\amax_k$ $\boldsymbol{\mu}$ $5\%$ $\mbox{if } x$",
    r"\begin{eqnarray} a &=& b \label{eq_1} \\ c &=& d \nonumber \end{eqnarray}",
    r"\begin{multline} a \\ + b \end{multline} $\begin{align} a &= b \end{align}$",
    "$$\nm_1 = 2 \\\\ m_2 = b % a comment\n$$",
    r"$$a = \ln\frac{p(x|C_1)p(C_1)}{p(x|C_2)p(C_2)} + w_1 x_1 + w_2 x_2 + w_0 \tag{4.58}$$",
    r"$\left(" + "x + " * 40 + r"x\right)$",
]
AS_TYPED = [
    *(r"$\frac{1$", r"$\nosuch$", "$50% + x$", r"$\href{https://example.org}{x}$"),
    *(r"$\forever$", r"$\doubling{x}$", "$" + "x" * 1001 + "$"),
]
MACROS = r"""
\newcommand{\bw}{\mathbf{w}} \newcommand{\pair}[2][z]{(#1,#2)} \DeclareMathOperator*{\amax}{amax}
$\def\forever{\forever\forever} \def\doubling#1{\doubling{#1#1}}$
"""
COURSE = f"""
format = "linclass-course"
version = 1
[[lessons]]
use = "playground/drag"
text = {json.dumps((chr(10) * 2).join(DRAWN))}
[[lessons]]
use = "perceptron/xor"
text = {json.dumps(MACROS)}
task = {json.dumps(" ".join(AS_TYPED))}
"""


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("formulas") / "course.toml"
    path.write_text(COURSE, encoding="utf-8")
    with Server(command=[sys.executable, "-c", START, str(path)]) as server:
        yield server


def test_formulas_are_drawn_whole_and_handed_in_with_their_fonts(tab, host, tmp_path):
    tab.open(f"{host.url}/")
    page, card = tab.page, tab.page.get_by_role("region", name="Lesson")
    expect(card.locator("math")).to_have_count(13)
    expect(card.locator("code, .eqn-num")).to_have_count(0)
    words = "".join(card.inner_text().split())
    assert "(z,a)" in words and "(b,a)" in words and "\\" not in words and "&" not in words
    expect(card.locator(".mathbf")).to_have_css("font-weight", "700")
    expect(card.locator(".katex-newline")).to_have_css("display", "block")
    page.wait_for_function(
        "(e => e.scrollWidth <= e.clientWidth + 1)(document.querySelector('.lc-words'))"
    )
    tag = card.locator(".katex-tag").bounding_box()
    last = card.locator(".katex-base:has(+ .katex-tag)").bounding_box()
    assert tag["x"] >= last["x"] + last["width"] or tag["y"] >= last["y"] + last["height"]

    page.keyboard.press("g")
    page.get_by_label("Your name").fill("Ada")
    handed_in = tab.download("Hand in").rename(tmp_path / "answers.html")
    html = handed_in.read_text(encoding="utf-8")
    assert (
        "<script" not in html and "@font-face{font-display:block;font-family:KaTeX_AMS" not in html
    )
    page.goto(handed_in.as_uri())
    expect(page.locator("math")).to_have_count(13)
    assert page.locator("lc-formula").evaluate_all(
        "(all) => all.every((e) => e.scrollWidth <= document.body.clientWidth)"
    )
    page.wait_for_function(
        "[...document.fonts].some((f) => f.family == 'KaTeX_Math' && f.status == 'loaded')"
    )


def test_what_cannot_be_drawn_is_shown_as_typed_and_the_author_is_told(tab, host):
    tab.open(f"{host.url}/")
    page, card = tab.page, tab.page.get_by_role("region", name="Lesson")
    expect(page.locator(".lc-status")).to_contain_text(r"Lesson 2, task: $\frac{1$ is shown as")
    tab.press("Next lesson")
    expect(card.locator("code")).to_have_text(AS_TYPED)
    page.keyboard.press("g")
    tab.press("Edit the course")
    faults = page.get_by_label("To mend").locator("p").filter(has_not_text="will not fit")
    expect(faults).to_have_count(len(AS_TYPED))
    expect(page.get_by_label("To mend")).to_contain_text(r"there is no command \nosuch")
