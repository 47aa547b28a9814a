"""From a score to a decision: thresholds, ROC curves, costs and rejection."""

from linclass_app.analysis.decisions import scoring_lead
from linclass_app.controls import Choice, Number
from linclass_app.figures.layers import decision, thresholds
from linclass_app.figures.layout import Layout, Panel
from linclass_app.figures.panels import decisions, summary
from linclass_app.fitting.thresholds import can_be_weighted, posterior_at
from linclass_app.lessons.builtin.decisions import LESSONS
from linclass_app.navigation.page import Page
from linclass_app.scene import Scene
from linclass_app.sidebar.data import DATA, HELD_OUT
from linclass_app.sidebar.methods import LeadOptions, method
from linclass_app.sidebar.parts import Control, Group, section

COSTS = (1, 2, 3, 5, 10, 20, 50, 100)
POSTERIORS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


def _has_posteriors(scene: Scene) -> bool:
    return bool((fit := scoring_lead(scene)) and fit.is_probabilistic)


def _has_only_scores(scene: Scene) -> bool:
    return bool(scoring_lead(scene)) and not _has_posteriors(scene)


def _takes_weights(scene: Scene) -> bool:
    """Weights that are on stay on offer, in case they are why there is no fit."""
    fit = scoring_lead(scene.with_settings(class_weights="none"))
    return bool(fit and can_be_weighted(fit))


def _weights(scene: Scene) -> Choice:
    chosen, names = scene.settings.decisions, {"none": "None", "balanced": "Balanced"}
    if chosen.costs[0] != chosen.costs[1] or chosen.class_weights == "costs":
        names["costs"] = "Costs"
    return Choice("class_weights", "Class weights", "none", names, "buttons")


def _names(scene: Scene) -> tuple[str, str]:
    """Of the negative class and of the positive one."""
    negative, positive = (scene.points.class_names[label] for label in scene.classes)
    return negative, positive


def _positive(scene: Scene) -> Choice:
    names = {label: scene.points.class_names[label] for label in sorted(scene.classes)}
    return Choice("positive", "Positive class", 1, names)


def _false_negative(scene: Scene) -> Number:
    label = "Cost of a false negative: {1} called {0}".format(*_names(scene))
    return Number("false_negative_cost", label, stops=COSTS)


def _false_positive(scene: Scene) -> Number:
    label = "Cost of a false positive: {} called {}".format(*_names(scene))
    return Number("false_positive_cost", label, stops=COSTS)


def _cut(scene: Scene) -> float:
    """As a posterior, if the method has those."""
    fit = scoring_lead(scene)
    assert fit
    return float(f"{posterior_at(fit, fit.cut)[0] if fit.is_probabilistic else fit.cut:.4g}")


THRESHOLD = Control(
    lambda scene: Number("cut", f"Threshold on the probability of {_names(scene)[1]}"),
    _cut,
    {"op": "threshold"},
    when=_has_posteriors,
)
CUT = Control(
    lambda scene: Number("cut", f"Cut on the score for {_names(scene)[1]}"),
    _cut,
    when=_has_only_scores,
)

PAGE = Page(
    slug="decisions",
    title="Decisions",
    section="Probabilities",
    line="When mistakes are not equal.",
    book="1.5",
    order=100,
    lessons=LESSONS,
    rarer_is_positive=True,
    layout=Layout(
        layers=(
            decision.regions,
            thresholds.rejected_region,
            thresholds.ghosts,
            decision.boundaries,
            decision.points,
            decision.mistakes,
            thresholds.cut_handle,
        ),
        panels=(
            Panel("roc", "ROC", decisions.roc),
            Panel("precision-recall", "Precision", decisions.precision_recall),
            Panel("costs", "Costs", decisions.costs),
            Panel("reject", "Reject", decisions.rejection),
            Panel("fit", "Fit", summary.equations),
        ),
    ),
    controls=(
        DATA,
        section("Method", method()),
        section(
            "Decision",
            Control(
                _positive,
                lambda scene: scene.classes[1],
                {"op": "positive"},
                when=lambda scene: len(scene.classes) == 2,
            ),
            THRESHOLD,
            CUT,
            Control(_false_negative, when=scoring_lead),
            Control(_false_positive, when=scoring_lead),
            Control(_weights, when=_takes_weights),
            Control(
                Number("reject_below", "Reject if less sure than", stops=POSTERIORS),
                when=_has_posteriors,
            ),
            Control(
                Number("reject_within", "Reject near the cut", 0, 0, 1, 0.05, suffix=" sd"),
                when=_has_only_scores,
            ),
            Group(
                "fold",
                "More",
                HELD_OUT,
                LeadOptions(),
            ),
        ),
    ),
)
