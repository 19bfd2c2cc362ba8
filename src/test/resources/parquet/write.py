"""Writes the files beside it, so that the tests need neither polars nor DuckDB."""

import datetime
import decimal
import os
import shutil
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl

os.chdir(Path(__file__).parent)
for folder in "duckdb-parts", "polars-parts":
    shutil.rmtree(folder, ignore_errors=True)

duckdb.sql("""copy (select * from (values
    (1.5, 'a/b 50%+é', 2023, 'no'), (2.5, null, 2024, 'yes'), (3.5, 'a=b', null, 'no')) rows(x, site, year, y))
    to 'duckdb-parts' (format parquet, partition_by (site, year))""")
duckdb.sql("""copy (select 1.5::double as x, interval '1 day 6 hours' as wait, interval '2 months' as term,
    '123e4567-e89b-12d3-a456-426614174000'::uuid as key, timestamptz '2024-01-31 14:05:06+09' as zoned,
    12.50::decimal(9, 2) as price, {'a': 1} as nested, '\\xFF'::blob as picture) to 'duckdb.parquet' (compression brotli)""")

frame = pl.DataFrame(
    {
        "x": [1.5, 2.5],
        "ward": pl.Series(["01", None], dtype=pl.Categorical),
        "grade": pl.Series(["2", "1"], dtype=pl.Enum(["1", "2"])),
        "wait": pl.Series([datetime.timedelta(hours=30), None], dtype=pl.Duration("ns")),
        "zoned": pl.Series([datetime.datetime(2024, 1, 31, 14), None]).dt.replace_time_zone("Asia/Tokyo"),
        "price": [decimal.Decimal("12.50"), None],
    }
)
frame.write_parquet("polars.parquet", compression="lz4")
frame.select("x", "grade").write_parquet("polars-parts", partition_by="grade")

rows = range(40)
pd.DataFrame(
    {
        "ward": pd.Categorical([("01", "1", "10")[row % 3] for row in rows]),
        "wait": pd.to_timedelta([7 * row % 40 for row in rows], "h").as_unit("ms"),
        "month": pd.period_range("2020-01", periods=40, freq="M"),
        "seen": pd.to_datetime([11 * row % 40 for row in rows], unit="D", origin="2024-01-01").as_unit("ns"),
        "y": ["late" if 7 * row % 40 > 20 else "ok" for row in rows],
    },
    index=[row * row for row in rows],
).to_parquet("pandas.parquet")
pd.DataFrame({"x": [1.5, 2.5, 3.5]}, index=pd.RangeIndex(30, 0, -10, name="id")).to_parquet("range.parquet")
