"""The tour: one new idea in each step, on real penguins."""

from typing import Any

import numpy as np

from ...datasets.examples import EXAMPLES
from ...scene import Model, Points, Role, Scene, View
from ..exercises import Condition, Goal
from ..lesson import Lesson, scene
from .outliers import penguins

VIEW = View(x=(31, 60), y=(14.5, 22.5), equal_scale=False)
# Among the forty birds, the one whose bill length of 38.1 mm is to be mistyped.
MISTYPED = 36
LOGISTIC = Model.of("logistic", alpha=1)


def _rows(seed: int) -> np.ndarray:
    random, labels = np.random.RandomState(seed), penguins(slice(0)).labels
    picks = [random.choice(np.flatnonzero(labels == k), 20, replace=False) for k in (0, 1)]
    return random.permutation(np.concatenate(picks))


def forty_birds(seed: int = 51) -> Points:
    """Twenty of each species. A line separates those of the usual seed."""
    every, rows = penguins(slice(0)), _rows(seed)
    return Points.of(every.X[rows], every.labels[rows], every.class_names, every.axis_names)


def _own_line(**settings: Any) -> Scene:
    line = Model.of("by-hand", w0=-14, w1=0.1, w2=0.53)
    return scene(forty_birds(), line, view=VIEW, pivot=(43, 18.3), **settings)


def _learning() -> Scene:
    """Far from the origin a perceptron needs thousands of updates, so the birds are centred."""
    birds = forty_birds()
    middle = birds.X.mean(axis=0)
    names = ("bill length (mm from the average)", "bill depth (mm from the average)")
    x, y = (np.array([VIEW.x, VIEW.y]) - middle[:, None]).round(1).tolist()
    return scene(
        birds.placed_at((birds.X - middle).round(1)).but(axis_names=names),
        Model.of("perceptron", w1=-3, w2=20),
        view=VIEW.but(x=x, y=y),
        panel="learning",
    )


def _with_unseen_birds() -> Scene:
    every = penguins(slice(0))
    roles = np.full(len(every), Role.HELD_OUT)
    roles[_rows(51)] = Role.TRAINING
    return scene(every.but(roles=roles), LOGISTIC, view=VIEW, panel="unseen")


def _to_mistype() -> Scene:
    birds = forty_birds()
    roles = np.where(np.arange(len(birds)) == MISTYPED, Role.OUTLIER, Role.TRAINING)
    methods, view = ("least-squares", "robust-gaussian"), VIEW.but(x=(31, 87))
    return scene(birds.but(roles=roles), *methods, view=view, panel="swing", mistakes=False)


LESSONS = (
    Lesson(
        "your-line",
        "Can a line tell two penguins apart?",
        "Each point is a real penguin, placed by the length and the depth of its bill. There are "
        "two species. If a line keeps them apart, then two measurements tell us the species of "
        "any new bird. That is classifying.",
        "Slide and turn the line with its two handles, until the blue birds are on the blue side.",
        lambda: _own_line(mistakes=False, panel="sides"),
    ),
    Lesson(
        "mistakes",
        "How good is a line?",
        "A bird on the wrong side is a mistake, and gets a ring. Counting the mistakes tells us "
        "which of two lines is the better one. Here is the first line again.",
        "",
        lambda: _own_line(panel="mistakes"),
        goal=Goal(
            text="Slide and turn the line until it makes at most two mistakes.",
            conditions=(Condition(measure="errors", method="by-hand", at_most=2),),
            explanation="You have just done what a learning method does.",
        ),
    ),
    Lesson(
        "learning",
        "Can a computer find the line?",
        "One of the oldest ways is called the perceptron. It starts with any line, and looks at "
        "one bird after another. Whenever a bird is on the wrong side, it moves the line a little.",
        "Press ▶ to watch it learn, or step forward one correction at a time.",
        _learning,
    ),
    Lesson(
        "sure",
        "How sure is the guess?",
        "A bird near the line could be either species. A method called logistic regression finds "
        "a line, and also says how sure it is. The stronger the colour, the surer the guess.",
        "Drag the new bird across the line.",
        lambda: scene(
            forty_birds(), LOGISTIC, view=VIEW, panel="sure", shading=True, probe=(42, 21.6)
        ),
    ),
    Lesson(
        "unseen",
        "Does it work on other birds?",
        "The line was learned from the forty solid birds. The hollow ones were held out: the "
        "method never saw them. They show how well the line would do on the next penguin.",
        "Find the ringed birds, which are the mistakes. Are they near the line or far from it?",
        _with_unseen_birds,
    ),
    Lesson(
        "mistype",
        "What does one typing error do?",
        "A point far from the others is called an outlier. Here are two more methods. Least "
        "squares heeds every bird, however far away. The robust Gaussian heeds only the bulk of "
        "each species.",
        "Suppose that someone typed 83 for 38. Drag the marked bird along the arrow, and see which "
        "line swings.",
        _to_mistype,
        hint=(MISTYPED, (83.1, 17.0)),
    ),
    Lesson(
        "end",
        "That is a linear classifier",
        "It draws a line from examples, and we judge it on examples that it has not seen. Methods "
        "differ in how they choose the line, and so in what misleads them.\n\n"
        f"About the measurements: {EXAMPLES['penguins'].credit}",
        "",
        lambda: scene(forty_birds(), LOGISTIC, view=VIEW, panel="sides", shading=True),
    ),
)
