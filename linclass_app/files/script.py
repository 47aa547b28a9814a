"""A Python script that repeats a scene's fits with linclass_core. Names enter only as literals."""

import textwrap

from linclass_core import GaussianBasis, GaussianClassifier, PolynomialBasis
from linclass_core.answers import is_built_in
from linclass_core.by_hand import Adjusted, Projected
from linclass_core.decisions import ClassWeighted, LogOdds
from linclass_core.strict import Strict

from ..analysis.multiclass import MulticlassRule
from ..analysis.projection import unit_vectors
from ..fitting.capabilities import HasPosterior, Projecting
from ..fitting.features import Bumps, Features, features_of
from ..fitting.fit import Fit
from ..fitting.fits import fit_scene
from ..fitting.foreign import Scored
from ..methods.export import Code, code_of, import_of
from ..scene import Points, Scene

REPORT = """
# Redirected output may lack some letters, as on Windows. A notebook's output has them all.
if hasattr(sys.stdout, "reconfigure"):
    sys.stdout.reconfigure(errors="backslashreplace")

for name, model in models.items():
    model.fit(features(X), y)
    print(name)
    if hasattr(model, "coef_") and hasattr(model, "intercept_"):
        print("  w  =", model.coef_.tolist())
        print("  w0 =", model.intercept_.tolist())
    print("  training accuracy:", np.mean(model.predict(features(X)) == y))"""


def python_script(scene: Scene) -> str:
    if scene.classes != sorted(scene.classes):  # the core takes the later class for positive
        scene = scene.but(points=_in_reverse(scene.points))
    sample, points = scene.training_points, scene.points
    held_out = points.held_out
    features, (models, imports) = features_of(scene), _models(scene, sample)
    if isinstance(features, Bumps):
        imports.append(import_of(GaussianBasis))
    elif not (features.is_plain or points.has_one_feature):
        imports.append(import_of(PolynomialBasis))
    lines = [
        '"""Repeats a fit made in linclass. It needs linclass_core and NumPy."""\n',
        "import sys\n",
        "import numpy as np\n",
        "".join(f"{line}\n" for line in sorted(set(imports))),
        f"feature_names = {list(points.axis_names[: points.n_features])!r}",
        f"class_names = {list(points.class_names)!r}  # y holds positions in this list",
        _arrays(sample, ""),
        *([_arrays(held_out, "_held_out")] if len(held_out) else []),
        f"\n\n{_features(features, points.has_one_feature)}\n\n\n{models}",
        REPORT,
    ]
    if len(held_out):
        lines.append(
            '    print("  held-out accuracy:", np.mean(model.predict(features(X_held_out)) == '
            "y_held_out))"
        )
    return "\n".join(lines) + "\n"


def _in_reverse(points: Points) -> Points:
    labels = len(points.class_names) - 1 - points.labels
    return points.but(labels=labels, class_names=points.class_names[::-1], first_is_positive=False)


def _arrays(points: Points, suffix: str) -> str:
    rows = "".join(f"    {row},\n" for row in points.features.tolist())
    labels = textwrap.indent(textwrap.fill(", ".join(map(str, points.labels)), 92), "    ")
    return f"X{suffix} = np.array([\n{rows}])\ny{suffix} = np.array([\n{labels}\n])"


def _features(features: Features, has_one_feature: bool) -> str:
    if isinstance(features, Bumps):
        places = [centre[: len(features.widths)] for centre in features.centres]
        centres = f"np.array({places}) / widths"
        lines = [
            f"widths = np.array({features.widths})",
            f"return GaussianBasis({centres}, 1.0).fit_transform(X / widths)",
        ]
    elif features.is_plain:
        lines = ["return X"]
    elif has_one_feature:
        lines = [f"return (X - {features.origin[0]!r}) ** {features.powers[:, 0].tolist()}"]
    else:
        lines = [f"X = X - np.array({features.origin})"] if any(features.origin) else []
        columns = f"[:, {list(features.columns)}]" if features.degree == 2 else ""
        lines.append(f"return PolynomialBasis({features.degree}).fit_transform(X){columns}")
    return "\n    ".join(["def features(X):", *lines])


def _models(scene: Scene, sample: Points) -> tuple[str, list[str]]:
    """The code of a dictionary of models, and the imports that it needs."""
    imports: list[str] = []
    lines, angle = [], scene.settings.fisher.angle
    for model, fit in zip(scene.models, fit_scene(scene, sample), strict=True):
        if not isinstance(fit, Fit):
            lines.append(f"    # {model.entry.name} could not be fitted to these points.")
            continue
        codes = {fit.method.name: _code(fit)}
        if fit.can(Projecting) and angle is not None and fit.features.is_identity:
            w = (unit_vectors(angle) / scene.unit).tolist()
            codes["Your direction"] = code_of(Projected(GaussianClassifier(), w))
        for name, code in codes.items():
            lines.append(f"    {name!r}: {code.constructor},")
            imports += code.imports
    return "\n".join(["models = {", *lines, "}"]), imports


def _code(fit: Fit) -> Code:
    code = fit.method.export(fit.built)
    if MulticlassRule(fit, fit.strategy).has_members:
        return code.inside(type(fit.estimator)).inside(Strict, repr(fit.strategy))
    if not is_built_in(fit.built) and (fit.class_weights or (fit.cut and not fit.is_probabilistic)):
        code = code.inside(Scored)
    if fit.cut and fit.can(HasPosterior):
        code = code.inside(LogOdds)
    if fit.class_weights:
        code = code.inside(ClassWeighted, repr(fit.class_weights))
    if (fit.sharpness, fit.cut) != (1, 0):
        return code.inside(Adjusted, f"scale={fit.sharpness!r}", f"cut={fit.cut!r}")
    return code
