import numpy as np
import pytest
from numpy.testing import assert_allclose
from numpy.typing import NDArray

from cavity import CavityClassifier, CavityRegressor, CavitySurvival, CavityWarning, InputError


def rows(count: int) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    random = np.random.default_rng(3)
    X = random.normal(size=(count, 2))
    return X, (X[:, 0] + 0.5 * random.normal(size=count) > 0).astype(np.intp)


def test_an_update_retunes_once_the_rows_have_grown_by_a_quarter() -> None:
    X, y = rows(80)
    first = CavityClassifier(kernel="rbf").fit(X[:40], y[:40]).summary_["hyperparameters"]
    kept = CavityClassifier(kernel="rbf").fit(X[:40], y[:40]).update(X[40:], y[40:], retune=False)
    assert (kept.summary_["rows"], kept.summary_["hyperparameters"]) == (80, first)
    grown = CavityClassifier(kernel="rbf").fit(X[:40], y[:40]).update(X[40:], y[40:])
    assert_allclose(grown.predict_proba(X), CavityClassifier(kernel="rbf").fit(X, y).predict_proba(X), atol=1e-4)


def test_an_update_takes_up_a_class() -> None:
    X, y = rows(50)
    model = CavityClassifier(kernel="rbf").fit(X[:40], y[:40])
    with pytest.warns(CavityWarning):
        model.update(X[40:] + 6, np.full(10, -1))
    assert list(model.classes_) == [-1, 0, 1]
    assert model.predict([[6.0, 6.0]])[0] == -1


def test_sorted_rows_are_shuffled_unless_they_are_wanted_in_order() -> None:
    X, y = rows(200)
    order = np.argsort(y, kind="stable")
    with pytest.warns(CavityWarning, match="shuffled.*in_order"):
        shuffled = CavityClassifier(method="online", kernel="rbf").fit(X[order], y[order])
    with pytest.warns(CavityWarning, match="sorted by class"):
        as_they_came = CavityClassifier(method="online", kernel="rbf", in_order=True).fit(X[order], y[order])
    assert as_they_came.summary_["running"]["log_loss"] < shuffled.summary_["running"]["log_loss"]


@pytest.mark.filterwarnings("ignore::cavity.CavityWarning")
@pytest.mark.parametrize("kind", [CavityClassifier, CavityRegressor, CavitySurvival])
def test_online_batches_are_one_stream(kind) -> None:
    X, y = rows(90)
    labels = {CavityClassifier: y, CavityRegressor: X[:, 0] + y, CavitySurvival: np.c_[y, np.exp(X[:, 1])]}[kind]
    whole, parts = (kind(method="online", kernel="rbf", tune="none", first_rows=30) for _ in range(2))
    for batch in np.split(np.arange(90), 3):
        parts.partial_fit(X[batch], labels[batch], **({"classes": [0, 1]} if kind is CavityClassifier else {}))
    answer = "predict_proba" if kind is CavityClassifier else "predict"
    assert_allclose(getattr(parts, answer)(X), getattr(whole.fit(X, labels), answer)(X))


@pytest.mark.filterwarnings("ignore::cavity.CavityWarning")
@pytest.mark.parametrize("options", [{}, {"method": "online"}, {"grades": ["c", "a", "b"]}])
def test_a_first_batch_may_lack_classes(options) -> None:
    X, _ = rows(80)
    y = np.array(["c", "a", "b"])[np.digitize(X[:, 0], [-0.5, 0.5])]
    model = CavityClassifier(kernel="rbf", **options).partial_fit(X[y == "c"][:5], y[y == "c"][:5], classes=["c", "b", "a"])
    assert list(model.classes_) == ["a", "b", "c"] and (model.predict_proba(X) > 0).all()
    assert list(model.partial_fit(X[40:], y[40:]).predict([[-1.2, 0], [0, 0], [1.2, 0]])) == ["c", "a", "b"]


def test_partial_fit_holds_to_its_classes() -> None:
    X, y = rows(40)
    model = CavityClassifier(kernel="rbf", tune="none")
    with pytest.raises(InputError, match="classes must be passed"):
        model.partial_fit(X, y)
    with pytest.raises(InputError, match="y has 1, which is not among"):
        model.partial_fit(X, y, classes=[0, 2])
    model.partial_fit(X, y, classes=[0, 1])
    with pytest.raises(InputError, match="not the same"):
        model.partial_fit(X, y, classes=[0, 1, 2])
    with pytest.raises(InputError, match="y has 2, which is not among"):
        model.partial_fit(X, y + 1)
    assert model.summary_["rows"] == 40
