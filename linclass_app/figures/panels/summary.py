"""The fitted equation, the errors and the confusion matrix."""

from html import escape

import numpy as np

from linclass_core.validation import Array

from ...analysis.densities import is_gaussian, quadratic_weights
from ...analysis.never_predicted import never_predicted
from ...analysis.standard_errors import is_maximum_likelihood, standard_errors
from ...fitting.capabilities import Duelling, GivesOnlyALine, HasMembers
from ...fitting.fit import Fit
from ...scene import Points
from ...words import counted
from .. import markup
from ..blocks import Block, html
from ..context import NO_WEIGHTS, Context
from ..tables import Cell, Table, percent, share


def equations(context: Context, in_full: bool = False) -> list[Block]:
    """With ``in_full``, standard errors take a table and not a line."""
    lead, (written, values) = context.lead, _written(context, in_full)
    errors = *error_table(context), *_lead_confusion(context)
    if len(context.fits) > 1:
        return [html(*errors, *written, values=values)]
    heading = f"<p>{markup.method_name(lead.method)}. {lead.method.formula}</p>"
    return [html(heading, *written, *errors, values=values)]


def _written(context: Context, in_full: bool) -> tuple[list[str | Table], list[Table]]:
    """Each fit's equation with its standard errors, and their numbers as tables."""
    values = [table for fit in context.fits for table in fitted_weights(fit)]
    written: list[str | Table] = []
    for fit in context.fits:
        heading = markup.method_name(fit.method) if len(context.fits) > 1 else ""
        written += [heading, fitted_equation(fit, context)]
        if not is_maximum_likelihood(fit):
            continue
        found = fit.derived(standard_errors)
        if isinstance(found, str):
            written.append(markup.note(f"No standard errors: {found}."))
        elif in_full:
            written.append(_standard_error_table(fit, found))
        else:
            terms = [*_weights_and_terms(fit)[1], "w₀"]  # in the order of the equation
            pairs = zip(map(markup.number, np.roll(found, -1)), terms, strict=True)
            listed = ", ".join(f"{error} for {term}" for error, term in pairs)
            written.append(markup.note(f"Standard errors: {listed}."))
            values.append(_standard_error_table(fit, found))
    return written, values


def in_plain_words(context: Context) -> list[Block]:
    """What the line is and how many points it gets wrong. The equations are folded away."""
    lead, (written, values) = context.lead, _written(context, in_full=False)
    shape = "line" if lead.line is not None else "boundary"
    words = f"<p>{markup.method_name(lead.method)} draws the {shape}. {lead.method.formula}</p>"
    if len(context.fits) > 1 or context.points.held_out_share:
        counts = _error_counts(context).as_html()
    else:
        wrong, total = lead.errors(context.sample), counted(len(context.sample), "point")
        counts = f"<p>The {shape} gets <b>{wrong:,} of the {total}</b> wrong.</p>"
    said = (words if len(context.fits) == 1 else "") + counts + never_predicted_note(context)
    details = html(*written, *_lead_confusion(context), values=[*values, _error_counts(context)])
    assert details["kind"] == "html"
    folded = markup.fold("fit", "The equation and the details", details["html"])
    return [details | {"html": said + folded}]


def equations_in_full(context: Context) -> list[Block]:
    return equations(context, in_full=True)


def _standard_error_table(fit: Fit, errors: Array) -> Table:
    weights, terms = _weights_and_terms(fit)
    w = _without_rounding_error(np.asarray(weights), fit)[0]
    rows = zip(["w₀", *terms], w, errors, w / errors, strict=True)
    return Table(["", "weight", "standard error", "z"], rows)


def _weights_and_terms(fit: Fit) -> tuple[Array | None, list[str]]:
    if fit.weights is None and is_gaussian(fit):
        terms = ["x₁²", "x₁"] if fit.sample.has_one_feature else ["x₁²", "x₁x₂", "x₂²", "x₁", "x₂"]
        return quadratic_weights(fit), terms
    is_plain = fit.features.is_plain
    return fit.own_weights, markup.feature_names(fit.sample) if is_plain else fit.features.names


def fitted_weights(fit: Fit) -> list[Table]:
    """The numbers of ``fitted_equation``, if it has any."""
    weights, terms = _weights_and_terms(fit)
    if weights is None:
        return []
    names = [markup.class_name(fit.sample, label) for label in fit.classes[-len(weights) :]]
    rows = ([name, *row] for name, row in zip(names, weights, strict=True))
    return [Table([markup.method_name(fit.method), "w₀", *terms], rows)]


def fitted_equation(fit: Fit, context: Context) -> str:
    names = [markup.class_name(context.points, label) for label in fit.classes]
    # Far from the origin, as with timestamps, three digits would not fix the line.
    offset = np.max(np.abs(context.visible.centre) / context.visible.size)
    digits = 3 + int(np.log10(max(1.0, offset)))
    weights, terms = _weights_and_terms(fit)
    if fit.own_weights is not None:
        weights = _without_rounding_error(fit.own_weights, fit)
    key = "" if fit.planes is not None else markup.axis_key(fit.sample)
    if weights is None:
        return markup.equation(_unwritten_rule(fit))

    forms = [markup.linear_form(row, terms, digits) for row in weights]
    score = "<i>a</i>" if fit.is_probabilistic else "<i>y</i>"
    if not fit.is_binary:
        lines = [f"{score}({name}) = {form}" for name, form in zip(names, forms, strict=True)]
        return markup.equation(
            *lines, f"<small>The class with the highest {score} wins. {key}</small>"
        )
    rule = f"{names[1]} where {score} &gt; {markup.number(fit.cut)}, otherwise {names[0]}"
    if fit.is_probabilistic:
        link = markup.activation(fit)
        rule = f"<i>p</i>({names[1]} | <b>x</b>) = {link}; &nbsp;{rule}"
    return markup.equation(f"{score} = {forms[0]}", f"<small>{rule}{key and f'. {key}'}</small>")


def _without_rounding_error(weights: Array, fit: Fit) -> Array:
    """Symmetric points give a weight of zero, which would otherwise print as 10⁻¹⁷."""
    effects = np.abs(weights) * np.r_[1, np.abs(fit.features.of(fit.sample.X)).max(axis=0)]
    return np.where(effects > 1e-14 * effects.max(), weights, 0.0)


def _unwritten_rule(fit: Fit) -> str:
    if fit.can(GivesOnlyALine):
        return f"<small>{NO_WEIGHTS}</small>"
    if fit.can(Duelling):
        return f"<small>{len(fit.members)} duels vote, one per pair of classes.</small>"
    if fit.can(HasMembers):
        return "<small>Each class is scored against the rest.</small>"
    return fit.method.equation


def error_table(context: Context) -> tuple[Table, str]:
    """The counts of errors, and a note on any class that is never predicted."""
    return _error_counts(context), never_predicted_note(context)


def never_predicted_note(context: Context) -> str:
    words = " ".join(never_predicted(context.fits, context.points.held_out))
    return words and markup.note(escape(words))


def _error_counts(context: Context) -> Table:
    groups = {"Training": context.sample}
    if context.points.held_out_share:
        groups["Held out"] = context.points.held_out
    counts = [
        [share(fit.errors(group), len(group)) for group in groups.values()] for fit in context.fits
    ]
    if len(counts) == 1:
        return Table([], zip((f"{name} errors" for name in groups), counts[0], strict=True))
    names = (markup.method_name(fit.method) for fit in context.fits)
    rows = ([name, *row] for name, row in zip(names, counts, strict=True))
    return Table(["Errors", *groups], rows)


def _lead_confusion(context: Context) -> tuple[Table, str]:
    points = context.points
    held_out = points.held_out
    group, words = (held_out, "held-out") if len(held_out) else (context.sample, "training")
    title = f"{context.lead.method.name} on the {words} points"
    return confusion_table(
        points, group.labels, context.lead.predict(group.X), title, with_recall=True
    )


def confusion_table(
    points: Points, labels: Array, predicted: Array, title: str, with_recall: bool = False
) -> tuple[Table, str]:
    K = len(points.class_names)
    counts = np.bincount(labels.astype(int) * K + predicted, minlength=K * K).reshape(K, K)
    present = np.flatnonzero(counts.sum(axis=0) + counts.sum(axis=1)).tolist()
    names = [markup.class_name(points, label) for label in present]

    def cell(true: int, guess: int) -> Cell:
        strength = counts[true, guess] / max(1, counts[true].sum())
        kind = "right" if true == guess else "wrong" if strength else "none"
        count, style = counts[true, guess], f"--share:{strength:.2f}"
        return Cell(f'<span class="lc-{kind}" style="{style}">{count:,}</span>', count)

    def recall(k: int) -> list[Cell | str]:
        total = counts[k].sum()
        return [percent(counts[k, k] / total, 1) if total else "—"] if with_recall else []

    rows = (
        [name, *(cell(k, j) for j in present), *recall(k)]
        for k, name in zip(present, names, strict=True)
    )
    caption = markup.note(f"{title}. Rows are the true class, columns the predicted one.")
    return Table(["", *names, *["recall"] * with_recall], rows, "lc-confusion"), caption
