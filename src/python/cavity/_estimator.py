"""What the estimators share, whatever their kind of target."""

import copy
import html
import io
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
import pandas as pd
from narwhals.typing import IntoDataFrame, IntoSeries
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import sparray, spmatrix
from sklearn.base import BaseEstimator, clone
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d, validate_data

from cavity import _files, _labels, _settings
from cavity._calls import Model, Reply, call
from cavity._frames import rows_of, vector_of
from cavity._notices import InputError, callers, raised
from cavity._reports import Evaluation, Report, Score
from cavity._tables import Table, positions, spell

Inputs: TypeAlias = IntoDataFrame | ArrayLike | sparray | spmatrix
Vector: TypeAlias = IntoSeries | ArrayLike
Labels: TypeAlias = Vector | IntoDataFrame

# These ask about rows that they have made up, which are meant to differ from the training rows.
_INSPECTORS = ("sklearn.inspection.", "shap.")

_ESTIMATORS = {"classes": "CavityClassifier", "grades": "CavityClassifier", "number": "CavityRegressor", "time": "CavitySurvival"}


@dataclass(kw_only=True, eq=False, repr=False)
class Estimator(BaseEstimator, ABC):  # type: ignore[misc]
    """Each parameter is the option of ``cavity fit`` of the same name, and None leaves it to Cavity.

    A dict stands for ``a=1,b=2`` and a list for ``1,2``, as in ``length_scale={"age": 3}``. ``random_state`` is the seed,
    0 by default, and ``n_jobs`` the threads, by default all cores. ``group`` is a column of X whose equal cells mark rows that are
    held out together, as ``groups`` of `fit` does, or ``"none"`` to take even copies and repeated ids one by one.
    With ``verbose``, long work tells how far it has come on standard error.
    """

    # With metadata routing, the groups that deal the folds reach each fit unasked.
    __metadata_request__fit: ClassVar[dict[str, bool]] = {"groups": True}

    _kind: ClassVar[str]
    _suspect_keys: ClassVar[list[str]] = ["row", "label", "predicted"]

    method: str = "auto"
    kernel: str | None = None
    degree: int | None = None
    length_scale: float | Sequence[float] | Mapping[str, float] | None = None
    variance: float | Sequence[float] | None = None
    bias: float | None = None
    noise: float | str | None = None
    link: str | None = None
    parameters: Mapping[str, float | str] | None = None
    ard: bool = False
    tune: str | None = None
    basis: int | None = None
    first_rows: int | None = None
    in_order: bool = False
    samples: int | None = None
    scale: str | None = None
    categorical: Sequence[str | int | bool] | None = None
    numeric: Sequence[str | int | bool] | None = None
    text: Sequence[str | int | bool] | None = None
    group: str | int | None = None
    exact_values: bool = False
    merge_values: bool = False
    drop_repeats: bool = False
    tolerance: float | None = None
    max_iterations: int | None = None
    backend: str | None = None
    random_state: int | np.random.RandomState | None = None
    n_jobs: int | None = None
    verbose: bool = False

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        tags.target_tags.required = True
        return tags

    def fit(
        self, X: Inputs, y: Labels, sample_weight: Vector | None = None, groups: Vector | None = None, counts: Vector | None = None
    ) -> Self:
        """Rows of one group are left out together in the leave-one-out figures.

        The scale of ``sample_weight`` makes no difference. In its place, ``counts`` says how many times each row was seen.
        """
        return self._fit(self._blank(), X, y, {"weight": sample_weight, "counts": counts}, groups)

    def _blank(self) -> Self:
        blank: Self = clone(self).set_params(random_state=_settings.seed(self.random_state))
        return blank

    def _fit(self, fresh: Self, X: Inputs, y: Labels, weights: Mapping[str, Vector | None], groups: Vector | None, **more: Any) -> Self:
        """It works on the fresh one, so that a fit that fails leaves this estimator as it was."""
        table = fresh._inputs(X, reset=True)
        options = fresh._add_roles(table, y, weights, groups)
        model = Model(b"", _settings.machine(self.get_params()))
        reply = self._ask("fit", model, X=table.build(), options=options, **more)
        fresh._adopt(model, reply, index_of(X))
        if reply.head["keeps_rows"]:  # but not their cells
            fresh._training = copy.deepcopy(table.build())
        self.__dict__.pop("feature_names_in_", None)
        self.__dict__.update({name: vars(fresh)[name] for name in vars(fresh).keys() - self.get_params().keys()})
        return self

    def partial_fit(self, X: Inputs, y: Labels, *, sample_weight: Vector | None = None, groups: Vector | None = None) -> Self:
        """`fit` at first, and `update` from then on. With ``method="online"``, a call's time and memory do not grow with the rows."""
        return (self.update if hasattr(self, "_model") else self.fit)(X, y, sample_weight, groups)

    def update(
        self, X: Inputs, y: Labels, sample_weight: Vector | None = None, groups: Vector | None = None, *, retune: bool | None = None
    ) -> Self:
        """Adds rows, as ``cavity update`` does. Unless ``retune`` says otherwise, it retunes once they have grown by a quarter."""
        check_is_fitted(self, "_model")
        grown = self._copy()
        table, arguments = self._weighted(X, sample_weight, groups)
        if retune is not None:
            arguments["retune"] = spell(retune)
        grown._add_labels(table, y, self.summary_["encoding"])
        grown._adopt(Model(b"", self._model.machine), self._ask("update", self._model, X=table.build(), **arguments), None)
        self.__dict__.update(vars(grown), _mode=self._mode)
        return self

    def _weighted(self, X: Inputs, sample_weight: Vector | None, groups: Vector | None) -> tuple[Table, dict[str, Any]]:
        """Rows for the fitted model, and the arguments that name their weights."""
        table, weights, groups = self._inputs(X), vector_of(sample_weight), vector_of(groups)
        check_consistent_length(range(table.rows), weights, groups)
        arguments = {} if weights is None else {"weight": table.add_numbers("sample_weight", column_or_1d(weights, dtype=np.float64))}
        if groups is not None:
            members, names = pd.factorize(column_or_1d(groups))
            table.add_texts(self.summary_.get("group", "groups"), members, _labels.names_of(names))
        return table, arguments

    def _copy(self) -> Self:
        """It shares the open model, which ``copy.copy`` would send to Java again."""
        twin = object.__new__(type(self))
        twin.__dict__.update(vars(self))
        return twin

    @abstractmethod
    def _add_labels(self, table: Table, y: Labels, names: Mapping[str, Any]) -> dict[str, Any]:
        """Adds y to a table that is to be learnt, under any names that its columns already have. Returns the options that say so."""

    def _add_test_labels(self, table: Table, y: Any, names: Mapping[str, Any]) -> None:
        self._add_labels(table, y, names)

    def _options(self) -> dict[str, Any]:
        return _settings.options(self.get_params())

    def _add_roles(self, table: Table, y: Labels, weights: Mapping[str, Vector | None], groups: Vector | None) -> dict[str, Any]:
        """Adds the weights, groups and label to the table. Returns the options of a fit, which name those columns."""
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        vectors, groups = {option: vector_of(each) for option, each in weights.items() if each is not None}, vector_of(groups)
        check_consistent_length(range(table.rows), *vectors.values(), groups)
        options: dict[str, Any] = {}
        for parameter, given in ("categorical", self.categorical), ("numeric", self.numeric), ("text", self.text):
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
        options |= self._add_labels(table, y, {})
        return self._options() | options

    def _inputs(self, X: Inputs, source: str = "X", *, reset: bool = False) -> Table:
        rows = rows_of(X, source)
        names = list(rows.columns) if isinstance(rows, pd.DataFrame) and all(isinstance(c, str) for c in rows.columns) else None
        # A model from a file takes what the command line does: its columns by name, among any others.
        if reset or hasattr(self, "n_features_in_"):
            if reset or names is None or names != self._column_names():  # the check takes longer than predicting a row
                validate_data(self, rows, reset=reset, skip_check_array=True)
            if reset:
                self._names = names  # apart from feature_names_in_, which SHAP blanks
            # Later rows take the names that the fit gave, so that no column is taken for a weight or a group.
            names = self._names if reset else self._column_names()
        if hasattr(self, "_model"):
            worded = [each["column"] for each in self.summary_["encoding"]["columns"] if each["kind"] in ("category", "text")]
        else:
            known = positions(rows.shape[1]) if names is None else names
            worded = _settings.columns_named("categorical", self.categorical, known) + _settings.columns_named("text", self.text, known)
        return Table(source, rows, names, worded)

    def _column_names(self) -> list[str]:
        return positions(self.n_features_in_) if self._names is None else list(self._names)

    def _adopt(self, model: Model, reply: Reply, index: "pd.Index[Any] | None") -> None:
        model.file = _files.noted(reply.block("file"), getattr(self, "classes_", None), self.get_params())
        self.summary_: dict[str, Any] = reply.json("summary")
        self.log_evidence_ = float(self.summary_["log_evidence"])
        self._model, self._index, self._mode = model, index, 0o777
        self._held_out = reply if "held_out" in reply.head else None
        self._training: dict[str, Any] | None = None

    def _ask(self, name: str, model: Model | None = None, /, **arguments: Any) -> Reply:
        return call(name, model, verbose=bool(self.verbose), **arguments)

    def _call(self, name: str, **arguments: Any) -> Reply:
        check_is_fitted(self, "_model")
        if "X" in arguments:
            arguments["X"] = self._inputs(arguments["X"]).build()
        return self._ask(name, self._model, **arguments)

    def _predict(self, X: Inputs, **arguments: Any) -> Reply:
        return self._call("predict", X=X, drift=not any(module.startswith(_INSPECTORS) for module in callers()), **arguments)

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """Each column's share of the relevance, in the order of X, or for a loaded model of ``summary_["encoding"]["columns"]``.

        They sum to 1, unless no column matters at all. A column that is left out, or is the group, has 0.
        """
        shares = self._call("relevance").head["shares"]
        used = [each["column"] for each in self.summary_["encoding"]["columns"]]
        names = self._column_names() if hasattr(self, "n_features_in_") else used
        return np.array([shares.get(name, 0) for name in names], dtype=np.float64)

    def novelty(self, X: Inputs) -> "pd.Series[float]":
        """For each row, the share of the training rows that are less unusual."""
        return pd.Series(self._call("novelty", X=X).numbers("novelty"), index=index_of(X), name="novelty")

    def leave_one_out(self, *, at_tuned_values: bool = False) -> pd.DataFrame:
        """Each training row as predicted without its label, with its cavity and site.

        ``summary_["loo"]`` has their totals. ``at_tuned_values`` gives the rows of ``summary_["loo_at_tuned_values"]``.
        """
        if at_tuned_values:
            reply = self._call("leave_one_out_at_tuned_values")
        else:
            reply = getattr(self, "_held_out", None) or self._call("leave_one_out")
        return _by_row(self._held_out_rows(reply), self._index)

    def _held_out_rows(self, reply: Reply) -> pd.DataFrame:
        return pd.read_csv(io.BytesIO(reply.block("held_out")), float_precision="round_trip")

    def _frame(self, rows: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
        """Objects of Cavity's JSON, with labels as Python has them."""
        return pd.DataFrame(rows)

    def suspects(self) -> pd.DataFrame:
        """Up to 100 training rows whose labels the other rows believe least."""
        check_is_fitted(self, "_model")
        rows = self._frame(self.summary_["suspects"]) if self.summary_["suspects"] else pd.DataFrame(columns=self._suspect_keys)
        return _by_row(rows.drop(columns=["place", "id"], errors="ignore"), self._index)

    def explain(self, X: Inputs) -> pd.DataFrame:
        """Under ``contributions``, each column's Shapley value. With ``base`` they add up to the row's answer, for classes ``log_odds``.

        Under ``words``, each column of text has a dict of the words that moved the answer, with what each adds.
        """
        return self._reasons(self._call("explain", X=X), index_of(X))

    def _reasons(self, reply: Reply, index: "pd.Index[Any] | None") -> pd.DataFrame:
        rows = reply.json("shown")["rows"]
        plain = self._frame(rows).drop(columns=["row", "id", "rate", "contributions", "values", "words"], errors="ignore")
        columns: dict[tuple[str, str], Any] = {(key, ""): plain[key].to_numpy() for key in plain.columns}
        for each in self.summary_["encoding"]["columns"]:
            columns["contributions", each["column"]] = [row["contributions"][each["column"]] for row in rows]
        for name in (each["column"] for each in self.summary_["encoding"]["columns"] if each["kind"] == "text"):
            columns["words", name] = [{word["word"]: word["amount"] for word in row["words"].get(name, [])} for row in rows]
        return pd.DataFrame(columns, index=index)

    def effects(self) -> pd.DataFrame:
        """For each column and each of some values, the mean answer with its 90 % band."""
        return self._effects(self._call("effects"))

    def _effects(self, reply: Reply) -> pd.DataFrame:
        effects = reply.json("shown")["rows"]
        named = [({key: each[key] for key in ("column", "class") if key in each}, each["points"]) for each in effects]
        return self._frame([names | point for names, points in named for point in points])

    def report(self) -> Report:
        """The report of ``cavity fit``. Its ``table`` has each input column's ``kind``, ``description`` and ``relevance``."""
        training = getattr(self, "_training", None)
        reply = self._call("report", **({} if training is None else {"training": training}))
        columns = pd.DataFrame(self.summary_["encoding"]["columns"], columns=["column", "kind", "description"]).set_index("column")
        table = columns.assign(relevance=pd.Series(self._call("relevance").head["shares"], dtype=float))
        return Report(table=table, **self._page(reply, copy.deepcopy(self.summary_)))

    def explain_report(self, X: Inputs) -> Report:
        """The report of ``cavity explain`` on these rows. Its ``table`` is that of `explain`."""
        reply = self._call("explain", X=X, report=True)
        return Report(table=self._reasons(reply, index_of(X)), **self._page(reply))

    def effects_report(self) -> Report:
        """The report of ``cavity explain`` on the whole model. Its ``table`` is that of `effects`."""
        reply = self._call("effects", report=True)
        return Report(table=self._effects(reply), **self._page(reply))

    def score_report(self, X: Inputs, y: Labels, sample_weight: Vector | None = None, groups: Vector | None = None) -> Score:
        """Tests the model on new rows and looks for drift, as ``cavity score`` does. Rows that it has learnt are left out."""
        check_is_fitted(self, "_model")
        table, arguments = self._weighted(X, sample_weight, groups)
        self._add_test_labels(table, y, self.summary_["encoding"] | {"target": self.summary_["target"]})
        return Score(**self._tested(call("score", self._model, X=table.build(), report=True, **arguments), index_of(X)))

    def evaluate(
        self,
        X: Inputs,
        y: Labels,
        *,
        folds: int | None = None,
        repeats: int = 1,
        time: str | int | None = None,
        sample_weight: Vector | None = None,
        groups: Vector | None = None,
        counts: Vector | None = None,
    ) -> Evaluation:
        """Cross-validates, with the tuning redone in every fold. The estimator stays as it is, fitted or not.

        There are ten folds by default. With ``time``, a column of X, each is tested on rows later than all that it learnt.
        """
        blank = self._blank()
        table = blank._inputs(X, reset=True)
        in_time = {"time": name for name in _settings.columns_named("time", None if time is None else [time], table.names)}
        options = blank._add_roles(table, y, {"weight": sample_weight, "counts": counts}, groups) | in_time
        arguments = {"repeats": spell(repeats)} | ({} if folds is None else {"folds": spell(folds)})
        return Evaluation(**blank._tested(self._ask("evaluate", X=table.build(), options=options, report=True, **arguments), index_of(X)))

    def forecast(
        self,
        X: Inputs,
        y: Labels,
        times: ArrayLike = (2, 4),
        *,
        sample_weight: Vector | None = None,
        groups: Vector | None = None,
        counts: Vector | None = None,
    ) -> Report:
        """The log loss to expect with so many times the rows, from fits of its own. The estimator stays as it is, fitted or not."""
        blank = self._blank()
        table = blank._inputs(X, reset=True)
        options = blank._add_roles(table, y, {"weight": sample_weight, "counts": counts}, groups)
        reply = self._ask("forecast", X=table.build(), options=options, times=[spell(each) for each in np.ravel(times)], report=True)
        return Report(table=pd.DataFrame(reply.json("shown")["rows"]).set_index("times"), **blank._page(reply))

    def _page(self, reply: Reply, summary: dict[str, Any] | None = None) -> dict[str, Any]:
        """The fields that every report has, but for its table."""
        forms = {form: reply.block(form).decode() for form in ("html", "text")}
        return forms | {"summary": summary or reply.json("shown"), "_mode": getattr(self, "_mode", 0o777)}

    def _tested(self, reply: Reply, index: "pd.Index[Any] | None") -> dict[str, Any]:
        """The fields of a report on rows that were held out."""
        metrics = pd.DataFrame(reply.json("shown")["rows"]).set_index("metric").astype(float)
        rows = self._frame(reply.json("held_out")["rows"]).drop(columns="id", errors="ignore")
        return self._page(reply) | {"table": metrics, "held_out": _by_row(rows, index)}

    def query(self, X: Inputs, count: int = 1, rule: str = "uncertainty") -> pd.DataFrame:
        """The rows most worth labelling, with their ``score``.

        The rules ``uncertainty``, ``information`` and ``committee`` seek to learn. ``highest`` and ``lowest`` seek the best rows.
        """
        reply = self._call("query", X=X, count=spell(count), rule=str(rule))
        return _by_row(self._picked(reply).assign(score=reply.numbers("scores"), row=reply.integers("rows") + 1), index_of(X))

    def _picked(self, reply: Reply) -> pd.DataFrame:
        return pd.DataFrame(reply.columns())

    def compare(
        self,
        X: Inputs,
        y: Labels,
        X_test: Inputs | None = None,
        y_test: Labels | None = None,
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
        table = blank._inputs(X, reset=True)
        weights = {"weight": sample_weight, "counts": counts}
        options = blank._add_roles(table, y, weights, groups)
        arguments: dict[str, Any] = {"options": options}
        if X_test is not None:
            test = blank._inputs(X_test, "X_test")
            for option in weights.keys() & options.keys():
                test.add_numbers(options[option], np.ones(test.rows))
            blank._add_test_labels(test, y_test, options)
            arguments["X_test"] = test.build()
        if folds is not None:
            arguments["folds"] = spell(folds)
        kernels = list(kernels or ([self.kernel] if self.kernel else []))
        arguments |= {"methods": list(methods), "kernels": kernels, "shared": bool(shared), "baselines": bool(baselines)}
        return pd.DataFrame(self._ask("compare", X=table.build(), **arguments).json("shown")["rows"])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file, which the command line, Java and Spark open too.

        A loaded model's is no more readable than the file that it came from.
        """
        check_is_fitted(self, "_model")
        _files.write(path, self._model.file, self._mode)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Opens any model file of this estimator's kind of target, with the model's own parameters."""
        name = os.fspath(path)
        try:
            file, mode = Path(path).read_bytes(), os.stat(path).st_mode
        except FileNotFoundError:
            raise raised(InputError, "no_such_file", f"There is no model file {name}. Make one with fit and save.") from None
        except OSError as error:
            raise raised(InputError, "unreadable_file", f"Cannot read the model file {name}: {error.strerror}.") from None
        model = Model(file, {}, name)
        reply = call("load", model)
        if _ESTIMATORS[target := reply.head["target"]] != cls._kind:
            text = f'{name} is not a {cls._kind}: its target is "{target}". Open it with {_ESTIMATORS[target]}.load.'
            raise raised(InputError, "not_a_model", text)
        classes, parameters = _files.estimator_of(file, reply.block("file"), name)
        loaded = cls(**{name: value for name, value in parameters.items() if name in cls._get_param_names()})
        if classes is not None:
            loaded.classes_ = classes
        loaded._adopt(model, reply, None)
        loaded._mode = 0o777 if mode & 0o004 else 0o700 | mode & 0o070
        return loaded

    def __repr__(self, N_CHAR_MAX: int = 700) -> str:
        """scikit-learn's, and for a fitted model a comment on how good it is."""
        made = str(super().__repr__(N_CHAR_MAX))
        return f"{made}\n# {_headline(self.summary_)}" if hasattr(self, "_model") else made

    def _repr_mimebundle_(self, **how: Any) -> dict[str, str]:
        """A notebook shows scikit-learn's diagram in place of the text, so the comment follows that too."""
        forms: dict[str, str] = super()._repr_mimebundle_(**how)
        if "text/html" in forms and hasattr(self, "_model"):
            forms["text/html"] += f"<p>{html.escape(_headline(self.summary_))}</p>"
        return forms

    def __getstate__(self) -> dict[str, Any]:
        """The model is kept as the bytes of its file."""
        state = dict(super().__getstate__())
        return state | {"_model": self._model.file, "_held_out": None, "_training": None} if "_model" in state else state

    def __setstate__(self, state: dict[str, Any]) -> None:
        """What an earlier release's pickle lacks has its default."""
        super().__setstate__({each.name: each.default for each in fields(self)} | state)
        if "_model" in state:
            names = state.get("_names", state.get("feature_names_in_"))
            self._names, self._mode = None if names is None else list(names), state.get("_mode", 0o777)
            self._model = Model(state["_model"], _settings.machine(self.get_params()), "the pickled model")


def _headline(summary: Mapping[str, Any]) -> str:
    """The size of a fit, and its own estimates beside those of guessing."""
    check = "held out" if "loo" in summary else "running"
    own = summary.get("loo", summary.get("running", {}))
    guessing = own.get("baseline", {})
    figures = [
        f"{key} {own[key]:.3g}" + ("" if guessing.get(key) is None else f" (guessing {guessing[key]:.3g})")
        for key in ("error_rate", "rmse", "concordance", "log_loss")
        if own.get(key) is not None
    ]
    counts = {"row": summary["rows"], "column": len(summary["encoding"]["columns"])}
    size = " and ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    return f"fitted to {size} by {summary['method']}" + (f"; {check}: {', '.join(figures)}" if figures else "")


def name_of(y: Labels) -> str:
    name = getattr(y, "name", None)
    return name if isinstance(name, str) and name else "y"


def index_of(X: Inputs) -> "pd.Index[Any] | None":
    return X.index if isinstance(X, pd.DataFrame) else None


def _by_row(rows: pd.DataFrame, index: "pd.Index[Any] | None") -> pd.DataFrame:
    """Indexed as their table was, in place of Cavity's numbers from 1."""
    positions = rows.pop("row").to_numpy(int) - 1
    return rows.set_axis(positions if index is None else index[positions])
