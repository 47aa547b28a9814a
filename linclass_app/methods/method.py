"""Everything that the app says about one method, and a catalogue of such methods."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from linclass_core.validation import Array, Refusal

from ..controls import Option
from .export import Code, code_of
from .problem import Problem

Values = Mapping[str, Any]
# The slug of a user's method is this and its name.
USER_PREFIX = "user:"
# In a scene, this stands for whichever of their methods comes first.
FIRST_OF_USER = USER_PREFIX
MOST_USER_METHODS = 20
# For a method that names no look. Each colour is for the light theme, then the dark one.
SPARE_COLOURS = ("#9f1239|#fda4af", "#155e75|#a5f3fc", "#57534e|#d6d3d1", "#701a75|#f5d0fe")
SPARE_DASHES = ((2, 3), (8, 8), (22, 5, 2, 5), (6, 3, 6, 10), (2, 3, 2, 9))


class Traits(NamedTuple):
    """A method's row in the table of all methods."""

    assumes: str = "—"
    optimises: str = "—"
    gives: str = "a class"


@dataclass(frozen=True, eq=False)
class Method:
    """A way to classify, with all that the app says about it: its name, options and look.

    ``slug`` is stored in scenes, so it is kept for good. A method is equal only to itself.
    ``factory`` takes the options by their keys and returns anything with ``fit`` and ``predict``.
    """

    slug: str
    name: str
    factory: Callable[..., Any] | None = None
    options: tuple[Option, ...] = ()
    _: KW_ONLY
    # In place of the factory, for an estimator that depends on the size of the problem.
    builder: Callable[[Values, Problem], Any] | None = None
    export: Callable[[Any], Code] = code_of
    colour: str = ""
    dash: tuple[int, ...] = ()
    # The name that other books use, such as LDA.
    other_name: str = ""
    # The options with which it starts on the points X, or None if it cannot take such points.
    options_for: Callable[[Array], Values | None] = lambda X: {}
    # What it does, in one sentence.
    formula: str = ""
    traits: Traits = field(default_factory=Traits)
    # HTML, shown for a fit that has no weights.
    equation: str = "<small>Its rule is not written in weights.</small>"
    # Sentences under the board, if the fit needs no other, and under the table of strategies.
    remark: str = ""
    multiclass_remark: str = ""
    # The time of a fit to many points, where the mean of the built-in methods is about 1.
    cost: float = 1.0
    is_fitted: bool = True
    is_generative: bool = False
    # If the digits page offers it, the options with which it is compared there.
    for_digits: Values | None = None
    # The keys of the options that pick its solver and that limit its passes.
    solver_option: str = ""
    passes_option: str = ""
    # Whether, with these options, the fit depends on the order of the points.
    follows_order: Callable[[Values], bool] = lambda values: False
    # The slug of the same model with a covariance for each class, if this one shares it.
    unshared: str = ""
    # Lets a user's method run again after it had to be stopped.
    resume: Callable[[], None] = lambda: None

    def __post_init__(self) -> None:
        if (self.factory is None) == (self.builder is None):
            raise Refusal(f"The method {self.slug!r} needs either a factory or a builder.")
        if not self.colour:
            pick = crc32(self.slug.encode())
            object.__setattr__(self, "colour", SPARE_COLOURS[pick % len(SPARE_COLOURS)])
            object.__setattr__(self, "dash", self.dash or SPARE_DASHES[pick % len(SPARE_DASHES)])

    @property
    def is_users(self) -> bool:
        return self.slug.startswith(USER_PREFIX)

    @property
    def name_in_menus(self) -> str:
        return f"{self.other_name} ({self.name})" if self.other_name else self.name

    @property
    def carried_keys(self) -> set[str]:
        return {option.key for option in self.options if option.carries_over}

    def build(self, values: Values, problem: Problem) -> Any:
        """An unfitted estimator. A factory gets an int for a whole number whose default is one."""
        if self.builder:
            return self.builder(values, problem)
        assert self.factory
        whole = (each.key for each in self.options if type(each.default) is int)
        return self.factory(**{**values, **{k: int(values[k]) for k in whole if not values[k] % 1}})

    def example(self, values: Values) -> Any:
        """An unfitted estimator for two classes, to ask what it can do."""
        return self.build(values, Problem(np.array([1, 1]), 2))


@dataclass(frozen=True, eq=False)
class UserCode:
    """A user's code after it was run: its methods, or else its ``error``, at ``line``."""

    source: str
    filename: str
    methods: tuple[Method, ...] = ()
    error: str = ""
    printed: str = ""
    line: int | None = None
    # The one of its methods that an exercise judges.
    answer: Method | None = None
    # A lecturer's file gives a course or a site its methods, and answers no exercise.
    is_the_lecturers: bool = False
    # For code that was typed on the site, the prefix of the one answer that it belongs to.
    lesson: str | None = None

    def answers(self, lesson: str) -> bool:
        """Whether it is the student's code for the answer with this prefix."""
        return not self.is_the_lecturers and self.lesson in (None, lesson)

    def estimator(self, name: str) -> Any:
        """The unfitted estimator that has this name in the file."""
        if self.error:
            raise Refusal(self.error)
        return Catalogue(*self.methods)[USER_PREFIX + name].example({})


class Catalogue(Mapping[str, Method]):
    """Methods by their slugs, in the order of the menus. It never changes.

    ``file`` is the code that the host was started with, and ``code`` is whichever ran last.
    """

    def __init__(
        self, *methods: Method, code: UserCode | None = None, file: UserCode | None = None
    ) -> None:
        self.code, self.file = code, file
        self._methods = {method.slug: method for method in methods}
        if not len(methods) == len(self._methods) == len({method.name for method in methods}):
            raise Refusal("Each method needs a slug and a name that no other has.")

    def plus(self, *methods: Method) -> "Catalogue":
        return Catalogue(*self.values(), *methods, code=self.code, file=self.file)

    def with_code(self, code: UserCode) -> "Catalogue":
        """With the code's methods first. Typed code replaces typed code, and leaves the file's."""
        file = code if code.lesson is None else self.file
        kept = file.methods if file and file is not code else ()
        ours = (method for method in self.values() if not method.is_users)
        return Catalogue(*code.methods, *kept, *ours, code=code, file=file)

    def code_for(self, lesson: str) -> UserCode | None:
        """The running code, if it is the student's for the answer with this prefix."""
        return self.code if self.code and self.code.answers(lesson) else None

    @property
    def first_of_user(self) -> str:
        """The slug for which FIRST_OF_USER stands."""
        code = self.file or self.code
        return code.methods[0].slug if code and code.methods else FIRST_OF_USER

    def where(self, test: Callable[[Method], object]) -> list[str]:
        return [slug for slug, method in self.items() if test(method)]

    @property
    def fitted(self) -> list[str]:
        return self.where(lambda method: method.is_fitted)

    def __getitem__(self, slug: str) -> Method:
        return self._methods[slug]

    def __iter__(self) -> Iterator[str]:
        return iter(self._methods)

    def __len__(self) -> int:
        return len(self._methods)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalogue) and self.code is other.code and super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self._methods.values()))
