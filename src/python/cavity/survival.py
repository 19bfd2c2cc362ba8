"""The estimator of the time until an event."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from cavity import _labels
from cavity._calls import call
from cavity._estimator import Inputs, Labels, Vector
from cavity._frames import frame_of, vector_of
from cavity._notices import InputError, raised
from cavity._quantities import QuantityEstimator
from cavity._tables import Table


class CavitySurvival(QuantityEstimator):
    """A Gaussian process of the time until an event, which learns from censored rows too.

    ``y`` is scikit-survival's: a structured array with a boolean, True where the event was seen, and a time. A frame of those
    two columns will do. As in scikit-survival, `predict` gives a risk; the times come from `predict_median`.

    The parameters are those of `CavityRegressor`.

    Attributes:
        summary_: what ``cavity fit --json`` prints. Under ``loo`` are the leave-one-out ``concordance``, ``brier`` and ``log_loss``.
        log_evidence_: the log marginal likelihood.
    """

    _kind: ClassVar[str] = "CavitySurvival"

    def _add_labels(self, table: Table, y: Labels, names: Mapping[str, Any]) -> dict[str, Any]:
        (event, seen), (label, times) = _events_and_times(y)
        check_consistent_length(range(table.rows), times)
        if names and "event" not in names and not seen.all():
            text = "y has censored rows, and this model was fitted with no column of events. Fit it again with one."
            raise raised(InputError, "conflicting_settings", text)
        return {
            "event": table.add_numbers(names.get("event", event), seen),
            "label": table.add_numbers(names.get("label", label), times),
            "exact-labels": "true",
        }

    def predict(self, X: Inputs) -> NDArray[np.float64]:
        """A risk, which is higher where the event comes sooner, as scikit-survival's metrics expect. It is minus the median time."""
        return -self.predict_median(X)

    def predict_survival(self, X: Inputs, times: ArrayLike) -> pd.DataFrame:
        """The chance of no event up to each time, in a column such as ``survival_365``."""
        return self._at_each(X, "survival_", "at", times)

    def predict_survival_function(self, X: Inputs) -> NDArray[np.object_]:
        """For each row, `predict_survival` as a function of a time or of an array of times, as scikit-survival's scorers take it."""
        rows, frozen = len(self.predict_survival(X, 0)), self._copy()

        @functools.lru_cache(maxsize=16)
        def of_all_rows(times: tuple[float, ...]) -> NDArray[np.float64]:
            return frozen.predict_survival(X, times).to_numpy()

        def of_row(row: int) -> Callable[[ArrayLike], Any]:
            return lambda times: of_all_rows(tuple(np.ravel(np.asarray(times))))[row].reshape(np.shape(times)).copy()[()]

        return np.array([of_row(row) for row in range(rows)], dtype=object)

    def score(self, X: Inputs, y: Labels, sample_weight: Vector | None = None) -> float:
        """Harrell's concordance: of the pairs in which one row is known to have ended first, the share in which it was predicted to."""
        check_is_fitted(self, "_model")
        table = self._inputs(X)
        weights = np.ones(table.rows) if sample_weight is None else column_or_1d(vector_of(sample_weight), dtype=np.float64)
        check_consistent_length(range(table.rows), weights)
        self._add_labels(table, y, self.summary_["encoding"])
        weight = table.add_numbers("sample_weight", weights)
        for share in call("concordance", self._model, X=table.build(), weight=weight).numbers("concordance"):
            return float(share)
        raise raised(InputError, "no_events", "y has no event that another row outlasts, so there is no concordance. Score more rows.")


def _events_and_times(y: Any) -> list[tuple[str, NDArray[np.floating[Any]]]]:
    """Each with its name. The events come first, unless only the second column could be them."""
    frame = frame_of(y, "y")
    if not isinstance(frame, pd.DataFrame) and np.ndim(np.asarray(frame, dtype=object)) == 2:
        frame = pd.DataFrame(np.asarray(frame, dtype=object))
    if not isinstance(frame, pd.DataFrame) or frame.shape[1] != 2:
        text = "y needs two fields or columns: True where the event was seen, and the time. An example is y=frame[['event', 'days']]."
        raise raised(InputError, "bad_value", text)
    columns = [column.infer_objects() for _, column in frame.items()]
    event, time = sorted(columns, key=lambda column: (not pd.api.types.is_bool_dtype(column), not column.dropna().isin([0, 1]).all()))
    found = []
    for usual, column in ("event", event), ("time", time):
        name = column.name if isinstance(column.name, str) and column.name else usual
        if usual == "event":
            for row in np.flatnonzero(~column.isin([0, 1]))[:1]:
                text = f"y, row {row + 1}: {name} is {column.iloc[row]}. Give True or 1 for an event, and False or 0 for a censored row."
                raise raised(InputError, "bad_cell", text)
        found.append((name, _labels.numbers_of(column, f'y["{name}"]')))
    return found
