import numpy as np
import pytest
from numpy.testing import assert_allclose
from numpy.typing import NDArray

from cavity import CavityClassifier, CavityWarning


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
