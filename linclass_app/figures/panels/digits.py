"""The digits as images, vectors and weights, and the pad for drawing one."""

import numpy as np

from linclass_core.base import ProbabilisticClassifier
from linclass_core.validation import Array

from ...analysis.digits import accuracies, fitting, is_offered
from ...datasets import digits
from ...fitting.capabilities import Duelling
from ...methods.catalogue import catalogue
from ...palette import CLASS_COLOURS
from ...scene import Model
from .. import markup
from ..blocks import Block, button, controls, html
from ..context import Context, require
from ..tables import Table, bar, percent
from .summary import confusion_table

NEGATIVE, POSITIVE = CLASS_COLOURS[:2]


def _image(pixels: Array, label: str, positive: str = "currentColor") -> str:
    cells = "".join(
        f'<rect x="{n % 8}" y="{n // 8}" width="1" height="1" opacity="{abs(value):.2f}" '
        f'fill="{positive if value > 0 else NEGATIVE}"/>'
        for n, value in enumerate(pixels.clip(-1, 1))
        if value
    )
    return f'<svg class="lc-image" viewBox="0 0 8 8" role="img" aria-label="{label}">{cells}</svg>'


def _model(context: Context) -> Model:
    model = context.scene.models[0]
    require(is_offered(model.entry), "This method is not offered for the digits.")
    return model


def _reading(context: Context, pixels: Array) -> Block:
    classifier = context.run_job(fitting, _model(context))
    if isinstance(classifier, ProbabilisticClassifier):
        values = classifier.predict_proba(pixels[None])[0]
        cells = [bar(p, CLASS_COLOURS[k]) for k, p in enumerate(values)]
        kind = "Posteriors"
    else:
        values = classifier.decision_function(pixels[None])[0]
        cells, kind = values.tolist(), "Scores, not probabilities,"
    rows = ([k, cells[k], k + 5, cells[k + 5]] for k in range(5))
    decision = f"<p>Read as <b>{values.argmax()}</b>. {kind} from all 64 pixels:</p>"
    return html(decision, Table([], rows))


def drawing(context: Context) -> list[Block]:
    strokes = context.settings.digits.strokes
    pixels = digits.drawn_image(strokes) if any(strokes) else np.zeros(64)
    beside = _image(pixels, "The drawing as 8 by 8 pixels")
    wipe = button("Wipe", "strokes", [])
    reading = (
        _reading(context, pixels)
        if any(strokes)
        else html(markup.note("Draw a digit in the square."))
    )
    return [
        {"kind": "pad", "name": "", "strokes": strokes, "html": beside, "widgets": [wipe]},
        reading,
    ]


def as_vector(context: Context) -> list[Block]:
    X, labels, held_out = digits.images()
    index = context.settings.digits.digit
    counts = ", ".join(f"{value:.0f}" for value in digits.FULL_INK * X[index])
    target = ", ".join("<b>1</b>" if k == labels[index] else "0" for k in range(10))
    steps = (
        button(name, "digit", (index + by) % len(X)) for name, by in (("Previous", -1), ("Next", 1))
    )
    role = "A held-out image." if held_out[index] else "A training image."
    return [
        html(
            f'<div class="lc-pair">{_image(X[index], f"A handwritten {labels[index]}")}',
            f"<small><b>x</b> = ({counts}) / 16</small></div>",
            markup.equation(f"<b>t</b> = ({target}) <small>{role}</small>"),
            values=[Table([], [["x", X[index]]])],
        ),
        controls(*steps),
        _reading(context, X[index]),
    ]


def weights(context: Context) -> list[Block]:
    classifier = context.run_job(fitting, _model(context))
    has = "45 duels, not one" if isinstance(classifier, Duelling) else "no"
    require(
        classifier.linear_weights() is not None, f"This method has {has} weight vector per class."
    )
    # What is added to every class changes no decision.
    W = classifier.coef_ - classifier.coef_.mean(axis=0)
    values = Table(["digit", "weight of pixel"], enumerate(classifier.coef_))
    W = W / np.quantile(np.abs(W), 0.97)
    images = (
        f"<figure>{_image(w, f'Weights of {k}', POSITIVE)}<figcaption>{k}</figcaption></figure>"
        for k, w in enumerate(W)
    )
    words = "Ink on an orange pixel raises that digit's score against the others; blue lowers it."
    return [
        html(
            f'<div class="lc-gallery">{"".join(images)}</div>', markup.note(words), values=[values]
        )
    ]


def accuracy(context: Context) -> list[Block]:
    found = context.run_job(accuracies, _model(context))
    rows = (
        [markup.method_name(catalogue()[slug]), percent(right, 1)] for slug, right in found.items()
    )
    count = digits.images()[2].sum()
    words = markup.note(
        "The same people wrote the training and the held-out images, so a new hand does worse."
    )
    return [html(Table(["", f"right, of {count} held out"], rows), words)]


def confusion(context: Context) -> list[Block]:
    model, (X, labels, held_out) = _model(context), digits.images()
    predicted = context.run_job(fitting, model).predict(X[held_out])
    title = f"{model.entry.name} on the held-out images"
    return [html(*confusion_table(digits.projection(), labels[held_out], predicted, title))]
