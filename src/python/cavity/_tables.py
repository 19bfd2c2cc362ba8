"""Arrays and pandas frames as Cavity's tables."""

import datetime
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types

from cavity._notices import InputError

_NUMBERS = {"floating", "integer", "mixed-integer-float", "decimal"}


class _NestedError(InputError, TypeError):
    """scikit-learn expects a TypeError for a cell that is no value."""


def spell(value: object) -> str:
    """A cell or a class as the command line would read it from a file."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return value.isoformat() if isinstance(value, datetime.datetime) else str(value)


def positions(count: int) -> list[str]:
    """The names of columns that have none."""
    return [f"x{c + 1}" for c in range(count)]


class Table:
    """The columns of X, and any that play a role beside them."""

    def __init__(self, source: str, X: pd.DataFrame | NDArray[Any], names: Sequence[str] | None, worded: Collection[str] = ()) -> None:
        """Without names, the columns match by position. Numbers in a frame's columns of words keep their digits."""
        self._source, self.rows, self._is_named = source, len(X), names is not None
        self._columns: list[dict[str, Any]] = []
        self.names = positions(X.shape[1]) if names is None else list(names)
        if isinstance(X, pd.DataFrame) and (worded or any(dtype != np.float64 for dtype in X.dtypes.tolist())):
            for name, (_, column) in zip(self.names, X.items()):
                self._add(name, column, name in worded)
        else:  # taking a column out of a frame costs more than predicting a row
            for name, values in zip(self.names, (X.to_numpy() if isinstance(X, pd.DataFrame) else X).T):
                self._numbers(name, values)
        self._is_named = True  # a role goes by its name in any case

    def _add(self, name: str, column: "pd.Series[Any]", keeps_digits: bool) -> None:
        if isinstance(column.dtype, np.dtype) and column.dtype.kind in "fiu" and not keeps_digits:
            self._numbers(name, column.to_numpy(np.float32 if column.dtype == np.float32 else np.float64))
            return
        held = types.infer_dtype(column) if column.dtype == object else ""
        if types.is_complex_dtype(column) or held == "complex":
            raise ValueError(f'Complex data not supported: {self._source}, column "{name}".')
        if column.dtype.kind == "m" or held in ("timedelta", "timedelta64"):
            ticks = column if column.dtype == "timedelta64[ns]" else column.astype("timedelta64[us]")
            self._numbers(name, ticks.to_numpy() / np.timedelta64(1, "D"))
        elif (held in _NUMBERS or (types.is_numeric_dtype(column) and not types.is_bool_dtype(column))) and not keeps_digits:
            self._numbers(name, column.to_numpy(np.float32 if is_single(column.dtype) else np.float64, na_value=np.nan))
        else:
            try:
                codes, values = pd.factorize(column)
            except (TypeError, NotImplementedError):
                remedy = "each argument must be a string, a date or a number. Flatten it, or drop it."
                raise _NestedError(f'{self._source}, column "{name}" is nested, and {remedy}') from None
            cells = np.asarray(values) if np.asarray(values).dtype.kind == "f" else values
            is_category = column.dtype.type is pd.CategoricalDtype.type
            self._words(name, "texts" if is_category else "cells", codes, [spell(cell) for cell in cells])

    def _numbers(self, name: str, values: NDArray[Any]) -> None:
        kind = "floats" if values.dtype == np.float32 else "doubles"
        self._columns.append({"name": name, "named": self._is_named, "kind": kind, "block": values})

    def _words(self, name: str, kind: str, codes: NDArray[Any], values: Sequence[str]) -> None:
        self._columns.append({"name": name, "named": self._is_named, "kind": kind, "block": codes.astype(np.int32), "values": values})

    def _free(self, name: str) -> str:
        while name.casefold() in map(str.casefold, self.names):
            name += "_"
        self.names.append(name)
        return name

    def add_numbers(self, name: str, values: NDArray[np.floating[Any]]) -> str:
        """Returns the name that the column got."""
        name = self._free(name)
        self._numbers(name, values)
        return name

    def add_texts(self, name: str, codes: NDArray[Any], values: Sequence[str]) -> str:
        """Returns the name that the column got."""
        name = self._free(name)
        self._words(name, "texts", codes, values)
        return name

    def build(self) -> dict[str, Any]:
        """As a call takes it."""
        return {"source": self._source, "rows": self.rows, "columns": self._columns}


def is_single(dtype: Any) -> bool:
    """Whether it is NumPy's float32, or a nullable, Arrow or sparse one."""
    return bool(getattr(dtype, "numpy_dtype", getattr(dtype, "subtype", dtype)) == np.float32)
