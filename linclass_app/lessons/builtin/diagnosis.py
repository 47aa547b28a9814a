"""The Outliers page's lessons on finding outliers."""

from ..lesson import Lesson
from .outliers import in_the_lab

LESSONS = (
    Lesson(
        "masked",
        "Can outliers hide one another?",
        "Leave out one point of a cluster, and the rest still hold the line, so no single "
        "point seems to matter. This is called masking. A robust distance is measured from "
        "the tightest half of the class, which a small cluster cannot pull.",
        "Open the tab **Diagnose**, and point at its highest marks.",
        lambda: in_the_lab("gaussian", panel="influence"),
        finding="Here Influence ranks five clean points highest, and the robust distance ranks the "
        "ten outliers highest.",
        tabs=("diagnose",),
        is_further=True,
    ),
    Lesson(
        "leave-out",
        "Why not leave out the worst?",
        "Cook's distance says how far the fit moves without one point. The more outliers "
        "there are, the better they mask one another, and then clean points are left out in "
        "their place.",
        "Raise the number of outliers to ten, and see which points are crossed out.",
        lambda: in_the_lab("least-squares", count=5, panel="diagnose").with_settings(
            **{"diagnose.leave_out": 10}
        ),
        finding="Here all five outliers are left out, and the line's turn falls from 22° to 6°.",
        controls=("count",),
        is_further=True,
    ),
)
