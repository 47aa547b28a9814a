"""Drag one point and see which methods care, and why."""

from linclass_app.analysis.experiment import VALUES, knobs_of
from linclass_app.controls import Choice, Kind, Number, Toggle
from linclass_app.datasets.knobs import knobs_on_the_board
from linclass_app.figures.layers import decision, diagnose, gaussians, outliers, solutions
from linclass_app.figures.layout import Layout, Panel
from linclass_app.figures.panels import outliers as outliers_panels
from linclass_app.figures.panels.diagnose import diagnose as diagnose_panel
from linclass_app.figures.panels.experiment import experiment
from linclass_app.lessons.builtin import diagnosis
from linclass_app.lessons.builtin.outliers import CURES, LESSONS
from linclass_app.navigation.page import Page
from linclass_app.scene import Role, Scene
from linclass_app.sidebar.data import DATA, SIDE_BY_SIDE, has_rivals, has_two_features
from linclass_app.sidebar.methods import RivalOptions, method, rivals
from linclass_app.sidebar.parts import Control, Form, Group, action, section

SIZINGS = {"none": "None", "loss": "Loss", "influence": "Influence"}


def has_outliers(scene: Scene) -> bool:
    return Role.OUTLIER in scene.points.roles


def shows_damage(scene: Scene) -> bool:
    return scene.settings.outliers.damage_map


def singles_out_a_method(scene: Scene) -> bool:
    return has_rivals(scene) and (shows_damage(scene) or scene.settings.outliers.size_by != "none")


def class_menu(scene: Scene, key: str, label: str) -> Choice:
    return Choice(key, label, 0, dict(enumerate(scene.points.class_names)), "menu")


def method_menu(scene: Scene) -> Choice:
    names = {model.method: model.entry.name for model in scene.models}
    return Choice("focus", "For the method", "", names, "menu")


def coordinate(axis: int) -> Control:
    return Control(
        lambda scene: Number("xy"[axis], scene.points.axis_names[axis]),
        shows=lambda scene: float(f"{scene.view.at(0.9, 0.9)[axis]:.3g}"),
        when=lambda scene: axis < scene.points.n_features,
    )


CLUSTER_SIZE = Control(
    Number("cluster_size", "Points in a new cluster, typed or clicked", 1, 1, 20, 1)
)
OUTLIER_CLASS = Control(lambda scene: class_menu(scene, "label", "Class"), shows=lambda _: 0)
TYPED_OUTLIERS = Form(
    "Add outliers here", "outliers", (coordinate(0), coordinate(1), OUTLIER_CLASS)
)

KINDS = {
    "too-correct": "Too correct",
    "wrong-label": "Wrong label",
    "label-flips": "Random label flips",
}


def knob(kind: Kind) -> Control:
    def does_anything(scene: Scene) -> bool:
        return kind.key in ("kind", "sample_seed", *knobs_of(scene, knobs_on_the_board(scene).kind))

    def shows(scene: Scene) -> object:
        return getattr(knobs_on_the_board(scene), kind.key)

    return Control(kind, shows, {"op": "knob", "name": kind.key}, does_anything)


GENERATOR = (
    knob(Choice("kind", "Kind of outlier", "too-correct", KINDS)),
    knob(Number("count", "Number of outliers", low=0, high=60, step=1)),
    knob(Number("distance", "Distance", low=0, high=20, step=0.5)),
    knob(Number("direction", "Direction", low=-180, high=180, step=3, suffix="°")),
    knob(Number("sample_size", "Clean points", stops=VALUES["sample_size"])),
    knob(Number("sample_seed", "Seed", low=1, high=100, step=1)),
)

PAGE = Page(
    slug="outliers",
    title="Outliers",
    line="What one far point does to each method.",
    book="4.1.3 and 4.3.5",
    order=105,
    lessons=(*LESSONS, *diagnosis.LESSONS, *CURES),
    layout=Layout(
        layers=(
            outliers.damage,
            outliers.plain_regions,
            outliers.ghosts,
            solutions.margins,
            decision.boundaries,
            outliers.sized_points,
            outliers.size_legend,
            gaussians.ellipses,
            decision.mistakes,
            outliers.angles,
            outliers.ranks,
            diagnose.left_out,
        ),
        panels=(
            Panel("effect", "Effect", outliers_panels.effect),
            Panel("losses", "Loss", outliers_panels.loss_curves),
            Panel("influence", "Influence", outliers_panels.influence),
            Panel("diagnose", "Diagnose", diagnose_panel),
            Panel("sweep", "Sweep", outliers_panels.sweep),
            Panel("experiment", "Experiment", experiment),
        ),
    ),
    controls=(
        section(
            "Outliers",
            Group(
                "row",
                "",
                Group("popover", "Set up", *GENERATOR),
                action("New sample", "knob"),
                when=has_two_features,
            ),
            Control(Toggle("outliers_on", "Outliers count in the fit"), when=has_outliers),
            Group(
                "row",
                "",
                Group("popover", "Add", CLUSTER_SIZE, TYPED_OUTLIERS),
                action("Flip label", "flip", has_outliers),
            ),
        ),
        section("Method", method(), rivals(), RivalOptions(with_lead=True)),
        section(
            "Show",
            SIDE_BY_SIDE,
            Control(Toggle("damage_map", "Damage map")),
            Control(
                lambda scene: class_menu(scene, "damage_class", "Of one point of class"),
                when=shows_damage,
            ),
            Control(Choice("size_by", "Size points by", "none", SIZINGS)),
            Control(method_menu, when=singles_out_a_method),
        ),
        DATA,
    ),
    tools=("point", "outlier", "brush", "erase", "relabel", "pan"),
)
