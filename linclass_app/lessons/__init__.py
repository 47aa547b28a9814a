"""The pages in the order of the menu, each with its lessons. A key is the page's address."""

from . import (
    basis,
    digits,
    fisher,
    generative,
    geometry,
    least_squares,
    logistic,
    multiclass,
    outliers,
    perceptron,
    playground,
)
from .model import Topic

HOME = "playground"

TOPICS = {
    HOME: Topic("Playground", "", playground.STEPS),
    "outliers": Topic("Outliers", "", outliers.STEPS),
    "geometry": Topic("Geometry of a line", "Discriminants", geometry.STEPS),
    "multiclass": Topic("Many classes", "Discriminants", multiclass.STEPS),
    "least-squares": Topic("Least squares", "Discriminants", least_squares.STEPS),
    "fisher": Topic("Fisher's discriminant", "Discriminants", fisher.STEPS),
    "perceptron": Topic("Perceptron", "Discriminants", perceptron.STEPS),
    "generative": Topic("Generative models", "Probabilities", generative.STEPS),
    "logistic": Topic("Logistic regression", "Probabilities", logistic.STEPS),
    "basis": Topic("Basis functions", "Features", basis.STEPS),
    "digits": Topic("Handwritten digits", "Features", digits.STEPS, fixed_points=True),
}


def address_of(page: str) -> str:
    return "/" if page == HOME else f"/{page}"
