"""The command line against what pyarrow writes and reads."""

import datetime
import decimal
import io
import json
import uuid
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

from cavity import CavityClassifier

WRITTEN = Path(__file__).parents[2] / "test/resources/parquet"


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


@pytest.fixture(scope="module")
def model_of_x(cli, tmp_path_factory):
    path = tmp_path_factory.mktemp("x") / "x.cavity"
    cli("fit", "-", "--kernel", "rbf", "--tune", "none", "--out", path, input=b"x,y\n0.5,a\n1.7,a\n2.1,b\n3.9,b\n")
    return path


def kept_as_text(cli, model, file, names, **how):
    rows = json.loads(cli("predict", model, file, "--json", "--keep", ",".join(names), **how))["rows"]
    return {name: [row[name] for row in rows] for name in names}


@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_every_codec_gives_the_same_rows(cli, model_of_x, tmp_path, version):
    """In pages of some megabytes, which repeat from far back, and in pages with no values."""
    random = np.random.default_rng(0)
    words = [random.bytes(50_000).hex() for _ in range(3)] * 4
    table = pa.table({"x": random.normal(size=12), "words": words, "none": pa.nulls(12, pa.float32())})
    codecs = ["none", "snappy", "gzip", "zstd", "lz4", "brotli"]
    (tmp_path / "t").mkdir()
    for codec in codecs:
        pq.write_table(table, tmp_path / f"t/{codec}.parquet", compression=codec, use_dictionary=False, data_page_version=version)
    # Older writers gave bare LZ4 blocks the number of Hadoop's codec, which follows each column's name in the footer.
    old = (tmp_path / "t/lz4.parquet").read_bytes()
    for name in table.column_names:
        assert name.encode() + b"\x15\x0e" in old
        old = old.replace(name.encode() + b"\x15\x0e", name.encode() + b"\x15\x0a")
    (tmp_path / "t/old.parquet").write_bytes(old)
    cli("predict", model_of_x, tmp_path / "t", "--keep", "x,words,none", "--out", tmp_path / "out.parquet")

    assert pq.read_table(tmp_path / "out.parquet", columns=table.column_names) == pa.concat_tables([table] * (len(codecs) + 1))


MOMENT = datetime.datetime(2024, 1, 31, 14, 5, 6, 7000)
TYPES = {
    "bool": (True, pa.bool_(), "true"),
    "uint32": (4_000_000_000, pa.uint32(), "4000000000"),
    "uint64": (2**64 - 1, pa.uint64(), str(2**64 - 1)),
    "int8": (-5, pa.int8(), "-5"),
    "int64": (-(2**63), pa.int64(), str(-(2**63))),
    "half": (np.float16(-1.5), pa.float16(), "-1.5"),
    "float": (0.1, pa.float32(), "0.1"),
    "infinity": (-np.inf, pa.float64(), "-inf"),
    "decimal": (decimal.Decimal("-12345678901234567890.10"), pa.decimal128(22, 2), "-12345678901234567890.10"),
    "wide": (decimal.Decimal(10**70), pa.decimal256(76, 0), str(10**70)),
    "date": (MOMENT.date(), pa.date32(), "2024-01-31"),
    "zoned": (MOMENT.replace(tzinfo=datetime.UTC), pa.timestamp("ms", "Asia/Tokyo"), "2024-01-31T23:05:06.007+09:00"),
    "nanos": (1, pa.timestamp("ns"), "1970-01-01T00:00:00.000000001"),
    "time": (MOMENT.time(), pa.time64("us"), "14:05:06.007"),
    **{unit: (datetime.timedelta(hours=-30), pa.duration(unit), "-1.25") for unit in ("s", "ms", "us", "ns")},
    "long": (864 * 10**14 + 864, pa.duration("ns"), "1000.00000000001"),
    "text": (" Zoë, 東京 ", pa.large_string(), " Zoë, 東京 "),
    "empty": ("", pa.string(), ""),
    "digits": (" 007", pa.string(), " 007"),
    "category": ("01", pa.dictionary(pa.int8(), pa.string()), "01"),
    "uuid": (uuid.UUID(int=1).bytes, pa.uuid(), str(uuid.UUID(int=1))),
    "null": (None, pa.null(), ""),
}


@pytest.fixture
def typed(tmp_path):
    """The second record has nothing but nulls."""
    columns = {name: pa.array([value, None], kind) for name, (value, kind, _) in TYPES.items()}
    table = pa.table({"x": [1.0, None], "bytes": [b"\xff\0", None], "nested": [[1], None], **columns})
    pq.write_table(table, tmp_path / "t.parquet")
    return table


def test_every_type_is_written_with_all_its_digits(cli, model_of_x, typed, tmp_path):
    cells = kept_as_text(cli, model_of_x, "-", list(TYPES), input=(tmp_path / "t.parquet").read_bytes())

    assert cells == {name: [text, ""] for name, (_, _, text) in TYPES.items()}


@pytest.mark.parametrize("command", [["predict"], ["query", "--count", 2]])
def test_every_type_is_copied_to_parquet_as_it_is(cli, model_of_x, typed, tmp_path, command):
    names = [*TYPES, "bytes"]
    pq.write_table(typed.set_column(0, "x", [[1.0, 3.0]]), tmp_path / "t.parquet")  # a query passes over a blank row
    cli(*command, model_of_x, tmp_path / "t.parquet", "--id", "uint64", "--keep", ",".join(names), "--out", tmp_path / "out.parquet")
    written = pq.read_table(tmp_path / "out.parquet", columns=names)
    order = [0, 1] if written["bool"][0].is_valid else [1, 0]

    assert written.take(order) == typed.select(names)


@pytest.mark.parametrize(
    ("file", "names"), [("polars", "ward,wait,zoned,price"), ("duckdb", "key,zoned,price,picture"), ("pandas", "month")]
)
def test_other_writers_types_are_copied_too(cli, tmp_path, model_of_x, file, names):
    path = WRITTEN / f"{file}.parquet"
    if file == "pandas":
        pd.read_parquet(path).assign(x=1.5).to_parquet(path := tmp_path / "t.parquet")
    cli("predict", model_of_x, path, "--keep", names, "--out", tmp_path / "out.parquet")

    assert pq.read_table(tmp_path / "out.parquet", columns=names.split(",")) == pq.read_table(path, columns=names.split(","))


def test_an_interval_is_copied_as_days(cli, tmp_path, model_of_x):
    cli("predict", model_of_x, WRITTEN / "duckdb.parquet", "--keep", "wait", "--out", tmp_path / "out.parquet")

    assert pq.read_table(tmp_path / "out.parquet")["wait"].to_pylist() == ["1.25"]


def test_parts_may_have_more_categories_than_any_has_codes(cli, model_of_x, tmp_path):
    (tmp_path / "t").mkdir()
    names = [f"shop {number}" for number in range(200)]
    for start in 0, 100:
        pd.DataFrame({"x": 1.0, "shop": pd.Categorical(names[start:][:100])}).to_parquet(tmp_path / f"t/{start}.parquet")
    cli("predict", model_of_x, tmp_path / "t", "--keep", "shop", "--out", tmp_path / "out.parquet")

    assert list(pd.read_parquet(tmp_path / "out.parquet").shop.cat.categories) == names


def test_parts_may_differ_in_their_order_and_types(cli, model_of_x, tmp_path):
    (tmp_path / "t").mkdir()
    pq.write_table(pa.table({"x": [1], "note": [None], "wait": pa.array([43_200], pa.duration("s"))}), tmp_path / "t/0.parquet")
    pq.write_table(pa.table({"wait": pa.array([21_600_000], pa.duration("ms")), "note": [7], "x": [2.5]}), tmp_path / "t/1.parquet")
    cli("predict", model_of_x, tmp_path / "t", "--keep", "x,note,wait", "--out", tmp_path / "out.parquet")

    written = pq.read_table(tmp_path / "out.parquet", columns=["x", "note", "wait"])
    assert written.to_pydict() == {"x": ["1", "2.5"], "note": [None, 7], "wait": ["0.5", "0.25"]}


@pytest.mark.parametrize("keys", [["home"], ["default", "months"]])
def test_a_partitioned_frame_keeps_its_label_and_rows(cli, loans, tmp_path, keys):
    loans.dropna().to_parquet(tmp_path / "t", partition_cols=keys, index=False)
    printed = cli("fit", tmp_path / "t", "--kernel", "rbf", "--tune", "none")

    assert f"{len(loans.dropna())} rows, {loans.shape[1] - 1} input columns" in printed
    assert "default (No, Yes)" in printed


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
        (pa.table({"tags": [[1], [2]], "y": [0, 1]}), {}, 'column "tags" is nested'),
        (pa.table({"x": [b"\xff", b"a"], "y": [0, 1]}), {}, 'column "x" holds bytes that are not UTF-8'),
        (pa.table({"x": [b"\1", b"\2"], "y": [0, 1]}), {}, 'column "x" holds binary data'),
        (pa.table({"x": pd.period_range("2024", periods=2, freq="W"), "y": [0, 1]}), {}, 'column "x" is of the type period[W-SUN]'),
        (pa.table({"x": ["a" * 1_000_001, "b"], "y": [0, 1]}), {}, "characters in a cell"),
        (pa.table({f"x{c}": pa.nulls(1_000_000, pa.int8()) for c in range(100)}), {}, "unpacks to more than"),
    ],
)
def test_what_is_no_table_is_refused(cli, tmp_path, table, how, words):
    pq.write_table(table, tmp_path / "t.parquet", **how)

    assert words in cli("fit", tmp_path / "t.parquet", status=2)


def test_a_column_that_cannot_be_read_blocks_only_its_own_use(cli, model_of_x, loans, typed, tmp_path):
    loans.assign(tags=[[1]] * len(loans), picture=b"\xff").to_parquet(tmp_path / "loans.parquet")
    options = ["--kernel", "rbf", "--tune", "none", "--out", tmp_path / "m.cavity", "--report", tmp_path / "r.html"]

    assert "default (No, Yes)" in cli("fit", tmp_path / "loans.parquet", "--ignore", "tags,picture", *options)
    for name in "nested", "bytes":
        assert f'column "{name}"' in cli("predict", model_of_x, tmp_path / "t.parquet", "--keep", name, status=2)


@pytest.mark.parametrize("damage", [lambda data: data[:-100], lambda data: data[:200] + bytes(50) + data[250:]])
def test_damage_is_reported(cli, model, later, tmp_path, damage):
    (tmp_path / "t.parquet").write_bytes(damage(later.to_parquet(write_page_checksum=True)))

    assert "damaged" in cli("predict", model, tmp_path / "t.parquet", "--out", tmp_path / "out.parquet", status=2)
    assert not (tmp_path / "out.parquet").exists()
