"""The formulas of logistic regression with their numbers, at any step of its training."""

import numpy as np

from linclass_core import LogisticRegression
from linclass_core.activations import sigmoid, softplus
from linclass_core.base import with_bias
from linclass_core.validation import Array

from ...fitting.fit import Fit
from .. import markup
from ..blocks import Block, html
from ..context import Context, require
from ..layers.decision import MOST_RINGED, points
from ..layout import with_the_points
from ..markup import number, vector
from ..tables import Table
from ..traces import Trace

PANEL = "formulas"


def applies(context: Context) -> bool:
    fit = context.lead
    is_logistic = fit.can(LogisticRegression) and not fit.using(LogisticRegression).label_noise
    return is_logistic and fit.line is not None


def _fitted_weights(fit: Fit) -> Array:
    return np.asarray(fit.estimator.linear_weights())[0]


def formulas(context: Context) -> list[Block]:
    require(applies(context), "These formulas are for logistic regression on two classes.")
    fit, w = context.lead, _fitted_weights(context.lead)
    error, gradient, H = _derivatives(fit, w)
    rows = {"w": w, "E": error, "∇E": gradient, "H": H, "E per point": error / len(fit.sample)}
    values = Table([], rows.items())
    return [html(worked(fit, w), name=PANEL, values=[values])]


def _derivatives(fit: Fit, w: Array) -> tuple[float, Array, Array]:
    """The error E, its gradient and its Hessian."""
    Phi, t = with_bias(fit.sample.features), fit.positions
    a, penalty = Phi @ w, fit.using(LogisticRegression).alpha * np.diag(np.arange(len(w)) > 0)
    y = sigmoid(a)
    error = softplus((1 - 2 * t) * a).sum() + w @ penalty @ w / 2
    gradient = _rounded(Phi.T @ (y - t) + penalty @ w, np.abs(Phi).sum(axis=0))
    return error, gradient, (Phi.T * (y * sigmoid(-a))) @ Phi + penalty


def worked(fit: Fit, w: Array) -> str:
    """The error at the weights w, and the step that the fit's own solver takes from there."""
    model, (error, gradient, H) = fit.using(LogisticRegression), _derivatives(fit, w)
    more = (" + α‖I′<b>w</b>‖²/2", " + αI′<b>w</b>", " + αI′") if model.alpha else ("", "", "")
    lines = [
        f"<b>w</b> = {vector(w)}, &nbsp; <i>y</i> = σ(<b>w</b>ᵀφ)",
        f"<i>E</i> = −Σ [<i>t</i> ln <i>y</i> + (1 − <i>t</i>) ln(1 − <i>y</i>)]{more[0]} = "
        f"<b>{number(error, 4)}</b>, or {number(error / len(fit.sample), 4)} per point",
        f"∇<i>E</i> = Σ (<i>y</i> − <i>t</i>) φ{more[1]} = {vector(gradient)}",
    ]
    words = [f"φ = (1, {', '.join(markup.feature_names(fit.sample))}), and t is 0 or 1."]
    if model.solver == "irls":
        scale = np.sqrt(H.diagonal()).clip(1e-150)
        step = np.linalg.lstsq(H / scale / scale[:, None], gradient / scale)[0] / scale
        lines.append(f"H = ΦᵀRΦ{more[2]} = {markup.matrix(H)}")
        lines.append(f"<b>w</b> − H⁻¹∇<i>E</i> = <b>{vector(w - step)}</b>")
        words.append("R holds the weights y(1 − y), which are the sizes of the points.")
        words.append("If a full step raises E, it is halved.")
    elif model.solver == "gd":
        after = w - model.learning_rate_ * gradient
        lines.append(f"<b>w</b> − η∇<i>E</i> = <b>{vector(after)}</b>")
        words.append(f"Gradient descent steps by η = {number(model.learning_rate_)}.")
    else:
        lines.append("<b>w</b> ← <b>w</b> − η∇<i>E<sub>n</sub></i>")
        words.append("In one pass, SGD takes this step for each point's own term of E in turn.")
    if model.alpha:
        words.append("The penalty spares w₀: I′ is the identity with a 0 in its first place.")
    return markup.equation(*lines) + markup.note(" ".join(words))


def _rounded(values: Array, sizes: Array) -> Array:
    return np.where(np.abs(values) > 1e-7 * sizes, values, 0)


def point_sizes(context: Context, w: Array) -> Array | None:
    """The area of a point grows with its weight y(1 − y), which is at most a quarter."""
    if context.settings.panel != PANEL or len(context.points) > MOST_RINGED:
        return None
    if context.lead.using(LogisticRegression).solver != "irls":
        return None
    y, sizes = sigmoid(with_bias(context.sample.features) @ w), np.full(len(context.points), 4.0)
    sizes[context.scene.training_rows] = np.sqrt(16 + 1400 * y * (1 - y))
    return sizes.round(1)


@with_the_points
def weighted_points(context: Context) -> list[Trace]:
    if not (context.fits and applies(context)):
        return points(context)
    return [{"mode": "points", "sizes": point_sizes(context, _fitted_weights(context.lead))}]
