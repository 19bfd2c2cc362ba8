import io
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV

from cavity import CavityRegressor, CavitySurvival, InputError

pytestmark = pytest.mark.filterwarnings("ignore::cavity.CavityWarning")

RANDOM = np.random.default_rng(0)
X = pd.DataFrame(RANDOM.normal(size=(50, 2)), columns=["a", "b"])
ENDS, LOST = np.ceil(20 * np.exp(X.a + RANDOM.normal(0, 0.3, len(X)))), np.ceil(RANDOM.uniform(5, 80, len(X)))
FRAME = pd.DataFrame({"died": ENDS <= LOST, "days": np.minimum(ENDS, LOST)})
Y = np.array(list(FRAME.itertuples(index=False)), dtype=[("died", "?"), ("days", "f8")])
FIXED = CavitySurvival(kernel="rbf", length_scale=3, variance=2, noise=0.1, tune="none")


def test_answers_and_files_are_the_command_lines(cli, tmp_path):
    X.join(FRAME).to_csv(tmp_path / "t.csv", index=False)
    cli("fit", tmp_path / "t.csv", "--event", "died", "--kernel", "rbf", "--out", tmp_path / "theirs.cavity")
    model, loaded = CavitySurvival(kernel="rbf").fit(X, Y), CavitySurvival.load(tmp_path / "theirs.cavity")
    model.save(tmp_path / "ours.cavity")
    asked = "--at", "10,30", "--interval", 0.9, "--quantiles", 0.25
    printed = pd.read_csv(io.StringIO(cli("predict", tmp_path / "ours.cavity", tmp_path / "t.csv", *asked)))

    for each in model, loaded, clone(loaded).fit(X, Y), pickle.loads(pickle.dumps(model)):
        found = pd.concat([each.predict_interval(X), each.predict_survival(X, [10, 30]), each.predict_quantiles(X, 0.25)], axis=1)
        assert_allclose(found, printed[["predicted", "low", "high", "survival_10", "survival_30", "q_0.25"]], rtol=1e-6, atol=1e-9)
        assert_allclose(each.predict(X), -printed.predicted, rtol=1e-6)
    curves = model.predict_survival_function(X.head(3))
    assert_allclose([curve([10, 30]) for curve in curves], printed[["survival_10", "survival_30"]].head(3), atol=1e-9)
    assert curves[0](printed.predicted[0]) == pytest.approx(0.5)
    with pytest.raises(InputError, match="CavitySurvival.load"):
        CavityRegressor.load(tmp_path / "ours.cavity")


@pytest.mark.parametrize("weights", [None, 1.0 + np.arange(len(X)) % 3])
def test_the_score_is_the_concordance_of_the_risks(weights):
    model = clone(FIXED).fit(X, Y, sample_weight=X.b.abs(), groups=np.arange(len(X)) // 2)
    risk, died, days = model.predict(X), Y["died"], Y["days"]
    is_first = died[:, None] & ((days[:, None] < days) | ((days[:, None] == days) & ~died))
    pairs = is_first * (1 if weights is None else np.outer(weights, weights))

    assert model.score(X, Y, weights) == pytest.approx(np.average(risk[:, None] > risk, weights=pairs))
    assert model.score(X, Y, weights) > 0.8
    with pytest.raises(InputError, match="no concordance"):
        model.score(X[~died], Y[~died])


def test_y_may_be_any_two_columns():
    wanted = clone(FIXED).fit(X, Y).log_evidence_
    spans = FRAME.assign(days=pd.to_timedelta(FRAME.days, "D"))

    for y in FRAME.iloc[:, ::-1], FRAME.astype(int).iloc[:, ::-1], FRAME.to_numpy(float), pl.from_numpy(Y), Y.tolist(), spans:
        assert clone(FIXED).fit(X, y).log_evidence_ == wanted


def test_it_is_searched_and_updated():
    search = GridSearchCV(FIXED, {"length_scale": [0.001, 3]}, cv=2).fit(X, Y)
    model = clone(FIXED).fit(X[:30], Y[:30]).update(X[30:], Y[30:].tolist())

    assert search.best_params_ == {"length_scale": 3}
    assert sorted(model.leave_one_out()[["event", "label"]].itertuples(index=False)) == sorted(Y.tolist())


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (FRAME.days, "two fields"),
        (FRAME.assign(died=FRAME.died + 1), "Give True or 1"),
        (FRAME.assign(died=FRAME.died.where(FRAME.index != 2)), "row 3: died is nan"),
        (FRAME.assign(days=FRAME.days.where(FRAME.index != 2)), "NaN, first in row 3"),
        (FRAME.assign(days=-FRAME.days), "negative time"),
        (FRAME.assign(died=False), "no row has an event"),
    ],
)
def test_bad_labels_are_named(y, message):
    with pytest.raises(InputError, match=message):
        CavitySurvival().fit(X, y)
