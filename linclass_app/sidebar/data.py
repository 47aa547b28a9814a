"""Controls that bring points to the board, and that say how to show them."""

from ..controls import Button, Choice, Kind, Number, Toggle, Widget
from ..datasets.generators import SHAPES
from ..fitting.capabilities import PredictsPosteriors
from ..scene import MAX_CLASSES, Recipe, Scene
from ..words import counted
from .parts import Control, Fixed, Group, Test, action, section

SIZES = (10, 20, 50, 100, 200, 500, 1000, 5000, 20_000, 50_000)


def recipe_of(scene: Scene) -> Recipe:
    return scene.points.recipe or Recipe()


def is_generated(scene: Scene) -> bool:
    return scene.points.recipe is not None


def gives_probabilities(scene: Scene) -> bool:
    lead = scene.models[0]
    return isinstance(lead.entry.example(lead.options), PredictsPosteriors)


def has_two_classes(scene: Scene) -> bool:
    return len(scene.classes) <= 2


def has_two_features(scene: Scene) -> bool:
    return not scene.points.has_one_feature


def has_rivals(scene: Scene) -> bool:
    return len(scene.models) > 1


def _ingredient(kind: Kind, when: Test = is_generated) -> Control:
    edit = {"op": "generate", "name": kind.key}
    return Control(kind, lambda scene: recipe_of(scene).model_dump()[kind.key], edit, when)


SHAPE = Control(
    Choice("shape", "Shape", "", {slug: each.name for slug, each in SHAPES.items()}, "pictures"),
    lambda scene: recipe_of(scene).shape if is_generated(scene) else "",
    {"op": "generate", "name": "shape"},
)
RECIPE = (
    _ingredient(Number("size", "Points", stops=SIZES)),
    _ingredient(Number("noise", "Noise", low=0, high=2, step=0.1)),
    _ingredient(Number("balance", "Class balance", low=0.05, high=0.95, step=0.05)),
    _ingredient(
        Number("blobs", "Classes", low=2, high=MAX_CLASSES, step=1),
        when=lambda scene: recipe_of(scene).shape == "blobs",
    ),
    action("Draw again", "generate", when=is_generated),
    Fixed("note", "A change here draws new points. Undo brings the old ones back."),
)
STANDARDISE = action(
    "Standardise",
    "standardise",
    help="Give each feature mean 0 and spread 1 over the training points.",
)
_DIALOGS = Fixed("dialog", "Import", "import"), Fixed("dialog", "Table", "table")

# On a lesson page the generators are folded away, to leave room for its own controls.
DATA = section(
    "Data", Group("row", "", Group("popover", "Generate", SHAPE, *RECIPE), *_DIALOGS), STANDARDISE
)
# The first screen shows few things, and folds the rest away.
FEW_DATA = section(
    "Data", Group("row", "", Group("popover", "Generate", SHAPE, *RECIPE), _DIALOGS[0])
)
MORE_DATA = Group("subsection", "The points", Group("row", "", _DIALOGS[1], STANDARDISE))
OPEN_DATA = section(
    "Data",
    SHAPE,
    Group("row", "", Group("popover", "Adjust", *RECIPE, when=is_generated), *_DIALOGS),
    STANDARDISE,
)

SHADING = Control(Toggle("shading", "Posterior shading"), when=gives_probabilities)
TRUE_BOUNDARY = Control(Toggle("true_boundary", "True Bayes boundary"), when=is_generated)
MISTAKES = Control(Toggle("mistakes", "Misclassified points"))
SIDE_BY_SIDE = Control(Toggle("side_by_side", "Side by side"), when=has_rivals)


class HeldOut:
    """The share that is held out; or, while the user has a test set, the way to give that up."""

    SHARE = Control(Number("held_out_percent", "Held out (hollow)", 0, 0, 80, 5, suffix="%"))

    def widgets(self, scene: Scene) -> list[Widget]:
        if not (count := int(scene.points.is_test.sum())):
            return self.SHARE.widgets(scene)
        words = f"Held out (hollow): your test set of {counted(count, 'point')}."
        # Under the slider's name, so that it takes the slider's place on a lesson's card too.
        merge = Button("held_out_percent", "Merge the test set into training")
        return [Fixed("note", words).widget, merge.widget(None, {"op": "merge-test-set"})]


HELD_OUT = HeldOut()
