"""The pages in the order of the menu, each with its lessons. A key is the page's address."""

from . import playground
from .model import Topic

HOME = "playground"

TOPICS = {
    HOME: Topic("Playground", "", playground.STEPS),
}
