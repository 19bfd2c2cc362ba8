"""The command line against what pyarrow writes and reads."""

import datetime
import decimal
import io

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

from cavity import CavityClassifier


@pytest.fixture(scope="module")
def model(cli, datasets, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "loans.cavity"
    cli("fit", datasets / "loans.csv", "--ignore", "customer", "--tune", "none", "--out", path)
    return path


@pytest.fixture
def later(datasets):
    return pd.read_csv(datasets / "loans-later.csv", parse_dates=["applied"])


@pytest.mark.parametrize(
    "how",
    [
        {"compression": "snappy", "row_group_size": 64},
        {"compression": "zstd", "data_page_version": "2.0", "write_page_checksum": True},
        {"compression": "gzip", "use_deprecated_int96_timestamps": True, "use_dictionary": False},
        {"compression": "lz4"},
    ],
)
def test_a_fit_equals_that_of_the_same_rows_as_csv(cli, loans, tmp_path, how):
    frame = loans.astype({"home": "category", "age": "float32"}).sample(frac=1, random_state=0).rename_axis("id")
    frame.to_csv(tmp_path / "t.csv")
    frame.to_parquet(tmp_path / "t.parquet", **how)
    for kind in "csv", "parquet":
        cli("fit", tmp_path / f"t.{kind}", "--tune", "none", "--rows", tmp_path / f"rows.{kind}")

    assert_frame_equal(pd.read_parquet(tmp_path / "rows.parquet"), pd.read_csv(tmp_path / "rows.csv", dtype={"id": str}), rtol=1e-9)


def test_every_type_gives_its_value(cli, model, later, tmp_path):
    moment = datetime.datetime(2024, 1, 31, 14, 5, 6, 7000)
    cases = {
        "bool": (True, pa.bool_(), "true"),
        "uint32": (4_000_000_000, pa.uint32(), "4000000000"),
        "uint64": (2**64 - 1, pa.uint64(), str(2**64 - 1)),
        "int8": (-5, pa.int8(), "-5"),
        "float": (0.1, pa.float32(), "0.1"),
        "decimal": (decimal.Decimal("-12.75"), pa.decimal128(20, 2), "-12.75"),
        "date": (moment.date(), pa.date32(), "2024-01-31"),
        "zoned": (moment.replace(tzinfo=datetime.UTC), pa.timestamp("ms", "Asia/Tokyo"), "2024-01-31T14:05:06.007"),
        "nanos": (moment, pa.timestamp("ns"), "2024-01-31T14:05:06.007"),
        "time": (moment.time(), pa.time64("us"), "14:05:06.007"),
        "text": ("Zoë, 東京", pa.large_string(), "Zoë, 東京"),
        "null": (None, pa.null(), ""),
    }
    table = pa.Table.from_pandas(later.head(2))
    for name, (value, kind, _) in cases.items():
        table = table.append_column(name, pa.array([value, None], kind))
    pq.write_table(table, tmp_path / "t.parquet")
    printed = cli("predict", model, "-", "--keep", ",".join(cases), input=(tmp_path / "t.parquet").read_bytes())

    cells = pd.read_csv(io.StringIO(printed), dtype=str, keep_default_na=False)[list(cases)]
    assert cells.values.tolist() == [[text for _, _, text in cases.values()], [""] * len(cases)]


@pytest.mark.parametrize("index", [[*range(170), *range(30)], pd.date_range("2024", periods=200)])
def test_an_index_without_a_name_is_neither_label_nor_input(cli, loans, tmp_path, index):
    loans.set_axis(index).to_parquet(tmp_path / "t.parquet")

    assert f"{loans.shape[1] - 1} input columns" in cli("fit", tmp_path / "t.parquet", "--tune", "none")


@pytest.mark.filterwarnings("ignore::cavity.CavityWarning")
def test_a_frame_and_its_file_give_the_same_answers(cli, loans, tmp_path):
    X = pd.DataFrame({unit: loans.applied.dt.to_period(unit) for unit in "DMQY"}).assign(
        wait=pd.to_timedelta(loans.income, "min"),
        rate=(loans.arrears / 10).astype("float32"),
        code=2**60 + loans.months,
    )
    X.index = pd.RangeIndex(100, 500, 2, name="key")
    model = CavityClassifier(tune="none", categorical=["rate", 6]).fit(X, loans["default"])
    model.save(tmp_path / "m.cavity")
    X.to_parquet(tmp_path / "t.parquet")
    printed = pd.read_csv(io.StringIO(cli("predict", tmp_path / "m.cavity", tmp_path / "t.parquet", "--id", "key")))

    assert {"wait", "rate", "code", "M"} <= set(model.effects().column)
    assert list(printed.key) == list(X.index)
    assert_allclose(printed.p_Yes, model.predict_proba(X)[:, 1], atol=1e-9)


def test_a_folder_is_one_table(cli, model, later, datasets, tmp_path):
    (tmp_path / "t").mkdir()
    (tmp_path / "t" / "_SUCCESS").touch()
    for name, rows in ("part.2.parquet", later[:150]), ("part.9", later[:0]), ("part.10.PARQUET", later[150:]):
        rows.to_parquet(tmp_path / "t" / name, index=False)
    cli("predict", model, tmp_path / "t", "--out", tmp_path / "out.parquet")
    written = pd.read_parquet(tmp_path / "out.parquet")

    assert_frame_equal(written, pd.read_csv(io.StringIO(cli("predict", model, datasets / "loans-later.csv"))), rtol=1e-12)


@pytest.mark.parametrize(
    ("table", "how", "words"),
    [
        (pa.table({"tags": [[1], [2]], "y": [0, 1]}), {}, 'nested column "tags"'),
        (pa.table({"x": [1, 2], "y": [0, 1]}), {"compression": "brotli"}, "BROTLI"),
        (pa.table({"x": [b"\xff", b"a"], "y": [0, 1]}), {}, "not UTF-8"),
        (pa.table({"x": ["a" * 1_000_001, "b"], "y": [0, 1]}), {}, "characters in a cell"),
        (pa.table({f"x{c}": pa.nulls(1_000_000, pa.int8()) for c in range(100)}), {}, "unpacks to more than"),
    ],
)
def test_what_is_no_table_is_refused(cli, tmp_path, table, how, words):
    pq.write_table(table, tmp_path / "t.parquet", **how)

    assert words in cli("fit", tmp_path / "t.parquet", status=2)


@pytest.mark.parametrize("damage", [lambda data: data[:-100], lambda data: data[:200] + bytes(50) + data[250:]])
def test_damage_is_reported(cli, model, later, tmp_path, damage):
    (tmp_path / "t.parquet").write_bytes(damage(later.to_parquet(write_page_checksum=True)))

    assert "damaged" in cli("predict", model, tmp_path / "t.parquet", "--out", tmp_path / "out.parquet", status=2)
    assert not (tmp_path / "out.parquet").exists()
