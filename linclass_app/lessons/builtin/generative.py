import numpy as np

from ...scene import Model, Points, Scene, View
from ...scene.cities import CITIES
from ..exercises import ask
from ..lesson import Lesson, sample, scene


def _cities() -> Scene:
    """Days whose temperatures have exactly the example's means, spreads and priors."""
    random, days = np.random.RandomState(2), []
    for count, mean in ((20, 10), (180, 25)):
        noise = random.randn(count, 2)
        unit = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(count)
        days.append(unit * (5, 4) + (mean, 18))
    points = Points.of(
        np.vstack(days).round(4),
        [0] * 20 + [1] * 180,
        CITIES,
        ("temperature", "wind"),
    )
    view = View(x=(-4, 45), y=(-3, 39))
    return scene(
        points,
        Model.of("gaussian", set_prior=True, prior=0.1),
        view=view,
        panel="cities",
        probe=(15, 33),
        mistakes=False,
    )


def _counts() -> Scene:
    labels = np.arange(80) % 2
    counts = np.random.RandomState(1).poisson(np.array([[3, 8], [8, 4]])[labels])
    points = Points.of(counts, labels, ("letter", "advert"), ("links", "names"))
    view = View(x=(-1, 16), y=(-1, 16))
    return scene(
        points,
        "exponential-family",
        view=view,
        whole_numbers=True,
        shading=True,
        panel="bayes",
        probe=(8, 9),
    )


LESSONS = (
    Lesson(
        "covariance",
        "Why is the boundary straight?",
        "Fit a Gaussian to each class, and apply Bayes' rule. If both classes share one "
        "covariance Σ, the squared terms cancel in the log-odds, which leaves a line. If "
        "each class has its own Σ, the boundary is a conic.",
        "Switch the classifier to QDA, which has a separate Σ for each class.",
        lambda: scene(sample("unequal", 120), "gaussian", mistakes=False),
        controls=("method",),
    ),
    Lesson(
        "estimates",
        "Where do the numbers come from?",
        "Maximum likelihood gives the obvious estimates. A class's prior is its share of "
        "the points, and its mean is their mean. The shared Σ is the average of the "
        "classes' own covariances $S_k$, weighted by those shares.",
        "Add points to one class, and watch its share and its mean change.",
        lambda: scene(sample("correlated", 20, balance=0.3), "gaussian", mistakes=False),
    ),
    Lesson(
        "truth",
        "How close is the fit to the truth?",
        "These points were generated, so the best possible boundary is known: it is Bayes' rule on "
        "the true densities. A model of the right shape approaches it as points come in.",
        "Raise the number of points. Then switch the classifier to LDA, whose line never "
        "gets there.",
        lambda: scene(
            sample("unequal", 20),
            "gaussian-separate",
            true_boundary=True,
            ellipses=False,
            mistakes=False,
        ),
        controls=("size", "method"),
    ),
    Lesson(
        "samples",
        "Would the model fool you?",
        "A generative model can make up points. If they look unlike the real ones, the model is "
        "wrong, even where its boundary does well.",
        "Compare the real points with the made-up ones in the second plot.",
        lambda: scene(
            sample("moons", 300),
            "gaussian-separate",
            view=View(x=(-6, 6), y=(-3.6, 3.6)),
            model_samples=True,
            ellipses=False,
            mistakes=False,
        ),
        finding="No Gaussian bends like a moon.",
    ),
    Lesson(
        "prior",
        "What does the prior do?",
        "The prior says how common each class is before x is seen. Bayes' rule adds the log of "
        "the priors' ratio to the score.",
        "Move the prior, and drag the probe. Then hide one of the probe's features with "
        "**Missing at the probe**.",
        lambda: scene(
            sample("overlapping", 100),
            Model.of("gaussian", set_prior=True),
            shading=True,
            panel="bayes",
            probe=(-1.6, 3),
            mistakes=False,
        ),
        controls=("prior", "missing"),
        question=ask(
            "Make a class rarer. The line…",
            "slides towards it",
            "slides away",
            "turns",
            answer=0,
            why="It takes more evidence to call a point rare. The prior is not in w, so nothing "
            "turns.",
        ),
    ),
    Lesson(
        "cities",
        "It is 15°. Which city is this?",
        "Bayes' rule multiplies each city's density at that temperature by its prior, so "
        "the city with the higher density can still lose.",
        "Find the prior at which Vancouver becomes the better guess.",
        _cities,
        finding="Vancouver's density is 0.0484 and Honolulu's 0.0108, but nine days in ten are "
        "Honolulu's. So Vancouver's posterior is only 0.33.",
        controls=("prior",),
    ),
    Lesson(
        "counts",
        "Must the classes be Gaussian?",
        "No. Counts can be modelled as Poisson. Its factor 1/x! is the same for both "
        "classes and cancels in Bayes' rule, so the log-odds are linear again. Each weight "
        "is the log of the ratio of the two classes' rates.",
        "Add points, which snap to whole counts. Then pick Bernoulli, which allows only 0 and 1.",
        _counts,
        controls=("family",),
    ),
    Lesson(
        "discriminative",
        "Model the classes, or just the line?",
        "When the classes really are Gaussian with one Σ, the generative fit gets a little "
        "more out of a few points than logistic regression does. When they are not, it can "
        "keep an error that more points never remove.",
        "Switch the chart between its two kinds of data.",
        lambda: scene(
            sample("outliers", 120), "gaussian", "logistic", panel="learning-curves", mistakes=False
        ),
    ),
)
