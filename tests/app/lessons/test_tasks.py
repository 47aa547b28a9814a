"""Every lesson's task is done in order in one tab, and gives what its text promises."""

import re

import numpy as np
import pytest

from linclass_app.analysis.least_squares import outputs
from linclass_app.analysis.multiclass import MulticlassRule
from linclass_app.analysis.outliers import clean_fit, rotation
from linclass_app.analysis.posterior import drawn_weights
from linclass_app.analysis.projection import Projection, degrees_of
from linclass_app.exercises.code import run_of
from linclass_app.figures.picture import Effort, encode
from linclass_app.lessons.builtin.start import MISTYPED, forty_birds
from linclass_app.lessons.lesson import sample, scene
from linclass_app.navigation.site_map import BUILT_IN, PAGES
from linclass_app.scene import Role
from linclass_app.usercode import load
from tests.browsing import Browser
from tests.programs import RIGHT
from tests.scenes import covers, finished_picture, fits_of, layer, panel_text, polygons

PLACES = np.random.RandomState(0).uniform(-5, 5, (5000, 2))


class Student(Browser):
    """A tab, with the ways in which a task is done and its outcome is seen."""

    def use(self, name, value=None):
        """Only a control on the card will do, since a phone shows no other beside the task."""
        (widget,) = (each for each in self.state["lesson"]["controls"] if each["id"] == name)
        assert value is None or "options" not in widget or offers(widget, value), (name, value)
        return self.do(**widget["edit"], **({} if value is None else {"value": value}))

    def switch(self, name, value):
        """A button or a menu of the open panel."""
        assert name in str(self.picture["blocks"])
        return self.do("set", name=name, value=value)

    def open_tab(self, name):
        assert name in self.state["lesson"]["tabs"]
        return self.do("set", name="panel", value=name)

    def drag(self, handle, *to):
        assert handle in re.findall(r'"handle":"(.*?)"', encode(self.picture).decode())
        return self.do("drag", handle=handle, to=to)

    def move(self, row, *to):
        return self.do("move", rows=[row], to=[to])

    def move_cluster(self, *to):
        rows = np.flatnonzero(self.scene.points.roles == Role.OUTLIER)
        X = self.scene.points.X[rows]
        return self.do("move", rows=rows.tolist(), to=(X - X.mean(axis=0) + to).tolist())

    def brush(self, X, label):
        assert "brush" in self.state["lesson"]["tools"]
        return self.do("add", at=np.asarray(X).tolist(), label=label)

    @property
    def picture(self):
        return self.session.update(Effort(600))["picture"]

    @property
    def fit(self):
        return fits_of(self.scene)[0]

    @property
    def errors(self):
        return [fit.errors(fit.sample) for fit in fits_of(self.scene)]

    @property
    def unseen_errors(self):
        return self.fit.errors(self.scene.points.held_out)

    @property
    def turns(self):
        return [rotation(clean_fit(fit), fit) for fit in fits_of(self.scene)]

    @property
    def panel(self):
        return panel_text(self.workspace.page, self.scene)

    @property
    def captions(self):
        return [frame["caption"] for frame in self.picture["playback"]["frames"]]

    def recall(self, label):
        own = self.scene.points.only(self.scene.points.labels == label)
        return 1 - self.fit.errors(own) / len(own)

    def curve(self, chart, series):
        charts = [block for block in self.picture["blocks"] if block["kind"] == "chart"]
        trace = next(each for each in charts[chart]["traces"] if series in each.get("series", ""))
        return trace["x"], trace["y"]


def offers(widget, value):
    return set(np.ravel(value).tolist()) <= set(dict(widget["options"]))


def changes(read, act):
    """Whether the action changes what is read."""
    before = str(read())
    act()
    return str(read()) != before


def same_line(first, second):
    return np.allclose(first / np.linalg.norm(first), second / np.linalg.norm(second), atol=1e-6)


def place_the_tours_line(s):
    return s.drag("line", 43, 17.9).drag("turn", 47, 21)


def normal(s):
    w0, w1, w2 = first = s.fit.line
    halved = s.use("w1", 2 * w1).use("w2", 2 * w2).fit.line
    distance = abs(halved[0]) / np.hypot(*halved[1:])
    return distance == pytest.approx(1) and same_line(s.use("w0", 2 * w0).fit.line, first)


def contest(s):
    points, fitted = s.scene.points, s.errors[1]
    ways = np.c_[np.cos(angles := np.radians(np.arange(360))), np.sin(angles)]
    cuts = np.linspace(-1, 1, 81)[:, None]
    wrong = (((points.X @ ways.T)[:, None] > cuts) != points.labels[:, None, None]).sum(axis=0)
    cut, way = np.unravel_index(wrong.argmin(), wrong.shape)
    s.drag("normal", *(np.array(s.scene.settings.geometry.pivot) + ways[way]))
    return s.drag("line", *(cuts[cut] * ways[way])).errors[0] < fitted


def pocket(s):
    without, with_it = s.use("pocket", False).errors[0], s.use("pocket", True).errors[0]
    picture = s.picture
    (mark,) = picture["playback"]["frames"][-1]["marks"]["mistakes"]
    return without > with_it == mark["y"][0] == 1 and not picture["fromStart"]


def convex(s):
    ends = np.random.RandomState(1).uniform(-5, 5, (2, 500, 2))
    first, second, between = (s.fit.predict(X) for X in (*ends, ends.mean(axis=0)))
    return s.drag("probe", 0, 0) and (between == first)[first == second].all()


def zero_lines(s):
    ties, *drawn = layer(s.move(0, 1, 1).picture, "zero-lines")
    W, ends = s.fit.planes, np.c_[np.ones(8), ties["x"], ties["y"]][[0, 1]]
    crossing = np.linalg.solve(W[:2, 1:], -W[:2, 0])
    is_on_the_tie = abs(np.linalg.det([*ends, [1, *crossing]])) < 1e-6
    return is_on_the_tie and sum("g = 0" in each.get("legend", "") for each in drawn) == 3


def isotropic(s):
    def apart():
        projection = Projection(s.fit, None)
        return abs(projection.best - degrees_of(projection.gap))

    return apart() < 0.1 and s.brush(np.linspace([-4, 2], [1, -3], 30), 0) and apart() > 5


def truth(s):
    def error():
        fresh = sample("unequal", 5000, seed=99)
        return s.fit.errors(fresh)

    few = error()
    s.use("size", 1000)
    many = error()
    return many < few and s.use("method", "gaussian") and error() > many


def prior(s):
    first = s.fit.line
    slid = s.use("prior", 0.1).fit.line
    is_slid = np.allclose(first[1:], slid[1:]) and first[0] != slid[0]
    return is_slid and changes(lambda: s.panel, lambda: s.use("missing", "first"))


def cities(s):
    def guess(prior):
        return s.use("prior", prior).fit.predict(np.array([[15, 33]]))[0]

    return (guess(0.15), guess(0.25)) == (1, 0)


def softmax(s):
    W = s.fit.planes
    meeting = np.linalg.solve((W[1:] - W[0])[:, 1:], (W[0] - W[1:])[:, 0])
    is_even = s.drag("probe", *meeting).panel.count("0.333") >= 3
    return is_even and s.open_tab("surface").switch("surface.height", "scores")


def reference(s):
    def probabilities():
        return re.findall(r"\b0\.\d{3}\b", s.panel)[-1]

    before = probabilities()
    is_changed = changes(lambda: s.panel, lambda: s.switch("probe.reference", 0))
    return is_changed and probabilities() == before


def rare(s):
    recall, errors = s.recall(1), s.errors[0]
    return s.drag("roc", 0.3, 0.95).recall(1) > recall and s.errors[0] > errors


def threshold(s):
    line, curve = s.fit.line, s.curve(0, "")
    moved = s.drag("cut", 1, 1).fit.line
    return (
        (moved[1:] == line[1:]).all() and moved[0] != line[0] and str(curve) == str(s.curve(0, ""))
    )


def cure(s):
    return max(s.move_cluster(x, 0.3).turns[0] for x in (-3, -2.5, -2, -1.5)) > 3


def price(s):
    robust, plain = (s.curve(-1, f"{name}, 90th")[1][0] for name in ("Robust Gaussian", "Σ"))
    return robust > plain and s.use("count", 1)


def laplace(s):
    def gap():
        (chart, _) = s.picture["blocks"]
        true, _, rings, *_ = chart["traces"]
        ends = [[np.nanmin(each["x"]), np.nanmax(each["x"])] for each in (true, rings)]
        return abs(np.subtract(*ends)).sum() / np.ptp(ends[1])

    before, more = gap(), np.random.RandomState(0).randn(2, 40, 2) * 0.7
    for label in (0, 1):
        s.brush(more[label], label)
    return gap() < before / 2


def lines(s):
    def width():
        W = drawn_weights(s.fit)
        return np.std(np.unwrap(np.arctan2(W[:, 2], W[:, 1])))

    return abs(width() / (s.use("size", 500) and width()) - 3) < 0.5


def predictive(s):
    w0, *w = s.fit.weights[0]
    level, along = (np.log(9) - w0) * np.array(w) / np.dot(w, w), np.array([-w[1], w[0]])
    near, far = level, level + 8 * along / np.linalg.norm(along)
    chances = s.drag("probe", *far).fit.posteriors(np.array([near, far]))[1]
    return 0.9 > chances[0] > chances[1] and "0.900" in s.panel


def writes(check):
    def task(s):
        return run_of(load(RIGHT[check][0]), s.workspace.page_lesson.lesson).passes

    return task


TASKS = {
    "start/your-line": lambda s: s.errors[0] > 5 and place_the_tours_line(s).errors[0] < 4,
    "start/mistakes": lambda s: "Goal reached" in place_the_tours_line(s).picture["exerciseStatus"],
    "start/learning": lambda s: len(s.captions) < 10 and "0 mistakes" in s.captions[-1],
    "start/sure": lambda s: "Adelie" in s.panel and "Chinstrap" in s.drag("probe", 50, 18).panel,
    "start/unseen": lambda s: s.errors == [0] and 0 < s.unseen_errors < 18,
    "start/mistype": lambda s: s.move(MISTYPED, 83.1, 17).turns[0] > 30 > 5 > s.turns[1],
    "start/end": lambda s: s.state["lesson"]["isLast"],
    "playground/drag": lambda s: changes(lambda: s.fit.line, lambda: s.move(10, -4, 1)),
    "playground/compare": lambda s: len(s.use("rivals", ["fisher", "svm", "probit"]).errors) == 4,
    "playground/curve": lambda s: (
        s.use("basis", "none").errors[0] > 50 and s.use("basis", "polynomial").errors == [0]
    ),
    "geometry/normal": normal,
    "geometry/activation": lambda s: (
        not changes(lambda: s.fit.line, lambda: s.switch("activation.function", "sigmoid"))
    ),
    "geometry/contest": contest,
    "geometry/units": lambda s: (
        abs(s.fit.line[1:]).argmax() == 1 and abs(s.use("standardise").fit.line[1:]).argmax() == 0
    ),
    "perceptron/convergence": lambda s: s.picture["fromStart"] and "Result" in s.captions[-1],
    "perceptron/weight-space": lambda s: (
        "No w lies" not in s.panel and "No w lies" in s.move(0, 0, -3).panel
    ),
    "perceptron/many-solutions": lambda s: (
        not same_line(s.fit.line, s.use("order", "shuffled").fit.line) and s.errors == [0]
    ),
    "perceptron/pocket": pocket,
    "perceptron/xor": lambda s: s.errors[0] > 0 and s.move(0, -4, -2).errors == [0],
    "multiclass/rest": lambda s: (
        "unclaimed"
        not in str(layer(s.switch("strategy", "rest-but-last").picture, "committee-regions"))
    ),
    "multiclass/duels": lambda s: changes(
        lambda: np.mean(MulticlassRule(s.fit, "all-duels").decisions(PLACES) < 0),
        lambda: s.move(0, 0, 0),
    ),
    "multiclass/pairwise": lambda s: (
        MulticlassRule(s.use("strategy", "rest").fit, "rest").decisions(s.scene.points.X) != 1
    ).all(),
    "multiclass/argmax": convex,
    "multiclass/zero-lines": zero_lines,
    "least-squares/targets": lambda s: changes(
        lambda: s.open_tab("solution").panel, lambda: s.move(0, 0, 0)
    ),
    "least-squares/codings": lambda s: (
        "class" in s.state["lesson"]["tools"]
        and changes(lambda: s.panel, lambda: s.do("class", label=2).do("add", at=[[0, 4]], label=2))
    ),
    "least-squares/overshoot": lambda s: (outputs(s.fit, s.scene.points.X) < 0).any(),
    "least-squares/masking": lambda s: (
        s.scene.points.X[s.scene.points.labels == 2].min() > 0
        and s.do("erase", rows=np.flatnonzero(s.scene.points.labels == 2).tolist()).recall(1) == 1
    ),
    "least-squares/far-points": lambda s: s.turns[0] > 20 > 10 > s.move_cluster(2, -1).turns[0],
    "fisher/means": lambda s: (
        Projection(
            s.fit, s.drag("direction", *s.fit.line[1:]).scene.settings.fisher.angle
        ).rule.errors(s.fit.sample)
        < 3
    ),
    "fisher/optimum": lambda s: changes(lambda: s.panel, lambda: s.move(0, 5, -5)),
    "fisher/isotropic": isotropic,
    "generative/covariance": lambda s: (
        s.fit.line is not None and s.use("method", "gaussian-separate").fit.line is None
    ),
    "generative/estimates": lambda s: changes(
        lambda: s.panel, lambda: s.do("add", at=[[0, 0]], label=0)
    ),
    "generative/truth": truth,
    "generative/samples": lambda s: len(s.picture["boards"]) == 2,
    "generative/prior": prior,
    "generative/cities": cities,
    "generative/counts": lambda s: "must be 0 or 1" in s.use("family", "bernoulli").fit.reason,
    "generative/discriminative": lambda s: changes(
        lambda: s.curve(0, ""), lambda: s.switch("learning-curves.gaussian", False)
    ),
    "logistic/probability": lambda s: (
        same_line(s.fit.line, s.use("sharpness", 4).fit.line)
        and changes(lambda: s.fit.line, lambda: s.use("threshold", 0.8))
    ),
    "logistic/surface": lambda s: changes(lambda: s.picture["blocks"], lambda: s.move(0, 4, 4)),
    "logistic/irls": lambda s: np.ptp(s.picture["playback"]["frames"][-1]["sizes"]) > 3,
    "logistic/race": lambda s: (
        "does not converge" in s.use("race_rate", 0.3).panel and s.open_tab("loss-contours")
    ),
    "logistic/separable": lambda s: (
        np.linalg.norm(s.fit.line) > 3 * np.linalg.norm(s.use("alpha", 1).fit.line)
    ),
    "logistic/softmax": softmax,
    "logistic/reference": reference,
    "decisions/rare": rare,
    "decisions/threshold": threshold,
    "decisions/costs": lambda s: s.recall(1) < s.use("false_negative_cost", 20).recall(1),
    "decisions/reject": lambda s: changes(lambda: s.panel, lambda: s.use("reject_below", 0.95)),
    "outliers/too-correct": lambda s: (
        s.move_cluster(7, 2).turns[0] > 10 and "pull" in s.open_tab("losses").panel
    ),
    "outliers/wrong-labels": lambda s: layer(s.use("damage_map", True).picture, "damage"),
    "outliers/probit": lambda s: min(s.use("count", 5).turns) > 30,
    "outliers/covariance": lambda s: s.turns[0] > 20 > s.use("outliers_on", False).turns[0],
    "outliers/parallel": lambda s: np.ptp(s.move_cluster(-3, 3).turns) < 1e-4,
    "outliers/cure": cure,
    "outliers/luck": lambda s: changes(lambda: s.turns, lambda: s.use("knob")),
    "outliers/accuracy": lambda s: np.ptp(s.switch("vary", "direction").curve(1, "median")[1]) > 5,
    "outliers/breakdown": lambda s: 7 <= np.interp(20, *s.curve(0, "Noisy")[::-1]) <= 20,
    "outliers/perceptron": lambda s: (
        s.use("kind", "wrong-label").turns[0] > 5
        and changes(lambda: s.turns, lambda: s.use("order", "shuffled"))
    ),
    "outliers/masked": lambda s: "robust distance puts" in s.open_tab("diagnose").panel,
    "outliers/leave-out": lambda s: (
        s.use("count", 10).scene.points.roles[layer(s.picture, "left-out")[-1]["rows"]] == 0
    ).any(),
    "outliers/huber": lambda s: np.subtract(*s.open_tab("losses").use("count", 10).turns) > 0,
    "outliers/huber-fails": lambda s: np.subtract(*s.use("count", 2).turns) < 0,
    "outliers/robust-gaussian": lambda s: (
        s.use("kind", "too-correct").use("count", 20).turns[0] < 5 < s.use("count", 60).turns[0]
    ),
    "outliers/price": price,
    "outliers/penguins": lambda s: max(s.turns) > 80 > max(s.use("outliers_on", False).turns),
    "basis/xor": lambda s: s.errors == [0] and s.use("terms", ["x1", "x2"]).errors[0] > 20,
    "basis/bumps": lambda s: changes(lambda: s.errors, lambda: s.drag("centre:0", 4, 4)),
    "basis/overfitting": lambda s: s.unseen_errors > 2 * s.use("degree", 3).unseen_errors,
    "basis/penalty": lambda s: 2 * s.unseen_errors < s.use("alpha", 1000).unseen_errors,
    "bayesian/laplace": laplace,
    "bayesian/lines": lines,
    "bayesian/predictive": predictive,
    "bayesian/evidence": lambda s: "highest at degree 2" in s.use("degree", 5).panel,
    "digits/draw": lambda s: (
        "Read as 1" in s.do("set", name="strokes", value=[[[0.5, 0.1], [0.5, 0.9]]]).panel
    ),
    "digits/vector": lambda s: changes(lambda: s.panel, lambda: s.drag("digit", 0, 0)),
    "digits/weights": lambda s: changes(
        lambda: s.picture["blocks"], lambda: s.use("method", "nearest-mean")
    ),
    "digits/accuracy": lambda s: (
        s.open_tab("digit-confusion").use("send-home").state["page"] == "playground"
    ),
    "code/welcome": lambda s: not load(s.state["lesson"]["code"]["starter"]).error,
    **{f"code/{check}": writes(check) for check in RIGHT},
    "summary/all": lambda s: (
        "&quot;svm&quot;" in str(s.picture["blocks"])
        and changes(lambda: s.errors, lambda: s.move(0, 60, -40))
    ),
}


def look(tab):
    """All that a lesson shows as it opens."""
    update = tab.session.update(Effort(0, panel=False))
    return encode([update["scene"], update["picture"], update["lesson"] | {"myPoints": None}])


def test_every_task_in_order_in_one_tab():
    assert TASKS.keys() == BUILT_IN.keys()
    student, failures = Student(), []
    for key, task in TASKS.items():
        if look(student.do("jump", to=key)) != look(Student().do("jump", to=key)):
            failures.append(f"{key} depends on the lesson before it")
        try:
            assert task(student) and not student.state["notice"], student.state["notice"]
        except Exception as error:
            failures.append(f"{key}: {error!r:.300}")
    assert not failures, "\n".join(failures)


@pytest.mark.parametrize("seed", range(8))
def test_the_tours_typing_error_swings_least_squares_on_other_birds_too(seed):
    birds = forty_birds(seed)
    row = np.flatnonzero(birds.labels == 0)[birds.X[birds.labels == 0, 1].argmin()]
    X, unit = birds.X.copy(), birds.X.std(axis=0)
    X[row, 0] = 83
    before, after = (
        fits_of(scene(each, "least-squares", "robust-gaussian"))
        for each in (birds, birds.placed_at(X))
    )
    squares, robust = map(rotation, before, after, [unit] * 2)
    assert squares > 10 and squares > 2 * robust


@pytest.mark.parametrize("alpha", [0.001, 0.1, 1])
def test_the_posteriors_outer_region_holds_its_86_percent(alpha):
    """By importance sampling from the prior, with a wide flat one for the bias."""
    work = PAGES["bayesian"].lessons[0].scene().with_options("bayesian", alpha=alpha)
    outer = finished_picture("bayesian", work)["blocks"][0]["traces"][0]
    random, points, spread = np.random.RandomState(0), work.points, alpha**-0.5
    W = np.c_[random.uniform(-8, 8, 10**6), random.randn(10**6, 2)] * spread
    margins = (2 * points.labels - 1) * (W[:, :1] + W[:, 1:] @ points.X.T)
    weights = np.exp(-np.logaddexp(0, -margins).sum(axis=1))
    drawn = W[random.choice(len(W), 4000, p=weights / weights.sum()), 1:]
    assert covers(polygons(outer), drawn).mean() == pytest.approx(0.865, abs=0.025)
