from ...scene import Basis, Model
from ..lesson import Lesson, sample, scene

LESSONS = (
    Lesson(
        "drag",
        "Where does the line go?",
        "A classifier sorts things into kinds from their measurements, such as emails into "
        "spam and real mail. Here each point is one thing, and its colour is its kind. A "
        "linear classifier draws a straight line, and guesses by the side on which a point "
        "lies.",
        "Drag a point across the line, or click to add one. The line follows.",
        lambda: scene(sample("overlapping", 20, noise=1.3, seed=42), "logistic", shading=True),
        hint=(10, (-4, 1)),
        tabs=("surface",),
    ),
    Lesson(
        "compare",
        "Do the methods agree?",
        "Nearest mean looks only at the centres of the two classes. Fisher's discriminant "
        "and logistic regression also allow for the slant of the clouds.",
        "Add another method with **Compare with**.",
        lambda: scene(sample("correlated"), "logistic", "fisher", "nearest-mean"),
        finding="Here those two make far fewer mistakes than nearest mean.",
        controls=("rivals",),
        is_further=True,
    ),
    Lesson(
        "curve",
        "What if no line will do?",
        "Give a linear method the squares and products of the coordinates as further "
        "features. Its boundary is still flat among those features, but on the board it is "
        "a curve.",
        "Set the basis to None, and then back to Polynomial.",
        lambda: scene(
            sample("circles"),
            Model.of("logistic", alpha=1),
            basis=Basis(kind="polynomial"),
            shading=True,
        ),
        controls=("basis",),
        is_further=True,
    ),
)
