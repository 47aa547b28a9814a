"""The pages in the order of the menu, each with its lessons. A key is the page's address."""

from . import generative, logistic, outliers, perceptron, playground
from .model import Topic

HOME = "playground"

TOPICS = {
    HOME: Topic("Playground", "", playground.STEPS),
    "outliers": Topic("Outliers", "", outliers.STEPS),
    "perceptron": Topic("Perceptron", "Discriminants", perceptron.STEPS),
    "generative": Topic("Generative models", "Probabilities", generative.STEPS),
    "logistic": Topic("Logistic regression", "Probabilities", logistic.STEPS),
}
