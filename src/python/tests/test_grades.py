import io
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.metrics import log_loss
from sklearn.model_selection import cross_val_predict

from cavity import CavityClassifier, InputError

pytestmark = pytest.mark.filterwarnings("ignore::cavity.CavityWarning")

GRADES = ["low", "medium", "high"]
X = pd.DataFrame({"a": np.linspace(-2, 2, 45)})
CODES = np.digitize(X.a + np.random.default_rng(0).normal(0, 0.4, len(X)), [-0.7, 0.7])
WORDS = np.array(GRADES)[CODES]
ORDERED = pd.Categorical(WORDS, GRADES, ordered=True)
FIXED = {"kernel": "rbf", "length_scale": 2, "variance": 8, "tune": "none"}


def test_grades_are_the_command_lines_in_scikit_learns_order(cli, tmp_path):
    X.assign(y=WORDS).to_csv(tmp_path / "t.csv", index=False)
    cli("fit", tmp_path / "t.csv", "--grades", ",".join(GRADES), "--kernel", "rbf", "--out", tmp_path / "m.cavity")
    model, loaded = CavityClassifier(grades=GRADES, kernel="rbf").fit(X, WORDS), CavityClassifier.load(tmp_path / "m.cavity")
    model.save(tmp_path / "ours.cavity")
    printed = pd.read_csv(io.StringIO(cli("predict", tmp_path / "ours.cavity", tmp_path / "t.csv")))

    for each in model, loaded, clone(loaded).fit(X, WORDS), pickle.loads(pickle.dumps(model)):
        assert (list(each.classes_), list(each.grades_)) == (["high", "low", "medium"], GRADES)
        assert_allclose(each.predict_proba(X), printed[["p_high", "p_low", "p_medium"]], atol=1e-6)
        assert_allclose(each.predict_expected(X), printed.expected, atol=1e-6)
        assert_array_equal(each.predict(X), printed.predicted)
    held_out = model.leave_one_out()
    assert log_loss(WORDS, held_out[["p_high", "p_low", "p_medium"]]) == pytest.approx(model.summary_["loo"]["log_loss"])
    assert_array_equal(held_out.label, WORDS)
    assert_allclose(model.predict_expected(X), model.predict_proba(X) @ [3, 1, 2])


def test_an_ordered_category_is_grades_unless_refused():
    listed = CavityClassifier(grades=GRADES, **FIXED).fit(X, WORDS).predict_proba(X)

    for y in ORDERED, pd.Series(ORDERED), pa.array(ORDERED):
        assert_allclose(CavityClassifier(**FIXED).fit(X, y).predict_proba(X), listed)
    for grades, y in (False, ORDERED), (None, ORDERED.as_unordered()), (None, pl.Series(WORDS, dtype=pl.Enum(GRADES))), (None, CODES / 1):
        with pytest.raises(InputError, match="no order"):
            CavityClassifier(grades=grades, **FIXED).fit(X, y).predict_expected(X)


def test_numbers_go_by_value_and_may_gain_a_grade():
    stars = np.array([2.5, 9, 10.5])[CODES]
    model = CavityClassifier(grades=True, **FIXED).fit(X, stars)

    assert model.score(X, stars) == np.mean(model.predict(X) == stars) > 0.7
    model.update(X.tail(3) + 1, [11, 11, 11])
    assert_allclose(model.predict_expected(X), model.predict_proba(X) @ [2.5, 9, 10.5, 11])


def test_a_grade_that_no_row_has_keeps_its_column(tmp_path):
    CavityClassifier(**FIXED).fit(X, ORDERED.add_categories("extreme")).save(tmp_path / "m.cavity")
    model = CavityClassifier.load(tmp_path / "m.cavity")

    assert list(model.classes_) == ["extreme", "high", "low", "medium"]
    assert_allclose(model.predict_proba(X).sum(axis=1), 1)
    assert model.update(X.tail(1) + 1, ["extreme"]).summary_["rows"] == len(X) + 1


def test_labels_outside_the_grades_are_named():
    with pytest.raises(InputError, match="'medium', which is not among"):
        CavityClassifier(grades=["low", "high"]).fit(X, WORDS)
    with pytest.raises(InputError, match="cross_val_predict"):
        cross_val_predict(CavityClassifier(grades=GRADES), X, WORDS, method="predict_proba")
    with pytest.raises(InputError, match="grades"):
        CavityClassifier(grades=True).fit(X, WORDS)
