import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose
from sklearn.model_selection import GroupKFold, cross_val_predict

from cavity import CavityClassifier, CavityWarning, InputError

pytestmark = pytest.mark.filterwarnings("ignore::cavity.CavityWarning")

# Twenty people with four alike rows each, and a label that their columns say nothing of.
RANDOM = np.random.default_rng(0)
WHO = np.repeat(np.arange(20), 4)
X = pd.DataFrame(RANDOM.normal(size=(20, 3))[WHO] + 0.05 * RANDOM.normal(size=(80, 3)), columns=["a", "b", "c"])
Y = WHO // 10


def test_the_groups_of_the_folds_reach_each_fit():
    model, folds = CavityClassifier(kernel="rbf"), GroupKFold(2)
    wanted = np.zeros((80, 2))
    for train, test in folds.split(X, Y, WHO):
        wanted[test] = model.fit(X.iloc[train], Y[train], groups=WHO[train]).predict_proba(X.iloc[test])

    with sklearn.config_context(enable_metadata_routing=True):
        assert_allclose(cross_val_predict(model, X, Y, cv=folds, params={"groups": WHO}, method="predict_proba"), wanted)
    by_column = CavityClassifier(kernel="rbf", group="who")
    assert_allclose(cross_val_predict(by_column, X.assign(who=WHO), Y, cv=folds, groups=WHO, method="predict_proba"), wanted)


def test_a_group_column_may_be_a_position_and_is_saved(tmp_path):
    rows = np.column_stack([X, WHO])
    model = CavityClassifier(kernel="rbf", group=-1).fit(rows, Y)
    model.save(tmp_path / "model.cavity")

    assert model.summary_["loo"] == CavityClassifier(kernel="rbf").fit(X, Y, groups=WHO).summary_["loo"]
    assert CavityClassifier.load(tmp_path / "model.cavity").group == -1
    with pytest.raises(InputError, match="not both"):
        model.fit(rows, Y, groups=WHO)


def test_a_repeated_id_is_the_group_unless_that_is_none():
    named = X.assign(patient_id=WHO)
    with pytest.warns(CavityWarning, match="held out together.*group='none'"):
        assert CavityClassifier(kernel="rbf").fit(named, Y).summary_["loo"]["error_rate"] > 0.3
    assert CavityClassifier(kernel="rbf", group="none").fit(named, Y).summary_["loo"]["error_rate"] == 0
