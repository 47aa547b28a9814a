"""What an estimator can do. Analyses and figures ask for these, never for a method by name."""

from typing import Literal, Protocol, runtime_checkable

from linclass_core.base import Classifier
from linclass_core.validation import Array


@runtime_checkable
class Probabilistic(Protocol):
    """Its scores give posteriors."""

    @property
    def activation_formula(self) -> str: ...

    def activation(self, scores: Array) -> Array: ...

    def link(self, p: float) -> float: ...


@runtime_checkable
class PredictsPosteriors(Protocol):
    def predict_proba(self, X: Array) -> Array: ...


@runtime_checkable
class GivesOnlyClasses(Protocol):
    """Its scores only repeat its predictions."""

    only_classes: bool


@runtime_checkable
class GivesOnlyALine(Protocol):
    """It has a straight boundary and no weights. Those that draw it have an arbitrary scale."""

    line_only: bool


@runtime_checkable
class HasPosterior(Protocol):
    """It has a Gaussian posterior over [w₀, w₁, ...], by which it moderates its scores."""

    alpha: float
    covariance_: Array
    covariance_root_: Array
    log_evidence_: float

    def moderation(self, X: Array) -> Array: ...


@runtime_checkable
class MinimisesLoss(Protocol):
    """With two classes, it minimises a sum of losses of the margins t·y(x)."""

    @property
    def loss_name(self) -> str: ...

    def margin_loss(self, margins: Array) -> Array: ...


@runtime_checkable
class Generative(Protocol):
    priors: object
    priors_: Array
    means_: Array


@runtime_checkable
class Gaussian(Generative, Protocol):
    covariance: str
    covariances_: Array


@runtime_checkable
class FitsTheBulk(Gaussian, Protocol):
    """Its means and covariances are those of the rows that it takes for inliers."""

    inliers_: Array
    class_covariances_: Array


@runtime_checkable
class OfAFamily(Generative, Protocol):
    family: str


@runtime_checkable
class InvertsCovariance(Protocol):
    singular_: bool


@runtime_checkable
class Projecting(Protocol):
    directions_: Array


@runtime_checkable
class HasMargin(Protocol):
    support_: Array


@runtime_checkable
class Iterative(Protocol):
    converged_: bool
    history_: dict[str, Array]


@runtime_checkable
class Descending(Iterative, Protocol):
    """It descends an error that may have no minimum."""

    alpha: float
    n_iter_: int
    separated_: bool | None


@runtime_checkable
class HasResiduals(Protocol):
    """It is a generalised linear model, whose family says how residuals vary."""

    @property
    def residual_family(self) -> Literal["gaussian", "binomial"] | None: ...


@runtime_checkable
class MistakeDriven(Iterative, Protocol):
    """It corrects one mistake at a time."""

    learning_rate: float
    max_epochs: int
    fit_intercept: bool
    pocket: bool
    n_updates_: int


@runtime_checkable
class HasSteps(Protocol):
    """It gave its weights step by step: a row [w₀, w₁, ...] for each, ending with the fit's."""

    steps_: Array
    # A sentence, if it was ended before it had finished.
    cut_off_: str


@runtime_checkable
class HasMembers(Protocol):
    """A committee of two-class classifiers."""

    estimators_: list[Classifier]

    def opinions(self, X: Array) -> Array: ...

    def member_weights(self) -> Array | None: ...

    def tally(self, opinions: Array) -> Array: ...


@runtime_checkable
class Duelling(HasMembers, Protocol):
    pairs_: Array

    def votes(self, opinions: Array) -> Array: ...
