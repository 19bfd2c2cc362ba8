import pickle
import warnings
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import NotFittedError
from sklearn.metrics import log_loss, root_mean_squared_error
from sklearn.pipeline import make_pipeline

from cavity import CavityClassifier, CavityRegressor, CavitySurvival, CavityWarning, InputError

pytestmark = pytest.mark.filterwarnings("ignore::cavity.CavityWarning")

HELD = {"kernel": "rbf", "length_scale": 2, "variance": 2, "tune": "none"}
MARKUP = '"></iframe><script>&amp;'

_random = np.random.default_rng(0)
X = pd.DataFrame({"idle": _random.normal(size=90), "same": 1.0, MARKUP: _random.normal(size=90)}).set_axis(np.arange(90)[::-1] + 500)
NUMBERS = 2 * X[MARKUP] + 0.5 * _random.normal(size=90)
CLASSES = pd.Series(np.where(NUMBERS > 0, 10, -2), X.index)
TIMES = pd.DataFrame({"seen": _random.random(90) < 0.8, "days": np.exp(NUMBERS / 2)})


@pytest.fixture(scope="module", params=[(CavityClassifier, CLASSES), (CavityRegressor, NUMBERS), (CavitySurvival, TIMES)])
def fitted(request):
    kind, y = request.param
    return kind(**HELD).fit(X.head(50), y.head(50)), y


def tags(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def test_a_report_is_saved_and_is_shown_in_a_sandbox(fitted, tmp_path):
    report = pickle.loads(pickle.dumps(fitted[0].report()))
    report.save(tmp_path / "report.html")
    [(tag, frame)] = tags(report._repr_html_())

    assert (tag, frame["sandbox"]) == ("iframe", "")
    assert frame["srcdoc"] == report.html == (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "script" not in dict(tags(report.html))
    assert report.table.relevance.idxmax() == MARKUP
    assert "log evidence" in repr(report)


def test_a_private_model_has_private_reports(tmp_path):
    CavityClassifier(**HELD).fit(X, CLASSES).save(tmp_path / "model.cavity")
    (tmp_path / "model.cavity").chmod(0o600)
    loaded = CavityClassifier.load(tmp_path / "model.cavity")
    loaded.effects_report().save(tmp_path / "effects.html")

    assert (tmp_path / "effects.html").stat().st_mode & 0o777 == 0o600
    assert loaded.feature_importances_.argmax() == 1


def test_importances_are_in_the_columns_order(fitted):
    idle, same, cause = fitted[0].feature_importances_

    assert same == 0 and cause > 2 * idle and idle + cause == pytest.approx(1)
    assert not hasattr(CavityRegressor(), "feature_importances_")


def test_a_score_is_of_the_new_rows_and_finds_their_drift(fitted):
    model, y = fitted
    moved = X.tail(40).assign(idle=X.idle + 3)
    with pytest.warns(CavityWarning, match="drifted"):
        score = model.score_report(pd.concat([X.head(5), moved]), pd.concat([y.head(5), y.tail(40)]))

    assert list(score.drift.index) == ["idle"]
    assert_array_equal(score.held_out.index, moved.index)
    if y is CLASSES:
        assert score.table.value["log_loss"] == pytest.approx(log_loss(y.tail(40), model.predict_proba(moved)))
        assert_array_equal(score.held_out.predicted, model.predict(moved))
    elif y is NUMBERS:
        assert score.table.value["rmse"] == pytest.approx(root_mean_squared_error(y.tail(40), model.predict(moved)))
    else:
        assert score.table.value["concordance"] == pytest.approx(model.score(moved, y.tail(40)))


@pytest.mark.parametrize("role", ["sample_weight", "groups", "no role"])
def test_an_array_is_scored_as_its_frame_whatever_roles_the_fit_had(role, tmp_path):
    roles = {} if role == "no role" else {role: 1 + np.arange(50) // 2}
    weights, varying = np.arange(40) % 3 + 1.0, X.drop(columns="same")
    model = CavityClassifier(**HELD).fit(X.head(50).to_numpy(), CLASSES.head(50), **roles)
    CavityClassifier(**HELD).fit(varying.head(50), CLASSES.head(50), **roles).save(tmp_path / "model.cavity")

    for each, rows in (model, X.tail(40).to_numpy()), (CavityClassifier.load(tmp_path / "model.cavity"), varying.tail(40).to_numpy()):
        for given in None, weights:
            expected = log_loss(CLASSES.tail(40), each.predict_proba(rows), sample_weight=given)
            assert each.score_report(rows, CLASSES.tail(40), given).table.value["log_loss"] == pytest.approx(expected)


def test_folds_are_fits_without_their_rows():
    model, groups = CavityClassifier(**HELD), np.arange(90) // 2
    result = model.evaluate(X, CLASSES, folds=3, groups=groups)
    rows = result.held_out
    first = (rows.fold == 1).to_numpy()

    assert_array_equal(rows.label, CLASSES)
    assert_array_equal(rows.index, X.index)
    assert set(rows.fold.groupby(groups).nunique()) == {1}
    assert result.table.value["log_loss"] == pytest.approx(log_loss(CLASSES, rows.p_10))
    with pytest.raises(NotFittedError):
        model.report()
    assert_allclose(rows.p_10[first], model.fit(X[~first], CLASSES[~first], groups=groups[~first]).predict_proba(X[first])[:, 1], atol=1e-3)


def test_folds_in_time_never_test_the_earliest_rows():
    rows = CavitySurvival(**HELD).evaluate(X.assign(day=np.arange(90)[::-1] // 3), TIMES, folds=2, time="day").held_out

    assert rows.fold.is_monotonic_decreasing and X.index[0] in rows.index and X.index[-1] not in rows.index


def test_a_forecast_starts_from_the_fits_own_loss(fitted):
    model, y = fitted
    table = model.forecast(X.head(50), y.head(50), times=[1, 3]).table

    assert table.rows.to_dict() == {1: 50, 3: 150}
    assert table.log_loss[1] == pytest.approx(model.summary_["loo"]["log_loss"])
    with pytest.raises(InputError, match="^times must be"):
        model.forecast(X, y, times=0.5)


def test_explanations_come_with_their_frames(fitted):
    model = fitted[0]
    reasons = model.explain_report(X.tail(1))

    pd.testing.assert_frame_equal(reasons.table, model.explain(X.tail(1)))
    assert "img" in dict(tags(reasons.html))


def test_a_fitted_model_says_how_good_it_is(fitted):
    model = fitted[0]
    made, comment = repr(model).splitlines()

    assert eval(repr(model)).get_params() == model.get_params() and repr(eval(made)) == made
    assert comment.startswith("# fitted to 50 rows and 2 columns")
    assert f"log_loss {model.summary_['loo']['log_loss']:.3g} (guessing" in comment
    assert comment[2:] in model._repr_mimebundle_()["text/html"]
    assert "#" not in repr(make_pipeline(model))


def test_like_warnings_are_one():
    ids = {f"id{c}": [f"K{c}-{row:04}" for row in range(90)] for c in range(8)}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        CavityRegressor(**HELD).fit(X.drop(columns="same").assign(**ids), NUMBERS)
    [warning] = [each.message for each in caught if each.message.code == "column_left_out"]

    assert len(warning.messages) == 8 and len(str(warning).splitlines()) == 7
    assert all(f'"{name}"' in str(warning) for name in ids)
