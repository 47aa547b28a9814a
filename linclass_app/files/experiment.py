"""The lab's results as tidy CSV, and a script that gives the same numbers."""

from itertools import product
from math import isnan

import linclass_core

from ..analysis.experiment import RANDOM_STATE, Results, design_of, run
from ..analysis.jobs import find_job
from ..datasets.lab import as_data
from ..scene import Scene
from .points_csv import as_csv
from .script_parts import PARTS, constructor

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

import numpy as np
import pandas as pd

from linclass_core import {names}
{parts}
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
results = pd.concat(runs)[{columns}]
print(results.to_csv(index=False))
"""


def results_of(scene: Scene) -> Results:
    job = find_job((run, (design_of(scene),)), None)
    if not (job and isinstance(job.result, Results)):
        raise ValueError("the results are gone, so run the experiment again")
    return job.result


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
    models = "".join(
        f"    {name!r}: {constructor(each)},\n" for name, each in design.estimators().items()
    )
    counts, distances, directions, sizes = (
        list(dict.fromkeys(column)) for column in zip(*design.setups, strict=True)
    )
    data = None if design.own is None else tuple(part.tolist() for part in as_data(design.own))
    names = [name for name in linclass_core.__all__ if f" {name}(" in models]
    return SCRIPT.format(
        names=", ".join([*names, "outlier_study"]),
        parts=f"\n{PARTS['PlacedLine']}\n" if "PlacedLine" in models else "",
        models=models,
        data=data,
        loop=list(product(directions, sizes)),
        counts=counts,
        distances=distances,
        kind=design.kind,
        unit=design.unit,
        repeats=len(results.seeds),
        random_state=RANDOM_STATE,
        columns=list(COLUMNS),
    )
