"""The checker on a corpus: right programs pass, wrong ones do not, and no hint is false."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.special import expit
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import Perceptron

from linclass_app.exercises.code import run_of
from linclass_app.fitting.features import PLAIN
from linclass_app.fitting.fit import Fit
from linclass_app.fitting.fits import fit_model
from linclass_app.lessons.builtin.code import LESSONS
from linclass_app.methods.catalogue import BUILT_IN, using
from linclass_app.scene import Model, Points
from linclass_app.usercode import load
from tests.programs import BATCH, PERCEPTRON, RIGHT, estimator, function, mutants

LESSON_OF = {lesson.code.check: lesson for lesson in LESSONS}
PROGRAMS = [(check, n) for check, programs in RIGHT.items() for n in range(len(programs))]
# A descent's mutants are slow to fit, so only one program of each kind is mutated.
MUTATED = [
    (check, n) for check, n in PROGRAMS if check != "gradient-descent" or n in (0, 2, 6, 7, 14)
]
# For each hint, the changes that can make the slip that it names.
CAUSES = {
    "t·y = 0": {"comparison"},
    "is subtracted": {"sign"},
    "0/1 values": {"term left out"},
    "without the factor t": {"term left out"},
    "w₀ is never updated": {"no bias", "update left out"},
    "must be subtracted": {"sign"},
    "in place of y = σ": {"no sigmoid"},
    "last point's term": {"= for +="},
    "not multiplied by the inverse": {"term left out"},
    "in place of its inverse": {"no inverse"},
    "one class alone": {"term left out", "one short", "one late", "early end"},
}


def checked(check, source):
    # A mutant's loop may never end, and these tests have no watchdog.
    source = source.replace("while (t", "while (i := locals().get('i', 0) + 1) < 50 and (t")
    return run_of(load(source), LESSON_OF[check]), load(source)


def hint_of(run):
    hints = {words.partition("what you get if ")[2] for _, _, words in run.checks}
    return max(hints, default="")


def unit(w):
    return w / np.linalg.norm(w, axis=-1, keepdims=True)


def right_directions(check, X, y):
    """By independent means, each [w₀, w₁, w₂] that the algorithm may give."""
    if check == "perceptron":
        model = Perceptron(shuffle=False, tol=None, max_iter=100).fit(X, y)
        return np.c_[model.intercept_, model.coef_], 1e-5
    if check == "fisher":
        return LinearDiscriminantAnalysis().fit(X, y).coef_, 1e-3
    P, times = np.c_[np.ones(len(X)), X], np.geomspace(1e-4, 300, 600)
    flow = solve_ivp(lambda _, w: P.T @ (y - expit(P @ w)), (0, 300), [0, 0, 0], "LSODA", times)
    return flow.y.T, 0.15


def gives_the_algorithms_numbers(check, code):
    for seed in range(3):
        random = np.random.RandomState(seed)
        y = random.permutation(np.arange(15) % 3 == 0).astype(int)
        gap = 5 if check == "perceptron" else 1
        X = random.randn(15, 2) @ [[1, 0.5], [0, 0.7]] + np.outer(y - 0.3, [gap, -gap])
        with using(BUILT_IN.with_code(code)):
            fit = fit_model(Model.of(code.answer.slug), Points.of(X, y), PLAIN)
        right, tolerance = right_directions(check, X, y)
        if not isinstance(fit, Fit) or fit.line is None:
            return False
        mine = fit.line[-right.shape[1] :]
        if np.linalg.norm(unit(right) - unit(mine), axis=1).min() > tolerance:
            return False
    return True


@pytest.mark.parametrize(("check", "number"), PROGRAMS)
def test_a_right_program_passes(check, number):
    run, code = checked(check, RIGHT[check][number])
    assert gives_the_algorithms_numbers(check, code)
    assert run.passes, run.error or run.checks


@pytest.mark.parametrize(("check", "number"), MUTATED)
def test_no_mutant_with_other_numbers_passes_and_no_hint_is_false(check, number):
    failures = 0
    for change, source in mutants(RIGHT[check][number]):
        run, code = checked(check, source)
        failures += not run.passes
        # A descent may start anywhere, and a random order need not reach each point in each pass.
        is_free = check == "gradient-descent" and (change == "start at ones" or "random" in source)
        assert not run.passes or is_free or gives_the_algorithms_numbers(check, code), source
        if hint := hint_of(run):
            causes = [changes for words, changes in CAUSES.items() if words in hint]
            assert causes and change in causes[0], f"{hint}\n{change}\n{source}"
    assert failures


YIELDING = function(PERCEPTRON.format(rate=1, update="yield w", epoch="", end="yield w"))
DESCENDING = function(BATCH.format(steps=200, rate=0.01, step="yield w"))


@pytest.mark.parametrize(
    ("check", "source", "old", "new", "hint"),
    [
        ("perceptron", YIELDING, "<= 0", "< 0", ""),
        ("perceptron", YIELDING, "k * (w @ p) <= 0", "(w @ p > 0) != (k > 0)", "t·y ≤ 0"),
        ("perceptron", YIELDING, "zip(P, t)", "zip(P, t > 0)", "0/1"),
        ("perceptron", YIELDING, "np.ones(len(X)), X", "X, np.ones(len(X))", "come first"),
        ("perceptron", YIELDING, "np.zeros(3)", "np.ones(3)", ""),
        ("perceptron", YIELDING, "zip(P, t)", "zip(P[:-1], t)", ""),
        ("perceptron", YIELDING, "   yield w\n ", "   return w\n ", ""),
        ("gradient-descent", DESCENDING, "(t > 0)", "t", "0/1"),
        ("gradient-descent", DESCENDING, "-=", "+=", "subtracted"),
        ("gradient-descent", DESCENDING, "exp(-a)", "exp(a)", "σ(−a)"),
        ("gradient-descent", DESCENDING, "1 / (1 + np.exp(-a))", "1/1+np.exp(-a)", ""),
        ("gradient-descent", RIGHT["gradient-descent"][6], "+= -k", "= -k", "last point"),
        ("gradient-descent", RIGHT["gradient-descent"][7], "range(len(t))", "[3] * 40", ""),
        ("gradient-descent", RIGHT["gradient-descent"][7], "(len(t))", "(len(t) - 1)", ""),
        ("fisher", RIGHT["fisher"][0], "np.linalg.solve(S, d)", "1 / S @ d", "entry by entry"),
        ("fisher", RIGHT["fisher"][0], "(S, d)", "(np.cov(A.T) + np.cov(B.T), d)", "larger class"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_usual_slip_fails_with_its_own_hint_or_none(check, source, old, new, hint):
    assert old in source
    run, _ = checked(check, source.replace(old, new))
    assert run.passes is False, run.checks
    assert hint in hint_of(run) and bool(hint) == bool(hint_of(run))
    assert "mean" not in str(run.checks)


@pytest.mark.parametrize(("alpha", "step"), [(0.01, "yield w"), (0.1, "")])
def test_a_descent_with_a_penalty_fails(alpha, step):
    update = f"w -= 0.1 * (P.T @ (s(P @ w) - (t > 0)) / len(t) + {alpha} * w)"
    source = function(f"for _ in range(1000):\n    {update}\n    {step}\nreturn w")
    run, _ = checked("gradient-descent", source)
    assert run.passes is False and "penalty" in str(run.checks)


def test_a_class_with_another_line_is_told_how_to_find_the_step():
    loop = "for _ in range(200):\n    for x, k in zip(X, y):\n"
    loop += "        u = 0.01 * (k - (x @ w + b >= 0))\n        w, b = w + u * x, b + u"
    run, _ = checked("perceptron", estimator(loop))
    assert run.passes is False and "yield each update" in str(run.checks)


@pytest.mark.parametrize("lesson", LESSONS[1:], ids=lambda lesson: lesson.slug)
def test_a_starter_runs_and_fails_with_no_hint(lesson):
    run = run_of(load(lesson.code.starter), lesson)
    assert {holds for _, holds, _ in run.checks} == {False}
    assert "cannot run" not in str(run.checks) and not hint_of(run)
