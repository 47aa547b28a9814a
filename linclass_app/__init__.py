"""Everything between linclass_core and the screen. All of it but ``plot`` is internal."""

from .figures.plotting import plot

__all__ = ["plot"]
