import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose

from cavity import CavityClassifier, CavityRegressor, CavitySurvival

pytestmark = pytest.mark.filterwarnings("ignore::cavity.CavityWarning")

_random = np.random.default_rng(0)
_FILLER = "the pump was checked today and its seal valve motor looks quite old north yard".split()
LEAKS = np.arange(60) % 2 == 0
NOTES = [" ".join([*_random.choice(_FILLER, 5), "leaking" if leaks else "sound"]) for leaks in LEAKS]
X = pd.DataFrame({"note": NOTES, "load": _random.normal(size=60)})
NUMBERS = 3 * LEAKS + 0.3 * _random.normal(size=60)


@pytest.mark.parametrize(
    ("kind", "y"), [(CavityClassifier, LEAKS), (CavityRegressor, NUMBERS), (CavitySurvival, np.c_[np.ones(60), np.exp(NUMBERS)])]
)
def test_notes_are_learnt_and_their_words_are_named(kind, y):
    model = kind().fit(X, y)
    words = model.explain(pd.DataFrame({"note": ["the old valve was leaking today", None], "load": 0.0}))["words", "note"]

    assert max(words[0], key=words[0].get) == "leaking" and words[1] == {}
    assert model.feature_importances_[0] > 0.5
    assert model.report().table.kind["note"] == "text"


def test_text_says_which_columns_are_text():
    codes = X.assign(note=[f"{'XQ' if leaks else 'ZK'}-{row:04}" for row, leaks in enumerate(LEAKS)])
    model = CavityClassifier(tune="none", text=[0]).fit(codes, LEAKS)
    from_polars = CavityClassifier(tune="none", text="note").fit(pl.DataFrame(codes.to_dict("list")), LEAKS)

    assert list(model.predict(pd.DataFrame({"note": ["XQ-0999", "ZK-0999"], "load": 0.0}))) == [True, False]
    assert_allclose(from_polars.predict_proba(codes), model.predict_proba(codes))
    assert CavityClassifier(tune="none").fit(codes, LEAKS).feature_importances_[0] == 0
    assert np.isfinite(model.predict_proba(codes.head(2).assign(note=np.nan))).all()
