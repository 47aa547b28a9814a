"""Controls for the scene's methods, their options and the basis."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..controls import TWO_CLASSES, Choice, Kind, Number, Option, Several, Widget
from ..fitting.features import TERM_NAMES
from ..methods.catalogue import FIRST_CLASS, catalogue
from ..methods.method import Method
from ..scene import Model, Scene
from ..scene.scene import MAX_CENTRES, MAX_DEGREE
from .parts import Control, Test, group

MOST_UNFOLDED = 7
BUMP_SHARES = (0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5)
BASIS_NAMES = {
    "none": "None",
    "terms": "Chosen terms",
    "polynomial": "Polynomial",
    "gaussian": "Gaussian bumps",
}


# Slugs, and tests that stand for all the catalogue's methods that pass them.
Choices = Sequence[str | Callable[[Method], object]]
FITTED: Choices = (lambda method: method.is_fitted,)


def _names(choices: Choices, scene: Scene, chosen: list[str]) -> dict[str, str]:
    """The choices that can take the scene's points, and the methods that are ``chosen`` already."""
    groups = ([each] if isinstance(each, str) else catalogue().where(each) for each in choices)
    methods = {
        slug: catalogue().get(slug) or Model.of(slug).entry
        for slugs in (*groups, chosen)
        for slug in slugs
    }
    return {
        slug: method.name_in_menus
        for slug, method in methods.items()
        if slug in chosen or method.options_for(scene.points.features) is not None
    }


def method(choices: Choices = FITTED) -> Control:
    """A menu of lead methods. A scene from a file can lead with one that the page does not list."""

    def menu(scene: Scene) -> Choice:
        names = _names(choices, scene, [scene.models[0].method])
        return Choice("method", "Method", "", names, "menu", quiet=True)

    return Control(
        menu,
        shows=lambda scene: scene.models[0].method,
        sends={"op": "method"},
        when=lambda scene: len(menu(scene).names) > 1,
    )


def rivals(choices: Choices = FITTED) -> Control:
    """More methods on the same board."""

    def chosen(scene: Scene) -> list[str]:
        return [model.method for model in scene.models[1:]]

    def menu(scene: Scene) -> Several:
        names = _names(choices, scene, chosen(scene))
        names.pop(scene.models[0].method, None)
        return Several(
            "rivals", "Compare with", names, "tags", len(catalogue()) - 1, "Add a method"
        )

    return Control(menu, chosen, {"op": "rivals"})


def offered_options(scene: Scene, model: Model) -> list[Option]:
    """The model's options that have an effect in this scene."""
    in_pairs = len(scene.classes) <= 2 or scene.settings.multiclass.strategy != "argmax"
    options = model.entry.options
    if model == scene.models[0] and (racers := scene.racers):
        model = racers[0]
        options = tuple(each for each in options if each.key != model.entry.solver_option)
    facts = model.options | {TWO_CLASSES[0]: in_pairs}

    def holds(name: str, value: object) -> bool:
        return facts[name] in (value if isinstance(value, tuple) else (value,))

    return [each for each in options if all(holds(*condition) for condition in each.when)]


def _option_widgets(scene: Scene, model: Model) -> list[Widget]:
    single: list[Widget] = []
    typed: list[Widget] = []
    for option in offered_options(scene, model):
        if FIRST_CLASS in option.label and scene.classes:
            first = scene.points.class_names[scene.classes[0]]
            option = replace(option, label=option.label.replace(FIRST_CLASS, first))
        edit = {"op": "option", "method": model.method, "name": option.key}
        is_typed = isinstance(option, Number) and option.is_typed
        (typed if is_typed else single).append(option.widget(model.options[option.key], edit))
    return single + group("row", "", typed)


@dataclass(frozen=True)
class LeadOptions:
    """With ``may_fold``, a long list is folded away to keep the controls below it on the screen."""

    may_fold: bool = False

    def widgets(self, scene: Scene) -> list[Widget]:
        lead = scene.models[0]
        widgets = _option_widgets(scene, lead)
        is_long = len(lead.entry.options) > MOST_UNFOLDED
        return group("fold", "Method options", widgets) if self.may_fold and is_long else widgets


@dataclass(frozen=True)
class RivalOptions:
    with_lead: bool = False

    def widgets(self, scene: Scene) -> list[Widget]:
        members = []
        for model in scene.models if self.with_lead else scene.models[1:]:
            members += group("subsection", model.entry.name, _option_widgets(scene, model))
        return group("fold", "Their options", members)


def _basis_is(kind: str) -> Test:
    return lambda scene: scene.basis.kind == kind


def _of_the_basis(kind: Kind, basis: str) -> Control:
    edit = {"op": "basis", "name": kind.key}
    return Control(kind, lambda scene: dict(scene.basis)[kind.key], edit, _basis_is(basis))


def _terms(scene: Scene) -> dict[str, str]:
    is_lacking = scene.points.has_one_feature
    return {term: name for term, name in TERM_NAMES.items() if not (is_lacking and "x2" in term)}


BASIS = (
    Control(
        Choice("basis", "Basis", "none", BASIS_NAMES),
        lambda scene: scene.basis.kind,
        {"op": "basis", "name": "kind"},
    ),
    Control(
        lambda scene: Several("terms", "Terms", _terms(scene)),
        lambda scene: [term for term in scene.basis.terms if term in _terms(scene)],
        {"op": "basis", "name": "terms"},
        _basis_is("terms"),
    ),
    _of_the_basis(Number("degree", "Degree", low=1, high=MAX_DEGREE, step=1), "polynomial"),
    Control(
        Number("bumps", "Bumps", low=1, high=MAX_CENTRES, step=1),
        lambda scene: max(1, len(scene.basis.centres)),
        {"op": "bumps"},
        _basis_is("gaussian"),
    ),
    Control(
        lambda scene: Number("width", "Width s", stops=[*map(scene.bump_width, BUMP_SHARES)]),
        lambda scene: scene.basis.width,
        {"op": "basis", "name": "width"},
        _basis_is("gaussian"),
    ),
)
