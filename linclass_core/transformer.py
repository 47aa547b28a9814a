"""The base class of estimators that make new features, as scikit-learn's pipelines expect it."""

import sys
from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .base import Estimator
from .validation import Array, Refusal, check_choice


class Transformer(Estimator, ABC):
    """Names the features that it makes, and returns them as an array or a data frame."""

    @abstractmethod
    def _features(self, X: Array) -> Array: ...

    def _names(self, inputs: list[str]) -> list[str]:
        count = self._features(np.zeros((1, len(inputs)))).shape[1]
        return [f"{type(self).__name__.lower()}{j}" for j in range(count)]

    def transform(self, X: ArrayLike) -> Any:
        """The new features, one row per point."""
        features = self._features(self._queries(X))
        if self._output() != "pandas":
            return features
        import pandas as pd  # the core runs without it

        index = X.index if isinstance(X, pd.DataFrame) else None
        return pd.DataFrame(features, index=index, columns=self.get_feature_names_out())

    def set_output(self, *, transform: str | None = None) -> Self:
        """With "pandas", ``transform`` returns a data frame; with "default", an array."""
        if transform is not None:
            check_choice("transform", transform, ("default", "pandas"))
            # scikit-learn's clone copies the attribute of this name.
            self._sklearn_output_config = {"transform": transform}
        return self

    def _output(self) -> str:
        if hasattr(self, "_sklearn_output_config"):
            return self._sklearn_output_config["transform"]
        sklearn = sys.modules.get("sklearn")
        return sklearn.get_config()["transform_output"] if sklearn else "default"

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> Array:
        """A name for each column of ``transform``."""
        self._check_fitted()
        D, fitted = self.n_features_in_, vars(self).get("feature_names_in_")
        inputs = [f"x{j}" for j in range(D)] if fitted is None else list(fitted)
        given = inputs if input_features is None else np.asarray(input_features).tolist()
        if fitted is not None and given != inputs:
            raise Refusal(f"input_features is not equal to feature_names_in_, {inputs}.")
        if len(given) != D:
            raise Refusal(f"input_features should have length equal to {D}, not {len(given)}.")
        return np.array(self._names(given), dtype=object)
