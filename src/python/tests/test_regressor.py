import io
import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm
from sklearn.base import clone
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, WhiteKernel
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

from cavity import CavityClassifier, CavityRegressor, InputError

pytestmark = pytest.mark.filterwarnings("ignore::cavity.CavityWarning")

EXCEPTIONS = dict.fromkeys(
    ["check_sample_weight_equivalence_on_dense_data", "check_sample_weight_equivalence_on_sparse_data"],
    "The scale of the weights makes no difference, so a weight of 2 cannot also be a row seen twice.",
)

RANDOM = np.random.default_rng(0)
X = pd.DataFrame(RANDOM.uniform(-2, 2, (40, 2)), columns=["a", "b"], index=range(100, 140))
Y = pd.Series(np.sin(X.a) + 0.3 * X.b + RANDOM.normal(0, 0.2, len(X)), name="gain")
NEW = pd.DataFrame(RANDOM.uniform(-3, 3, (6, 2)), columns=["a", "b"], index=list("uvwxyz"))

TEXTBOOK = CavityRegressor(link="gaussian", kernel="rbf", scale="none", tune="none", length_scale=1.5, variance=2, noise=0.1)
THEIRS = GaussianProcessRegressor(2 * RBF(1.5) + WhiteKernel(0.1), alpha=0, optimizer=None)


# Tuning would make these hundred fits ten times as slow.
@parametrize_with_checks([CavityRegressor(tune="none")], expected_failed_checks=lambda _: EXCEPTIONS)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_column_names_are_checked():
    check_dataframe_column_names_consistency("CavityRegressor", TEXTBOOK)


def test_gaussian_noise_is_scikit_learns():
    ours, theirs = clone(TEXTBOOK).fit(X, Y), clone(THEIRS).fit(X, Y)
    mean, deviation = theirs.predict(NEW, return_std=True)
    outcome = norm(mean[:, None], deviation[:, None])
    held_out = cross_val_predict(THEIRS, X, Y, cv=LeaveOneOut())

    assert ours.log_evidence_ == pytest.approx(theirs.log_marginal_likelihood_value_)
    assert ours.score(X, Y) == pytest.approx(theirs.score(X, Y))
    assert_allclose(ours.predict(NEW, return_std=True), (mean, deviation), atol=1e-6)
    assert_allclose(ours.predict_median(NEW), mean, atol=1e-6)
    assert_allclose(ours.predict_interval(NEW, 0.8), outcome.ppf([0.5, 0.1, 0.9]), atol=1e-6)
    assert_allclose(ours.predict_quantiles(NEW, [0.9, 1e-5, 0.9]), outcome.ppf([0.9, 1e-5, 0.9]), atol=1e-5)
    assert_allclose(ours.predict_above(NEW, [1, -0.0, 0, -0.5]), outcome.sf([1, 0, 0, -0.5]), atol=1e-6)
    assert_allclose(ours.leave_one_out().predicted, held_out, atol=1e-6)
    assert ours.summary_["loo"]["r2"] == pytest.approx(r2_score(Y, held_out))


def test_answers_and_files_are_the_command_lines(cli, tmp_path):
    rows = X.assign(w=1 + X.a.abs(), site=np.arange(len(X)) // 2, gain=np.exp(Y))
    rows.to_csv(tmp_path / "t.csv", index=False)
    NEW.to_csv(tmp_path / "new.csv", index=False)
    roles = "--target", "number", "--weight", "w", "--group", "site"
    summary = json.loads(cli("fit", tmp_path / "t.csv", *roles, "--out", tmp_path / "theirs.cavity", "--json"))
    model, loaded = CavityRegressor().fit(X, rows.gain, rows.w, rows.site), CavityRegressor.load(tmp_path / "theirs.cavity")
    model.save(tmp_path / "ours.cavity")
    asked = "--interval", 0.9, "--quantiles", "0.05,0.5", "--above", 2
    printed = pd.read_csv(io.StringIO(cli("predict", tmp_path / "ours.cavity", tmp_path / "new.csv", *asked)))

    assert model.summary_["loo"]["crps"] == pytest.approx(summary["loo"]["crps"])
    for each in model, loaded, clone(loaded).fit(X, rows.gain, rows.w, rows.site), pickle.loads(pickle.dumps(model)):
        found = pd.concat([each.predict_interval(NEW), each.predict_quantiles(NEW, [0.05, 0.5]), each.predict_above(NEW, 2)], axis=1)
        assert_allclose(found, printed[["predicted", "low", "high", "q_0.05", "q_0.5", "p_above_2"]], rtol=1e-6, atol=1e-9)
        assert_allclose(each.predict(NEW, return_std=True)[1], printed.deviation, rtol=1e-6)
        assert_array_equal(found.index, NEW.index)


@pytest.mark.parametrize(
    "y",
    [
        Y / 3e7,
        (Y > 0).to_numpy(),
        pl.Series((Y > 0).astype(int).tolist()),
        Y.round().astype("Int64"),
        Y.round().astype("category"),
        [-9999, *Y[1:]],
        Y.map(repr),
    ],
)
def test_every_label_is_its_exact_number(y):
    model = clone(TEXTBOOK).fit(pl.DataFrame(X.to_dict("list")), y)

    assert model.leave_one_out().label.tolist() == [float(each) for each in y]


@pytest.mark.parametrize(
    ("cell", "message"),
    [(np.nan, "NaN, first in row 3"), (None, "NaN, first in row 3"), (-np.inf, "infinity, first in row 3"), ("n", "row 3: 'n' is not")],
)
def test_a_label_that_is_no_number_is_named(cell, message):
    with pytest.raises(InputError, match=message):
        CavityRegressor().fit(X, [1, 2, cell, *Y[3:]])


def test_an_update_is_the_fit_of_all_rows(tmp_path):
    clone(TEXTBOOK).fit(X[:25], Y[:25]).save(tmp_path / "m.cavity")
    model = CavityRegressor.load(tmp_path / "m.cavity")
    with pytest.raises(InputError, match="NaN"):
        model.update(X[25:], Y[25:] * np.nan)

    assert model.get_params() == TEXTBOOK.get_params()
    assert_allclose(model.update(X[25:], Y[25:].to_numpy()).predict(NEW), clone(THEIRS).fit(X, Y).predict(NEW), atol=1e-6)


def test_it_is_searched_as_scikit_learns_is():
    pipeline = make_pipeline(StandardScaler(), TEXTBOOK)
    search = GridSearchCV(pipeline, {"cavityregressor__length_scale": [0.01, 1.5]}, cv=3).fit(X, Y)

    assert search.best_score_ == pytest.approx(cross_val_score(make_pipeline(StandardScaler(), THEIRS), X, Y, cv=3).mean())


def test_a_file_of_another_kind_is_refused(tmp_path):
    clone(TEXTBOOK).fit(X, Y).save(tmp_path / "number.cavity")
    CavityClassifier(tune="none").fit(X, Y > 0).save(tmp_path / "classes.cavity")

    with pytest.raises(InputError, match="number.cavity is not a CavityClassifier.*CavityRegressor.load"):
        CavityClassifier.load(tmp_path / "number.cavity")
    with pytest.raises(InputError, match="classes.cavity is not a CavityRegressor.*CavityClassifier.load"):
        CavityRegressor.load(tmp_path / "classes.cavity")


def test_results_are_frames_with_the_tables_index():
    wrong = Y.where(Y.index != 107, 5)
    model = clone(TEXTBOOK).fit(X, wrong)
    reasons, mean = model.explain(NEW), pd.Series(model.predict(NEW), NEW.index)
    pool = pd.DataFrame({"a": [-1.5, 0, 1.5], "b": [-2, 0, 2]}, index=["least", "middle", "most"])

    assert model.suspects().label.head(1).to_dict() == {107: 5}
    pd.testing.assert_series_equal(reasons["contributions"].sum(axis=1) + reasons["base"], mean, atol=1e-6)
    assert set(model.effects().column) == {"a", "b"}
    assert model.query(NEW).index[0] == NEW.index[model.predict(NEW, return_std=True)[1].argmax()]
    assert [model.fit(X, Y).query(pool, rule=rule).index[0] for rule in ("highest", "lowest")] == ["most", "least"]


def test_compare():
    rows = TEXTBOOK.compare(X[:30], Y[:30], X[30:], Y[30:], methods=["tap", "laplace"])

    assert_allclose(rows.log_evidence, clone(THEIRS).fit(X[:30], Y[:30]).log_marginal_likelihood_value_, atol=1e-5)
