"""A Python script that repeats a scene's fits with linclass_core. Names enter only as literals."""

import re
import textwrap

import linclass_core

from .features import features_of, term_columns
from .fit import Fit
from .fitting import fit_scene
from .methods import PlacedLine
from .scene import Basis, Points, Scene

REPORT = """
for name, model in models.items():
    model.fit(features(X), y)
    print(name)
    if hasattr(model, "coef_"):
        print("  w  =", model.coef_.tolist())
        print("  w0 =", model.intercept_.tolist())
    print("  training accuracy:", model.score(features(X), y))"""


def python_script(scene: Scene) -> str:
    sample, points = scene.training_points, scene.points
    held_out = points.held_out
    code = f"{_features(scene.basis)}\n\n\n{_models(scene, sample)}"
    used = [name for name in linclass_core.__all__ if re.search(rf"\b{name}\(", code)]
    lines = [
        '"""Repeats a fit made in linclass. It needs linclass_core and NumPy."""\n',
        "import numpy as np\n",
        *([f"from linclass_core import {', '.join(used)}\n"] if used else []),
        f"feature_names = {list(points.axis_names)!r}",
        f"class_names = {list(points.class_names)!r}  # y holds positions in this list",
        _arrays(sample, ""),
        *([_arrays(held_out, "_held_out")] if len(held_out) else []),
        f"\n\n{code}",
        REPORT,
    ]
    if len(held_out):
        lines.append(
            '    print("  held-out accuracy:", model.score(features(X_held_out), y_held_out))'
        )
    return "\n".join(lines) + "\n"


def _arrays(points: Points, suffix: str) -> str:
    rows = "".join(f"    {row},\n" for row in points.X.tolist())
    labels = textwrap.indent(textwrap.fill(", ".join(map(str, points.labels)), 92), "    ")
    return f"X{suffix} = np.array([\n{rows}])\ny{suffix} = np.array([\n{labels}\n])"


def _features(basis: Basis) -> str:
    if features_of(basis).is_identity:
        body = "X"
    elif basis.kind == "gaussian":
        body = f"GaussianBasis({list(basis.centres)}, {basis.width}).fit_transform(X)"
    elif basis.kind == "polynomial":
        body = f"PolynomialBasis({basis.degree}).fit_transform(X)"
    else:
        body = f"PolynomialBasis(2).fit_transform(X)[:, {term_columns(basis)}]"
    return f"def features(X):\n    return {body}"


def _models(scene: Scene, sample: Points) -> str:
    lines = ["models = {"]
    for model, fit in zip(scene.models, fit_scene(scene, sample), strict=True):
        if not isinstance(fit, Fit):
            lines.append(f"    # {model.entry.name} could not be fitted to these points.")
        elif isinstance(getattr(fit.estimator, "estimator", fit.estimator), PlacedLine):
            lines.append(f"    # The line placed by hand is not fitted: {model.options}")
        else:
            lines.append(f"    {model.entry.name!r}: {fit.estimator!r},")
            if (fit.sharpness, fit.cut) != (1, 0):
                scale, cut = f"{fit.sharpness:g}", f"{fit.cut:.6g}"
                lines.append(f"    # The board scales its scores by {scale} and cuts at {cut}.")
    return "\n".join([*lines, "}"])
