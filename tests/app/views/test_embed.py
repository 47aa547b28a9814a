"""The code that Share gives for a figure."""

import re
from html import unescape

from tests.app.writing.test_answers import hosted
from tests.browsing import Browser
from tests.marked_class import TOML

HERE = "http://127.0.0.1:8501/logistic"


def embed(tab, address=HERE, **options):
    reply = tab.ask("embed", address=address, **options)
    return unescape(re.search('src="(.*?)"', reply["code"])[1]), reply["note"]


def test_a_lesson_is_named_and_a_changed_scene_is_packed():
    tab = Browser("logistic").do("set", name="panel", value="surface")
    url, note = embed(tab, panel=True)
    assert url == f"{HERE}?embed=true&figure=true&lesson=probability&panel=surface"
    assert "only on this computer" in note
    assert "figure=true&scene=" in embed(tab.do("erase", rows=[0]))[0]


def test_the_published_address_is_used():
    course = TOML.replace("[[lessons]]", 'address = "https://example.org/ml/"\n[[lessons]]', 1)
    url, note = embed(Browser(start=hosted(course)))
    assert url.startswith("https://example.org/ml/") and note == ""
