"""A scene: points, the models to fit to them, and how to look at the result."""

from itertools import product
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from linclass_core.validation import Array, Refusal

from ..controls import Choice
from ..methods.catalogue import PLACED, catalogue
from ..methods.method import FIRST_OF_USER, MOST_USER_METHODS
from .holding_out import with_share_held_out
from .model import MAX_SLUG_LENGTH, Model
from .points import DEFAULT_AXES, MAX_NAME_LENGTH, Points, Role
from .settings import Settings
from .source import STANDARDISED
from .value import MAX_COORDINATE, Position, Value
from .view import View

MAX_DEGREE = 8
MAX_CENTRES = 12
# It leads a scene of which no method is there.
USUAL_METHOD = "logistic"
# A dragged cut and a dragged direction belong to the points on which they were dragged.
OF_THE_DATA = {"cut": None, "angle": None}


Term = Literal["x1", "x2", "x1^2", "x1*x2", "x2^2"]


class Basis(Value):
    kind: Literal["none", "terms", "polynomial", "gaussian"] = "none"
    terms: tuple[Term, ...] = Field(default=("x1", "x2", "x1*x2"), max_length=5)
    degree: int = Field(default=2, ge=1, le=MAX_DEGREE)
    centres: tuple[Position, ...] = Field(default=(), max_length=MAX_CENTRES)
    width: float = Field(default=1.5, ge=1e-30, le=MAX_COORDINATE)


class Scene(Value):
    points: Points
    models: tuple[Model, ...] = Field(min_length=1)
    basis: Basis = Basis()
    view: View = View()
    settings: Settings = Settings()
    # Methods that were switched off, with the options that they get back.
    shelved: tuple[Model, ...] = ()
    # The lead's place among the rivals, if it came from there. It returns when another leads.
    lead_came_from: int | None = Field(default=None, ge=1, le=1000)
    # The methods as they were chosen, while some of them are not there. See with_methods_here.
    chosen: tuple[Annotated[str, Field(max_length=MAX_SLUG_LENGTH)], ...] = Field(
        default=(), max_length=60
    )

    @field_validator("models", "shelved", mode="before")
    @classmethod
    def _few_enough(cls, models: Any) -> Any:
        if isinstance(models, list | tuple) and len(models) > len(catalogue()) + MOST_USER_METHODS:
            raise Refusal(f"there are only {len(catalogue())} methods")
        return models

    @model_validator(mode="after")
    def _methods_differ(self) -> Self:
        if len({model.method for model in self.models}) < len(self.models):
            raise Refusal("a method is listed twice")
        return self

    @property
    def racers(self) -> tuple[Model, ...]:
        """The lead's model with each of its solvers, if they are racing."""
        lead = self.models[0]
        if self.settings.logistic.race:
            for option in lead.entry.options:
                if option.key == lead.entry.solver_option and isinstance(option, Choice):
                    return tuple(lead.with_options(**{option.key: name}) for name in option.names)
        return ()

    @property
    def training_rows(self) -> Array:
        roles = self.points.roles
        if self.settings.outliers.outliers_on:
            return np.flatnonzero(roles != Role.HELD_OUT)
        return np.flatnonzero(roles == Role.TRAINING)

    @property
    def training_points(self) -> Points:
        rows = self.training_rows
        return self.points if len(rows) == len(self.points) else self.points.only(rows)

    @property
    def classes(self) -> list[int]:
        """The labels that the training points have. Of two, the positive one comes last."""
        present = np.flatnonzero(np.bincount(self.points.labels[self.training_rows])).tolist()
        return present[::-1] if self.points.first_is_positive and len(present) == 2 else present

    @property
    def unit(self) -> Array:
        """The length on each axis that counts as 1 when an angle or a distance is measured.

        On axes with different scales, it is the clean points' standard deviation.
        """
        if self.view.equal_scale:
            return np.ones(2)
        clean = self.points.X[self.points.roles == Role.TRAINING]
        spans = np.array([np.ptp(self.view.x), np.ptp(self.view.y)])
        spreads = clean.std(axis=0) if len(clean) else np.zeros(2)
        return np.where(spreads > 1e-9 * spans, spreads, spans / 5)

    @property
    def placed_weights(self) -> Array:
        """[w₀, w₁, w₂] of the line placed by hand; zeros if the scene has none."""
        options = next((model.options for model in self.models if model.method == PLACED), {})
        return np.array([options.get(key, 0.0) for key in ("w0", "w1", "w2")])

    def is_the_same_as(self, other: "Scene") -> bool:
        """Whether the two differ at most in the view and in the open panel."""
        if self.points != other.points:
            return False
        layout = {name: self.settings.value_of(name) for name in ("panel", "panel_leads")}
        return self == other.but(view=self.view).with_settings(**layout)

    def with_settings(self, **changes: Any) -> Self:
        return self.but(settings=self.settings.with_values(**changes))

    def with_options(self, method: str, **options: Any) -> Self:
        models = (m.with_options(**options) if m.method == method else m for m in self.models)
        return self.but(models=tuple(models))

    def with_methods(self, methods: list[str]) -> Self:
        """Every method keeps its options, also while it is switched off."""
        known = {model.method: model for model in (*self.shelved, *self.models)}
        wanted = (known.get(slug) or self._suited(Model.of(slug)) for slug in methods)
        models = tuple(self._with_carried(model, model.method == methods[0]) for model in wanted)
        off = (model for slug, model in known.items() if slug not in methods)
        shelved = tuple(model for model in off if model != Model.of(model.method))
        return self.but(models=models, shelved=shelved, chosen=())

    def _suited(self, model: Model) -> Model:
        """The model with the options that it starts with on these points."""
        options = model.entry.options_for(self.points.features) if len(self.points) else None
        return model.with_options(**options) if options else model

    def with_methods_here(self) -> Self:
        """Without the methods that the catalogue lacks, and with those that it has again.

        While the user's code has an error, their choice of methods stays as it is.
        """
        code, now = catalogue().code, [model.method for model in self.models]
        first = catalogue().first_of_user
        chosen = dict.fromkeys(first if s == FIRST_OF_USER else s for s in self.chosen or now)
        here = [slug for slug in chosen if slug in catalogue() or (code and code.error)]
        kept = () if len(here) == len(chosen) else tuple(chosen)
        here = here or [USUAL_METHOD]
        if (here, kept) == (now, self.chosen):
            return self
        return self.with_methods(here).but(chosen=kept, lead_came_from=None)

    def _with_carried(self, model: Model, leads: bool) -> Model:
        """A method that is switched on, or takes the lead, gets what carries over to it."""
        if model in self.models:
            return model.with_options_carried_from(self.models[:1] if leads else ())
        on, off = (
            [each for each in group if each.entry.carried_keys & model.entry.carried_keys]
            for group in (self.models, self.shelved)
        )
        return model.with_options_carried_from(on or off[-1:])

    def with_lead(self, method: str) -> Self:
        lead, *rivals = (model.method for model in self.models)
        if self.lead_came_from:
            rivals.insert(self.lead_came_from - 1, lead)
        place = rivals.index(method) + 1 if method in rivals else None
        others = [rival for rival in rivals if rival != method]
        return self.with_methods([method, *others]).but(lead_came_from=place)

    def holding_out(self, percent: float) -> Self:
        scene = self.with_settings(held_out_percent=percent)
        return scene.but(points=with_share_held_out(self.points, percent / 100))

    def with_data(self, points: Points, view: View) -> Self:
        """New data, of which the usual share is held out unless it has a test set."""
        share = self.settings.board.held_out_percent / 100
        return self.with_points(with_share_held_out(points, share), view)

    def with_points_edited(self, points: Points) -> Self:
        """The points after a change by hand, which may have left none of the earlier ones."""
        if points.has_one_feature and not np.isin(points.y, self.points.y).any():
            # No height is left that was only for the eye.
            across, up = points.axis_names
            up = DEFAULT_AXES[1] if up == self.points.axis_names[1] else up
            points = points.but(has_one_feature=False, axis_names=(across, up))
        if np.isin(points.X @ [1, 1j], self.points.X @ [1, 1j]).any():
            return self.but(points=points)
        return self.but(points=points.without_source).with_settings(**OF_THE_DATA)

    def with_points(self, points: Points, view: View) -> Self:
        """Other data. In another part of the plane, what was placed by hand starts afresh."""
        scene = self.but(points=points, view=view).with_settings(resampled=False)
        before, after = self.training_points, scene.training_points
        if before.digest != after.digest or scene.classes != self.classes:
            scene = scene.with_settings(**OF_THE_DATA)
        are_counts = bool(((points.X >= 0) & (points.X % 1 == 0)).all())
        scene = scene.with_settings(whole_numbers=self.settings.board.whole_numbers and are_counts)
        if view == self.view:
            return scene
        scene = scene.with_settings(probe=None, second_probe=None, pivot=None)
        scene = scene.with_settings(guess=None, fit_hidden=False)
        w0, *w = self.placed_weights
        sides = {np.sign(w0 + np.dot(w, corner)) for corner in product(view.x, view.y)}
        if any(w) and len(sides) == 1:
            scene = scene.with_line_centred()
        return scene.with_centres(len(self.basis.centres)) if self.basis.centres else scene

    def with_line_placed(self, w: Array, through: Array) -> Self:
        w1, w2 = (float(f"{value:.3g}") for value in w)
        w0 = -float(through @ (w1, w2))
        return self.with_options(PLACED, w0=w0, w1=w1, w2=w2).with_settings(pivot=tuple(through))

    def with_line_centred(self) -> Self:
        """The placed line through the middle of the view, with a w that is easy to grab."""
        middle, tip = np.array([self.view.at(0.5, 0.5), self.view.at(0.66, 0.62)])
        return self.with_line_placed((tip - middle) / self.unit**2, middle)

    def with_centres(self, count: int) -> Self:
        """Gaussian bumps spread over the view in a sunflower pattern."""
        turns = np.arange(count) * np.pi * (3 - 5**0.5)
        radii = 0.36 * np.sqrt(np.arange(count) / max(1, count - 1))
        places = np.c_[0.5 + radii * np.cos(turns), 0.5 + radii * np.sin(turns)]
        centres = tuple(self.view.at(*place) for place in places)
        return self.but(basis=self.basis.but(centres=centres, width=self.bump_width(0.15)))

    def bump_width(self, share: float) -> float:
        """A round width for bumps, at this share of the view's longer side."""
        sides = np.ptp([self.view.x, self.view.y], axis=1)[: self.points.n_features]
        return float(f"{share * sides.max():.2g}")

    def standardised(self) -> Self:
        """With mean 0 and spread 1 over the points that are not held out.

        What was placed by hand keeps its place among the points.
        """
        points, count = self.points, self.points.n_features
        X = points.features[points.restored.roles != Role.HELD_OUT]
        if len(X) < 2 or not X.std(axis=0).all():
            raise Refusal("every feature must vary to be standardised")
        mean, spread = np.zeros(2), np.ones(2)
        mean[:count], spread[:count] = X.mean(axis=0), X.std(axis=0)
        names, sources = list(points.axis_names), list(points.axis_sources)
        for j in range(count):
            sources[j] = sources[j].standardised(mean[j], spread[j], names[j])
            stem = names[j].removesuffix(STANDARDISED)
            names[j] = stem[: MAX_NAME_LENGTH - len(STANDARDISED)] + STANDARDISED
        points = points.placed_at((points.X - mean) / spread)
        points = points.but(axis_names=names, axis_sources=sources)
        scene = self.with_points(points, View.around(points))
        scene = scene.with_settings(cut=self.settings.decisions.cut)

        for name in ("probe", "second_probe", "pivot", "guess"):
            place = self.settings.value_of(name)
            scene = scene.with_settings(**{name: place and ((place - mean) / spread).tolist()})
        w0, w = self.placed_weights[0], self.placed_weights[1:]
        w1, w2 = w * spread
        scene = scene.with_options(PLACED, w0=w0 + w @ mean, w1=w1, w2=w2)
        return scene.with_settings(fit_hidden=self.settings.predicting.fit_hidden)
