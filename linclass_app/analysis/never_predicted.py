"""Classes that a fit gives to no point, which a low count of errors can hide."""

from collections.abc import Callable, Sequence

from linclass_core.validation import Array

from ..fitting.fit import Fit
from ..scene import Points


def never_predicted(
    fits: Sequence[Fit], held_out: Points, predict: Callable[[Fit, Array], Array] = Fit.predict
) -> list[str]:
    """One sentence of plain text for all the fits that miss the same classes."""
    methods: dict[str, list[str]] = {}
    for fit in fits:
        if missed := _missed(fit, held_out, predict):
            methods.setdefault(missed, []).append(fit.method.name)
    return [
        f"{_listed(names, 'and')} never predict{'s' * (len(names) == 1)} {missed}."
        for missed, names in methods.items()
    ]


def _missed(fit: Fit, held_out: Points, predict: Callable[[Fit, Array], Array]) -> str:
    def absent(group: Points) -> list[int]:
        predicted = predict(fit, group.X).tolist() if len(group) else []
        return sorted(set(group.labels.tolist()) - set(predicted))

    training, unseen = absent(fit.sample), absent(held_out)
    if not len(held_out):
        groups = {"these": training}
    elif training == unseen:
        groups = {"the training or held-out": training}
    else:
        groups = {"the training": training, "the held-out": unseen}
    return ", nor ".join(
        f"class {_listed([fit.sample.class_names[k] for k in labels], 'or')} on {which} points"
        for which, labels in groups.items()
        if labels
    )


def _listed(names: list[str], word: str) -> str:
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else names[0]
