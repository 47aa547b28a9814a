"""Controls for the scene's methods, their options and the basis."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ..features import TERM_NAMES
from ..methods import FITTED_METHODS, METHODS
from ..options import Choice, Number, Option, Toggle
from ..scene import Model, Scene
from ..scene.offered import offered_options
from ..scene.scene import MAX_CENTRES, MAX_DEGREE, MAX_MODELS
from . import state
from .widgets import as_choice, as_stops, bound

MOST_UNFOLDED = 5
BASIS_NAMES = {
    "none": "None",
    "terms": "Chosen terms",
    "polynomial": "Polynomial",
    "gaussian": "Gaussian bumps",
}


def _name(slug: str) -> str:
    return METHODS[slug].name


def method(choices: Sequence[str] = FITTED_METHODS, with_options: bool = True) -> None:
    """The lead method, with its options."""
    lead = state.scene().models[0]

    def lead_with(scene: Scene, slug: str) -> Scene:
        return scene.with_methods([slug, *(m.method for m in scene.models[1:] if m.method != slug)])

    st.header("Method")
    slugs = list(dict.fromkeys([*choices, lead.method]))
    if len(slugs) > 1:
        arguments = {"options": slugs, "format_func": _name, "label_visibility": "collapsed"}
        bound(st.selectbox, "Method", "method", lead.method, lead_with, **arguments)
    if with_options:
        options(lead)


def rivals(choices: Sequence[str] = FITTED_METHODS, with_lead_options: bool = False) -> None:
    """More methods on the same board."""
    lead, *others = state.scene().models
    chosen = [model.method for model in others]
    bound(
        st.multiselect,
        "Compare with",
        "rivals",
        chosen,
        lambda scene, slugs: scene.with_methods([scene.models[0].method, *slugs]),
        options=[slug for slug in dict.fromkeys([*choices, *chosen]) if slug != lead.method],
        format_func=_name,
        max_selections=MAX_MODELS - 1,
        placeholder="Add a method",
        select_all=False,
    )
    adjustable = [model for model in [lead] * with_lead_options + others if model.entry.options]
    if adjustable:
        with st.expander("Their options", type="compact"):
            for model in adjustable:
                st.markdown(f"**{model.entry.name}**")
                options(model)


def options(model: Model) -> None:
    shown = offered_options(state.scene(), model)
    typed = [o for o in shown if isinstance(o, Number) and not (o.stops or o.step)]
    for option in shown:
        if option not in typed:
            _option(model, option)
    if typed:
        for column, option in zip(st.columns(len(typed), gap="xsmall"), typed, strict=True):
            with column:
                _option(model, option)


def folded_options(model: Model) -> None:
    """A long list is folded away, so that the controls below it stay on a laptop's screen."""
    is_long = len(model.entry.options) > MOST_UNFOLDED
    with st.expander("Method options", type="compact") if is_long else st.container():
        options(model)


def _option(model: Model, option: Option) -> None:
    value = model.options[option.key]
    arguments: dict[str, Any]
    match option:
        case Toggle():
            arguments = {"widget": st.toggle}
        case Choice():
            arguments = as_choice(option.names)
        case Number() if option.stops:
            arguments = as_stops(option.stops, value)
        case Number() if option.step:
            limits = {"min_value": option.low, "max_value": option.high, "step": option.step}
            arguments = {"widget": st.slider, "format": "%g"} | limits
        case _:
            arguments = {"widget": st.number_input, "step": 0.1, "format": "%.4g"}
    bound(
        label=option.label,
        key=f"{model.method}-{option.key}",
        value=value,
        setter=lambda scene, new: scene.with_options(model.method, **{option.key: new}),
        **arguments,
    )


def basis() -> None:
    current = state.scene().basis

    def with_kind(scene: Scene, kind: str) -> Scene:
        scene = scene.but(basis=scene.basis.but(kind=kind))
        return scene.with_centres(4) if kind == "gaussian" and not scene.basis.centres else scene

    def field(name: str, label: str, value: Any, **arguments: Any) -> None:
        def setter(scene: Scene, new: Any) -> Scene:
            return scene.but(basis=scene.basis.but(**{name: new}))

        bound(label=label, key=f"basis-{name}", value=value, setter=setter, **arguments)

    bound(
        label="Basis", key="basis", value=current.kind, setter=with_kind, **as_choice(BASIS_NAMES)
    )
    if current.kind == "terms":
        arguments = {"options": list(TERM_NAMES), "format_func": TERM_NAMES.get}
        field(
            "terms",
            "Terms",
            list(current.terms),
            widget=st.pills,
            selection_mode="multi",
            **arguments,
        )
    elif current.kind == "polynomial":
        field(
            "degree", "Degree", current.degree, widget=st.slider, min_value=1, max_value=MAX_DEGREE
        )
    elif current.kind == "gaussian":
        count = max(1, len(current.centres))
        bound(
            st.slider,
            "Bumps",
            "bumps",
            count,
            Scene.with_centres,
            min_value=1,
            max_value=MAX_CENTRES,
        )
        shares = (0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5)
        widths = [state.scene().bump_width(share) for share in shares]
        field("width", "Width s", current.width, **as_stops(widths, current.width))
