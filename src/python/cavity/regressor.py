"""The estimator of a number."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_consistent_length

from cavity import _labels
from cavity._estimator import Inputs, Labels, name_of
from cavity._quantities import QuantityEstimator
from cavity._tables import Table


class CavityRegressor(RegressorMixin, QuantityEstimator):  # type: ignore[misc]
    """Gaussian-process regression, for arrays and for frames with categories, dates and gaps.

    By default it learns a warp of y, outliers, and noise that varies with the inputs. ``link="gaussian"`` is textbook regression.

    Each parameter is the option of ``cavity fit`` of the same name, and None leaves it to Cavity. A dict stands for
    ``a=1,b=2`` and a list for ``1,2``, as in ``length_scale={"age": 3}``. ``random_state`` is the seed, 0 by default, and ``n_jobs``
    the threads, by default all cores. ``group`` is a column of X whose equal cells mark rows that are held out together.

    Attributes:
        summary_: what ``cavity fit --json`` prints. Under ``loo`` are the leave-one-out ``rmse``, ``mae``, ``r2``, ``crps``,
            ``coverage`` and ``log_loss``, and ``baseline``, the figures of guessing.
        log_evidence_: the log marginal likelihood.
    """

    _kind: ClassVar[str] = "CavityRegressor"

    def _add_labels(self, table: Table, y: Labels, names: Mapping[str, Any]) -> dict[str, Any]:
        values = _labels.numbers_of(y, "y")
        check_consistent_length(range(table.rows), values)
        return {"label": table.add_numbers(names.get("label", name_of(y)), values), "exact-labels": "true", "target": "number"}

    @overload
    def predict(self, X: Inputs, return_std: Literal[False] = False) -> NDArray[np.float64]: ...

    @overload
    def predict(self, X: Inputs, return_std: Literal[True]) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...

    def predict(self, X: Inputs, return_std: bool = False) -> NDArray[np.float64] | tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The mean. With ``return_std``, also the standard deviation of a new outcome, which includes the noise."""
        found = self._columns(X, "predicted", "deviation")
        return (found["predicted"], found["deviation"]) if return_std else found["predicted"]

    def predict_above(self, X: Inputs, values: ArrayLike) -> pd.DataFrame:
        """The chance that a new outcome is above each value, in a column such as ``p_above_10``."""
        return self._at_each(X, "p_above_", "above", values)
