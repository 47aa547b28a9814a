"""From the score at the probe to its probability."""

import numpy as np

from ...fitting.capabilities import Probabilistic
from ...fitting.fit import Fit
from ...palette import ACCENT, CLASS_COLOURS, INK, MUTED
from ...scene import handles
from .. import markup
from ..blocks import Block, axis, chart, html
from ..context import Context, require
from ..markup import number
from ..traces import class_markers, curve, line, markers

MOST_ON_CURVE = 400


def at_probe(context: Context) -> list[Block]:
    fit, place = context.lead, handles.probe(context.scene)[None]
    require(fit.is_probabilistic, "This method gives no probabilities.")
    scores = fit.scores(place)
    posteriors = fit.posteriors_from(scores)[:, 0]
    if fit.is_binary:
        return _sigmoid(context, fit, float(scores[1, 0]), float(posteriors[1]))
    with np.errstate(over="ignore"):
        powers = np.exp(scores[:, 0])
    rows = [
        [
            markup.class_name(context.points, k),
            number(a),
            number(power),
            markup.bar(p, CLASS_COLOURS[k]),
        ]
        for k, a, power, p in zip(fit.classes, scores[:, 0], powers, posteriors, strict=True)
    ]
    rows.append(["Sum", "", number(powers.sum()), f"{posteriors.sum():.3f}"])
    formula = (
        "<i>p</i>(C<sub>k</sub> | <b>x</b>) = "
        "exp(<i>a<sub>k</sub></i>) / Σ<sub>j</sub> exp(<i>a<sub>j</sub></i>)"
    )
    table = markup.table(["", "score a", "exp(a)", "probability"], rows)
    return [
        html(markup.equation(formula), f"<p>At the probe, {markup.vector(place[0])}:</p>", table)
    ]


def _sigmoid(context: Context, fit: Fit, score: float, p: float) -> list[Block]:
    sample, name = fit.sample, markup.class_name(context.points, fit.classes[1])
    with np.errstate(over="ignore"):
        odds = np.exp(score)
    model = fit.using(Probabilistic)
    formula, as_odds = markup.activation(fit), ""
    if model.activation_formula == "σ(a)":
        formula = "1 / (1 + e<sup>−<i>a</i></sup>)"
        as_odds = f", &nbsp; odds e<sup><i>a</i></sup> = {number(odds)} to 1"
    threshold = model.activation(np.array([fit.cut]))[0, 1]
    lines = markup.equation(
        f"score <i>a</i> = {number(score)}{as_odds}",
        f"<i>p</i>({name} | <b>x</b>) = {formula} = <b>{p:.3f}</b>",
    )
    reach = max(8.0, 1.1 * abs(score))
    a = np.sinh(np.linspace(-1, 1, 161) * np.arcsinh(reach))
    shown = slice(MOST_ON_CURVE)
    targets = np.c_[fit.scores(sample.X[shown])[1], sample.labels[shown] == fit.classes[1]]
    traces = [
        *class_markers(targets, sample.labels[shown], 7),
        curve([-reach, reach], threshold, MUTED, 1, dash=(4, 4), legend="threshold"),
        curve(a, model.activation(a)[:, 1], INK, 2.5, legend=model.activation_formula),
        line([[score, 0], [score, p], [-reach, p]], ACCENT, 1.5, (3, 3)),
        markers([score, p], ACCENT, 12, legend="probe"),
    ]
    return [
        html(lines),
        chart(traces, axis("score a", -reach, reach), axis("probability", -0.06, 1.06)),
    ]
