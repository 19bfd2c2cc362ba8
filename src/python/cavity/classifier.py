"""The scikit-learn estimator."""

import io
import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted, column_or_1d, validate_data

from cavity import _settings
from cavity._java import InputError, Java, java, strings, translated, warn
from cavity._tables import Table, positions, spell

Inputs: TypeAlias = pd.DataFrame | ArrayLike


class CavityClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A Gaussian-process classifier, for arrays and for frames with categories, dates and gaps.

    Each parameter is the option of ``cavity fit`` of the same name, and None leaves it to Cavity. A dict stands for
    ``a=1,b=2`` and a list for ``1,2``, as in ``cost={"Yes": 5}`` or ``length_scale={"age": 3}``. ``random_state`` is the seed,
    0 by default, and ``n_jobs`` the threads, by default all cores.

    Attributes:
        classes_: the classes, in the order of ``predict_proba``.
        summary_: what ``cavity fit --json`` prints, with the leave-one-out figures under ``loo``.
        log_evidence_: the log marginal likelihood.
    """

    def __init__(
        self,
        *,
        method: str = "auto",
        kernel: str | None = None,
        degree: int | None = None,
        length_scale: float | Sequence[float] | Mapping[str, float] | None = None,
        variance: float | Sequence[float] | None = None,
        bias: float | None = None,
        noise: float | str | None = None,
        flip: float | str | None = None,
        link: str | None = None,
        parameters: Mapping[str, float | str] | None = None,
        ard: bool = False,
        tune: str | None = None,
        basis: int | None = None,
        first_rows: int | None = None,
        samples: int | None = None,
        scale: str | None = None,
        categorical: Sequence[str | int] | None = None,
        exact_values: bool = False,
        drop_repeats: bool = False,
        class_weight: str | Mapping[Any, float] | None = None,
        positive: object = None,
        cost: Mapping[Any, float] | None = None,
        threshold: float | None = None,
        tolerance: float | None = None,
        max_iterations: int | None = None,
        backend: str | None = None,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.method = method
        self.kernel = kernel
        self.degree = degree
        self.length_scale = length_scale
        self.variance = variance
        self.bias = bias
        self.noise = noise
        self.flip = flip
        self.link = link
        self.parameters = parameters
        self.ard = ard
        self.tune = tune
        self.basis = basis
        self.first_rows = first_rows
        self.samples = samples
        self.scale = scale
        self.categorical = categorical
        self.exact_values = exact_values
        self.drop_repeats = drop_repeats
        self.class_weight = class_weight
        self.positive = positive
        self.cost = cost
        self.threshold = threshold
        self.tolerance = tolerance
        self.max_iterations = max_iterations
        self.backend = backend
        self.random_state = random_state
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    @translated()
    def fit(self, X: Inputs, y: ArrayLike, sample_weight: ArrayLike | None = None, groups: ArrayLike | None = None) -> Self:
        """Rows of one group are left out together in the leave-one-out figures."""
        # A fit that fails leaves the estimator as it was.
        fresh = clone(self).set_params(random_state=self.random_state)
        trainer, table, classes = fresh._labelled(X, y, sample_weight, groups, reset=True)
        model = trainer.fit(table)
        warn(model.notices())
        fresh._adopt(model, classes)
        fresh._index = _index_of(X)
        self.__dict__.pop("feature_names_in_", None)
        self.__dict__.update({name: vars(fresh)[name] for name in vars(fresh).keys() - self.get_params().keys()})
        return self

    def _labelled(
        self, X: Inputs, y: ArrayLike | None, weights: ArrayLike | None, groups: ArrayLike | None, *, reset: bool
    ) -> tuple[Java, Java, NDArray[Any]]:
        """A trainer that knows the role of each column, their table, and the classes."""
        if y is None:
            raise ValueError("CavityClassifier requires y to be passed, but the target y is None.")
        table = self._inputs(X, "X" if reset else "X_test", reset=reset)
        is_nullable = isinstance(y, pd.Series) and y.dtype.kind in "bi" and not y.hasnans
        labels = column_or_1d(np.array(list(y)) if is_nullable else y, warn=True)  # type: ignore[arg-type]
        check_consistent_length(X, labels, weights, groups)
        if pd.isna(labels).any():
            raise InputError("y contains NaN. Leave out the rows that have no label.")
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        trainer = _settings.trainer(self.get_params())
        schema = trainer.schema().categorical(strings(_settings.categorical(self.categorical, table.names)))
        if weights is not None:
            schema = schema.weight(table.add_numbers("sample_weight", column_or_1d(weights, dtype=np.float64)))
        if groups is not None:
            members, names = pd.factorize(column_or_1d(groups))
            schema = schema.group(table.add_texts("groups", members, [spell(name) for name in names]))
        name = y.name if isinstance(y, pd.Series) and isinstance(y.name, str) else "y"
        schema = schema.label(table.add_texts(name, codes, [spell(each) for each in classes])).exactLabels(True)
        return trainer.schema(schema), table.build(), classes

    def _inputs(self, X: Inputs, source: str = "X", *, reset: bool = False) -> Table:
        rows: pd.DataFrame | NDArray[np.float64]
        if isinstance(X, pd.DataFrame) and X.shape[1] > 0:
            rows = X
        elif isinstance(X, np.ndarray) and X.dtype.kind in "mM" and X.ndim == 2:
            rows = pd.DataFrame(X)
        else:
            rows = check_array(np.asarray(X) if isinstance(X, pd.DataFrame) else X, dtype=np.float64, ensure_all_finite="allow-nan")
        # A model from a file takes what the command line does: its columns by name, among any others.
        if reset or hasattr(self, "n_features_in_"):
            validate_data(self, rows, reset=reset, skip_check_array=True)
            names = list(self.feature_names_in_) if hasattr(self, "feature_names_in_") else None
        else:
            names = list(rows.columns) if isinstance(rows, pd.DataFrame) and all(isinstance(c, str) for c in rows.columns) else None
        if hasattr(self, "_model"):
            categories = [str(feature.column()) for feature in self._model.encoding().features() if feature.kind() == "category"]
        else:
            categories = _settings.categorical(self.categorical, names or positions(rows.shape[1]))
        return Table(source, rows, names, categories)

    def _adopt(self, model: Java, classes: NDArray[Any]) -> None:
        """A class whose rows all weigh 0 is among the classes, and not among the model's."""
        places = {spell(each).strip(): place for place, each in enumerate(classes)} | {spell(each): p for p, each in enumerate(classes)}
        self._places = np.array([places[str(name)] for name in model.classes()])
        self._model = model
        self.classes_ = classes
        self.summary_ = json.loads(str(java("pages.FitResult").of(model).withSuspects(100).json()))
        self.log_evidence_ = float(model.logEvidence())

    def _table(self, X: Inputs) -> Java:
        check_is_fitted(self, "_model")
        return self._inputs(X).build()

    def _predictions(self, X: Inputs) -> tuple[Java, list[Java]]:
        """With their notices."""
        table = self._table(X)
        predictions = self._model.predict(table)
        return predictions, [*predictions.notices(), *self._model.drift(table).notice().stream().toList()]

    def _log_probabilities(self, predictions: Java) -> NDArray[np.float64]:
        found = np.full((predictions.size(), len(self.classes_)), -np.inf)
        found[:, self._places] = np.array(java("python.Bridge").logProbabilities(predictions)).reshape(-1, len(self._places))
        return found

    def _classes_named(self, names: Sequence[str]) -> NDArray[Any]:
        places = dict(zip(map(str, self._model.classes()), self._places))
        return np.asarray(self.classes_[np.array([places[name] for name in names], dtype=int)])

    @translated()
    def predict(self, X: Inputs) -> NDArray[Any]:
        """The most probable class, or the one that ``cost`` or ``threshold`` asks for."""
        predictions, notices = self._predictions(X)
        warn(notices)
        chosen: NDArray[Any] = self.classes_[self._places[np.array(java("python.Bridge").choices(predictions), dtype=int)]]
        return chosen

    @translated()
    def predict_log_proba(self, X: Inputs) -> NDArray[np.float64]:
        predictions, notices = self._predictions(X)
        warn(notices)
        return self._log_probabilities(predictions)

    @translated()
    def predict_proba(self, X: Inputs) -> NDArray[np.float64]:
        predictions, notices = self._predictions(X)
        warn(notices)
        return np.exp(self._log_probabilities(predictions))

    @translated()
    def predict_interval(self, X: Inputs, level: float = 0.9) -> pd.DataFrame:
        """``p_CLASS``, with the ``low_CLASS`` and ``high_CLASS`` that hold the true probability so often."""
        predictions, notices = self._predictions(X)
        warn(notices)
        columns: dict[str, Any] = {}
        every = np.exp(self._log_probabilities(predictions))
        for place, name in sorted(zip(self._places, map(str, self._model.classes()))):
            low, high = np.array(java("python.Bridge").intervals(predictions, name, float(level))).reshape(-1, 2).T
            columns |= {f"p_{name}": every[:, place], f"low_{name}": low, f"high_{name}": high}
        return pd.DataFrame(columns, index=_index_of(X))

    @translated()
    def novelty(self, X: Inputs) -> "pd.Series[float]":
        """For each row, the share of the training rows that are less unusual."""
        table = self._table(X)
        return pd.Series(np.array(self._model.novelty(table)), index=_index_of(X), name="novelty")

    @translated()
    def leave_one_out(self) -> pd.DataFrame:
        """Each training row as predicted without its label, with its cavity and site."""
        check_is_fitted(self, "_model")
        text = java("java.io.StringWriter")()
        java("pages.HeldOutRows").of(self._model).write(text)
        rows = pd.read_csv(io.StringIO(str(text)), float_precision="round_trip")
        own = self._model.selfAssessment()
        order = np.argsort([own.name(row).number() for row in range(own.rows())], kind="stable")
        rows["label"] = self.classes_[self._places[[own.truth(int(row)) for row in order]]]
        rows["predicted"] = self.classes_[self._places[np.array(java("python.Bridge").choices(own.predictions()))[order]]]
        return _by_row(rows, self._index)

    def suspects(self) -> pd.DataFrame:
        """Up to 100 training rows whose labels the other rows believe least."""
        check_is_fitted(self, "_model")
        rows = pd.DataFrame(self.summary_["suspects"], columns=["row", "label", "probability", "predicted"])
        for column in "label", "predicted":
            rows[column] = self._classes_named(list(rows[column]))
        return _by_row(rows, self._index)

    @translated()
    def explain(self, X: Inputs) -> pd.DataFrame:
        """Under ``contributions``, each column's Shapley value. They add up to ``log_odds`` less ``base``."""
        table = self._table(X)
        explainer = java("explain.Explainer").of(self._model)
        warn([*explainer.notices(), *self._predictions(X)[1]])
        rows = _rows(java("pages.Shown").ofRows(explainer.explain(table), table, java("java.util.Optional").empty(), strings([])))
        columns: dict[tuple[str, str], Any] = {(key, ""): self._classes_named([row[key] for row in rows]) for key in ("class", "predicted")}
        columns |= {(key, ""): [row[key] for row in rows] for key in ("probability", "log_odds", "base", "sentence")}
        for feature in self._model.encoding().features():
            columns["contributions", str(feature.column())] = [row["contributions"][str(feature.column())] for row in rows]
        return pd.DataFrame(columns, index=_index_of(X))

    @translated()
    def effects(self) -> pd.DataFrame:
        """For each column and each of some values, the mean probability of a class with its 90 % band."""
        check_is_fitted(self, "_model")
        explainer = java("explain.Explainer").of(self._model)
        warn(explainer.notices())
        effects = _rows(java("pages.Shown").ofEffects(self._model, explainer.effects(), strings([])))
        points = pd.DataFrame({"column": each["column"], "class": each["class"], **point} for each in effects for point in each["points"])
        points["class"] = self._classes_named(list(points["class"]))
        return points

    @translated()
    def query(self, X: Inputs, count: int = 1, rule: str = "uncertainty") -> pd.DataFrame:
        """The rows most worth labelling, by ``uncertainty``, ``information`` or ``committee``, with their ``score``."""
        table = self._table(X)
        chosen = java("python.Bridge").choice("{rule}", java("query.Rule").values(), rule)
        picks = java("query.Query").defaults().rule(chosen).count(int(count)).seed(self._model.origin().seed()).pick(self._model, table)
        warn(picks.notices())
        rows = pd.DataFrame(np.exp(self._log_probabilities(picks.predictions())), columns=[f"p_{spell(each)}" for each in self.classes_])
        return _by_row(rows.assign(score=[float(s) for s in picks.scores()], row=[int(row) + 1 for row in picks.rows()]), _index_of(X))

    @translated()
    def compare(
        self,
        X: Inputs,
        y: ArrayLike,
        X_test: Inputs | None = None,
        y_test: ArrayLike | None = None,
        *,
        methods: Sequence[str] = ("tap", "naive"),
        kernels: Sequence[str] | None = None,
        folds: int | None = None,
        shared: bool = False,
        baselines: bool = False,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> pd.DataFrame:
        """A row for each method and kernel, under this estimator's other parameters. It stays as it is, fitted or not.

        They are judged on the test rows, or by so many folds, or else by leave-one-out.
        """
        if (X_test is None) != (y_test is None) or (X_test is not None and folds is not None):
            raise InputError("Give X_test with y_test, or folds, or neither.")
        methods, kernels = [methods] if isinstance(methods, str) else methods, [kernels] if isinstance(kernels, str) else kernels
        blank = clone(self)
        name = y.name if isinstance(y, pd.Series) else None
        trainer, table, _ = blank._labelled(X, y, sample_weight, groups, reset=True)
        method = java("inference.Method")
        comparer = java("evaluation.Comparer")(
            trainer,
            java("java.util.ArrayList")([java("python.Bridge").choice("{methods}", method.values(), each) for each in methods]),
            java("python.Bridge").formulas(trainer, strings(kernels or ([self.kernel] if self.kernel else ["rbf", "committee"]))),
            bool(shared),
            bool(baselines),
        )
        if X_test is not None:
            named = pd.Series(column_or_1d(y_test), name=name)
            equal = None if sample_weight is None else np.ones(len(named))
            result = comparer.test(table, blank._labelled(X_test, named, equal, None, reset=False)[1])
        else:
            result = comparer.compare(table) if folds is None else comparer.crossValidate(table, int(folds))
        warn(result.notices())
        return pd.DataFrame(_rows(java("pages.Shown").of(result)))

    @translated()
    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file, which the command line, Java and Spark open too."""
        check_is_fitted(self, "_model")
        self._model.save(java("java.nio.file.Path").of(os.path.abspath(path)))

    @classmethod
    @translated()
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Opens any model file. Its classes are whole numbers or booleans if all of them read so, and otherwise texts."""
        model = java("model.Classifier").load(java("java.nio.file.Path").of(os.path.abspath(path)))
        names = [str(name) for name in model.classes()]
        classes = np.array(names, dtype=object)
        if set(names) == {"False", "True"}:
            classes = classes == "True"
        elif all(name.removeprefix("-").isdecimal() and str(int(name)) == name for name in names):
            classes = np.array([int(name) for name in names])
        loaded = cls()
        loaded._adopt(model, np.sort(classes))
        loaded._index = None
        return loaded

    def __getstate__(self) -> dict[str, Any]:
        """The model is kept as the bytes of its file."""
        state = dict(super().__getstate__())
        if "_model" in state:
            text = java("java.io.StringWriter")()
            self._model.write(text)
            state["_model"] = str(text).encode()
        return state

    @translated()
    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(dict(state))
        if "_model" in state:
            machine = _settings.trainer(type(self)(backend=self.backend, n_jobs=self.n_jobs).get_params())
            stream = java("java.io.ByteArrayInputStream")(state["_model"])
            self._model = java("model.Classifier").read(stream, "the pickled model", machine.backend(), machine.threads())


def _rows(shown: Java) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = json.loads(str(shown.json()))["rows"]
    return rows


def _index_of(X: Inputs) -> "pd.Index[Any] | None":
    return X.index if isinstance(X, pd.DataFrame) else None


def _by_row(rows: pd.DataFrame, index: "pd.Index[Any] | None") -> pd.DataFrame:
    """Indexed as their table was, in place of Cavity's numbers from 1."""
    positions = rows.pop("row").to_numpy(int) - 1
    return rows.set_axis(positions if index is None else index[positions])
