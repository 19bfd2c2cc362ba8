"""Every kind of frame and array against pandas."""

import datetime
import decimal
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import shap
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.inspection import partial_dependence

from cavity import CavityClassifier, CavityWarning, InputError

pytestmark = pytest.mark.filterwarnings("ignore::cavity.CavityWarning")

KINDS = {
    "real": "number",
    "single": "number",
    "whole": "number",
    "price": "number",
    "wait": "number",
    "flag": "boolean",
    "word": "category",
    "ward": "category",
    "day": "date",
    "moment": "date",
}
LIBRARIES = {
    "polars": pl.from_pandas,
    "polars with an enum": lambda frame: pl.from_pandas(frame).with_columns(pl.col("ward").cast(pl.Enum(["9", "8", "07", "7"]))),
    "arrow": pa.Table.from_pandas,
    "arrow batch": pa.RecordBatch.from_pandas,
    "pandas over arrow": lambda frame: pa.Table.from_pandas(frame).to_pandas(types_mapper=pd.ArrowDtype),
    "pandas of objects": lambda frame: frame.astype({name: object for name in KINDS if name not in ("ward", "single")}),
}


def quick(**parameters):
    return CavityClassifier(tune="none", **parameters)


def kinds(model):
    return {each["column"]: each["kind"] for each in model.summary_["encoding"]["columns"]}


def drift_warnings(work):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CavityWarning)
        work()
    return [each for each in caught if getattr(each.message, "code", "") == "drift"]


@pytest.fixture(scope="module")
def frame():
    """Every type, each with gaps, and a last row of nothing else. The moments span the hour that New York has twice."""
    random = np.random.default_rng(0)
    n = 90
    columns = {
        "real": random.normal(size=n),
        "single": (random.integers(1, 4, n) / 10).astype("float32"),
        "whole": pd.array(random.integers(0, 30, n), "Int16"),
        "price": [decimal.Decimal(int(cents)).scaleb(-2) for cents in random.integers(0, 9999, n)],
        "wait": pd.to_timedelta(random.integers(0, 5000, n), "min"),
        "flag": pd.array(random.random(n) < 0.5, "boolean"),
        "word": random.choice(["red", "green", "Zoë"], n),
        "ward": pd.Categorical(random.choice(["07", "8", "9"], n)),
        "day": [datetime.date(2024, 1, int(day)) for day in random.integers(1, 29, n)],
        "moment": (pd.Timestamp("2024-11-03 04:00Z") + pd.to_timedelta(random.integers(0, 8, n) / 2, "h")).tz_convert("America/New_York"),
    }
    gaps = (random.random((n, len(columns))) < 0.08) | (np.arange(n) == n - 1)[:, None]
    inputs = pd.DataFrame(columns).mask(gaps)
    others = {"y": np.where(columns["real"] > 0, "up", "down"), "w": random.integers(1, 4, n), "g": random.choice(list("abcdefghij"), n)}
    return inputs.assign(**others).set_axis(random.permutation(n))


@pytest.fixture(scope="module")
def from_pandas(frame):
    return quick().fit(frame[list(KINDS)], frame.y, sample_weight=frame.w, groups=frame.g)


@pytest.mark.parametrize("library", LIBRARIES)
def test_any_frame_gives_the_model_and_the_checks_of_pandas(library, frame, from_pandas):
    convert, X = LIBRARIES[library], frame[list(KINDS)]
    whole = convert(frame)
    model = quick().fit(convert(X), whole["y"], sample_weight=whole["w"], groups=whole["g"])

    assert kinds(model) == KINDS
    assert model.summary_["loo"]["rows"] == len(frame)
    assert model.summary_["loo"]["log_loss"] == pytest.approx(from_pandas.summary_["loo"]["log_loss"], abs=1e-9)
    assert_allclose(model.predict_proba(X), from_pandas.predict_proba(X), atol=1e-9)
    assert_allclose(from_pandas.predict_proba(convert(X)), from_pandas.predict_proba(X), atol=1e-9)
    assert len(model.predict(convert(X.tail(1)))) == 1
    with pytest.raises(ValueError, match="same order"):
        model.predict(convert(X.iloc[:, ::-1]))


def test_a_loaded_model_finds_any_frames_columns_by_name(frame, from_pandas, tmp_path):
    from_pandas.save(tmp_path / "m.cavity")
    loaded, X = CavityClassifier.load(tmp_path / "m.cavity"), frame[list(KINDS)]

    assert_allclose(loaded.predict_proba(pl.from_pandas(frame.iloc[:, ::-1])), from_pandas.predict_proba(X), atol=1e-9)
    assert_allclose(loaded.predict_proba(X.to_numpy()), from_pandas.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        (pl.LazyFrame({"a": [1, 2]}), [0, 1], "lazy frame.*collect"),
        (pl.DataFrame({"a": [[1], [2]]}), [0, 1], '"a" is nested'),
        (pa.table({"a": [{"b": 1}, {"b": 2}]}), [0, 1], '"a" is nested'),
        (pl.DataFrame({"a": [1, 2, 3]}), pl.Series(["a", "b", None]), "y contains NaN"),
        ([[1], [2], [3]], ["a", "b", np.nan], "y contains NaN"),
        (sparse.csr_array((100_000, 100_000)), [0, 1] * 50_000, "at most 200,000,000 cells"),
    ],
)
def test_what_cannot_be_read_is_refused(X, y, words):
    with pytest.raises(InputError, match=words):
        quick().fit(X, y)


@pytest.mark.parametrize("convert", [np.asarray, lambda frame: frame.to_numpy().tolist()])
def test_an_array_or_list_with_words_is_read_as_its_frame(convert, loans):
    X, y = loans.drop(columns="default"), loans["default"]

    assert_allclose(quick().fit(convert(X), y).predict_proba(convert(X)), quick().fit(X, y).predict_proba(X), atol=1e-9)


def test_masked_and_structured_arrays_are_read_as_their_frame(loans):
    X, y = loans[["age", "income"]], loans["default"]
    expected = quick().fit(X, y).log_evidence_

    assert quick().fit(np.ma.masked_equal(X.fillna(0).to_numpy(), 0), y).log_evidence_ == pytest.approx(expected)
    assert quick().fit(X.to_records(index=False), y).log_evidence_ == pytest.approx(expected)


@pytest.mark.parametrize("convert", [sparse.csr_matrix, sparse.coo_array, lambda X: pd.DataFrame(X).astype(pd.SparseDtype(float, 0))])
def test_a_sparse_matrix_is_read_as_its_array(convert):
    X = np.random.default_rng(0).normal(size=(50, 4)).clip(0)

    assert_array_equal(quick().fit(convert(X), X[:, 0] > 0).predict_proba(convert(X)), quick().fit(X, X[:, 0] > 0).predict_proba(X))


@pytest.mark.parametrize("given", [[False, False, True], np.arange(3) == 2, pd.Series([False, False, True]), [2], -1, ["months"]])
def test_categorical_takes_names_positions_or_a_mask(given, loans):
    model = quick(categorical=given).fit(loans[["age", "arrears", "months"]], loans["default"])

    assert kinds(model) == {"age": "number", "arrears": "number", "months": "category"}


@pytest.mark.parametrize("given", [[False, True], [True, 1, 2], [3], [-4], [1.5]])
def test_categorical_must_fit_the_columns(given, loans):
    with pytest.raises(InputError, match="categorical"):
        quick(categorical=given).fit(loans[["age", "arrears", "months"]], loans["default"])


def test_numeric_keeps_a_counter_and_merge_values_joins_spellings():
    X = pd.DataFrame({"row": range(60), "gene": ["AA", "aa", "bb"] * 20})
    y = X.gene == "AA"
    usual, asked = quick().fit(X, y), quick(numeric=[True, False], merge_values=True).fit(X, y)
    pair = pd.DataFrame({"row": [5, 5], "gene": ["AA", "aa"]})

    assert (list(kinds(usual)), list(kinds(asked))) == (["gene"], ["row", "gene"])
    assert usual.predict(pair).tolist() == [True, False]
    assert_allclose(*asked.predict_proba(pair))


@pytest.mark.parametrize("columns", [["age", "amount", "joint"], ["age", "home", "joint"]])
def test_shap_explains_a_model_of_a_frame(columns, loans):
    X = loans[columns].dropna()
    model = quick().fit(X, loans["default"][X.index])
    explainer = shap.KernelExplainer(model.predict_proba, X.head(30))
    values = []

    assert not drift_warnings(lambda: values.extend(explainer.shap_values(X.tail(3), silent=True)))
    assert_allclose(np.sum(values, axis=1) + explainer.expected_value, model.predict_proba(X.tail(3)), atol=1e-6)


def test_made_up_rows_are_no_drift_and_real_drift_still_is(loans):
    X = loans[["age", "amount"]].astype(float)
    model = quick().fit(X, loans["default"])

    assert not drift_warnings(lambda: partial_dependence(model, X, ["amount"], grid_resolution=10))
    assert len(drift_warnings(lambda: model.predict(X.assign(amount=X.amount * 1000)))) == 1


def test_single_precision_is_its_own_file_and_no_drift(cli, loans, tmp_path):
    X = pd.DataFrame({"dose": 100 + loans.arrears.clip(0, 2) / 10, "age": loans.age / 7}, dtype="float32")
    model = quick(kernel="auto").fit(X, loans["default"])
    model.save(tmp_path / "m.cavity")
    X.to_parquet(tmp_path / "t.parquet", index=False)
    cli("predict", tmp_path / "m.cavity", tmp_path / "t.parquet", "--out", tmp_path / "out.csv")

    assert_allclose(pd.read_csv(tmp_path / "out.csv").p_Yes, model.predict_proba(X)[:, 1], atol=1e-9)
    assert not drift_warnings(lambda: model.predict(X.astype(float)))
    assert drift_warnings(lambda: model.predict(X.assign(dose=X.dose + 0.01)))
