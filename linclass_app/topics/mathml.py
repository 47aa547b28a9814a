"""LaTeX as MathML that can do nothing but show a formula."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element

MAX_FORMULA_LENGTH = 1_000
# latex2mathml passes on \href, \style and the insides of \text, so its output is written afresh.
TAGS = re.compile(
    "m(ath|frac|i|n|o|over|padded|phantom|root|row|s|space|sqrt|style|sub|subsup|sup|table|td|text"
    "|tr|under|underover)"
)
ATTRIBUTES = re.compile(
    "accent|columnalign|display|displaystyle|fence|form|largeop|linethickness|lspace|mathvariant"
    "|maxsize|minsize|movablelimits|rspace|scriptlevel|stretchy|width"
)
PLAIN_VALUE = re.compile(r"[a-z -]*|-?\d?\.?\d{0,3}(em|ex|pt)?")


def mathml(latex: str, is_display: bool = False) -> str:
    """A formula that cannot be read is shown as it was typed."""
    # Imported late, since a first lesson seldom has a formula and the site starts the sooner.
    from latex2mathml.converter import convert_to_element

    as_typed = f"<code>{escape(latex)}</code>"
    if len(latex) > MAX_FORMULA_LENGTH or re.search(r"\\(def|new|renew|Declare)", latex):
        return as_typed  # a macro can expand without end
    try:
        return _written(convert_to_element(latex, display="block" if is_display else "inline"))
    except Exception:  # the library's errors share no base class
        return as_typed


def _written(node: Element) -> str:
    tag = node.tag if TAGS.fullmatch(node.tag) else "mrow"
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in node.items()
        if ATTRIBUTES.fullmatch(name) and PLAIN_VALUE.fullmatch(value)
    )
    inside = escape(unescape(node.text or "")) + "".join(map(_written, node))
    return f"<{tag}{attributes}>{inside}</{tag}>"
