"""The estimator of classes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.validation import check_consistent_length

from cavity import _labels, _settings
from cavity._calls import Model, Reply
from cavity._estimator import Estimator, Inputs, Labels, index_of, name_of
from cavity._tables import Table, spell


@dataclass(kw_only=True, eq=False, repr=False)
class CavityClassifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    """A Gaussian-process classifier, for arrays and for frames with categories, dates and gaps.

    Each parameter is the option of ``cavity fit`` of the same name, and None leaves it to Cavity. A dict stands for
    ``a=1,b=2`` and a list for ``1,2``, as in ``cost={"Yes": 5}`` or ``length_scale={"age": 3}``. ``random_state`` is the seed,
    0 by default, and ``n_jobs`` the threads, by default all cores. ``group`` is a column of X whose equal cells mark rows that are
    held out together, as ``groups`` of `fit` does, or ``"none"`` to take even copies and repeated ids one by one.

    Attributes:
        classes_: ``np.unique(y)``, which is the order of ``predict_proba``.
        summary_: what ``cavity fit --json`` prints, with the leave-one-out figures under ``loo``. Among them are
            ``log_loss_error``, a standard error, and ``baseline``, the figures of guessing.
        log_evidence_: the log marginal likelihood.
    """

    _kind: ClassVar[str] = "CavityClassifier"
    _suspect_keys: ClassVar[list[str]] = ["row", "label", "probability", "predicted"]

    flip: float | str | None = None
    class_weight: str | Mapping[Any, float] | None = None
    positive: object = None
    cost: Mapping[Any, float] | None = None
    threshold: float | None = None

    def _add_labels(self, table: Table, y: Labels, names: Mapping[str, Any]) -> dict[str, Any]:
        added, codes = _labels.classes_of(y)
        check_consistent_length(range(table.rows), codes)
        self.classes_: NDArray[Any] = np.union1d(self.classes_, added) if names else added
        places = np.searchsorted(self.classes_, added)[codes]
        label = table.add_texts(names.get("label", name_of(y)), places, _labels.names_of(self.classes_))
        return {"label": label, "exact-labels": "true", "target": "classes"}

    def _add_test_labels(self, table: Table, y: Any, names: Mapping[str, Any]) -> None:
        labels, codes = _labels.classes_of(y)
        check_consistent_length(range(table.rows), codes)
        table.add_texts(names["label"], codes, self._names_of(labels))

    def _names_of(self, labels: Any) -> list[str]:
        """What Cavity calls them."""
        names = dict(zip(map(spell, self.classes_), _labels.names_of(self.classes_)))
        return [names.get(spell(each), spell(each)) for each in labels]

    def _options(self) -> dict[str, Any]:
        given = self.get_params()
        for parameter in "cost", "class_weight":
            if isinstance(given[parameter], Mapping):
                given[parameter] = dict(zip(self._names_of(given[parameter]), given[parameter].values()))
        if self.positive is not None:
            [given["positive"]] = self._names_of([self.positive])
        return _settings.options(given)

    def _adopt(self, model: Model, reply: Reply, index: "pd.Index[Any] | None") -> None:
        """A class whose rows all weigh 0 is among the classes, and not among the model's."""
        super()._adopt(model, reply, index)
        classes = self.classes_
        places = {name: place for names in (_labels.names_of(classes), map(spell, classes)) for place, name in enumerate(names)}
        self._places = np.array([places[name] for name in self.summary_["classes"]])

    def _log_probabilities(self, reply: Reply) -> NDArray[np.float64]:
        own = reply.numbers("log_probabilities").reshape(-1, len(self._places))
        found = np.full((len(own), len(self.classes_)), -np.inf)
        found[:, self._places] = own
        return found

    def _classes_at(self, own_places: NDArray[np.intp]) -> NDArray[Any]:
        return np.asarray(self.classes_[self._places[own_places]])

    def _frame(self, rows: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
        frame = super()._frame(rows)
        for key in frame.columns.intersection(["class", "label", "predicted"]):
            frame[key] = self._classes_at(np.array([self.summary_["classes"].index(name) for name in frame[key]], dtype=np.intp))
        return frame

    def _held_out_rows(self, reply: Reply) -> pd.DataFrame:
        return super()._held_out_rows(reply).assign(**{key: self._classes_at(reply.integers(key)) for key in ("label", "predicted")})

    def _picked(self, reply: Reply) -> pd.DataFrame:
        return pd.DataFrame(np.exp(self._log_probabilities(reply)), columns=[f"p_{spell(each)}" for each in self.classes_])

    def predict(self, X: Inputs) -> NDArray[Any]:
        """The most probable class, or the one that ``cost`` or ``threshold`` asks for."""
        return self._classes_at(self._predict(X).integers("predicted"))

    def predict_log_proba(self, X: Inputs) -> NDArray[np.float64]:
        return self._log_probabilities(self._predict(X))

    def predict_proba(self, X: Inputs) -> NDArray[np.float64]:
        return np.exp(self.predict_log_proba(X))

    def predict_interval(self, X: Inputs, level: float = 0.9) -> pd.DataFrame:
        """``p_CLASS``, with the ``low_CLASS`` and ``high_CLASS`` that hold the true probability so often."""
        found = self._predict(X, columns=["p_", "low_", "high_"], interval=spell(level)).columns()
        headings = [f"{part}_{self.summary_['classes'][k]}" for k in np.argsort(self._places) for part in ("p", "low", "high")]
        return pd.DataFrame({heading: found[heading] for heading in headings}, index=index_of(X))
