"""A lesson's Markdown as HTML. Tags in it stay text, and it makes the browser fetch nothing."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .glossary import GLOSSARY
from .mathml import mathml


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(re.match(r"https?://|mailto:", url, re.IGNORECASE))


def _link(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """In a new tab, so that the lecture stays."""
    tokens[index].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return renderer.renderToken(tokens, index, options, env)


def _formula(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    return mathml(tokens[index].content.strip(), tokens[index].markup == "$$")


_MEANINGS = {term.lower(): meaning for term, meaning in GLOSSARY.items()}
_TERM = re.compile(rf"\b({'|'.join(sorted(_MEANINGS, key=len, reverse=True))})s?\b", re.IGNORECASE)


def _text(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    def explained(match: re.Match[str]) -> str:
        if not (meaning := env.pop(match[1].lower(), "")):
            return match[0]
        marks = f'class="lc-term" tabindex="0" role="term" aria-description="{escape(meaning)}"'
        return f"<span {marks}>{match[0]}</span>"

    return _TERM.sub(explained, escape(tokens[index].content, quote=False))


_markdown = _Markdown("js-default").disable("image")
# Without spaces and digits next to the marks, "$5 and $6" stays money.
_markdown.use(
    dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
)
_markdown.add_render_rule("link_open", _link)
_markdown.add_render_rule("text", _text)
for _kind in ("math_inline", "math_inline_double", "math_block"):
    _markdown.add_render_rule(_kind, _formula)


@lru_cache(maxsize=512)
def paragraphs(text: str, explains: bool = False) -> str:
    """``explains`` marks the first use of each term in the glossary."""
    return _markdown.render(text, dict(_MEANINGS) if explains else {})


@lru_cache(maxsize=512)
def phrase(text: str) -> str:
    return _markdown.renderInline(text)
