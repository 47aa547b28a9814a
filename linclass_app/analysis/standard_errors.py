"""The standard errors of weights that maximise a likelihood."""

from linclass_core.likelihood import MaximumLikelihood
from linclass_core.validation import Array

from ..fitting.capabilities import HasPosterior
from ..fitting.fit import Fit
from .descent import has_converged


def is_maximum_likelihood(fit: Fit) -> bool:
    """Whether it is logistic or probit regression, of which standard errors are expected."""
    is_noisy = getattr(fit.estimator, "label_noise", 0)
    return fit.can(MaximumLikelihood) and not fit.can(HasPosterior) and not is_noisy


def standard_errors(fit: Fit) -> Array | str:
    """Those of [w₀, w₁, ...], or the reason why there are none."""
    model = fit.using(MaximumLikelihood)
    if not fit.is_binary:
        return "they are given for two classes"
    if model.alpha:
        return "the penalty biases the weights"
    if fit.class_weights not in (None, (1, 1)):
        return "with class weights the loss is not the points' likelihood"
    if model.separated_:
        return "under separation the best weights are infinite"
    if fit.sharpness != 1:
        return "the weights are scaled by hand"
    if fit.placed:
        return "they are given at the player's last step"
    if not has_converged(fit):
        return "the descent has not reached the optimum"
    errors = model.standard_errors(fit.features.of(fit.sample.X), fit.positions)
    return "these points do not determine every weight" if errors is None else errors
