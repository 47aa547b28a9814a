"""Numbers and small pieces of HTML for the panels. Users' text is escaped here."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from math import isclose

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.validation import Array

from ..controls import setting
from ..fitting.capabilities import Probabilistic
from ..fitting.fit import Fit
from ..methods.method import Method
from ..palette import css_colour
from ..scene import Points
from ..scene.points import DEFAULT_AXES
from .geometry import Window

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
MOST_TERMS = 10


def number(value: float, digits: int = 3) -> str:
    if not np.isfinite(value):
        return "undefined" if np.isnan(value) else "−∞" if value < 0 else "∞"
    if 10**digits <= abs(value) < 1e6:
        return f"{value:,.0f}".replace("-", "−")
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    power = f"×10{str(int(exponent)).translate(SUPERSCRIPTS)}" if exponent else ""
    return mantissa.replace("-", "−") + power


def exponential(a: float) -> str:
    """exp(a), also where a float cannot hold it."""
    if abs(a) < 700 or not np.isfinite(a):
        return number(np.exp(a))
    power, rest = divmod(a / np.log(10), 1)
    return f"{number(10**rest)}×10{f'{power:.0f}'.translate(SUPERSCRIPTS)}"


def length(value: float, window: Window) -> str:
    """A distance on the board; one far below a pixel is zero."""
    return number(value if abs(value) > 1e-5 * window.size.min() else 0, 2)


def vector(values: Iterable[float], digits: int = 3) -> str:
    """Commas part its numbers, so none groups their digits."""
    return f"({', '.join(number(value, digits).replace(',', '') for value in values)})"


def place(points: Points, xy: Array) -> str:
    """A place on the board, without a height that is only for the eye."""
    return vector(xy[: points.n_features])


def is_exact(values: ArrayLike, digits: int) -> bool:
    """Whether so many significant digits show these numbers in full."""
    return all(
        isclose(float(f"{each:.{digits}g}"), each, rel_tol=1e-13) for each in np.ravel(values)
    )


def _named_features(points: Points) -> list[tuple[str, str]]:
    """Each feature's symbol and name."""
    return list(zip(DEFAULT_AXES, points.axis_names, strict=True))[: points.n_features]


def axis_key(points: Points) -> str:
    """Says what x₁ and x₂ stand for, if the axes have names of their own."""
    pairs = _named_features(points)
    named = [f"{x} is {escape(name)}" for x, name in pairs if name and not name.startswith(x)]
    return f"{', and '.join(named)}." if named else ""


def feature_names(points: Points) -> list[str]:
    """The axes' names as HTML, for an equation."""
    pairs = _named_features(points)
    names = [x if not name or name.startswith(x) else name for x, name in pairs]
    return [
        escape(name if name.isidentifier() or name in DEFAULT_AXES else f"({name})")
        for name in names
    ]


def linear_form(weights: Array, names: Sequence[str], digits: int = 3) -> str:
    """w₁x₁ + w₂x₂ + w₀ with its numbers."""
    terms = [*zip(weights[1:], names[:MOST_TERMS], strict=False), (weights[0], "")]
    parts = [
        f"{'−' if w < 0 else '+'}&nbsp;{number(abs(w), digits)}{name and f'&#8239;<i>{name}</i>'}"
        for w, name in terms
    ]
    if len(names) > MOST_TERMS:
        parts.insert(-1, f"+&nbsp;{len(names) - MOST_TERMS} more terms")
    parts[0] = parts[0].removeprefix("+&nbsp;").replace("−&nbsp;", "−")
    return " ".join(parts)


def class_name(points: Points, label: int) -> str:
    name, style = escape(points.class_names[label]), f"--marker:var(--marker-{label})"
    return f'<span class="lc-class" style="{style}" title="{name}">{name}</span>'


def of_class(symbol: str, points: Points, label: int) -> str:
    """A symbol with the class as its subscript. The class C₁ is just 1 there."""
    name = unicodedata.normalize("NFKC", points.class_names[label])
    return f"{symbol}<sub>{escape(re.sub(r'^C_?(?=[0-9])', '', name)[:10])}</sub>"


def coloured(words: str, colour: str) -> str:
    return f'<b style="color:{css_colour(colour)}">{escape(words)}</b>'


def method_name(method: Method) -> str:
    return coloured(method.name, method.colour)


def equation(*lines: str) -> str:
    return f'<div class="lc-equation">{"".join(f"<div>{line}</div>" for line in lines)}</div>'


def note(words: str) -> str:
    return f'<p class="lc-note">{words}</p>'


def matrix(values: Array) -> str:
    cells = "".join(f"<span>{number(value)}</span>" for value in values.ravel())
    return f'<span class="lc-matrix" style="--columns:{values.shape[1]}">{cells}</span>'


def activation(fit: Fit) -> str:
    return fit.using(Probabilistic).activation_formula.replace("(a)", "(<i>a</i>)")


def row_button(words: str, name: str, value: object, pressed: bool) -> str:
    """The heading of a table's row, which sends the same edit as a control for that setting."""
    return edit_button(escape(words), {**setting(name), "value": value}, pressed)


def edit_button(html: str, edit: dict[str, object], pressed: bool) -> str:
    marks = f'data-edit="{escape(json.dumps(edit))}" aria-pressed="{str(pressed).lower()}"'
    return f"<button {marks}>{html}</button>"


def fold(name: str, title: str, html: str) -> str:
    """The browser remembers, by its name, whether the user has it open."""
    inside = f'<summary>{title}</summary><div class="lc-html">{html}</div>'
    return f'<details data-fold="{name}">{inside}</details>'
