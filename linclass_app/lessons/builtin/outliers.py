import csv
from typing import Any

import numpy as np

from ...datasets.examples import EXAMPLES
from ...datasets.lab import lab_points
from ...scene import Model, Points, Role, Scene, Settings, View
from ..exercises import ask
from ..lesson import Lesson, scene


def in_the_lab(*methods: Model | str, view: View | None = None, **settings: Any) -> Scene:
    """The generator's usual seed is one whose rotations are close to the medians over many."""
    settings = {"mistakes": False, "ellipses": False} | settings
    points = lab_points(Settings().with_values(**settings).experiment)
    return scene(points, *methods, view=view or View(x=(-3.6, 10.8), y=(-5, 5)), **settings)


def _mislabelled(*methods: str, count: int = 5, **settings: Any) -> Scene:
    view = View(x=(-10.8, 3.6), y=(-5, 5))
    return in_the_lab(
        *methods, view=view, kind="wrong-label", direction=174, count=count, **settings
    )


def penguins(swapped: slice = slice(5)) -> Points:
    """The bills of two species, with length and depth exchanged in some rows."""
    species, columns = ("Adelie", "Chinstrap"), ("bill_length_mm", "bill_depth_mm")
    table = csv.DictReader(EXAMPLES["penguins"].read().decode().splitlines())
    rows = [row for row in table if row["species"] in species and row[columns[0]] not in ("", "NA")]
    X = np.array([[float(row[name]) for name in columns] for row in rows])
    roles = np.full(len(X), Role.TRAINING)
    X[swapped], roles[swapped] = X[swapped, ::-1].copy(), Role.OUTLIER
    return Points.of(X, [species.index(row["species"]) for row in rows]).but(
        roles=roles, class_names=species, axis_names=("bill length (mm)", "bill depth (mm)")
    )


def _mistyped_penguins() -> Scene:
    methods, view = ("robust-gaussian", "gaussian", "huber"), View(x=(13, 61), y=(14, 48))
    return scene(penguins(), *methods, view=view, mistakes=False, ellipses=True)


LESSONS = (
    Lesson(
        "too-correct",
        "Can a point be too correct?",
        "Least squares wants every score to be +1 or −1. A point far out on its own side "
        "scores much more, so least squares turns the line to bring that score down. "
        "Logistic regression is content with such a point.",
        "Drag the far cluster about. The tab **Loss** shows why it pulls.",
        lambda: in_the_lab("least-squares", "logistic"),
        finding="These ten outliers turn the least-squares line by 27°. The logistic line does not "
        "move.",
        tabs=("losses",),
    ),
    Lesson(
        "wrong-labels",
        "So is logistic regression robust?",
        "Not to wrong labels. For a point far on the wrong side, the logistic loss grows "
        "without limit, and so does the hinge loss of the SVM.",
        "Switch on the damage map to see where a single point would do most harm.",
        lambda: _mislabelled("least-squares", "logistic", "svm", focus="logistic", panel="losses"),
        finding="These five points turn logistic regression by 44°, as much as least squares, and "
        "the SVM by 30°.",
        controls=("damage_map",),
        tabs=("effect",),
    ),
    Lesson(
        "probit",
        "Do thinner tails matter?",
        "Probit regression uses the normal curve Φ in place of the sigmoid. Its tails fall "
        "faster. So far on the wrong side, the probit loss grows like a square, and the "
        "logistic loss only like a line.",
        "Raise the number of outliers to five. Then both lines give way.",
        lambda: _mislabelled("probit", "logistic", count=1, panel="losses"),
        finding="This one wrong label turns probit regression by 21°, and logistic regression by "
        "8°.",
        controls=("count",),
        is_further=True,
    ),
    Lesson(
        "covariance",
        "Why does the Gaussian model turn?",
        "Outliers drag their class's mean and inflate the shared covariance. Both ellipses "
        "stretch, even that of a class with no outliers, and the line turns with them.",
        "Switch the outliers off and on.",
        lambda: in_the_lab("gaussian", ellipses=True),
        finding="Here the variance along x₁ grows about six times.",
        controls=("outliers_on",),
    ),
    Lesson(
        "parallel",
        "Why do these three turn together?",
        "With two classes and no penalty, least squares, Fisher and the Gaussian with a "
        r"shared Σ all have $\mathbf{w} \propto S_W^{-1}(\mathbf{m}_+ - \mathbf{m}_-)$. "
        "Their lines can differ only in w₀.",
        "Drag the cluster anywhere, and watch the three rotations.",
        lambda: in_the_lab("least-squares", "fisher", "gaussian"),
        question=ask(
            "Put the cluster on the wrong side. The three lines…",
            "stay parallel",
            "fan out",
            answer=0,
            why="The formula for w holds for any points.",
        ),
        is_further=True,
    ),
    Lesson(
        "cure",
        "Is there a cure?",
        "The noisy-label model admits that a share ε of the labels is wrong: p = ε + (1 − "
        "2ε)·σ(a). Its loss levels off at −ln ε, so a hopeless point stops pulling. The "
        "price is an error with several minima.",
        "Drag the far cluster towards the other points, until it begins to pull the "
        "noisy-label line too.",
        lambda: _mislabelled("noisy-logistic", "logistic", panel="sweep"),
        finding="Here its line turns less than 1°.",
    ),
    Lesson(
        "luck",
        "Was that angle luck?",
        "One sample proves little. The experiment draws many samples, adds the same "
        "outliers to each, and shows how the angle spreads.",
        "Press New sample a few times. Then click a curve to load one of its samples.",
        lambda: in_the_lab("least-squares", "logistic", panel="experiment"),
        finding="With ten outliers, four samples in five turn least squares 23° to 32°.",
        controls=("knob",),
        is_further=True,
    ),
    Lesson(
        "accuracy",
        "Does a turned line cost accuracy?",
        "The chart of the test error tries each line on fresh points with no outliers. No "
        "rule can beat the Bayes error, which is the error of the true boundary.",
        "Choose **By direction**, and find where outliers cost least.",
        lambda: in_the_lab("least-squares", "logistic", panel="experiment", vary="distance"),
        finding="At distance 9, least squares errs on about 18%, twice the Bayes error.",
        is_further=True,
    ),
    Lesson(
        "breakdown",
        "How many can each method bear?",
        "A loss that grows with the distance gives way from the first wrong label on. A loss "
        "that levels off holds, until the outliers are enough to be worth fitting.",
        "Read off where each curve passes 20°.",
        lambda: _mislabelled(
            "least-squares", "logistic", "svm", "noisy-logistic", panel="experiment"
        ),
        finding="Here the noisy-label model bears about ten wrong labels, and the other methods "
        "under five.",
        is_further=True,
    ),
    Lesson(
        "perceptron",
        "Does the perceptron care?",
        "The perceptron learns only from mistakes, and a point that is too correct is "
        "seldom a mistake. A wrong label is a mistake in every pass, and the farther out it "
        "lies, the larger its update.",
        "Change the kind of outlier to Wrong label, and then shuffle the order.",
        lambda: in_the_lab("perceptron", "least-squares"),
        finding="These ten outliers do not turn the perceptron's line at all.",
        controls=("kind", "order"),
        is_further=True,
    ),
)

CURES = (
    Lesson(
        "huber",
        "Can a gentler loss save least squares?",
        "A residual is the gap between a score and its target. Past a residual of δ, "
        "Huber's loss grows like a line and not like a square. That limits the pull of a "
        "large residual, but a far point still has more leverage.",
        "Look at the tab **Loss**. Then raise the number of outliers to ten: does the cure hold?",
        lambda: in_the_lab("huber", "least-squares", count=1),
        finding="This one point turns Huber's line 3°, and least squares 9°.",
        controls=("count",),
        tabs=("losses",),
        is_further=True,
    ),
    Lesson(
        "huber-fails",
        "Can a cure make it worse?",
        "Many far points have the leverage to turn the line until their own residuals are "
        "small. The large residuals then belong mostly to clean points, so Huber's loss "
        "discounts the wrong ones.",
        "Lower the number of outliers until Huber's line turns less than that of least squares.",
        lambda: in_the_lab("huber", "least-squares"),
        finding="These ten outliers turn Huber's line 34°, and least squares only 27°.",
        controls=("count",),
        is_further=True,
    ),
    Lesson(
        "robust-gaussian",
        "What if we fit only the bulk?",
        "The robust Gaussian finds the tightest half of each class, and takes back the "
        "points near that half. It estimates the means and the covariance from those points "
        "alone.",
        "Change the kind of outlier to Too correct. Then raise their number: the line holds "
        "while they are well under half of their class.",
        lambda: _mislabelled("robust-gaussian", "gaussian", count=10, ellipses=True),
        finding="These ten outliers turn its line less than 1°, and the plain Gaussian's 53°.",
        controls=("kind", "count"),
    ),
    Lesson(
        "price",
        "What does a cure cost?",
        "Even with no outliers, the robust Gaussian sets some good points aside. So its "
        "line varies more from sample to sample, and makes more mistakes, most of all in "
        "small samples.",
        "Compare the bands of the test error. Then add one outlier: is the price worth paying?",
        lambda: in_the_lab(
            "robust-gaussian", "gaussian", count=0, panel="experiment", vary="sample_size"
        ),
        finding="With 20 points its band reaches 20% errors, and the plain Gaussian's 12%.",
        controls=("count",),
        is_further=True,
    ),
    Lesson(
        "penguins",
        "Does it work on real data?",
        "These are real penguins, but the typing errors are ours: in five rows we exchanged the "
        f"bill's length and depth. {EXAMPLES['penguins'].credit}",
        "Switch the outliers off and on. Which line would you trust?",
        _mistyped_penguins,
        finding="The five rows turn the robust Gaussian's line 2°, and the other two lines over "
        "80°.",
        controls=("outliers_on",),
    ),
)
