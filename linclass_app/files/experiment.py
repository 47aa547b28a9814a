"""The lab's results as tidy CSV, and a script that gives the same numbers."""

from collections import deque
from itertools import product
from math import isnan

from linclass_core.validation import Refusal

from ..analysis.experiment import LEAST_ROTATION, RANDOM_STATE, Results, design_of, run
from ..datasets.lab import as_data
from ..scene import Scene
from .points_csv import as_csv

COLUMNS = (
    "method",
    "count",
    "distance",
    "direction",
    "size",
    "kind",
    "repeat",
    "rotation",
    "error",
)
SCRIPT = """\
'''Repeats an experiment from the Outliers lab of linclass, and prints its results as CSV.'''

import io
import sys

import numpy as np
import pandas as pd

{imports}

models = {{
{models}}}
data = {data}

runs = []
for direction, size in {loop}:
    study = outlier_study(
        models, count={counts}, distance={distances},
        kind={kind!r}, direction=direction, size=size, data=data, unit={unit},
        repeats={repeats}, random_state={random_state},
    )
    runs.append(pd.DataFrame(study).assign(direction=direction, size=size, kind={kind!r}))
results = pd.concat(runs, ignore_index=True).reindex(columns={columns})
results.loc[results.rotation < {least_rotation}, "rotation"] = 0.0  # rounding error

if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it could not write Σ
    sys.stdout.reconfigure(encoding="utf-8")
print(results.to_csv(index=False, lineterminator="\\n"), end="")
"""


def results_of(scene: Scene) -> Results:
    """Those on the screen. Samples that are no longer cached are worked out again."""
    design = design_of(scene)
    [(_, results)] = deque(run(design), maxlen=1) if design.setups else [(1, None)]
    if not isinstance(results, Results):
        raise Refusal(results or "the experiment has no results yet, so press Run")
    return results


def results_csv(results: Results) -> str:
    design = results.design
    places = product(results.seeds, design.setups, design.models)
    rows = [
        [row.method, *setup, design.kind, row.repeat]
        + ["" if isnan(value) else value for value in (row.rotation, row.error)]
        for (_, setup, _), row in zip(places, results.rows, strict=True)
    ]
    return as_csv([COLUMNS, *rows])


def results_script(results: Results) -> str:
    design = results.design
    built = zip(design.models, design.estimators().values(), strict=True)
    codes = {model.entry.name: model.entry.export(estimator) for model, estimator in built}
    models = "".join(f"    {name!r}: {code.constructor},\n" for name, code in codes.items())
    counts, distances, directions, sizes = (
        list(dict.fromkeys(column)) for column in zip(*design.setups, strict=True)
    )
    data = None if design.own is None else tuple(part.tolist() for part in as_data(design.own))
    imports = {line for code in codes.values() for line in code.imports}
    return SCRIPT.format(
        imports="\n".join(sorted({*imports, "from linclass_core import outlier_study"})),
        models=models,
        data=data,
        loop=list(product(directions, sizes)),
        counts=counts,
        distances=distances,
        kind=design.kind,
        unit=design.unit,
        repeats=len(results.seeds),
        random_state=RANDOM_STATE,
        least_rotation=LEAST_ROTATION,
        columns=list(COLUMNS),
    )
