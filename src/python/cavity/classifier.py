"""The estimator of classes and of grades."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from cavity import _labels, _settings
from cavity._calls import Model, Reply
from cavity._estimator import Estimator, Inputs, Labels, Vector, index_of, name_of
from cavity._notices import InputError, raised
from cavity._tables import Table, spell


@dataclass(kw_only=True, eq=False, repr=False)
class CavityClassifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    """A Gaussian-process classifier, for arrays and for frames with categories, dates and gaps.

    Each parameter is the option of ``cavity fit`` of the same name, and None leaves it to Cavity. A dict stands for
    ``a=1,b=2`` and a list for ``1,2``, as in ``cost={"Yes": 5}`` or ``length_scale={"age": 3}``. ``random_state`` is the seed,
    0 by default, and ``n_jobs`` the threads, by default all cores. ``group`` is a column of X whose equal cells mark rows that are
    held out together, as ``groups`` of `fit` does, or ``"none"`` to take even copies and repeated ids one by one.

    ``grades`` says that the classes have an order: it lists them from the lowest, or is True for numbers. By default an ordered
    category is grades, and with False it is not.

    Attributes:
        classes_: ``np.unique(y)`` with any other listed grades, which is the order of ``predict_proba``.
        grades_: of a model of grades, the same from the lowest to the highest.
        summary_: what ``cavity fit --json`` prints, with the leave-one-out figures under ``loo``. Among them are
            ``log_loss_error``, a standard error, and ``baseline``, the figures of guessing.
        log_evidence_: the log marginal likelihood.
    """

    _kind: ClassVar[str] = "CavityClassifier"
    _suspect_keys: ClassVar[list[str]] = ["row", "label", "probability", "predicted"]

    grades: Sequence[Any] | bool | None = None
    flip: float | str | None = None
    class_weight: str | Mapping[Any, float] | None = None
    positive: object = None
    cost: Mapping[Any, float] | None = None
    threshold: float | None = None

    def partial_fit(
        self,
        X: Inputs,
        y: Labels,
        classes: Vector | None = None,
        *,
        sample_weight: Vector | None = None,
        groups: Vector | None = None,
    ) -> Self:
        """`fit` at first, and `update` from then on. With ``method="online"``, a call's time and memory do not grow with the rows.

        The first call needs ``classes``, all that will ever come. Its own rows may lack some.
        """
        is_first = not hasattr(self, "_model")
        if is_first and classes is None:
            raise raised(InputError, "usage", "classes must be passed on the first call to partial_fit: all that y will ever have.")
        are_grades = bool(self._grades_of(y)) if is_first else self._is_graded()
        declared = self.classes_ if classes is None else _labels.classes_of(classes, are_grades=are_grades, source="classes")[0]
        expected = (declared if is_first else self.classes_).tolist()
        # Listed grades are among the classes even where the first call did not declare them.
        if not (set(declared.tolist()) <= set(expected) if are_grades else declared.tolist() == expected):
            text = f"classes={declared.tolist()} is not the same as on the last call to partial_fit, {expected}."
            raise raised(InputError, "conflicting_settings", text)
        present = _labels.classes_of(y, are_grades=are_grades)[0].tolist()
        for label in present:
            if label not in expected:
                text = f"y has {label!r}, which is not among the classes {expected}. List it in the first call's classes, or use update."
                raise raised(InputError, "unknown_class", text)
        if not is_first:
            return self.update(X, y, sample_weight, groups)
        fresh = self._blank()
        fresh.classes_ = declared
        to_come = {"classes": fresh._names_of(declared)} if len(present) < len(declared) else {}
        return self._fit(fresh, X, y, {"weight": sample_weight}, groups, **to_come)

    def _add_labels(self, table: Table, y: Labels, names: Mapping[str, Any]) -> dict[str, Any]:
        grades = self._is_graded() if names else self._grades_of(y)
        added, codes = _labels.classes_of(y, are_grades=bool(grades))
        check_consistent_length(range(table.rows), codes)
        known = np.union1d(self.classes_, added) if hasattr(self, "classes_") else added
        self.classes_: NDArray[Any] = _labels.with_grades(known, grades) if isinstance(grades, list) else known
        places = np.searchsorted(self.classes_, added)[codes]
        label = table.add_texts(names.get("label", name_of(y)), places, _labels.names_of(self.classes_))
        options = {"label": label, "exact-labels": "true", "target": "grades" if grades else "classes"}
        return options | ({"grades": self._names_of(grades)} if isinstance(grades, list) else {})

    def _grades_of(self, y: Labels) -> list[Any] | bool:
        """Their list, or True if they go by value, or False for classes."""
        given: Any = self.grades
        if given is None or isinstance(given, bool | np.bool_):
            return (given is None or bool(given)) and (_labels.order_of(y) or bool(given))
        if np.ndim(given) != 1 or len(given) < 2:
            raise raised(InputError, "bad_value", f"grades must be True or a list from the lowest, as in ['low', 'high'], not {given!r}.")
        return [each.item() if isinstance(each, np.generic) else each for each in given]

    def _is_graded(self) -> bool:
        return self.summary_.get("target") == "grades"

    @property
    def grades_(self) -> NDArray[Any]:
        if not self._is_graded():
            raise AttributeError("Only a model of grades has grades_.")
        return np.asarray(self.classes_[self._places])

    def _add_test_labels(self, table: Table, y: Any, names: Mapping[str, Any]) -> None:
        labels, codes = _labels.classes_of(y, are_grades=names["target"] == "grades")
        check_consistent_length(range(table.rows), codes)
        table.add_texts(names["label"], codes, self._names_of(labels))

    def _names_of(self, labels: Any) -> list[str]:
        """What Cavity calls them."""
        names = dict(zip(map(spell, self.classes_), _labels.names_of(self.classes_)))
        return [names.get(spell(each), spell(each)) for each in labels]

    def _options(self) -> dict[str, Any]:
        given = self.get_params() | {"grades": None}
        for parameter in "cost", "class_weight":
            if isinstance(given[parameter], Mapping):
                given[parameter] = dict(zip(self._names_of(given[parameter]), given[parameter].values()))
        if self.positive is not None:
            [given["positive"]] = self._names_of([self.positive])
        return _settings.options(given)

    def _adopt(self, model: Model, reply: Reply, index: "pd.Index[Any] | None") -> None:
        """A class whose rows all weigh 0 is among the classes, and not among the model's."""
        super()._adopt(model, reply, index)
        places = self._places_by_name()
        self._places = np.array([places[name] for name in self.summary_["classes"]])

    def _places_by_name(self) -> dict[str, int]:
        return {name: place for names in (_labels.names_of(self.classes_), map(spell, self.classes_)) for place, name in enumerate(names)}

    def _log_probabilities(self, reply: Reply) -> NDArray[np.float64]:
        own = reply.numbers("log_probabilities").reshape(-1, len(self._places))
        found = np.full((len(own), len(self.classes_)), -np.inf)
        found[:, self._places] = own
        return found

    def _classes_at(self, own_places: NDArray[np.intp]) -> NDArray[Any]:
        return np.asarray(self.classes_[self._places[own_places]])

    def _frame(self, rows: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
        frame, places = super()._frame(rows), self._places_by_name()
        for key in frame.columns.intersection(["class", "label", "predicted"]):
            frame[key] = self.classes_[[places[name] for name in frame[key]]]
        return frame

    def _held_out_rows(self, reply: Reply) -> pd.DataFrame:
        return super()._held_out_rows(reply).assign(**{key: self._classes_at(reply.integers(key)) for key in ("label", "predicted")})

    def _picked(self, reply: Reply) -> pd.DataFrame:
        rows = pd.DataFrame(np.exp(self._log_probabilities(reply)), columns=[f"p_{spell(each)}" for each in self.classes_])
        return rows.assign(expected=reply.columns()["expected"]) if self._is_graded() else rows

    def predict(self, X: Inputs) -> NDArray[Any]:
        """The most probable class, or the one that ``cost`` or ``threshold`` asks for."""
        return self._classes_at(self._predict(X).integers("predicted"))

    def predict_log_proba(self, X: Inputs) -> NDArray[np.float64]:
        return self._log_probabilities(self._predict(X))

    def predict_proba(self, X: Inputs) -> NDArray[np.float64]:
        return np.exp(self.predict_log_proba(X))

    def predict_expected(self, X: Inputs) -> NDArray[np.float64]:
        """The mean grade: of their values if they are numbers, and otherwise of their places in ``grades_``, from 1."""
        reply = self._predict(X, columns=["expected"])
        if not self._is_graded():
            raise raised(InputError, "unused_setting", "These classes have no order, and so no mean. Fit with grades.")
        return reply.columns()["expected"]

    def score(self, X: Inputs, y: Vector, sample_weight: Vector | None = None) -> float:
        """The share of the rows that `predict` gets right."""
        check_is_fitted(self, "_model")
        if not self._is_graded():
            return float(super().score(X, y, sample_weight))
        # scikit-learn takes grades such as 2.5 for measurements.
        return float(accuracy_score(*(self._names_of(column_or_1d(each)) for each in (y, self.predict(X))), sample_weight=sample_weight))

    def predict_interval(self, X: Inputs, level: float = 0.9) -> pd.DataFrame:
        """``p_CLASS``, with the ``low_CLASS`` and ``high_CLASS`` that hold the true probability so often."""
        found = self._predict(X, columns=["p_", "low_", "high_"], interval=spell(level)).columns()
        headings = [f"{part}_{self.summary_['classes'][k]}" for k in np.argsort(self._places) for part in ("p", "low", "high")]
        return pd.DataFrame({heading: found[heading] for heading in headings}, index=index_of(X))
