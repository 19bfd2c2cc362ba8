"""What the estimators of a number and of a time share: each row's answer is a distribution over the line."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from cavity._estimator import Estimator, Inputs, index_of
from cavity._notices import InputError, raised
from cavity._tables import spell


class QuantityEstimator(Estimator):
    def _columns(self, X: Inputs, *headings: str, **asked: Any) -> dict[str, NDArray[np.float64]]:
        """Those columns of ``cavity predict`` whose headings start so."""
        return self._predict(X, columns=headings, **asked).columns()

    def _at_each(self, X: Inputs, prefix: str, option: str, values: ArrayLike) -> pd.DataFrame:
        """A column for each value, in their order, and again for one that is repeated."""
        # Through their texts, so that the float32 0.1 is 0.1.
        texts = [spell(value) for value in np.ravel(np.asarray(values))]
        if not texts:
            raise raised(InputError, "bad_value", "Give at least one value to predict at.")
        distinct = {text: place for place, text in enumerate(dict.fromkeys(texts))}
        found = pd.DataFrame(self._columns(X, prefix, **{option: list(distinct)}), index=index_of(X))
        return found.iloc[:, [distinct[text] for text in texts]]

    def predict_median(self, X: Inputs) -> NDArray[np.float64]:
        return self.predict_quantiles(X, [0.5]).to_numpy(copy=True).ravel()

    def predict_interval(self, X: Inputs, level: float = 0.9) -> pd.DataFrame:
        """``predicted``, with the ``low`` and ``high`` between which a new outcome falls so often."""
        return pd.DataFrame(self._columns(X, "predicted", "low", "high", interval=spell(level)), index=index_of(X))

    def predict_quantiles(self, X: Inputs, quantiles: ArrayLike = (0.05, 0.5, 0.95)) -> pd.DataFrame:
        """Of a new outcome: a column such as ``q_0.05`` for each level."""
        return self._at_each(X, "q_", "quantiles", quantiles)
