"""All the methods in one table. A name is a button that adds its line, or takes it off."""

from ...fitting.fit import Fit
from ...methods.catalogue import catalogue
from ...methods.method import Method
from .. import markup
from ..blocks import Block, html
from ..context import Context
from ..tables import Table
from .summary import never_predicted_note

# From discriminants to densities to posteriors. Any other method follows these.
ORDER = (
    "nearest-mean least-squares huber fisher perceptron svm gaussian robust-gaussian "
    "gaussian-separate gaussian-diagonal exponential-family logistic probit noisy-logistic bayesian"
)


def traits(context: Context) -> list[Block]:
    fits: dict[str, Fit] = {fit.model.method: fit for fit in context.fits}
    methods = (catalogue()[slug] for slug in dict.fromkeys([*ORDER.split(), *catalogue().fitted]))
    rows = (
        [
            _name(method, context),
            *method.traits,
            fit.errors(fit.sample) if (fit := fits.get(method.slug)) else "",
        ]
        for method in methods
        if method.slug in fits or method.options_for(context.points.features) is not None
    )
    head = ["", "assumes", "optimises", "gives", "errors"]
    return [html(Table(head, rows, "lc-traits"), never_predicted_note(context))]


def _name(method: Method, context: Context) -> str:
    lead, *rivals = (model.method for model in context.scene.models)
    if method.slug == lead:
        return markup.method_name(method)
    is_on = method.slug in rivals
    after = [slug for slug in rivals if slug != method.slug] if is_on else [*rivals, method.slug]
    return markup.edit_button(markup.method_name(method), {"op": "rivals", "value": after}, is_on)
