"""A lesson's Markdown as HTML. Tags in it stay text, and it makes the browser fetch nothing.

A formula becomes an element that holds its TeX, which web/draw/formulas.js draws.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt

from .formulas import find_formulas
from .glossary import GLOSSARY
from .macros import without_definitions

# While Markdown is read, a formula's number stands in for it between two private-use characters.
_PLACEHOLDER = re.compile("\ue000([0-9]+)\ue001")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(re.match(r"https?://|mailto:", url, re.IGNORECASE))


def _link(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """In a new tab, so that the lecture stays."""
    tokens[index].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return renderer.renderToken(tokens, index, options, env)


_MEANINGS = {term.lower(): meaning for term, meaning in GLOSSARY.items()}
_TERM = re.compile(rf"\b({'|'.join(sorted(_MEANINGS, key=len, reverse=True))})s?\b", re.IGNORECASE)


_PARAGRAPH = re.compile(r"<p[ >].*?</p>")
_BETWEEN_TAGS = re.compile(r"(?<=>)[^<]+")


def _with_tips(text: str, meanings: dict[str, str]) -> str:
    """``text`` is escaped already. A term leaves ``meanings`` once it has its tip."""

    def explained(match: re.Match[str]) -> str:
        if not (meaning := meanings.pop(match[1].lower(), "")):
            return match[0]
        marks = f'class="lc-term" tabindex="0" role="term" aria-description="{escape(meaning)}"'
        return f"<span {marks}>{match[0]}</span>"

    return _TERM.sub(explained, text)


def explained(html: str) -> str:
    """A panel's HTML, with a tip on the first use of each term in its paragraphs."""
    meanings = dict(_MEANINGS)

    def in_text(text: re.Match[str]) -> str:
        return _with_tips(text[0], meanings)

    return _PARAGRAPH.sub(lambda paragraph: _BETWEEN_TAGS.sub(in_text, paragraph[0]), html)


def _text(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    html = _with_tips(escape(tokens[index].content, quote=False), env["meanings"])
    return _PLACEHOLDER.sub(lambda match: env["elements"].get(match[0], match[0]), html)


def _indented(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """Formulas alone are no code, however far they are indented."""
    if _PLACEHOLDER.sub("", tokens[index].content).strip(" \n.,"):
        return renderer.code_block(tokens, index, options, env)
    return f"<p>{_text(renderer, tokens, index, options, env)}</p>"


_markdown = _Markdown("js-default").disable("image")
_markdown.add_render_rule("link_open", _link)
_markdown.add_render_rule("text", _text)
_markdown.add_render_rule("code_block", _indented)


def _html(text: str, render: Callable[..., str], meanings: dict[str, str]) -> str:
    text = re.sub("[\ue000\ue001]", "\ufffd", text)
    elements, typed = {}, {}
    for start, end, tex, is_display in reversed(list(find_formulas(text))):
        tex, placeholder = without_definitions(tex), f"\ue000{start}\ue001"
        typed[placeholder] = escape(text[start:end])
        marks = f'data-typed="{typed[placeholder].replace("$", "&#36;")}"'
        marks += " data-display" if is_display else ""
        elements[placeholder] = f"<lc-formula {marks}>{escape(tex)}</lc-formula>"
        text = text[:start] + (placeholder if tex.strip() else "") + text[end:]
    html = render(text, {"meanings": meanings, "elements": elements})
    # Those that are left stand in code or in a link's title.
    return _PLACEHOLDER.sub(lambda match: typed.get(match[0], ""), html)


@lru_cache(maxsize=512)
def paragraphs(text: str, explains: bool = False) -> str:
    """``explains`` marks the first use of each term in the glossary."""
    return _html(text, _markdown.render, dict(_MEANINGS) if explains else {})


@lru_cache(maxsize=512)
def phrase(text: str) -> str:
    return _html(text, _markdown.renderInline, {})
