"""Models of all 64 pixels of the digits."""

from functools import lru_cache

import numpy as np

from linclass_core.base import Classifier

from ..datasets.digits import images
from ..methods.problem import Problem
from ..scene import Model
from .jobs import Steps

METHODS_FOR_DIGITS = (
    "logistic",
    "least-squares",
    "nearest-mean",
    "fisher",
    "gaussian",
    "perceptron",
    "svm",
)


@lru_cache(maxsize=32)
def classifier(model: Model) -> Classifier:
    X, labels, held_out = images()
    problem = Problem(np.bincount(labels[~held_out]), X.shape[1])
    return model.entry.build(model.options, problem).fit(X[~held_out], labels[~held_out])


def accuracy(model: Model) -> float:
    X, labels, held_out = images()
    return classifier(model).score(X[held_out], labels[held_out])


def fitting(model: Model) -> Steps:
    yield 1.0, classifier(model)


def accuracies(lead: Model) -> Steps:
    usual = {slug: Model.of(slug) for slug in METHODS_FOR_DIGITS}
    models = usual | {"logistic": Model.of("logistic", alpha=0.1), lead.method: lead}
    found = {}
    for slug, model in models.items():
        found[slug] = accuracy(model)
        yield len(found) / len(models), found if len(found) == len(models) else None
