"""What comes back from a fit, a model file and a pickle: the classes and the parameters."""

import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.datasets import load_iris

from cavity import CavityClassifier, InputError

pytestmark = pytest.mark.filterwarnings("ignore::cavity.CavityWarning")

X, SPECIES = load_iris(return_X_y=True)


@pytest.fixture
def reloaded(tmp_path):
    def reloaded(model):
        model.save(tmp_path / "m.cavity")
        return CavityClassifier.load(tmp_path / "m.cavity")

    return reloaded


@pytest.mark.parametrize(
    ("classes", "convert"),
    [
        (["01", "1", "1.0"], np.array),
        (["2", "10", "9"], pd.Series),
        (["NA", "nan", "=no"], list),
        (["a", "A", "yes"], pd.Categorical),
        ([" a", "a", '" a"'], pl.Series),
        ([" 1", "1 ", ""], pa.array),
        ([" >50K", " <=50K", " "], np.array),
        (["True", "False", "True"], np.array),
        ([200, 3, 10], lambda labels: pd.Series(labels, dtype="UInt8")),
        ([200, 3, 10], lambda labels: pl.Series(labels, dtype=pl.UInt8)),
        ([2**60, 2**60 + 1, -1], np.array),
        ([True, False, True], lambda labels: pd.Series(labels, dtype="boolean")),
        ([-1.0, 2.0, 10.0], lambda labels: np.array(labels, "float32")),
    ],
)
def test_the_classes_are_numpys_before_and_after_saving(classes, convert, reloaded):
    labels = [classes[k] for k in SPECIES]
    fitted = CavityClassifier(tune="none").fit(X, convert(labels))

    for model in fitted, reloaded(fitted), reloaded(pickle.loads(pickle.dumps(fitted))):
        assert_array_equal(model.classes_, np.unique(np.asarray(convert(labels))), strict=True)
        assert np.mean(model.predict(X) == np.array(labels)) > 0.9
        assert_array_equal(model.classes_[model.predict_proba(X).argmax(axis=1)], model.predict(X))
        assert model.leave_one_out().label.tolist() == labels


def test_a_cost_names_a_class_as_python_does():
    y = np.array([" a", "a", "b"])[SPECIES]
    model = CavityClassifier(tune="none", cost={" a": 50}).fit(X, y)

    assert_array_equal(model.predict(X), model.classes_[(model.predict_proba(X) * [50, 1, 1]).argmax(axis=1)])


def test_a_saved_model_has_the_parameters_of_its_fit(reloaded):
    model = CavityClassifier(
        kernel="rbf+polynomial", length_scale=(2, 3.5), cost={2: np.float32(5)}, categorical=[False] * 4, random_state=7
    )
    given = model.get_params()
    model.fit(X[50:], SPECIES[50:]).set_params(kernel="rbf")

    assert clone(reloaded(model)).get_params() == given


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--kernel rbf+polynomial --degree 3 --length-scale 2,auto --flip auto --categorical months --cost Yes=5 --class-weight No=9,Yes=1",
        "--method sparse --basis 20 --link logit --seed 3 --threshold 0.2 --class-weight balanced --kernel rbf",
        "--method laplace --length-scale age=3 --variance 2 --scale none --tolerance 0.001 --exact-values",
        "--kernel auto --tune none --noise 0.5 --merge-values",
    ],
)
def test_a_clone_of_the_command_lines_model_fits_it_again(options, loans, cli, tmp_path):
    rows = loans[["age", "arrears", "months", "home", "default"]].head(80)
    rows.loc[rows.index[::7], "home"] = "rEnt" if "--merge-values" in options else "Rent"
    rows.to_csv(tmp_path / "t.csv", index=False)
    cli("fit", tmp_path / "t.csv", "--out", tmp_path / "m.cavity", *options.split())
    loaded, inputs = CavityClassifier.load(tmp_path / "m.cavity"), rows.iloc[:, :-1]
    again = clone(loaded).fit(inputs, rows["default"])

    assert_allclose(again.predict_proba(inputs), loaded.predict_proba(inputs), atol=1e-9)
    assert_array_equal(again.predict(inputs), loaded.predict(inputs))


def test_a_private_model_stays_private(tmp_path):
    CavityClassifier(tune="none").fit(X, SPECIES).save(tmp_path / "m.cavity")
    (tmp_path / "m.cavity").chmod(0o600)
    (tmp_path / "old.cavity").touch(0o644)

    for name in "new.cavity", "old.cavity":
        CavityClassifier.load(tmp_path / "m.cavity").save(tmp_path / name)
        assert (tmp_path / name).stat().st_mode & 0o777 == 0o600


def test_files_that_cannot_be_used_are_named(tmp_path):
    model = CavityClassifier(tune="none").fit(X, SPECIES)
    model.save(tmp_path / "m.cavity")
    content = json.loads((tmp_path / "m.cavity").read_text())
    content["python"]["classes"] = "[0, 1, 3]"
    (tmp_path / "m.cavity").write_text(json.dumps(content))
    (tmp_path / "t.csv").write_text("a,b\n")

    for name, code in ("m.cavity", "damaged_file"), ("t.csv", "not_a_model"), ("absent", "no_such_file"), ("", "unreadable_file"):
        with pytest.raises(InputError, match=name or "Cannot read") as error:
            CavityClassifier.load(tmp_path / name)
        assert error.value.code == code
    with pytest.raises(InputError, match="absent"):
        model.save(tmp_path / "absent" / "m.cavity")
