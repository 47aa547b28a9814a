"""The one glossary. A lesson's card and a panel explain each term where they first use it."""

GLOSSARY = {
    "activation": "The function that turns a score into an output, such as a probability.",
    "argmax": "The rule that picks the class with the highest score.",
    "Bayes error": "The share of errors that even the best possible rule makes.",
    "Bayes' rule": "A class's posterior is its likelihood times its prior, scaled to sum to 1.",
    "bias": "The weight w₀, which lets the line miss the origin.",
    "conic": "An ellipse, a parabola or a hyperbola.",
    "convex": "A region that holds every segment between its points, or an error shaped like a "
    "bowl.",
    "covariance": "The matrix Σ that says how wide a cloud is, and how it slants.",
    "Cook's distance": "How far the whole fit moves when one point is left out.",
    "cross-entropy": "Minus the log of the probability given to the right class, summed over the "
    "points.",
    "curvature": "How fast the slope changes.",
    "density": "How thickly a class's points are expected to lie at a place.",
    "evidence": "The probability of the labels under a model, averaged over its prior.",
    "feature": "One number that describes a point, such as a coordinate or its square.",
    "Fisher's discriminant": "It looks along the direction that best parts the classes.",
    "Gaussian": "The bell-shaped, or normal, distribution.",
    "generative": "Said of a model of how each class's points are spread.",
    "gradient": "The direction in which the error rises fastest, with that slope as its length.",
    "held-out": "Kept from the fit, so that it can be tested on points it never saw.",
    "hinge": "The SVM's loss: zero past the margin, and growing in a straight line before it.",
    "IRLS": "Iterative reweighted least squares: Newton's method for logistic regression.",
    "least squares": "The fit with the smallest sum of squared misses of its targets.",
    "leverage": "How much one point can move the fit, which grows with its distance from the rest.",
    "likelihood": "The probability that a model gives to what was seen.",
    "linear classifier": "A rule that decides by weighted sums of a point's features.",
    "log-odds": "The logarithm of p / (1 − p). It is 0 where p is one half.",
    "logistic regression": "A linear score read as a probability, fitted by maximum likelihood.",
    "loss": "What one point costs the fit. Training makes the sum of the losses small.",
    "margin": "How far a point lies on its own side of the line, or the gap round that line.",
    "mode": "The place where a distribution is highest.",
    "Newton's method": "Each step goes to the bottom of a bowl that matches the error nearby.",
    "origin": "The place where both coordinates are 0.",
    "outlier": "A point that lies far from the others of its class.",
    "penalty": "A cost on large weights that is added to the error.",
    "Poisson": "The distribution of a count of independent events.",
    "posterior": "A probability after seeing data: of a class given x, or of w given the data.",
    "precision": "Of the points that are called positive, the share that are.",
    "prior": "A probability before the data is seen.",
    "probe": "A marker that you drag, to read what the model says at that place.",
    "projecting": "Keeping only how far each point lies along one direction, like its shadow.",
    "pseudo-inverse": "The matrix that gives a least-squares solution.",
    "recall": "The share of a class's points that are found.",
    "residual": "The gap between what the model gives at a point and that point's target.",
    "scatter": "The sum of the squared distances of points from their class's mean.",
    "score": "The weighted sum wᵀx + w₀, before any activation.",
    "SGD": "Stochastic gradient descent: a small step downhill for one point at a time.",
    "sigmoid": "The S-shaped function σ(a) = 1 / (1 + exp(−a)).",
    "softmax": "Turns K scores into K probabilities: exp of each, divided by the sum.",
    "standard error": "How much a weight would vary from one sample to the next.",
    "SVM": "The support vector machine, which seeks the line with the widest gap round it.",
    "XOR": "Two classes in opposite corners of a square, which no line can part.",
}
# What other books call the same things. The outline's search knows these too.
OTHER_NAMES = {
    "against the rest": "one vs rest, one versus all, OvR, OvA",
    "basis": "feature map, feature engineering",
    "cross-entropy": "log loss, negative log-likelihood",
    "duel": "one vs one, one versus one, OvO, pairwise",
    "held-out": "test set, validation, generalization, generalisation",
    "penalty": "regularization, regularisation, regularized, ridge, weight decay, L2",
    "recall": "sensitivity, imbalanced, ROC",
    "softmax": "multinomial",
}


def with_other_names(words: str) -> str:
    found = (others for name, others in OTHER_NAMES.items() if name in words.lower())
    return " ".join([words, *found])
