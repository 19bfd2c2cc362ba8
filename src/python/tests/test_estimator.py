import io
import json
import os
import pickle
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import RBF
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

from cavity import CavityClassifier, CavityWarning, ConvergenceError, InputError

pytestmark = pytest.mark.filterwarnings("ignore::cavity.CavityWarning")

EXCEPTIONS = dict.fromkeys(
    ["check_sample_weight_equivalence_on_dense_data", "check_sample_weight_equivalence_on_sparse_data"],
    "A weight is the power of one row's likelihood. That is close to repeating the row, "
    "but the approximation has one site for it in place of several, and the scaling counts it once.",
)


@parametrize_with_checks([CavityClassifier()], expected_failed_checks=lambda _: EXCEPTIONS)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_column_names_are_checked():
    check_dataframe_column_names_consistency("CavityClassifier", CavityClassifier())


def test_probabilities_and_files_are_the_command_lines(loans, cli, tmp_path):
    loans.insert(0, "w", 0.5 + loans.arrears)
    loans.to_csv(tmp_path / "loans.csv", index=False)
    cli("fit", tmp_path / "loans.csv", "--weight", "w", "--cost", "Yes=5", "--out", tmp_path / "theirs.cavity")
    X = loans.drop(columns=["w", "default"])
    model = CavityClassifier(cost={"Yes": 5}).fit(X, loans["default"], sample_weight=loans.w)
    model.save(tmp_path / "ours.cavity")

    for name in "theirs", "ours":
        printed = pd.read_csv(io.StringIO(cli("predict", tmp_path / f"{name}.cavity", tmp_path / "loans.csv")))
        assert_allclose(model.predict_proba(X), printed[["p_No", "p_Yes"]], atol=1e-9)
        assert_array_equal(model.predict(X), printed.predicted)
    assert_allclose(CavityClassifier.load(tmp_path / "theirs.cavity").predict_proba(loans.iloc[:, ::-1]), model.predict_proba(X), atol=1e-9)


def test_a_fit_in_single_precision_is_the_command_lines(cli, datasets):
    rows = pd.read_csv(datasets / "loans.csv")
    theirs = json.loads(cli("fit", datasets / "loans.csv", "--ignore", "customer,applied", "--json", env=None))

    assert CavityClassifier().fit(rows.iloc[:, 2:-1], rows["default"]).log_evidence_ == pytest.approx(theirs["log_evidence"], abs=1e-4)


def test_false_can_be_the_positive_class():
    X, y = load_iris(return_X_y=True)
    model = CavityClassifier(tune="none", positive=False, threshold=0.1).fit(X, pd.Series(y == 2, dtype="boolean"))

    assert_array_equal(model.predict(X), model.predict_proba(X)[:, 0] < 0.1)


def test_a_failed_fit_changes_nothing(loans):
    X, y = loans[["age", "amount"]], loans["default"]
    model = CavityClassifier(tune="none").fit(X, y)
    with pytest.raises(InputError):
        model.fit(X[["amount", "age"]], np.zeros(len(y)))

    assert list(model.feature_names_in_) == ["age", "amount"]


def test_a_date_array_has_gaps():
    days = np.array(["2020-01-01", "2021-01-01", "NaT"] * 20, "datetime64[D]").reshape(-1, 1)
    numbers = np.array([0, 366, np.nan] * 20).reshape(-1, 1)
    fits = [CavityClassifier(tune="none").fit(X, [0, 1, 1] * 20) for X in (days, numbers)]

    assert fits[0].log_evidence_ == pytest.approx(fits[1].log_evidence_)


def test_laplace_is_scikit_learns():
    X, y = load_iris(return_X_y=True)
    X, y = X[50:], y[50:]
    theirs = GaussianProcessClassifier(4 * RBF(2), optimizer=None).fit(X, y)
    ours = CavityClassifier(method="laplace", link="logit", length_scale=2, variance=4, tune="none", scale="none").fit(X, y)

    assert ours.log_evidence_ == pytest.approx(theirs.log_marginal_likelihood_value_, abs=1e-5)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-3)


def test_searches_run_in_other_processes():
    X, y = load_iris(return_X_y=True)
    pipeline = make_pipeline(StandardScaler(), CavityClassifier(tune="none"))
    search = GridSearchCV(pipeline, {"cavityclassifier__length_scale": [0.01, 2.0]}, scoring="neg_log_loss", cv=3, n_jobs=2).fit(X, y)

    assert search.best_params_ == {"cavityclassifier__length_scale": 2.0}
    assert_allclose(cross_val_score(pipeline, X, y, cv=3, n_jobs=2), cross_val_score(pipeline, X, y, cv=3))
    assert_allclose(pickle.loads(pickle.dumps(search)).predict_proba(X), search.predict_proba(X), atol=1e-12)


def test_results_are_frames_with_the_tables_index(loans):
    X, y = loans.drop(columns="default").astype({"home": "category"}), loans["default"]
    model = CavityClassifier().fit(X, y)
    held_out, intervals, reasons = model.leave_one_out(), model.predict_interval(X), model.explain(X.head(2))
    doubted = held_out.p_Yes.where(y == "Yes", held_out.p_No).idxmin()
    pool = X.assign(amount=X.amount + 50)

    assert log_loss(y, held_out.p_Yes) == pytest.approx(model.summary_["loo"]["log_loss"])
    losses = -np.log(np.where(y == "Yes", held_out.p_Yes, held_out.p_No))
    gap = losses.mean() - model.summary_["loo_at_tuned_values"]["log_loss"]
    assert model.summary_["loo"]["log_loss_error"] == pytest.approx(np.hypot(losses.std(ddof=1) / np.sqrt(len(y)), gap / 2))
    assert model.summary_["loo"]["baseline"]["log_loss"] == pytest.approx(log_loss(y, np.full(len(y), np.mean(y == "Yes"))))
    at_tuned = model.leave_one_out(at_tuned_values=True)
    assert log_loss(y, at_tuned.p_Yes) == pytest.approx(model.summary_["loo_at_tuned_values"]["log_loss"])
    assert model.suspects().index[0] == doubted
    assert (intervals.low_Yes < intervals.p_Yes).all() and (intervals.p_Yes < intervals.high_Yes).all()
    assert_allclose(reasons["contributions"].sum(axis=1) + reasons["base"], reasons["log_odds"])
    assert_array_equal(reasons.index, X.index[:2])
    assert model.query(pool, 3).index[0] == pool.index[np.abs(model.predict_proba(pool)[:, 1] - 0.5).argmin()]
    assert set(model.effects().column) == set(X.columns)
    assert model.novelty(X.assign(amount=X.amount * 100)).min() > 0.9


def test_weights_are_relative_and_counts_are_not(datasets):
    train = pd.read_csv(datasets / "pima-train.csv")
    X, y, many = train.iloc[:, :-1], train.type, np.full(len(train), 1000)
    model = CavityClassifier(length_scale=3, variance=2, tune="none")
    plain = model.fit(X, y).log_evidence_

    assert model.fit(X, y, sample_weight=many).log_evidence_ == plain
    assert model.fit(X, y, counts=many).summary_["loo"]["weight"] == many.sum()
    with pytest.raises(ValueError, match="sample_weight or counts"):
        model.fit(X, y, sample_weight=many, counts=many)


def test_compare(datasets):
    train, test = (pd.read_csv(datasets / f"pima-{part}.csv") for part in ("train", "test"))
    model = CavityClassifier(kernel="rbf", length_scale=3, variance=2, tune="none", samples=5000)
    rows = model.compare(train.iloc[:, :-1], train.type, test.iloc[:, :-1], test.type.to_numpy(), methods=["exact", "tap", "naive"])

    assert_allclose(rows.log_evidence, [-103.83, -103.839, -142.395], atol=0.02)
    assert not hasattr(model, "classes_")


def test_notices_name_pythons_parameters(loans):
    X, y = loans.drop(columns="default"), loans["default"]
    with pytest.raises(InputError, match="^length_scale must be") as error:
        CavityClassifier(length_scale=-1).fit(X, y)
    assert error.value.code == pickle.loads(pickle.dumps(error.value)).code == "bad_value"
    with pytest.raises(ValueError, match=re.escape("noise='auto' asks for tuning, and tune='none'")):
        CavityClassifier(noise="auto", tune="none").fit(X, y)
    with pytest.raises(ValueError, match='row 1, column "sample_weight"'):
        CavityClassifier().fit(X, y, sample_weight=-np.ones(len(y)))
    with pytest.raises(ConvergenceError, match="max_iterations 1"):
        CavityClassifier(tune="none", max_iterations=1).fit(X, y)
    model = CavityClassifier(tune="none").fit(X, y)
    with pytest.raises(InputError, match="^level needs a number"):
        model.predict_interval(X, np.nan)
    with pytest.warns(CavityWarning, match='drifted.*"amount"') as caught:
        model.predict(X.assign(amount=X.amount * 1000))
    assert {warning.filename for warning in caught} == {__file__}


def test_without_java_there_is_one_message(tmp_path):
    script = "import cavity; cavity.CavityClassifier().fit([[0], [1]], [0, 1])"
    done = subprocess.run([sys.executable, "-c", script], env=os.environ | {"JAVA_HOME": str(tmp_path)}, capture_output=True, text=True)

    assert done.stderr.count("Traceback") == 1
    assert done.stderr.strip().endswith(f"Cavity needs a JDK, version 17 or later. JAVA_HOME is {tmp_path}, which is not one.")


def test_the_manual_runs(datasets, tmp_path, monkeypatch):
    (tmp_path / "datasets").symlink_to(datasets)
    monkeypatch.chdir(tmp_path)
    for page in "README.md", "docs/reference/python.md":
        blocks = re.findall(r"(?ms)^```python\n(.*?)^```", (datasets.parent / page).read_text(encoding="utf-8"))
        assert blocks
        exec("".join(blocks), {})


def test_verbose_changes_no_answer_and_is_not_saved(tmp_path):
    X = np.random.default_rng(0).standard_normal((40, 2))
    quiet, told = (CavityClassifier(kernel="rbf", verbose=verbose).fit(X, X[:, 0] > 0) for verbose in (False, True))
    assert_allclose(told.predict_proba(X), quiet.predict_proba(X))
    told.save(tmp_path / "told.cavity")
    assert not CavityClassifier.load(tmp_path / "told.cavity").verbose


def test_a_pickle_that_has_only_scikit_learns_names_predicts_a_frame():
    X = pd.DataFrame(np.random.default_rng(0).standard_normal((30, 2)), columns=["a", "b"])
    model, restored = CavityClassifier(kernel="rbf").fit(X, X.a > 0), CavityClassifier()
    restored.__setstate__({key: value for key, value in model.__getstate__().items() if key != "_names"})
    assert_allclose(restored.predict_proba(X), model.predict_proba(X))
    with pytest.raises(ValueError, match="same order"):
        restored.predict_proba(X[["b", "a"]])
