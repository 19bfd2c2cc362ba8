"""Compares every cell that Cavity reads from the Parquet files of a folder with what pyarrow reads."""

import collections
import datetime
import decimal
import math
import os
import sys
import uuid
from pathlib import Path

import jpype
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq


def expected(path: Path, table: pa.Table, name: str) -> list[object]:
    """Pyarrow's nanoseconds overflow on far dates in Spark's 96-bit timestamps, so those are read in microseconds."""
    if any(column.path == name and column.physical_type == "INT96" for column in pq.ParquetFile(path).schema):
        table = pq.read_table(path, columns=[name], coerce_int96_timestamp_unit="us")
    column = table[name]
    if pa.types.is_timestamp(column.type):
        return [None if np.isnat(moment) else moment for moment in column.to_numpy()]
    return list(column.to_numpy() if pa.types.is_float32(column.type) else column.to_pylist())


def same(cell: str, value: object) -> bool:
    """A cell has no spaces around it, and is blank for a null or a NaN."""
    if value is None or (isinstance(value, float | np.float32) and math.isnan(value)):
        return cell == ""
    match value:
        case bytes():
            return same(cell, value.decode())
        case str():
            return cell == value.strip()
        case bool() | uuid.UUID():
            return cell == str(value).lower()
        case float() | np.float32():
            return type(value)(cell) == value
        case int() | decimal.Decimal():
            return decimal.Decimal(cell) == value
        case np.datetime64() | datetime.date():
            return bool(np.datetime64(cell.lstrip("+")) == np.datetime64(value))
        case datetime.time():
            return datetime.time.fromisoformat(cell) == value
        case datetime.timedelta():
            return math.isclose(float(cell), value / pd.Timedelta(days=1), rel_tol=1e-15)
    return False


def compare(path: Path) -> tuple[str, int, str]:
    """The verdict, the number of equal cells, and any reasons."""
    try:
        table = pq.read_table(path)
    except (pa.ArrowException, OSError) as error:
        return "pyarrow refuses it", 0, str(error).splitlines()[0]
    refusal = jpype.JClass("io.cavity.InputException")
    try:
        ours = jpype.JClass("io.cavity.table.Tables").read(path)
    except refusal as error:
        return "refused", 0, str(error.getMessage())
    if ours.rowCount() != table.num_rows:
        return "DIFFERENT", 0, f"{ours.rowCount()} rows, not {table.num_rows}"
    equal, reasons, differences = 0, [], []
    for name in table.column_names:
        try:
            cells = [str(ours.text(row, name)) for row in range(table.num_rows)]
        except refusal as error:
            reasons.append(str(error.getMessage()).removeprefix(f"{path}: ").split(". ")[0])
            continue
        for row, (cell, value) in enumerate(zip(cells, expected(path, table, name))):
            if not same(cell, value):
                differences.append(f"{name}, record {row + 1}: {cell!r}, not {value!r}")
            else:
                equal += 1
    if differences:
        return "DIFFERENT", equal, f"in {len(differences)}, first {differences[0]}"
    return ("equal, but for refused columns" if reasons else "equal"), equal, "; ".join(reasons)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name a folder of Parquet files.")
    jpype.startJVM(classpath=os.environ.get("CLASSPATH", "target/cavity.jar"))
    results = {path.name: compare(path) for path in sorted(Path(os.environ.get("CALLER", "."), sys.argv[1]).glob("*.parquet"))}
    print("| file | verdict | equal cells | why |\n|---|---|---|---|")
    for name, result in results.items():
        print("|", name, "|", " | ".join(map(str, result)), "|")
    counts = collections.Counter(verdict for verdict, _, _ in results.values())
    print(f"\n{len(results)} files, {sum(cells for _, cells, _ in results.values())} equal cells:", dict(counts))
    sys.exit(counts["DIFFERENT"] > 0)
