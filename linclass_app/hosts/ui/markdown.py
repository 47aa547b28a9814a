"""Users' text, for the places where Streamlit reads Markdown."""

import re


def plain(words: str) -> str:
    """A screen reader gets a label as it is written here, so only what must be is escaped."""
    marks = r"[!#$&*<>@\[\\\]^_`{|}~]|[:.](?=\S)|^[-+]|(?<=\d)[.)](?= )|-(?=-)"
    escaped = re.sub(marks, r"\\\g<0>", " ".join(words.split()))
    # The invisible joiner stops addresses and :emoji: codes, which ignore backslashes.
    return re.sub(r"(\\[:@.])(?=\S)", "\u2060\\1\u2060", escaped)
