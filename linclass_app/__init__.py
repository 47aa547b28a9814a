"""Everything between linclass_core and the screen. All but ``board`` and ``plot`` is internal."""

from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from .figures.plotting import plot

if TYPE_CHECKING:
    from .hosts.notebook.widget import Board

__all__ = ["board", "plot"]


def board(X: ArrayLike | None = None, y: ArrayLike | None = None, model: Any = None) -> "Board":
    """A notebook's widget on which the points X, y can be dragged, and the model follows.

    ``model`` is an unfitted estimator, a function ``fit(X, t)``, or a mapping of names to them. By
    default it is logistic regression. With no X and y, the board opens on an example.
    """
    from .hosts.notebook.widget import Board  # the other hosts run without anywidget

    return Board(X, y, model)
