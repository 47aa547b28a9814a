"""Right answers to the code exercises in many styles, and mutants that are made from them."""

import ast
from copy import deepcopy
from textwrap import dedent

HEAD = "import numpy as np\ndef s(a): return 1 / (1 + np.exp(-a))\n"


def function(body):
    start = "def fit(X, t):\n    P, w = np.c_[np.ones(len(X)), X], np.zeros(3)\n"
    return HEAD + start + "".join(f"    {line}\n" for line in dedent(body).strip().splitlines())


def estimator(body, more=""):
    lines = "".join(f"        {line}\n" for line in dedent(body).strip().splitlines())
    return (
        f"{HEAD}class Mine:\n    def fit(self, X, y):\n        w, b = np.zeros(2), 0.0\n{lines}"
        "        self.w, self.b = w, b\n"
        "    def predict(self, X):\n        return np.where(X @ self.w + self.b > 0, 1, 0)\n"
        f"    {more}\n"
    )


POSTERIORS = "def predict_proba(self, X): return np.c_[1 - (p := s(X @ self.w + self.b)), p]"
SCORES = "def decision_function(self, X): return X @ self.w + self.b"
PERCEPTRON = """
for _ in range(30):
    for p, k in zip(P, t):
        if k * (w @ p) <= 0:
            w += {rate} * k * p
            {update}
    {epoch}
{end}
"""
PERCEPTRON_CLASS = """
for _ in range(30):
    for x, k in zip(X, 2 * y - 1):
        if k * (x @ w + b) <= 0:
            w += {rate} * k * x
            b += {rate} * k
"""
BATCH = """
for i in range({steps}):
    w -= {rate} * P.T @ (s(P @ w) - (t > 0))
    {step}
return w
"""
BATCH_CLASS = """
for _ in range({steps}):
    error = s(X @ w + b) - y
    w -= {rate} * X.T @ error / len(X)
    b -= {rate} * error.mean()
"""
STOCHASTIC = """
for _ in range(12):
    for n in {order}:
        w -= 0.05 * (s(P[n] @ w) - (t[n] > 0)) * P[n]
        {step}
    {epoch}
return w
"""
MEANS = "A, B = X[{0} > 0], X[{0} <= 0]\nm, n = A.mean(0), B.mean(0)\nd = m - n\n"
SCATTER = "S = (A - m).T @ (A - m) + (B - n).T @ (B - n)\n"
DIRECTIONS = [
    SCATTER + "v = np.linalg.solve(S, d)",
    SCATTER + "v = np.linalg.inv(S / len(X)) @ d\nv = v / np.linalg.norm(v)",
    SCATTER + "v = np.linalg.pinv(S + 1e-8 * np.eye(2)) @ d",
    "v = np.linalg.solve((len(A) - 1) * np.cov(A.T) + (len(B) - 1) * np.cov(B.T), d)",
    "v = np.linalg.solve(np.cov(X.T), d)",
    "S = np.zeros((2, 2))\nfor Z, c in zip((A, B), (m, n)):\n    for x in Z:\n"
    "        S += np.outer(x - c, x - c)\nv = np.linalg.solve(S, d)",
    # The site's NumPy makes these complex by itself.
    SCATTER + "e, V = np.linalg.eig(np.linalg.solve(S, np.outer(d, d)).astype(complex))\n"
    "v = V[:, e.real.argmax()]\nv = v * np.sign((v @ d).real)",
]

RIGHT = {
    "perceptron": [
        *(
            function(PERCEPTRON.format(rate=rate, update=update, epoch=epoch, end=end))
            for rate, update, epoch, end in [
                (1, "yield w", "", ""),
                (0.1, "", "", "return w"),
                (0.01, "", "yield w", ""),
                (0.3, "yield w", "", "return w / 7"),
                (2, "yield w / np.linalg.norm(w)", "", ""),
                (0.7, "", "", "return list(w)"),
            ]
        ),
        function("""
            yield w
            while (t * (P @ w) <= 0).any():
                for n in range(len(t)):
                    if np.sign(P[n] @ w) != t[n]:
                        w = w + t[n] * P[n]
                    yield w
        """),
        function("""
            for i in range(300):
                n = i % len(t)
                w = w + (t[n] * P[n] @ w <= 0) * t[n] * P[n]
            return w
        """),
        *(estimator(PERCEPTRON_CLASS.format(rate=rate)) for rate in (1, 0.01)),
        estimator(PERCEPTRON_CLASS.format(rate=0.1), SCORES),
        estimator(PERCEPTRON_CLASS.format(rate=0.5) + "self.coef_, self.intercept_ = w, b"),
    ],
    "gradient-descent": [
        *(
            function(BATCH.format(steps=steps, rate=rate, step=step))
            for steps, rate, step in [
                (200, 0.01, "yield w"),
                (200, 0.01, ""),
                (100, "0.1 / len(t)", ""),
                (6, 0.01, "yield w"),
                (100, "0.02 / (1 + i / 10)", "yield w"),
                (100, 0.01, "if i % 10 == 9: yield w"),
            ]
        ),
        function("""
            for _ in range(100):
                gradient = np.zeros(3)
                for p, k in zip(P, t):
                    gradient += -k * s(-k * (p @ w)) * p
                w = w - 0.01 * gradient
                yield w
        """),
        *(
            function(STOCHASTIC.format(order=order, step=step, epoch=epoch))
            for order, step, epoch in [
                ("range(len(t))", "yield w", ""),
                ("range(len(t))", "", "yield w"),
                ("range(len(t))", "", ""),
                ("np.random.RandomState(_).permutation(len(t))", "yield w", ""),
                ("np.random.RandomState(_).randint(0, len(t), len(t))", "yield w", ""),
            ]
        ),
        *(
            estimator(BATCH_CLASS.format(steps=steps, rate=rate), more)
            for steps, rate, more in [
                (1000, 0.01, ""),
                (1000, 0.001, ""),
                (100, 0.001, ""),
                (2000, 0.5, ""),
                (500, 0.1, POSTERIORS),
            ]
        ),
    ],
    "fisher": [
        *(function(f"{MEANS.format('t')}{v}\nreturn [0.3, *v]") for v in DIRECTIONS),
        function("return np.linalg.lstsq(P, t)[0]"),
        *(
            estimator(f"{MEANS.format('y')}{v}\nw, b = v, -v @ X.mean(0)", more)
            for v, more in [(DIRECTIONS[0], ""), (DIRECTIONS[3], SCORES), (DIRECTIONS[6], SCORES)]
        ),
    ],
}

SWAPS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.LtE: ast.Lt, ast.Gt: ast.LtE}


def _changes(node):
    """Each is a name, and the node that takes this one's place."""

    def parsed(text):
        return ast.parse(text, mode="eval").body

    def but(**fields):
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            yield "sign", but(op=SWAPS[type(op)]())
        case ast.Compare(ops=[op]) if type(op) in SWAPS:
            yield "comparison", but(ops=[SWAPS[type(op)]()])
    match node:
        case ast.BinOp(ast.Constant(float()), ast.Mult()):
            pass  # the rate is the student's choice
        case ast.BinOp(left, ast.Mult() | ast.Add(), right):
            yield "term left out", left
            yield "term left out", right
        case ast.AugAssign(target, _, value):
            yield "= for +=", ast.Assign([target], value)
            yield "update left out", ast.Pass()
        case ast.For(iter=rows, body=body):
            yield "one short", but(iter=parsed(f"list({ast.unparse(rows)})[:-1]"))
            yield "one late", but(iter=parsed(f"list({ast.unparse(rows)})[1:]"))
            yield "early end", but(body=[*body, ast.Break()])
        case ast.Call(ast.Attribute(attr="zeros"), [size]):
            yield "start at ones", parsed(f"np.ones({ast.unparse(size)})")
        case ast.Call(ast.Attribute(attr="ones"), [size]):
            yield "no bias", parsed(f"np.zeros({ast.unparse(size)})")
        case ast.Call(ast.Name("s"), [score]):
            yield "no sigmoid", score
        case ast.Call(ast.Attribute(attr="inv" | "pinv"), [matrix]):
            yield "no inverse", matrix


def mutants(source):
    """Pairs of a change's name and the program with that one change in its fit."""
    tree = ast.parse(source)
    fit = next(node for node in ast.walk(tree) if getattr(node, "name", "") == "fit")
    for node in ast.walk(fit):
        for name, new in _changes(node):
            # deepcopy puts the new node wherever it meets the old one.
            yield name, ast.unparse(ast.fix_missing_locations(deepcopy(tree, {id(node): new})))
