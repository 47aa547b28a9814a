"""A lesson's Markdown as HTML. Tags in it stay text, and it makes the browser fetch nothing."""

import re
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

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


_markdown = _Markdown("js-default").disable("image")
# Without spaces and digits next to the marks, "$5 and $6" stays money.
_markdown.use(
    dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
)
_markdown.add_render_rule("link_open", _link)
for _kind in ("math_inline", "math_inline_double", "math_block"):
    _markdown.add_render_rule(_kind, _formula)


@lru_cache(maxsize=512)
def paragraphs(text: str) -> str:
    return _markdown.render(text)


@lru_cache(maxsize=512)
def phrase(text: str) -> str:
    return _markdown.renderInline(text)
