"""Classes that an exported script needs when the board shows more than a plain fitted model."""

import re

PLACED_LINE = '''
class PlacedLine:
    """The line that was placed by hand. Fitting leaves it where it is."""

    def __init__(self, w0, w1, w2):
        self.intercept_, self.coef_ = np.array([w0]), np.array([[w1, w2]])

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X):
        scores = X @ self.coef_[0] + self.intercept_
        rounding = 1e-15 * (np.abs(X) @ np.abs(self.coef_[0]) + np.abs(self.intercept_))
        return np.where(np.abs(scores) > rounding, scores, 0)  # a point on the line stays on it

    def predict(self, X):
        return self.classes_[(self.decision_function(X) > 0).astype(int)]
'''

ADJUSTED = '''
class Adjusted:
    """A model whose scores are scaled. Of two classes, the second needs a score above cut."""

    def __init__(self, model, scale, cut):
        self.model, self.scale, self.cut = model, scale, cut

    def fit(self, X, y):
        self.classes_ = self.model.fit(X, y).classes_
        if hasattr(self.model, "coef_"):
            self.coef_ = self.scale * self.model.coef_
            self.intercept_ = self.scale * self.model.intercept_
        return self

    def decision_function(self, X):
        return self.scale * self.model.decision_function(X)

    def predict(self, X):
        if len(self.classes_) > 2:
            return self.model.predict(X)
        return self.classes_[(self.decision_function(X) > self.cut).astype(int)]
'''

STRICT = '''
class Strict:
    """A committee that answers -1 where the board is hatched, instead of breaking the tie."""

    def __init__(self, committee, strategy):
        self.committee, self.strategy = committee, strategy

    def fit(self, X, y):
        self.classes_ = self.committee.fit(X, y).classes_
        return self

    def predict(self, X):
        says_yes = np.column_stack([each.predict(X) for each in self.committee.estimators_])
        if self.strategy == "rest":
            wins = says_yes == 1
        elif self.strategy == "rest-but-last":
            wins = np.column_stack([says_yes[:, :-1] == 1, ~says_yes[:, :-1].any(axis=1)])
        else:
            first, second = np.eye(len(self.classes_))[self.committee.pairs_.T]
            votes = (1 - says_yes) @ first + says_yes @ second
            most = votes.max(axis=1, keepdims=True)
            wins = votes == (most if self.strategy == "vote" else len(self.classes_) - 1)
        return np.where(wins.sum(axis=1) == 1, self.classes_[wins.argmax(axis=1)], -1)
'''

PROJECTED = '''
class Projected:
    """A model of the points' projections onto the direction w that was chosen by hand."""

    def __init__(self, model, w):
        self.model, self.w = model, np.array(w)[:, None]

    def fit(self, X, y):
        self.classes_ = self.model.fit(X @ self.w, y).classes_
        return self

    def predict(self, X):
        return self.model.predict(X @ self.w)
'''

PARTS = {"PlacedLine": PLACED_LINE, "Adjusted": ADJUSTED, "Strict": STRICT, "Projected": PROJECTED}


def constructor(estimator: object) -> str:
    """The code that makes it in a script."""
    return re.sub(r"PlacedLine\(weights=\((.*?)\)\)", r"PlacedLine(\1)", repr(estimator))
