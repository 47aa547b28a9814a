"""The Python code that makes an estimator again, for exported scripts."""

import inspect
import sys
from itertools import accumulate
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from linclass_core.validation import Refusal


class Code(NamedTuple):
    constructor: str
    imports: tuple[str, ...] = ()

    def inside(self, wrapper: type, *arguments: str) -> "Code":
        call = f"{wrapper.__name__}({', '.join([self.constructor, *arguments])})"
        return self._replace(constructor=call, imports=(*self.imports, import_of(wrapper)))


def users_code(source: str, filename: str, name: str) -> Code:
    """Makes the estimator of this name in a user's file, which enters only as literals."""
    lines = "".join(f"    {line!r}\n" for line in source.splitlines(keepends=True))
    # A script can hold a lecturer's file and a student's.
    variable = f"your_code_{crc32(ascii(source).encode()):08x}"
    loading = (
        "from linclass_app.usercode import load\n\n"
        "# Your file, as it was. Modules of yours that it imports must lie beside this script.\n"
        f"SOURCE = (\n{lines})\n{variable} = load(SOURCE, {filename!r})\n"
    )
    return Code(f"{variable}.estimator({name!r})", (loading,))


def import_of(kind: type) -> str:
    """The line that imports a class from the outermost package that offers it."""
    packages = accumulate(kind.__module__.split("."), "{}.{}".format)
    offering = (p for p in packages if getattr(sys.modules.get(p), kind.__name__, None) is kind)
    return f"from {next(offering, kind.__module__)} import {kind.__name__}"


def code_of(estimator: Any) -> Code:
    """As in scikit-learn, an estimator must keep each argument under that argument's name."""
    imports = []

    def written(value: Any) -> str:
        if isinstance(value, np.ndarray):
            return f"np.array({value.tolist()})"
        if isinstance(value, list | tuple):
            items = ", ".join(map(written, value))
            return f"[{items}]" if isinstance(value, list) else f"({items}{',' * bool(value)})"
        if not callable(getattr(value, "fit", None)):
            return repr(value)
        kind, names = type(value), inspect.signature(type(value)).parameters
        if lost := [name for name in names if name not in dir(value)]:
            raise Refusal(f"{kind.__name__} must keep its argument as self.{lost[0]}")
        imports.append(import_of(kind))
        return f"{kind.__name__}({', '.join(f'{n}={written(getattr(value, n))}' for n in names)})"

    return Code(written(estimator), tuple(imports))
