"""The scikit-learn estimator."""

import io
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
import pandas as pd
from narwhals.typing import IntoDataFrame, IntoSeries
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import sparray, spmatrix
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d, validate_data

from cavity import _files, _labels, _settings
from cavity._calls import Model, Reply, call
from cavity._frames import rows_of, vector_of
from cavity._notices import InputError, callers, raised
from cavity._tables import Table, positions, spell

Inputs: TypeAlias = IntoDataFrame | ArrayLike | sparray | spmatrix
Vector: TypeAlias = IntoSeries | ArrayLike

# These ask about rows that they have made up, which are meant to differ from the training rows.
_INSPECTORS = ("sklearn.inspection.", "shap.")


class CavityClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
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

    # With metadata routing, the groups that deal the folds reach each fit unasked.
    __metadata_request__fit: ClassVar[dict[str, bool]] = {"groups": True}

    _mode: int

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
        in_order: bool = False,
        samples: int | None = None,
        scale: str | None = None,
        categorical: Sequence[str | int | bool] | None = None,
        numeric: Sequence[str | int | bool] | None = None,
        group: str | int | None = None,
        exact_values: bool = False,
        merge_values: bool = False,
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
        self.in_order = in_order
        self.samples = samples
        self.scale = scale
        self.categorical = categorical
        self.numeric = numeric
        self.group = group
        self.exact_values = exact_values
        self.merge_values = merge_values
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
        tags.input_tags.sparse = True
        return tags

    def fit(
        self, X: Inputs, y: Vector, sample_weight: Vector | None = None, groups: Vector | None = None, counts: Vector | None = None
    ) -> Self:
        """Rows of one group are left out together in the leave-one-out figures.

        The scale of ``sample_weight`` makes no difference. In its place, ``counts`` says how many times each row was seen.
        """
        # A fit that fails leaves the estimator as it was.
        fresh = clone(self).set_params(random_state=_settings.seed(self.random_state))
        classes, codes = _labels.classes_of(y)
        table = fresh._inputs(X, reset=True)
        options = fresh._add_roles(table, _name_of(y), classes, codes, {"weight": sample_weight, "counts": counts}, groups)
        model = Model(b"", _settings.machine(self.get_params()))
        reply = call("fit", model, X=table.build(), options=options)
        model.file = _files.noted(reply.block("file"), classes, fresh.get_params())
        fresh._adopt(model, reply, classes, _index_of(X))
        self.__dict__.pop("feature_names_in_", None)
        self.__dict__.update({name: vars(fresh)[name] for name in vars(fresh).keys() - self.get_params().keys()})
        return self

    def update(
        self, X: Inputs, y: Vector, sample_weight: Vector | None = None, groups: Vector | None = None, *, retune: bool | None = None
    ) -> Self:
        """Adds rows, as ``cavity update`` does. Unless ``retune`` says otherwise, it retunes once they have grown by a quarter."""
        check_is_fitted(self, "_model")
        table = self._inputs(X)
        added, codes = _labels.classes_of(y)
        classes = np.union1d(self.classes_, added)
        weights, groups = vector_of(sample_weight), vector_of(groups)
        check_consistent_length(range(table.rows), codes, weights, groups)
        arguments: dict[str, Any] = {} if retune is None else {"retune": spell(retune)}
        if weights is not None:
            arguments["weight"] = table.add_numbers("sample_weight", column_or_1d(weights, dtype=np.float64))
        if groups is not None:
            members, names = pd.factorize(column_or_1d(groups))
            table.add_texts(self.summary_.get("group", "groups"), members, _labels.names_of(names))
        table.add_texts(self.summary_["encoding"]["label"], np.searchsorted(classes, added)[codes], _labels.names_of(classes))
        reply = call("update", self._model, X=table.build(), **arguments)
        mode = self._mode
        self._adopt(Model(_files.noted(reply.block("file"), classes, self.get_params()), self._model.machine), reply, classes, None)
        self._mode = mode
        return self

    def _add_roles(
        self,
        table: Table,
        label: str,
        classes: NDArray[Any],
        codes: NDArray[Any],
        weights: Mapping[str, Vector | None],
        groups: Vector | None,
    ) -> dict[str, Any]:
        """Adds the label, weights and groups to the table. Returns the options of a fit, which name those columns."""
        vectors, groups = {option: vector_of(each) for option, each in weights.items() if each is not None}, vector_of(groups)
        check_consistent_length(range(table.rows), codes, *vectors.values(), groups)
        options = _settings.options(self.get_params(), classes)
        for parameter, given in ("categorical", self.categorical), ("numeric", self.numeric):
            if given is not None:
                options[parameter] = _settings.columns_named(parameter, given, table.names)
        for option, vector in vectors.items():
            options[option] = table.add_numbers("sample_weight" if option == "weight" else option, column_or_1d(vector, dtype=np.float64))
        if self.group is not None:
            if groups is not None:
                raise raised(InputError, "conflicting_settings", "Give the parameter group, or groups to fit, but not both.")
            [options["group"]] = _settings.columns_named("group", [self.group], table.names)
        if groups is not None:
            members, names = pd.factorize(column_or_1d(groups))
            options["group"] = table.add_texts("groups", members, _labels.names_of(names))
        return options | {"label": table.add_texts(label, codes, _labels.names_of(classes)), "exact-labels": "true"}

    def _inputs(self, X: Inputs, source: str = "X", *, reset: bool = False) -> Table:
        rows = rows_of(X, source)
        names = list(rows.columns) if isinstance(rows, pd.DataFrame) and all(isinstance(c, str) for c in rows.columns) else None
        # A model from a file takes what the command line does: its columns by name, among any others.
        if reset or hasattr(self, "n_features_in_"):
            validate_data(self, rows, reset=reset, skip_check_array=True)
            if reset:
                self._names = names  # apart from feature_names_in_, which SHAP blanks
            names = self._names
        if hasattr(self, "_model"):
            categories = [each["column"] for each in self.summary_["encoding"]["columns"] if each["kind"] == "category"]
        else:
            categories = _settings.columns_named("categorical", self.categorical, positions(rows.shape[1]) if names is None else names)
        return Table(source, rows, names, categories)

    def _adopt(self, model: Model, reply: Reply, classes: NDArray[Any], index: "pd.Index[Any] | None") -> None:
        """A class whose rows all weigh 0 is among the classes, and not among the model's."""
        self.classes_ = classes
        self.summary_ = reply.json("summary")
        self.log_evidence_ = float(self.summary_["log_evidence"])
        places = {name: place for names in (_labels.names_of(classes), map(spell, classes)) for place, name in enumerate(names)}
        self._places = np.array([places[name] for name in self.summary_["classes"]])
        self._model, self._index, self._mode = model, index, 0o777
        self._held_out = reply if "held_out" in reply.head else None

    def _call(self, name: str, **arguments: Any) -> Reply:
        check_is_fitted(self, "_model")
        if "X" in arguments:
            arguments["X"] = self._inputs(arguments["X"]).build()
        return call(name, self._model, **arguments)

    def _predict(self, X: Inputs, **arguments: Any) -> Reply:
        return self._call("predict", X=X, drift=not any(module.startswith(_INSPECTORS) for module in callers()), **arguments)

    def _log_probabilities(self, reply: Reply) -> NDArray[np.float64]:
        own = reply.numbers("log_probabilities").reshape(-1, len(self._places))
        found = np.full((len(own), len(self.classes_)), -np.inf)
        found[:, self._places] = own
        return found

    def _classes_at(self, own_places: NDArray[np.intp]) -> NDArray[Any]:
        return np.asarray(self.classes_[self._places[own_places]])

    def _classes_named(self, names: Sequence[str]) -> NDArray[Any]:
        return self._classes_at(np.array([self.summary_["classes"].index(name) for name in names], dtype=np.intp))

    def predict(self, X: Inputs) -> NDArray[Any]:
        """The most probable class, or the one that ``cost`` or ``threshold`` asks for."""
        return self._classes_at(self._predict(X).integers("predicted"))

    def predict_log_proba(self, X: Inputs) -> NDArray[np.float64]:
        return self._log_probabilities(self._predict(X))

    def predict_proba(self, X: Inputs) -> NDArray[np.float64]:
        return np.exp(self.predict_log_proba(X))

    def predict_interval(self, X: Inputs, level: float = 0.9) -> pd.DataFrame:
        """``p_CLASS``, with the ``low_CLASS`` and ``high_CLASS`` that hold the true probability so often."""
        reply = self._predict(X, interval=spell(level))
        every = np.exp(self._log_probabilities(reply))
        intervals = reply.numbers("intervals").reshape(len(self._places), len(every), 2)
        columns: dict[str, Any] = {}
        for k in np.argsort(self._places):
            name, (low, high) = self.summary_["classes"][k], intervals[k].T
            columns |= {f"p_{name}": every[:, self._places[k]], f"low_{name}": low, f"high_{name}": high}
        return pd.DataFrame(columns, index=_index_of(X))

    def novelty(self, X: Inputs) -> "pd.Series[float]":
        """For each row, the share of the training rows that are less unusual."""
        return pd.Series(self._call("novelty", X=X).numbers("novelty"), index=_index_of(X), name="novelty")

    def leave_one_out(self, *, at_tuned_values: bool = False) -> pd.DataFrame:
        """Each training row as predicted without its label, with its cavity and site.

        ``summary_["loo"]`` has their totals. ``at_tuned_values`` gives the rows of ``summary_["loo_at_tuned_values"]``.
        """
        if at_tuned_values:
            reply = self._call("leave_one_out_at_tuned_values")
        else:
            reply = getattr(self, "_held_out", None) or self._call("leave_one_out")
        rows = pd.read_csv(io.BytesIO(reply.block("held_out")), float_precision="round_trip")
        for column in "label", "predicted":
            rows[column] = self._classes_at(reply.integers(column))
        return _by_row(rows, self._index)

    def suspects(self) -> pd.DataFrame:
        """Up to 100 training rows whose labels the other rows believe least."""
        check_is_fitted(self, "_model")
        rows = pd.DataFrame(self.summary_["suspects"], columns=["row", "label", "probability", "predicted"])
        for column in "label", "predicted":
            rows[column] = self._classes_named(list(rows[column]))
        return _by_row(rows, self._index)

    def explain(self, X: Inputs) -> pd.DataFrame:
        """Under ``contributions``, each column's Shapley value. They add up to ``log_odds`` less ``base``."""
        rows = self._call("explain", X=X).json("shown")["rows"]
        columns: dict[tuple[str, str], Any] = {(key, ""): self._classes_named([row[key] for row in rows]) for key in ("class", "predicted")}
        columns |= {(key, ""): [row[key] for row in rows] for key in ("probability", "log_odds", "base", "sentence")}
        for each in self.summary_["encoding"]["columns"]:
            columns["contributions", each["column"]] = [row["contributions"][each["column"]] for row in rows]
        return pd.DataFrame(columns, index=_index_of(X))

    def effects(self) -> pd.DataFrame:
        """For each column and each of some values, the mean probability of a class with its 90 % band."""
        effects = self._call("effects").json("shown")["rows"]
        points = pd.DataFrame({"column": each["column"], "class": each["class"], **point} for each in effects for point in each["points"])
        points["class"] = self._classes_named(list(points["class"]))
        return points

    def query(self, X: Inputs, count: int = 1, rule: str = "uncertainty") -> pd.DataFrame:
        """The rows most worth labelling, by ``uncertainty``, ``information`` or ``committee``, with their ``score``."""
        reply = self._call("query", X=X, count=spell(count), rule=str(rule))
        rows = pd.DataFrame(np.exp(self._log_probabilities(reply)), columns=[f"p_{spell(each)}" for each in self.classes_])
        return _by_row(rows.assign(score=reply.numbers("scores"), row=reply.integers("rows") + 1), _index_of(X))

    def compare(
        self,
        X: Inputs,
        y: Vector,
        X_test: Inputs | None = None,
        y_test: Vector | None = None,
        *,
        methods: Sequence[str] = ("tap", "naive"),
        kernels: Sequence[str] | None = None,
        folds: int | None = None,
        shared: bool = False,
        baselines: bool = False,
        sample_weight: Vector | None = None,
        groups: Vector | None = None,
        counts: Vector | None = None,
    ) -> pd.DataFrame:
        """A row for each method and kernel, under this estimator's other parameters. It stays as it is, fitted or not.

        They are judged on the test rows, or by so many folds, or else by leave-one-out.
        """
        if (X_test is None) != (y_test is None) or (X_test is not None and folds is not None):
            raise InputError("Give X_test with y_test, or folds, or neither.")
        methods, kernels = [methods] if isinstance(methods, str) else methods, [kernels] if isinstance(kernels, str) else kernels
        blank = clone(self)
        classes, codes = _labels.classes_of(y)
        table = blank._inputs(X, reset=True)
        weights = {"weight": sample_weight, "counts": counts}
        arguments: dict[str, Any] = {"options": blank._add_roles(table, _name_of(y), classes, codes, weights, groups)}
        if X_test is not None:
            test = blank._inputs(X_test, "X_test")
            labels, codes = _labels.classes_of(y_test)
            check_consistent_length(range(test.rows), codes)
            for option in weights.keys() & arguments["options"].keys():
                test.add_numbers(arguments["options"][option], np.ones(test.rows))
            names = dict(zip(map(spell, classes), _labels.names_of(classes)))
            test.add_texts(arguments["options"]["label"], codes, [names.get(spell(each), spell(each)) for each in labels])
            arguments["X_test"] = test.build()
        if folds is not None:
            arguments["folds"] = spell(folds)
        kernels = list(kernels or ([self.kernel] if self.kernel else []))
        arguments |= {"methods": list(methods), "kernels": kernels, "shared": bool(shared), "baselines": bool(baselines)}
        return pd.DataFrame(call("compare", X=table.build(), **arguments).json("shown")["rows"])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file, which the command line, Java and Spark open too.

        A loaded model's is no more readable than the file that it came from.
        """
        check_is_fitted(self, "_model")
        file = Path(os.path.realpath(path))
        is_new = False
        # Java keeps the mode of the file that it replaces, and would give a new one its own umask.
        with suppress(OSError):
            if file.is_file():
                file.chmod(file.stat().st_mode & self._mode)
            else:
                file.touch(self._mode & 0o666, exist_ok=False)
                is_new = True
        try:
            call("save", path=str(file), file=self._model.file)
        except BaseException:
            if is_new:
                file.unlink()
            raise

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Opens any model file, with the model's own classes and parameters."""
        name = os.fspath(path)
        try:
            file, mode = Path(path).read_bytes(), os.stat(path).st_mode
        except FileNotFoundError:
            raise raised(InputError, "no_such_file", f"There is no model file {name}. Make one with fit and save.") from None
        except OSError as error:
            raise raised(InputError, "unreadable_file", f"Cannot read the model file {name}: {error.strerror}.") from None
        model = Model(file, {}, name)
        reply = call("load", model)
        classes, parameters = _files.estimator_of(file, reply.block("file"), name)
        loaded = cls(**{name: value for name, value in parameters.items() if name in cls._get_param_names()})
        model.file = _files.noted(reply.block("file"), classes, loaded.get_params())
        loaded._adopt(model, reply, classes, None)
        loaded._mode = 0o777 if mode & 0o004 else 0o700 | mode & 0o070
        return loaded

    def __getstate__(self) -> dict[str, Any]:
        """The model is kept as the bytes of its file."""
        state = dict(super().__getstate__())
        return state | {"_model": self._model.file, "_held_out": None} if "_model" in state else state

    def __setstate__(self, state: dict[str, Any]) -> None:
        """What an earlier release's pickle lacks has its default."""
        super().__setstate__(CavityClassifier().get_params() | state)
        if "_model" in state:
            self._names, self._mode = state.get("_names", state.get("feature_names_in_")), state.get("_mode", 0o777)
            self._model = Model(state["_model"], _settings.machine(self.get_params()), "the pickled model")


def _name_of(y: Vector) -> str:
    name = getattr(y, "name", None)
    return name if isinstance(name, str) and name else "y"


def _index_of(X: Inputs) -> "pd.Index[Any] | None":
    return X.index if isinstance(X, pd.DataFrame) else None


def _by_row(rows: pd.DataFrame, index: "pd.Index[Any] | None") -> pd.DataFrame:
    """Indexed as their table was, in place of Cavity's numbers from 1."""
    positions = rows.pop("row").to_numpy(int) - 1
    return rows.set_axis(positions if index is None else index[positions])
