"""Awkward points, each with the view that shows them."""

from linclass_app.lessons.model import sample
from linclass_app.scene import Points, View


def _in_default_view(X, labels):
    return Points.of(X, labels), View()


def _in_own_view(points):
    return points, View.around(points)


_usual = sample("overlapping", 30)

DEGENERATE = {
    "empty": _in_default_view([], []),
    "one class": _in_default_view([[1, 1], [2, 0]], [1, 1]),
    "one each": _in_default_view([[1, 2], [4, 1]], [0, 1]),
    "duplicates": _in_default_view([[1, 2]] * 3 + [[4, 1]] * 2, [0, 0, 0, 1, 1]),
    "one spot": _in_default_view([[0, 0]] * 2, [0, 1]),
    "collinear": _in_default_view([[0, 1], [1, 1], [3, 1], [4, 1]], [0, 0, 1, 1]),
    "separable": _in_default_view(
        [[0, 3], [1, 4], [0, 4], [3, 0], [4, 1], [4, 0]], [0] * 3 + [1] * 3
    ),
    "same means": _in_default_view([[-1, -1], [1, 1], [-1, 1], [1, -1]], [0, 0, 1, 1]),
    "a gap in the classes": _in_default_view([[0, 0], [1, 2], [3, 1], [2, 2]], [1, 4, 4, 1]),
    "three lone points": _in_default_view([[0, 0], [1, 1], [2, 2]], [0, 1, 2]),
    "only outliers": (_usual.but(roles=[2] * 30), View()),
    "out of view": (_usual, View(x=(100, 110), y=(100, 110))),
    "ten classes": (sample("blobs", 40, blobs=10), View()),
    "timestamps": _in_own_view(_usual.but(x=1.7e9 + 3600 * _usual.x, y=1e-8 * _usual.y)),
    "huge": _in_own_view(_usual.but(x=1e19 * _usual.x, y=1e19 * _usual.y)),
}
